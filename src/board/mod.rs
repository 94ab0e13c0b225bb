//! A position with its history: taking moves back, repetition, and how a game ends.

#[cfg(feature = "board")]
pub(crate) mod board;
#[cfg(feature = "board")]
mod ending;
#[cfg(feature = "board")]
pub(crate) mod history;
pub(crate) mod outcome;
#[cfg(feature = "board")]
mod repetition;
