//! Positions: where the pieces are, what is threatened, and what a move changes.

// The reference shows methods in the order of their modules, so the core comes first.
pub(crate) mod threats;

mod paths;

pub(crate) mod position;

mod start;

mod apply;

pub(crate) mod changes;
#[cfg(feature = "variants")]
mod editing;
mod insufficient_material;
pub(crate) mod keys;
pub(crate) mod king_lines;
#[cfg(feature = "alloc")]
mod outline;
pub(crate) mod placement;
mod polyglot_numbers;
pub(crate) mod setup;
mod squares;
mod symmetry;
pub(crate) mod validation;
