//! Where a variant's moves go: into a list, or into a count. A variant describes its moves once, as sets, for both.

use crate::backend::cpu::Cpu;
use crate::backend::enter;
use crate::backend::raw::list::RowWriter;
use crate::movegen::generator::{Generator, for_either_side};
use crate::movegen::listing::list_first_pieces;
use crate::movegen::move_filter::MoveFilter;
use crate::movegen::rows;
use crate::position::position::Position;
use crate::rays::{Army, king_attacks, knight_attacks};
use crate::types::{Bitboard, Move as StandardMove, PieceKind, Square};
use crate::variant::moves::list::MoveList;
use crate::variant::moves::variant_move::Move;

/// Only [`standard`](Self::standard) knows of check.
pub(crate) trait Sink {
    /// The legal moves of standard chess. The side to move must have one king, and no pawn on a back rank.
    fn standard(&mut self, cpu: impl Cpu, position: &Position, filter: MoveFilter);

    /// The moves of an army's knights, sliders and kings to `targets`, which holds none of the army's own squares.
    fn pieces(&mut self, cpu: impl Cpu, army: Army, occupied: Bitboard, targets: Bitboard);

    /// A push to each target, none of which is on a back rank, from the square whose index is `offset` lower.
    fn pushes(&mut self, cpu: impl Cpu, offset: i32, targets: Bitboard);

    fn drops(&mut self, cpu: impl Cpu, kind: PieceKind, targets: Bitboard);

    /// A normal move to each target.
    fn piece(&mut self, from: Square, targets: Bitboard);

    fn one(&mut self, mv: Move);
}

impl Sink for MoveList {
    #[inline(always)]
    fn standard(&mut self, cpu: impl Cpu, position: &Position, filter: MoveFilter) {
        list_standard(cpu, position, filter, self);
    }

    #[inline(always)]
    fn pieces(&mut self, cpu: impl Cpu, mut left: Army, occupied: Bitboard, targets: Bitboard) {
        while !(left.knights | left.straight | left.diagonal | left.king).is_empty() {
            let (places, king) = (cpu.slider_places(&left, occupied, targets), left.king.first_or_any());
            let mut rows = RowWriter::new(cpu, self, 15);
            list_first_pieces(&mut rows, &mut left, targets, &places);
            rows::push_king(&mut rows, king, (king_attacks(king) & targets).when(!left.king.is_empty()));
            rows.finish();
            left.king = left.king.without_first();
        }
    }

    #[inline(always)]
    fn pushes(&mut self, cpu: impl Cpu, offset: i32, targets: Bitboard) {
        let mut rows = RowWriter::new(cpu, self, 6);
        for rank in 1..7 {
            rows::push_pawn_rank(&mut rows, offset, targets, rank);
        }
        rows.finish();
    }

    #[inline(always)]
    fn drops(&mut self, cpu: impl Cpu, kind: PieceKind, targets: Bitboard) {
        let mut rows = RowWriter::new(cpu, self, 8);
        for rank in 0..8 {
            rows::push_drop_rank(&mut rows, Move::drop(kind, Square::A1).to_bits(), targets, rank);
        }
        rows.finish();
    }

    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Bitboard) {
        for to in targets {
            self.push(StandardMove::normal(from, to).into());
        }
    }

    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.push(mv);
    }
}

/// A number of moves.
impl Sink for usize {
    #[inline(always)]
    fn standard(&mut self, cpu: impl Cpu, position: &Position, filter: MoveFilter) {
        *self += count_standard(cpu, position, filter);
    }

    #[inline(always)]
    fn pieces(&mut self, cpu: impl Cpu, army: Army, occupied: Bitboard, targets: Bitboard) {
        *self += cpu.count_slides(&army, occupied, targets);
        for from in army.knights {
            *self += (knight_attacks(from) & targets).len();
        }
        for from in army.king {
            *self += (king_attacks(from) & targets).len();
        }
    }

    #[inline(always)]
    fn pushes(&mut self, _: impl Cpu, _: i32, targets: Bitboard) {
        *self += targets.len();
    }

    #[inline(always)]
    fn drops(&mut self, _: impl Cpu, _: PieceKind, targets: Bitboard) {
        *self += targets.len();
    }

    #[inline(always)]
    fn piece(&mut self, _: Square, targets: Bitboard) {
        *self += targets.len();
    }

    #[inline(always)]
    fn one(&mut self, _: Move) {
        *self += 1;
    }
}

// `enter` keeps these two out of line, so that all variants share one copy of the standard generator.

#[inline(always)]
fn list_standard(cpu: impl Cpu, position: &Position, filter: MoveFilter, list: &mut MoveList) {
    enter!(cpu, for_either_side!(position, |us| Generator::for_side(position, us, filter).list(cpu, list)));
}

#[inline(always)]
fn count_standard(cpu: impl Cpu, position: &Position, filter: MoveFilter) -> usize {
    enter!(cpu, for_either_side!(position, |us| Generator::for_side(position, us, filter).count(cpu)))
}
