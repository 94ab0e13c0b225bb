//! The PGN reader, in three layers, so that every way to read sees the same games.
//!
//! 1. `frame` finds where each game starts and ends, in the text of `source`, and reads its tags.
//! 2. `events` cuts one game's movetext into moves, comments, glyphs and brackets. It knows no rule of chess.
//! 3. `main_line` and `builder` check the moves.
//!
//! `reader`, `record` and `split` are the public interface.

mod builder;
pub(super) mod chunks;
pub(super) mod error;
pub(super) mod events;
mod frame;
pub(super) mod location;
pub(super) mod main_line;
mod one_game;
pub(super) mod options;
pub(super) mod reader;
pub(super) mod record;
mod scan;
mod source;
pub(super) mod split;
mod start;
mod transcoder;
#[cfg(feature = "variants")]
mod variants;
pub(super) mod warning;
mod word;
