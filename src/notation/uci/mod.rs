//! Moves as the UCI protocol writes them.

pub(crate) mod error;
pub(crate) mod reader;
pub(crate) mod uci_move;
