//! Between the standard position and board, and those of the variants.

use crate::board::board::Board as StandardBoard;
use crate::position::position::Position as StandardPosition;
use crate::variant::board::Board;
use crate::variant::position::Position;
use crate::variant::variant::Variant;

/// An error from converting a variant's position, board or game to the standard type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rules are those of {variant}, not of standard chess")]
#[non_exhaustive]
pub struct NotStandardError {
    /// The rules that it has.
    pub variant: Variant,
}

impl TryFrom<Position> for StandardPosition {
    type Error = NotStandardError;

    fn try_from(position: Position) -> Result<Self, NotStandardError> {
        position.to_standard().ok_or(NotStandardError { variant: position.variant() })
    }
}

/// The same start and moves, with [`Variant::Standard`].
impl From<StandardBoard> for Board {
    fn from(standard: StandardBoard) -> Self {
        let mut board = Self::from(Position::from(*standard.start_position()));
        standard.history().for_each(|mv| board.make_unchecked(mv.into()));
        board
    }
}

/// The same start and moves on a standard board.
impl TryFrom<Board> for StandardBoard {
    type Error = NotStandardError;

    fn try_from(board: Board) -> Result<Self, NotStandardError> {
        let mut standard = Self::from(StandardPosition::try_from(*board.start_position())?);
        board.history().for_each(|mv| standard.make_unchecked(mv.nearest_standard()));
        Ok(standard)
    }
}
