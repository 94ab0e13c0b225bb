//! The ways to castle in a whole tree.

use arrayvec::ArrayVec;

use crate::backend::lanes::Lanes;
use crate::kernel::kernel::Legal;
use crate::movegen::castling::CastlingPath;
use crate::position::position::Position;
use crate::types::{Bitboard, CastlingSide, Color};

/// One side's ways to castle. Rights are only ever lost, so the root's kings and rooks serve its whole tree.
pub(super) type Castlings = ArrayVec<Castling, 2>;

pub(super) struct Castling {
    pub(super) rook: Bitboard,
    pub(super) path: CastlingPath,
    /// The squares that the king and the rook leave or enter.
    pub(super) king_change: Bitboard,
    pub(super) rook_change: Bitboard,
}

/// The castlings of `color`, on boards that are turned for `us`.
#[inline]
pub(super) fn castlings(root: &Position, color: Color, us: Color) -> Castlings {
    let (king, seen_as) = (root.king(color).relative_to(us), if color == us { Color::White } else { Color::Black });
    let rooks = root.castling_rooks(color).relative_to(us).iter().take(2);
    rooks
        .map(|rook| {
            let side = CastlingSide::of(king.file(), rook.file());
            Castling {
                rook: rook.into(),
                path: CastlingPath::new(seen_as, king, rook),
                king_change: Bitboard::from(king) ^ side.king_destination(seen_as),
                rook_change: Bitboard::from(rook) ^ side.rook_destination(seen_as),
            }
        })
        .collect()
}

/// The number of legal moves of a side that plays north, apart from en passant.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn count<L: Lanes>(legal: &Legal<L>, castlings: &[Castling]) -> L {
    let mut rooks = legal.free.nothing();
    for castling in castlings {
        rooks = rooks | legal.castling(castling.rook, &castling.path);
    }
    legal.count(rooks, rooks.nothing())
}
