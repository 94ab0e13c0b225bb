//! A variant's positions and moves as text and as bytes, through the standard readers and writers.

pub(crate) mod epd;
pub(crate) mod fen_reader;
pub(crate) mod fen_writer;
mod notation;
mod packed;
mod words;
