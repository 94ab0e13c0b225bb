//! The variants' start positions.

use crate::position::position::Position as StandardPosition;
use crate::types::Square;
use crate::variant::position::Position;
use crate::variant::rules::rule_set::RuleSet;
use crate::variant::variant::{Variant, with_rules};

impl Variant {
    /// The usual start position. For [`Lesson`](Self::Lesson) it is that of standard chess.
    pub fn start_position(self) -> Position {
        Position::from_fen(self, with_rules!(self, |Rules| Rules::START)).expect("a start position is playable")
    }

    /// The Chess960 start position with this number, from 0 to 959, under these rules.
    ///
    /// It is `None` for a variant without castling. In Horde, only Black's pieces are shuffled.
    ///
    /// ```
    /// use rayboard::variant::Variant;
    ///
    /// assert!(Variant::Crazyhouse.chess960(0).unwrap().is_chess960());
    /// assert_eq!(Variant::RacingKings.chess960(0), None);
    /// ```
    #[must_use]
    pub fn chess960(self, number: u32) -> Option<Position> {
        let (mut setup, shuffled) = (self.start_position().to_setup(), StandardPosition::chess960(number)?);
        let usual = setup.castling_rights;
        for (color, side, _) in usual.iter() {
            setup.castling_rights.set(color, side, shuffled.castling_rights().rook(color, side).map(Square::file));
            shuffled
                .iter()
                .filter(|(_, piece)| piece.color() == color)
                .for_each(|(square, piece)| _ = setup.put(square, piece));
        }
        setup.to_position().ok().filter(|_| !usual.is_empty())
    }
}
