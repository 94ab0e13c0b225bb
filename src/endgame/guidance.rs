//! A guess at how far a position is from checkmate when both sides work for it. It only orders the search, so it cannot
//! make an answer wrong.

use crate::position::position::Position;
use crate::rays::{Direction, king_attacks, ray};
use crate::types::{Bitboard, Color, PieceKind, Square};

/// Lower is nearer to checkmate by `winner`.
#[inline]
pub(super) fn distance_to_mate(position: &Position, winner: Color) -> u32 {
    let (king, pawns) = (position.king(!winner), position.by_kind(PieceKind::Pawn));
    let [ours, theirs] = [winner, !winner].map(|color| position.by_color(color) & !pawns ^ position.king(color));
    let exits =
        king_attacks(king) & !position.by_color(!winner) & !position.threats_with(winner, position.occupied() ^ king);
    let nearest = |pieces: Bitboard| pieces.iter().map(|square| steps(square, king)).min().unwrap_or(0);
    let approach = 4 * exits.len() as u32 + 3 * steps(position.king(winner), king).saturating_sub(2);

    if ours.intersects(position.placement.straight()) {
        // A rook or a queen checkmates at any edge, and the other side's pieces only get in the way.
        let has_queen = ours.intersects(position.by_kind(PieceKind::Queen));
        let to_edge =
            [king.file() as u32, king.rank() as u32].map(|line| line.min(7 - line)).into_iter().min().unwrap_or(0);
        approach
            + 6 * to_edge
            + nearest(ours & position.placement.straight())
            + 8 * theirs.len() as u32
            + 10 * u32::from(!has_queen)
    } else if let Some(to_go) = steps_to_promote(position, winner) {
        400 + 12 * to_go + 8 * theirs.len() as u32 + approach / 4
    } else {
        // A minor piece needs the king in a corner of its own colour, with one of the king's own pieces beside it.
        let bishops = ours & position.by_kind(PieceKind::Bishop);
        let shade = [Bitboard::LIGHT, Bitboard::DARK].into_iter().find(|&shade| bishops & shade == ours);
        let blockers = theirs
            & !position.placement.straight()
            & !(position.by_kind(PieceKind::Bishop) & shade.unwrap_or_default());
        let corners =
            Bitboard::from_iter([Square::A1, Square::H1, Square::A8, Square::H8]) & shade.unwrap_or(Bitboard::FULL);
        let blocking = match (blockers.is_empty(), steps_to_promote(position, !winner)) {
            (true, Some(to_go)) => 40 + 8 * to_go,
            (true, None) => 100 + 2 * nearest(theirs),
            (false, _) => 3 * nearest(blockers),
        };
        800 + approach + 8 * nearest(corners) + blocking + nearest(ours)
    }
}

/// The distance in files plus that in ranks.
fn steps(a: Square, b: Square) -> u32 {
    (a.file() as u32).abs_diff(b.file() as u32) + (a.rank() as u32).abs_diff(b.rank() as u32)
}

/// For the side's best pawn: the ranks to go, and more for each piece in its way.
#[inline]
fn steps_to_promote(position: &Position, color: Color) -> Option<u32> {
    let to_go = |pawn: Square| {
        let path = ray(pawn, Direction::forward(color));
        let blockers = path & position.occupied();
        (path.len() + blockers.len() + 3 * (blockers & position.by_kind(PieceKind::Pawn)).len()) as u32
    };
    position.pieces(color, PieceKind::Pawn).iter().map(to_go).min()
}
