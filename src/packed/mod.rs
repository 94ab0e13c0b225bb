//! Positions and moves in a few bytes.

pub(crate) mod moves;
pub(crate) mod position;
