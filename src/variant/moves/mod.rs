//! A variant's moves: what they are, which are legal, and playing them.

mod explanation;
pub(crate) mod list;
pub(crate) mod perft;
mod playing;
pub(crate) mod pseudo_legal;
pub(crate) mod sink;
pub(crate) mod variant_move;
mod widget;
