//! What a search asks of a position, beyond its moves.

pub(crate) mod analysis;
mod exchange;
pub(crate) mod piece_keys;
pub(crate) mod scored_moves;
