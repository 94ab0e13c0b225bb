//! Where generated moves go: into a list, or into a count.

use crate::simd::cpu::{Cpu, Fan};
use crate::types::bitboard::Bitboard;
use crate::types::move_list::MoveList;
use crate::types::moves::Move;
use crate::types::piece::PieceKind;
use crate::types::square::Square;

/// Receives legal moves a set at a time. A set may be empty, and then its origin means nothing.
pub(crate) trait Sink {
    /// Moves of a knight, a slider or the king. A queen comes twice: as a bishop and as a rook.
    fn piece(&mut self, cpu: impl Cpu, from: Square, targets: Bitboard);

    /// Moves of pawns that stay pawns, each of which adds `offset` to its square's index.
    fn pawns(&mut self, cpu: impl Cpu, offset: i32, targets: Bitboard);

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
    fn piece(&mut self, cpu: impl Cpu, from: Square, targets: Bitboard) {
        cpu.push_moves(self, Fan::from(from), targets);
    }

    #[inline(always)]
    fn pawns(&mut self, cpu: impl Cpu, offset: i32, targets: Bitboard) {
        cpu.push_moves(self, Fan::by(offset), targets);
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
    fn piece(&mut self, _: impl Cpu, _: Square, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn pawns(&mut self, _: impl Cpu, _: i32, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn special(&mut self, _: Move) {
        self.0 += 1;
    }
}
