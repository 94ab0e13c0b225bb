//! What the king's safety demands of the other moves.

use core::hint::select_unpredictable;

use crate::position::playable::Position;
use crate::rays::attacks::{knight_attacks, pawn_attacks};
use crate::rays::lines::between;
use crate::simd::cpu::Cpu;
use crate::types::bitboard::Bitboard;
use crate::types::color::Color;
use crate::types::piece::PieceKind;

pub(crate) struct KingSafety {
    /// The pieces that alone shield the king from a slider.
    pub(crate) pinned: Bitboard,
    /// Where a piece other than the king may land: anywhere, on the checker or in its way, or in double check nowhere.
    pub(crate) targets: Bitboard,
}

impl KingSafety {
    #[inline(always)]
    pub(crate) fn of<C: Cpu>(position: &Position, us: Color) -> Self {
        let (king, occupied) = (position.king(us), position.occupied());
        let steppers = pawn_attacks(us, king) & position.by_kind(PieceKind::Pawn) | knight_attacks(king) & position.by_kind(PieceKind::Knight);
        let mut checkers = steppers & position.by_color(!us);
        let (mut shields, mut blocks) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for_each_square!(C, 2, position.snipers(us), |sniper, real| {
            let path = between(king, sniper) & real;
            let blockers = path & occupied;
            checkers |= (real & sniper).when(blockers.is_empty());
            blocks |= path.when(blockers.is_empty());
            shields |= blockers.when(!blockers.has_several());
        });
        let targets = select_unpredictable(checkers.is_empty(), Bitboard::FULL, (checkers | blocks).when(!checkers.has_several()));
        Self { pinned: shields & position.by_color(us), targets }
    }
}

/// Runs `$body` for each square of a set, with `$real` full.
///
/// Where the back end pads loops, it runs at least `$usual` times, the extra ones with an arbitrary square and `$real`
/// empty. The usual number of pieces then costs no branch that could be mispredicted.
macro_rules! for_each_square {
    ($cpu:ty, $usual:expr, $set:expr, |$square:ident, $real:ident| $body:expr) => {{
        let mut left: Bitboard = $set;
        if <$cpu>::PADS_LOOPS {
            for _ in 0..$usual {
                let ($square, $real) = (left.first_or_any(), Bitboard::FULL.when(!left.is_empty()));
                left = left.without_first();
                $body;
            }
        }
        for $square in left {
            let $real = Bitboard::FULL;
            $body;
        }
    }};
}

pub(crate) use for_each_square;
