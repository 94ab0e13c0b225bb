//! Three-check: a side that gives its third check wins.

use crate::board::outcome::{Outcome, WinReason};
use crate::types::Color;
use crate::variant::moves::variant_move::Move;
use crate::variant::position::Position;
use crate::variant::rules::rule_set::RuleSet;

pub(crate) struct ThreeCheck;

impl RuleSet for ThreeCheck {
    const NAME: &str = "three-check";
    const TAG: &str = "Three-check";
    const OTHER_NAMES: &[&str] = &["3check"];
    const NUMBER: u8 = 5;
    const COUNTS_CHECKS: bool = true;

    #[inline(always)]
    fn goal(position: &Position) -> Option<Outcome> {
        let winner = Color::ALL.into_iter().find(|&color| position.remaining_checks[color] == 0)?;
        Some(Outcome::Win { winner, reason: WinReason::ThirdCheck })
    }

    #[inline(always)]
    fn finish_move(before: &Position, _: Move, after: &mut Position) {
        let us = before.side_to_move();
        after.remaining_checks[us] = before.remaining_checks[us].saturating_sub(after.base.in_check().into());
    }

    /// Any piece but the king can give check.
    fn has_insufficient_material(position: &Position, color: Color) -> bool {
        !position.by_color(color).has_several()
    }
}
