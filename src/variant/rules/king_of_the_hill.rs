//! King of the Hill: a king that reaches one of the four centre squares wins.

use crate::board::outcome::{Outcome, WinReason};
use crate::types::{Bitboard, Color, PieceKind};
use crate::variant::position::Position;
use crate::variant::rules::rule_set::RuleSet;

pub(crate) struct KingOfTheHill;

impl RuleSet for KingOfTheHill {
    const NAME: &str = "king-of-the-hill";
    const TAG: &str = "King of the Hill";
    const OTHER_NAMES: &[&str] = &["koth"];
    const NUMBER: u8 = 4;
    /// d4, e4, d5 and e5.
    const GOAL_SQUARES: Bitboard = Bitboard(0x0000_0018_1800_0000);

    #[inline(always)]
    fn goal(position: &Position) -> Option<Outcome> {
        let king = (position.by_kind(PieceKind::King) & Self::GOAL_SQUARES).first()?;
        Some(Outcome::Win { winner: position.piece_at(king)?.color(), reason: WinReason::KingOnHill })
    }

    /// A lone king can still walk up the hill.
    fn has_insufficient_material(_: &Position, _: Color) -> bool {
        false
    }
}
