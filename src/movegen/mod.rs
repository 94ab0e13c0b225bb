//! Legal moves: all of them, some of them, and why one is not.

pub(crate) mod castling;
pub(crate) mod filter;
pub(crate) mod generator;
pub(crate) mod illegal;
mod legality;
mod lists;
pub(crate) mod safety;
pub(crate) mod sinks;
