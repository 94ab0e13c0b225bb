//! What one piece attacks.

use crate::rays::sets::{king_steps, knight_jumps, pawn_captures};
use crate::rays::sliders::{bishop_attacks, queen_attacks, rook_attacks};
use crate::rays::table;
use crate::types::bitboard::Bitboard;
use crate::types::color::Color;
use crate::types::piece::{Piece, PieceKind};
use crate::types::square::Square;

static PAWN: [[Bitboard; 64]; 2] = table!(2, [Bitboard::EMPTY; 64], |color| {
    table!(64, Bitboard::EMPTY, |square| pawn_captures(Color::ALL[color], Bitboard(1 << square)))
});
static KNIGHT: [Bitboard; 64] = table!(64, Bitboard::EMPTY, |square| knight_jumps(Bitboard(1 << square)));
static KING: [Bitboard; 64] = table!(64, Bitboard::EMPTY, |square| king_steps(Bitboard(1 << square)));

/// The squares on which a pawn of `color` on `from` could capture.
#[inline]
#[must_use]
pub const fn pawn_attacks(color: Color, from: Square) -> Bitboard {
    PAWN[color.index()][from.index()]
}

/// What a knight on `from` attacks.
#[inline]
#[must_use]
pub const fn knight_attacks(from: Square) -> Bitboard {
    KNIGHT[from.index()]
}

/// What a king on `from` attacks.
#[inline]
#[must_use]
pub const fn king_attacks(from: Square) -> Bitboard {
    KING[from.index()]
}

/// What `piece` attacks from `from`. A ray includes its first occupied square, whoever stands there.
#[inline]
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
