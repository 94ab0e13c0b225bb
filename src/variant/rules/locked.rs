//! Positions in which only bishops and kings can ever move.

use crate::rays::{Direction, pawn_attacks_of};
use crate::types::{Bitboard, Color, PieceKind};
use crate::variant::position::Position;

/// Whether the pieces other than kings are pawns that block each other and bishops, and none of them can ever capture
/// another.
pub(super) fn is_locked(position: &Position) -> bool {
    let (pawns, bishops) = (position.by_kind(PieceKind::Pawn), position.by_kind(PieceKind::Bishop));
    let is_harmless = |color: Color| {
        let (ours, theirs) = (position.by_color(color), position.by_color(!color) & (pawns | bishops));
        Direction::forward(color).step(pawns & ours) & !pawns == Bitboard::EMPTY
            && !pawn_attacks_of(color, pawns & ours).intersects(theirs)
            && SHADES.iter().all(|&shade| !shade.intersects(bishops & ours) || !shade.intersects(theirs))
    };
    position.occupied() == pawns | bishops | position.by_kind(PieceKind::King)
        && position.en_passant().is_none()
        && Color::ALL.into_iter().all(is_harmless)
}

pub(super) const SHADES: [Bitboard; 2] = [Bitboard::LIGHT, Bitboard::DARK];
