//! The PGN reader, from bytes up: `source`, then `header` and `lexer`, then `builder` and `reader`.

mod builder;
mod comment;
pub(super) mod error;
mod header;
mod lexer;
pub(super) mod reader;
mod source;
mod word;
