//! Positions and moves as text and as bytes.

// The reference shows methods in the order of their modules, so the core comes first.
pub(crate) mod fen_writer;

pub(crate) mod uci;

pub(crate) mod san_reader;

pub(crate) mod san_writer;

pub mod book;
mod debug;
#[cfg(feature = "alloc")]
pub(crate) mod encoding;
#[cfg(feature = "alloc")]
pub mod epd;
pub(crate) mod fen_reader;
pub(crate) mod notation;
pub(crate) mod packed;
pub(crate) mod packed_moves;
pub(crate) mod piece_letters;
pub(crate) mod rules;
pub(crate) mod san_error;
mod san_usual;
#[cfg(feature = "alloc")]
pub(crate) mod stale_rights;
mod standard_rules;
pub(crate) mod typography;
pub(crate) mod uci_error;
pub(crate) mod uci_move;
#[cfg(feature = "alloc")]
pub(crate) mod variant_name;
pub(crate) mod widget;
#[cfg(feature = "alloc")]
pub(crate) mod words;
