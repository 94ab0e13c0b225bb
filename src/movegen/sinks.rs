//! Where generated moves go: into a list, or into a count.

use crate::simd::cpu::{Cpu, Fan};
use crate::types::bitboard::Bitboard;
use crate::types::move_list::MoveList;
use crate::types::moves::Move;
use crate::types::piece::PieceKind;
use crate::types::square::Square;

/// Receives legal moves a set at a time.
pub(crate) trait Sink {
    /// Normal moves, or none. A queen comes twice: as a bishop and as a rook.
    fn normal(&mut self, cpu: impl Cpu, fan: Fan, targets: Bitboard);

    /// Castling, en passant or one promotion.
    fn special(&mut self, mv: Move);

    /// Moves of pawns to the last rank, each with a choice of four pieces.
    #[inline(always)]
    fn promotions(&mut self, offset: i32, targets: Bitboard) {
        for to in targets {
            let from = Square::wrapping((to as u32).wrapping_sub_signed(offset));
            for kind in PieceKind::PROMOTIONS {
                self.special(Move::promoting(from, to, kind));
            }
        }
    }
}

impl Sink for MoveList {
    #[inline(always)]
    fn normal(&mut self, cpu: impl Cpu, fan: Fan, targets: Bitboard) {
        cpu.push_moves(self, fan, targets);
    }

    #[inline(always)]
    fn special(&mut self, mv: Move) {
        self.push(mv);
    }
}

#[derive(Default)]
pub(crate) struct Count(pub(crate) usize);

impl Sink for Count {
    #[inline(always)]
    fn normal(&mut self, _: impl Cpu, _: Fan, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn special(&mut self, _: Move) {
        self.0 += 1;
    }
}
