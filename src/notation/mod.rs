//! Moves as text.

// The reference shows methods in the order of their modules, so the core comes first.
pub(crate) mod uci;

pub(crate) mod san;

#[cfg(feature = "board")]
mod history;
pub(crate) mod notated;
pub(crate) mod notation;
pub(crate) mod piece_letters;
#[cfg(feature = "alloc")]
pub(crate) mod words;
