//! A variant's [`Board`].

use crate::board::board_stack::BoardStack;
use crate::board::outcome::Outcome;
use crate::board::playable::{Playable, Stackable};
use crate::fen::reader::FenError;
use crate::movegen::illegal_move::IllegalMove;
use crate::position::position::Position as StandardPosition;
use crate::types::forward::forward;
use crate::types::{Move as StandardMove, Piece};
use crate::variant::moves::variant_move::Move;
use crate::variant::position::Position;
use crate::variant::variant::Variant;

/// A variant's [`Position`] with the moves that led to it. It derefs to the position, and shares the methods of
/// [`BoardStack`] with a [standard board](crate::Board).
pub type Board = BoardStack<Position, Move>;

/// # Setting up a variant
impl Board {
    /// The usual start position of a variant. For another start, use [`from_fen`](Self::from_fen) or `Board::from(position)`.
    #[must_use]
    pub fn new(variant: Variant) -> Self {
        variant.start_position().into()
    }

    /// A board that starts from [a FEN](Position::from_fen).
    ///
    /// # Errors
    ///
    /// Names the field or the square that is wrong.
    pub fn from_fen(variant: Variant, fen: &str) -> Result<Self, FenError> {
        Position::from_fen(variant, fen).map(Self::from)
    }

    /// A board that starts from [an X-FEN](Position::from_fen_chess960).
    ///
    /// # Errors
    ///
    /// Names the field or the square that is wrong.
    pub fn from_fen_chess960(variant: Variant, fen: &str) -> Result<Self, FenError> {
        Position::from_fen_chess960(variant, fen).map(Self::from)
    }
}

impl Stackable<Move> for Position {
    const NULL_MOVE: Move = Move::NULL;

    fn base(&self) -> &StandardPosition {
        &self.base
    }

    fn repetition_key(&self) -> u64 {
        self.key()
    }

    #[inline]
    fn has_pockets(&self) -> bool {
        self.variant.has_pockets()
    }

    forward! { Position: fn play_into(&self, mv: Move, child: &mut Self); }
}

impl Playable<Move> for Position {
    forward! {
        Position:
        fn validate(&self, mv: Move) -> Result<(), IllegalMove>;
        fn validate_null(&self) -> Result<(), IllegalMove>;

        fn outcome(&self) -> Option<Outcome>;
        fn is_fifty_moves(&self) -> bool;
    }

    fn nearest_standard(mv: Move) -> StandardMove {
        mv.nearest_standard()
    }

    fn captures(&self, mv: Move) -> impl DoubleEndedIterator<Item = Piece> + Clone {
        let changes = self.is_capture(mv).then(|| self.piece_changes(mv));
        changes
            .into_iter()
            .flat_map(|changes| changes.removed.into_iter().skip(changes.added.len()))
            .map(|(_, piece)| piece)
    }
}
