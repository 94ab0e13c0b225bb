//! What a whole set of pawns, knights or kings attacks, by shifts alone.

use crate::rays::direction::Direction::{self, East, North, South, West};
use crate::types::bitboard::Bitboard;
use crate::types::color::Color;

/// The squares to the left and right of any in the set.
#[inline]
pub(crate) const fn beside(squares: Bitboard) -> Bitboard {
    Bitboard(East.step(squares).0 | West.step(squares).0)
}

#[inline]
pub(crate) const fn pawn_captures(color: Color, pawns: Bitboard) -> Bitboard {
    Direction::forward(color).step(beside(pawns))
}

#[inline]
pub(crate) const fn knight_jumps(knights: Bitboard) -> Bitboard {
    let (east, west) = (East.step(knights), West.step(knights));
    let one_file = east.0 | west.0;
    let two_files = East.step(east).0 | West.step(west).0;
    Bitboard(one_file << 16 | one_file >> 16 | two_files << 8 | two_files >> 8)
}

#[inline]
pub(crate) const fn king_steps(kings: Bitboard) -> Bitboard {
    let row = Bitboard(kings.0 | beside(kings).0);
    Bitboard(beside(kings).0 | North.step(row).0 | South.step(row).0)
}

/// Adds `offset` to the index of each pawn's square. A rotation serves both colours without a branch.
#[inline(always)]
pub(crate) const fn advance(pawns: Bitboard, offset: i32) -> Bitboard {
    Bitboard(pawns.0.rotate_left(offset as u32))
}
