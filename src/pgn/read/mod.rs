//! The PGN reader, in three layers, so that every way to read sees the same games.
//!
//! 1. `frame` finds where each game starts and ends, in the text of `source`, and reads its tags.
//! 2. `events` cuts one game's movetext into moves, comments, glyphs and brackets. It checks no move, but refuses
//!    text with `two_readings`.
//! 3. `main_line` and `builder` check the moves. `plain` hands them the moves of a usual game faster than the events.
//!
//! `reader`, `record` and `split` are the public interface.

mod builder;
pub(super) mod chunks;
pub(super) mod error;
pub(super) mod events;
mod frame;

#[cfg(test)]
mod linear_tests;
pub(super) mod main_line;
mod one_game;
pub(super) mod options;
mod plain;
pub(super) mod reader;
pub(super) mod record;
mod scan;
mod source;
pub(super) mod split;
mod start;
mod transcoder;
mod two_readings;
#[cfg(feature = "variants")]
mod variants;
mod warnings;
mod word;
