//! A variant's position, seen another way.

use crate::types::{Piece, Square};
use crate::variant::position::Position;
use crate::variant::variant::Variant;

/// # Symmetry
impl Position {
    /// The position with left and right exchanged, and without castling rights, as in
    /// [standard chess](crate::Position::mirrored).
    pub fn mirrored(&self) -> Self {
        self.rearranged(self.base.mirrored(), Square::mirrored)
    }

    /// The position with the colours exchanged, and top and bottom too, so that it plays exactly alike.
    ///
    /// It is `None` in Horde and Racing Kings, whose rules differ for the two sides.
    #[must_use]
    pub fn color_flipped(&self) -> Option<Self> {
        let pockets = self.pockets.iter().map(|piece| Piece::new(!piece.color(), piece.kind())).collect();
        let [white, black] = self.remaining_checks;
        let flipped = || self.rearranged(self.base.color_flipped(), Square::flipped);
        (!matches!(self.variant, Variant::Horde | Variant::RacingKings)).then(|| Self {
            pockets,
            remaining_checks: [black, white],
            ..flipped()
        })
    }

    fn rearranged(&self, base: crate::position::position::Position, moved: fn(Square) -> Square) -> Self {
        let mut position = Self { base, promoted: self.promoted.iter().map(moved).collect(), ..*self };
        position.settle_en_passant();
        position
    }
}
