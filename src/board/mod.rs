//! A position with its history: taking moves back, repetition, and how a game ends.

pub(crate) mod outcome;
mod repetition;
pub(crate) mod stack;
