//! The squares that castling involves, in Chess960 too.

use crate::rays::lines::between;
use crate::types::bitboard::Bitboard;
use crate::types::castling::CastlingSide;
use crate::types::color::Color;
use crate::types::square::Square;

/// Castling is legal when `must_be_empty` is, `must_be_safe` is, and the rook is not pinned.
///
/// Only in Chess960 can a castling rook be pinned: along the back rank, where it uncovers the king's destination.
#[derive(Clone, Copy)]
pub(crate) struct CastlingPath {
    /// What king and rook cross or land on, less their own squares.
    pub(crate) must_be_empty: Bitboard,
    /// Where the king starts, what it crosses, and where it lands.
    pub(crate) must_be_safe: Bitboard,
}

impl CastlingPath {
    #[inline(always)]
    pub(crate) fn new(color: Color, king: Square, rook: Square) -> Self {
        let side = CastlingSide::of(king.file(), rook.file());
        let (king_to, rook_to) = (side.king_destination(color), side.rook_destination(color));
        let must_be_safe = between(king, king_to) | king | king_to;
        let must_be_empty = (must_be_safe | between(rook, rook_to) | rook_to) & !(Bitboard::from(king) | rook);
        Self { must_be_empty, must_be_safe }
    }
}
