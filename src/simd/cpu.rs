//! What move generation asks of a back end, and the answers in plain code.

use crate::rays::army::Army;
use crate::rays::lines::between;
use crate::rays::sets::{king_steps, knight_jumps, pawn_captures};
use crate::rays::sliders::{bishop_attacks, rook_attacks};
use crate::simd::lanes::Lanes;
use crate::types::bitboard::Bitboard;
use crate::types::move_list::MoveList;
use crate::types::moves::Move;
use crate::types::square::Square;

/// How a target square becomes the twelve square bits of a move: `base + stride * target`.
#[derive(Clone, Copy)]
pub(crate) struct Fan {
    pub(super) base: u16,
    pub(super) stride: u16,
}

impl Fan {
    /// Every target is reached from one square.
    #[inline(always)]
    pub(crate) fn from(origin: Square) -> Self {
        Self { base: (origin as u16) << 6, stride: 1 }
    }

    /// Every target is reached by the same step, as pawns move.
    #[inline(always)]
    pub(crate) fn by(offset: i32) -> Self {
        Self { base: (-offset << 6) as u16, stride: 65 }
    }

    #[inline(always)]
    pub(crate) fn to(self, target: u32) -> Move {
        Move::normal_from_bits(self.base.wrapping_add(self.stride * target as u16))
    }
}

/// The moves of two knights, three diagonal sliders and three straight ones, each kind from a1 to h8.
///
/// An absent piece has no targets.
#[repr(align(64))]
pub(crate) struct Officers {
    pub(super) bases: [u64; 8],
    pub(super) targets: [u64; 8],
}

impl Officers {
    #[inline(always)]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Fan, Bitboard)> {
        // From memory, a lane costs one load. Left to itself, the compiler extracts each from the register.
        let Self { bases, targets } = core::hint::black_box(self);
        bases.iter().zip(targets).map(|(&base, &targets)| (Fan { base: base as u16, stride: 1 }, Bitboard(targets)))
    }
}

/// A back end. The provided methods are the portable ones.
pub(crate) trait Cpu: Copy {
    type Lanes: Lanes;

    /// No square in any lane.
    fn lanes(self) -> Self::Lanes;

    /// Runs `work` with this back end's instructions enabled.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// Every square that an army attacks.
    #[inline(always)]
    fn threats(self, army: &Army, occupied: Bitboard) -> Bitboard {
        let mut attacked = stepper_attacks(army);
        for from in army.straight {
            attacked |= rook_attacks(from, occupied);
        }
        for from in army.diagonal {
            attacked |= bishop_attacks(from, occupied);
        }
        attacked
    }

    /// A set whose occupied squares are the pieces that alone stand between the king and an enemy slider.
    #[inline(always)]
    fn shields(self, king: Square, enemy: &Army, occupied: Bitboard) -> Bitboard {
        enemy.snipers(king).iter().fold(Bitboard::EMPTY, |shields, sniper| {
            let blockers = between(king, sniper) & occupied;
            shields | blockers.when(!blockers.has_several())
        })
    }

    /// What the army's knights and sliders attack of `mask`, which leaves out its own squares, if that can be had all
    /// at once.
    #[inline(always)]
    fn officer_attacks(self, _army: &Army, _occupied: Bitboard, _mask: Bitboard) -> Option<Officers> {
        None
    }

    /// Lists a move for each of at most fifteen targets, from a1 to h8.
    #[inline(always)]
    fn push_moves(self, list: &mut MoveList, fan: Fan, targets: Bitboard) {
        for target in targets {
            list.push(fan.to(target as u32));
        }
    }
}

/// What the pawns, the knights and the king attack.
#[inline(always)]
pub(super) fn stepper_attacks(army: &Army) -> Bitboard {
    pawn_captures(army.color, army.pawns) | knight_jumps(army.knights) | king_steps(army.king)
}

#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Cpu for Portable {
    type Lanes = Bitboard;

    #[inline(always)]
    fn lanes(self) -> Bitboard {
        Bitboard::EMPTY
    }

    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}
