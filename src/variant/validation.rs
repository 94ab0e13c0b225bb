//! From a variant's [`Setup`] to its [`Position`].

use alloc::vec::Vec;

use crate::position::validation::{Problem, SetupError};
use crate::types::{Color, PieceKind};
use crate::variant::position::Position;
use crate::variant::rules::rule_set::RuleSet;
use crate::variant::setup::{CHECKS, Setup};
use crate::variant::variant::with_rules;

impl Setup {
    /// Everything that is wrong under the variant's rules, the fatal problems first.
    pub fn problems(&self) -> impl Iterator<Item = Problem> + Clone + use<> {
        let position = self.assume_playable();
        let mut problems: Vec<_> = with_rules!(self.variant, |Rules| {
            let standard = self.standard.problems().filter(|&problem| !Rules::allows(&position, problem));
            standard
                .filter(|problem| !matches!(problem, Problem::OpponentInCheck { .. }))
                .chain(opponent_in_check(&position).filter(|&problem| !Rules::allows(&position, problem)))
                .chain(Rules::own_problem(&position))
                .collect()
        });
        if !self.variant.has_pockets() && !self.pockets.is_empty() {
            problems.push(Problem::ForbiddenPockets);
        }
        if self
            .remaining_checks
            .iter()
            .any(|&checks| checks > CHECKS || checks < CHECKS && !self.variant.counts_checks())
        {
            problems.push(Problem::CheckCount);
        }
        for (color, side, rook) in self.castling_rights.iter() {
            if !self.may_castle(color) && self.castling_applies(color, side, rook) {
                problems.push(Problem::ForbiddenCastlingRight { color, side, rook });
            }
        }
        problems.sort_by_key(|problem| !problem.is_fatal());
        problems.into_iter()
    }

    /// The playable position, without any castling right or en passant square that cannot apply.
    ///
    /// # Errors
    ///
    /// If a problem [is fatal](Problem::is_fatal).
    pub fn to_position(&self) -> Result<Position, SetupError> {
        if let Some(problem) = self.problems().next().filter(|problem| problem.is_fatal()) {
            return Err(SetupError { problem });
        }
        let mut position = self.assume_playable();
        position.settle_en_passant();
        Ok(position)
    }

    /// What makes the pieces a lesson and not standard chess. A check on the wrong side alone is more likely a mistake.
    pub(crate) fn lesson_problem(&self) -> Option<Problem> {
        self.standard
            .problems()
            .find(|problem| problem.is_fatal() && !matches!(problem, Problem::OpponentInCheck { .. }))
    }

    /// Whether en passant is legal has yet to be settled.
    fn assume_playable(&self) -> Position {
        let Self { variant, mut standard, pockets, promoted, remaining_checks } = *self;
        for (color, side, _) in self.castling_rights.iter().filter(|&(color, ..)| !self.may_castle(color)) {
            standard.castling_rights.set(color, side, None);
        }
        let base = standard.assume_playable();
        let never_promoted = base.by_kind(PieceKind::Pawn) | base.by_kind(PieceKind::King) | base.state.castling_pieces;
        let promoted = (promoted & base.occupied() & !never_promoted).when(variant.has_pockets());
        Position { base, variant, pockets, promoted, remaining_checks }
    }

    pub(super) fn may_castle(&self, color: Color) -> bool {
        self.variant.has_castling() && !self.placement.pieces(color, PieceKind::King).has_several()
    }
}

fn opponent_in_check(position: &Position) -> Option<Problem> {
    let color = !position.side_to_move();
    let (king, checkers) = (position.king(color)?, position.checkers_of(color));
    (!checkers.is_empty()).then_some(Problem::OpponentInCheck { color, king, checkers })
}

impl TryFrom<Setup> for Position {
    type Error = SetupError;

    fn try_from(setup: Setup) -> Result<Self, SetupError> {
        setup.to_position()
    }
}
