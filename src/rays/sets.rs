//! What a whole set of pawns, knights or kings attacks, by shifts alone.

use crate::rays::direction::Direction::{East, North, South, West};
use crate::types::{Bitboard, Color};

/// The squares to the left and right of any in the set.
#[inline]
pub(crate) const fn beside(squares: Bitboard) -> Bitboard {
    Bitboard(East.step(squares).0 | West.step(squares).0)
}

/// The squares on which any of these pawns of `color` could capture.
#[inline]
#[must_use]
pub const fn pawn_attacks_of(color: Color, pawns: Bitboard) -> Bitboard {
    let down = 8 * color as u32;
    Bitboard(beside(pawns).0 << (8 - down) >> down)
}

/// What any of these knights attacks.
#[inline]
#[must_use]
pub const fn knight_attacks_of(knights: Bitboard) -> Bitboard {
    let (east, west) = (East.step(knights), West.step(knights));
    let one_file = east.0 | west.0;
    let two_files = East.step(east).0 | West.step(west).0;
    Bitboard(one_file << 16 | one_file >> 16 | two_files << 8 | two_files >> 8)
}

/// What any of these kings attacks.
#[inline]
#[must_use]
pub const fn king_attacks_of(kings: Bitboard) -> Bitboard {
    let row = Bitboard(kings.0 | beside(kings).0);
    Bitboard(beside(kings).0 | North.step(row).0 | South.step(row).0)
}

/// Adds `offset` to the index of each pawn's square. A rotation serves both colours without a branch.
#[inline(always)]
pub(crate) const fn advance(pawns: Bitboard, offset: i32) -> Bitboard {
    Bitboard(pawns.0.rotate_left(offset as u32))
}
