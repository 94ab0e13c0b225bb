//! What the king's safety demands of the moves.

use crate::position::playable::Position;
use crate::rays::lines::between;
use crate::simd::cpu::Cpu;
use crate::types::bitboard::Bitboard;
use crate::types::piece::PieceKind;

pub(super) struct KingSafety {
    /// What the enemy threatens. The king does not shield the squares behind it.
    pub(super) danger: Bitboard,
    /// The pieces that alone shield the king from a slider.
    pub(super) pinned: Bitboard,
    /// Where a piece other than the king may land: anywhere, on the checker or in its way, or in double check nowhere.
    pub(super) targets: Bitboard,
}

impl KingSafety {
    #[inline(always)]
    pub(super) fn of(cpu: impl Cpu, position: &Position) -> Self {
        let us = position.side_to_move();
        let (king, enemy) = (position.king(us), position.army(!us, Bitboard::FULL));
        let occupied = position.occupied() ^ position.pieces(us, PieceKind::King);
        let (danger, shields) = (cpu.threats(&enemy, occupied), cpu.shields(king, &enemy, occupied));
        let targets = if danger.contains(king) { answers_to_check(position) } else { Bitboard::FULL };
        Self { danger, pinned: shields & position.by_color(us), targets }
    }
}

#[cold]
#[inline(always)]
fn answers_to_check(position: &Position) -> Bitboard {
    let (king, checkers) = (position.king(position.side_to_move()), position.checkers());
    (checkers | between(king, checkers.first_or_any())).when(!checkers.has_several())
}
