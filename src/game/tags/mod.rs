//! A game's tags, and the values of the common ones.

pub(crate) mod map;
pub(crate) mod tags;
pub(crate) mod values;
