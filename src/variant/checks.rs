//! Checks and pins, as a variant understands them.

use crate::position::threats::Pin;
use crate::types::{Bitboard, Color};
use crate::variant::position::Position;
use crate::variant::rules::rule_set::RuleSet;
use crate::variant::variant::with_rules;

/// # Check
impl Position {
    /// The pieces that give check to the side to move. Empty where the variant has no check for that side.
    #[inline]
    #[must_use]
    pub fn checkers(&self) -> Bitboard {
        self.checkers_of(self.side_to_move())
    }

    /// Whether the side to move is in check.
    #[inline]
    #[must_use]
    pub fn in_check(&self) -> bool {
        !self.checkers().is_empty()
    }

    /// Each piece of `color` that alone keeps an enemy piece from giving check.
    pub fn pins(&self, color: Color) -> impl Iterator<Item = Pin> + Clone {
        let would_check =
            move |pin: &Pin| self.king_attackers(color, self.occupied() ^ pin.pinned).contains(pin.pinner);
        self.base.pins(color).filter(would_check)
    }

    /// The pieces of `color` that are [pinned](Self::pins).
    #[must_use]
    pub fn pinned(&self, color: Color) -> Bitboard {
        self.pins(color).map(|pin| pin.pinned).collect()
    }

    /// The enemy pieces that [pin](Self::pins) a piece of `color`.
    #[must_use]
    pub fn pinners(&self, color: Color) -> Bitboard {
        self.pins(color).map(|pin| pin.pinner).collect()
    }

    pub(super) fn checkers_of(&self, color: Color) -> Bitboard {
        self.king_attackers(color, self.occupied())
    }

    fn king_attackers(&self, color: Color, occupied: Bitboard) -> Bitboard {
        let Some(king) = self.king(color) else { return Bitboard::EMPTY };
        with_rules!(self.variant, |Rules| Rules::king_attackers(self, color, king, occupied))
    }
}
