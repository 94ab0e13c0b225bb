//! The vocabulary of chess: squares, pieces, sets of squares and moves.

pub(crate) mod bitboard;
mod bitboard_ops;
pub(crate) mod castling;
pub(crate) mod color;
pub(crate) mod forward;
#[cfg(feature = "alloc")]
pub(crate) mod hash;
mod indexed;
pub(crate) mod material;
pub(crate) mod move_list;
pub(crate) mod moves;
pub(crate) mod parse;
pub(crate) mod piece;
pub(crate) mod square;
