//! What move generation asks of a back end, and the answers in plain code.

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

/// A back end. The provided methods are the portable ones.
pub(crate) trait Cpu: Copy {
    /// Whether listing no moves is cheaper than a mispredicted branch, so that loops should run a fixed number of times.
    const PADS_LOOPS: bool = false;

    type Lanes: Lanes;

    /// No square in any lane.
    fn lanes(self) -> Self::Lanes;

    /// Runs `work` with this back end's instructions enabled.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// Everything that these rook-like and bishop-like pieces attack.
    #[inline(always)]
    fn slider_attacks(self, straight: Bitboard, diagonal: Bitboard, occupied: Bitboard) -> Bitboard {
        let mut attacked = Bitboard::EMPTY;
        for from in straight {
            attacked |= rook_attacks(from, occupied);
        }
        for from in diagonal {
            attacked |= bishop_attacks(from, occupied);
        }
        attacked
    }

    /// Lists a move for each of at most sixteen targets, from a1 to h8.
    #[inline(always)]
    fn push_moves(self, list: &mut MoveList, fan: Fan, targets: Bitboard) {
        for target in targets {
            list.push(fan.to(target as u32));
        }
    }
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
