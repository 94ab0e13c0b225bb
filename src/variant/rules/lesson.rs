//! Lessons: any arrangement of pieces. Check and castling apply only to a side with exactly one king.

use crate::backend::cpu::Cpu;
use crate::position::validation::Problem;
use crate::types::Color;
use crate::variant::moves::list::MoveList;
use crate::variant::moves::pseudo_legal;
use crate::variant::moves::sink::Sink;
use crate::variant::moves::variant_move::Move;
use crate::variant::position::Position;
use crate::variant::rules::rule_set::RuleSet;

pub(crate) struct Lesson;

impl RuleSet for Lesson {
    const NAME: &str = "lesson";
    const TAG: &str = "Lesson";
    /// Lichess has no such variant, so the number stays clear of those that it may add.
    const NUMBER: u8 = 128;

    fn allows(_: &Position, problem: Problem) -> bool {
        problem.is_fatal()
    }

    #[inline(always)]
    fn generate(cpu: impl Cpu, position: &Position, sink: &mut impl Sink) {
        let mut moves = MoveList::new();
        pseudo_legal::all::<Self>(cpu, position, &mut moves);
        moves.into_iter().filter(|&mv| is_safe(position, mv)).for_each(|mv| sink.one(mv));
        pseudo_legal::castlings::<Self>(position, sink);
    }

    #[inline(always)]
    fn is_legal(position: &Position, mv: Move) -> bool {
        pseudo_legal::contains::<Self>(position, mv) && (mv.is_castling() || is_safe(position, mv))
    }

    /// A position without its two kings has some other aim than checkmate, so it is never drawn by material.
    fn has_insufficient_material(position: &Position, color: Color) -> bool {
        Color::ALL.iter().all(|&side| position.king(side).is_some()) && position.base.has_insufficient_material(color)
    }
}

/// Whether a move other than castling leaves no single king in check.
#[inline(always)]
fn is_safe(position: &Position, mv: Move) -> bool {
    position.king(position.side_to_move()).is_none() || position.base.checkers_after(mv.nearest_standard()).is_empty()
}
