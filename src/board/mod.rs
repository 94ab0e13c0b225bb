//! A position with its history: make and unmake, repetition, and the outcome.

// The reference shows methods in the order of their modules, so the core comes first.
#[cfg(feature = "board")]
pub(crate) mod board_stack;

#[cfg(feature = "board")]
pub(crate) mod board;
#[cfg(feature = "board")]
mod ending;
#[cfg(feature = "board")]
mod key_index;
pub(crate) mod outcome;
pub(crate) mod playable;
#[cfg(feature = "board")]
mod repetition;
#[cfg(feature = "board")]
pub(crate) mod search_board;
#[cfg(feature = "board")]
pub(crate) mod stack;
