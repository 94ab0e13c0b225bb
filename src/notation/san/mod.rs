//! Standard algebraic notation.

pub(crate) mod error;
pub(crate) mod reader;
mod usual;
pub(crate) mod writer;
