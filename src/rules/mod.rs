//! The traits for code that serves any rules, and their implementation for standard chess.

#[cfg(feature = "board")]
pub(crate) mod board_of;
pub(crate) mod recorded;
pub(crate) mod rules;
mod standard;
#[cfg(feature = "alloc")]
pub(crate) mod variant_name;
