//! What one piece attacks.

use crate::rays::sliders::{bishop_attacks, queen_attacks, rook_attacks};
use crate::rays::surroundings::surroundings;
use crate::types::{Bitboard, Color, Piece, PieceKind, Square};

/// The squares on which a pawn of `color` on `from` could capture.
#[inline]
#[must_use]
pub const fn pawn_attacks(color: Color, from: Square) -> Bitboard {
    surroundings(from).pawn[color.index()]
}

/// What a knight on `from` attacks.
#[inline]
#[must_use]
pub const fn knight_attacks(from: Square) -> Bitboard {
    surroundings(from).knight
}

/// What a king on `from` attacks.
#[inline]
#[must_use]
pub const fn king_attacks(from: Square) -> Bitboard {
    surroundings(from).king
}

/// What `piece` attacks from `from`. A ray includes its first occupied square, whoever stands there.
#[inline(always)]
#[must_use]
pub const fn attacks(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    match piece.kind() {
        PieceKind::Pawn => pawn_attacks(piece.color(), from),
        PieceKind::Knight => knight_attacks(from),
        PieceKind::Bishop => bishop_attacks(from, occupied),
        PieceKind::Rook => rook_attacks(from, occupied),
        PieceKind::Queen => queen_attacks(from, occupied),
        PieceKind::King => king_attacks(from),
    }
}
