//! Checks and pins, as masks for move generation.

use crate::position::king_lines::KingLines;
use crate::position::position::Position;
use crate::rays::attacks::{knight_attacks, pawn_attacks};
use crate::rays::lines::{between, between_first, line};
use crate::types::bitboard::Bitboard;
use crate::types::color::Color;
use crate::types::square::Square;

#[derive(Clone, Copy, Debug)]
pub(crate) struct KingSafety {
    /// The pieces, of either side, that alone shield the king from a slider.
    pub(crate) shields: Bitboard,
    /// The same, but empty where none of them is a slider of ours. Behind a branch, the sliders need not wait for it.
    pub(crate) slider_shields: Bitboard,
    /// Where a piece other than the king may land: anywhere, on the checker or in its way, or in double check nowhere.
    pub(crate) targets: Bitboard,
    /// The lines of the sliders that give check. The king cannot step back along them.
    pub(crate) check_lines: Bitboard,
}

impl KingSafety {
    /// Nearly always there is no check and no pinned slider, and at most two enemy sliders are on the king's lines.
    #[inline(always)]
    pub(crate) fn of(position: &Position, us: Color) -> Self {
        let (king, occupied) = (position.king(us), position.occupied());
        let (steppers, snipers) = (checking_steppers(position, us), position.army(!us, Bitboard::FULL).snipers(king));
        let first = between_first(king, snipers) & occupied;
        let second = between_first(king, snipers.without_first()) & occupied;
        let shields = alone(first) | alone(second);
        let is_usual = !first.is_empty()
            && !second.is_empty()
            && (steppers | snipers.without_first().without_first()).is_empty()
            && !shields
                .intersects((position.placement.straight() | position.placement.diagonal()) & position.by_color(us));
        if !is_usual {
            return Self::in_full(king, steppers, snipers, occupied);
        }
        Self { shields, slider_shields: Bitboard::EMPTY, targets: Bitboard::FULL, check_lines: Bitboard::EMPTY }
    }

    /// For noisy moves alone, which need no `check_lines`.
    #[inline(always)]
    pub(crate) fn without_branches(position: &Position, us: Color) -> Self {
        Self::from_lines(position, us, &KingLines::of(position, us)).1
    }

    /// Also gives the checkers. It has no `check_lines`.
    #[inline(always)]
    pub(crate) fn from_lines(position: &Position, us: Color, lines: &KingLines) -> (Bitboard, Self) {
        let checkers = lines.checkers | checking_steppers(position, us);
        let targets =
            (checkers | lines.check_paths).when(!checkers.has_several()) | Bitboard::FULL.when(checkers.is_empty());
        (
            checkers,
            Self { shields: lines.shields, slider_shields: lines.shields, targets, check_lines: Bitboard::EMPTY },
        )
    }

    #[cold]
    #[inline(always)]
    fn in_full(king: Square, steppers: Bitboard, snipers: Bitboard, occupied: Bitboard) -> Self {
        let mut targets = alone(steppers) | Bitboard::FULL.when(steppers.is_empty());
        let (mut shields, mut check_lines) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for sniper in snipers {
            let blockers = between(king, sniper) & occupied;
            shields |= alone(blockers);
            targets &= between(king, sniper) | sniper | Bitboard::FULL.when(!blockers.is_empty());
            check_lines |= (line(king, sniper) ^ sniper).when(blockers.is_empty());
        }
        Self { shields, slider_shields: shields, targets, check_lines }
    }
}

/// The pawns and knights that give check.
#[inline(always)]
fn checking_steppers(position: &Position, us: Color) -> Bitboard {
    let (king, enemy) = (position.king(us), position.army(!us, Bitboard::FULL));
    pawn_attacks(us, king) & enemy.pawns | knight_attacks(king) & enemy.knights
}

/// The set, unless it has several squares.
#[inline(always)]
fn alone(squares: Bitboard) -> Bitboard {
    squares.when(!squares.has_several())
}
