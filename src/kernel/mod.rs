//! The rules for several positions at once, one in each lane of a vector. Perft and batches build on it.

pub(crate) mod boards;
pub(crate) mod kernel;
