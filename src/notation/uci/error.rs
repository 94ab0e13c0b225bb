//! The reasons why text is not a legal move in UCI.

use crate::movegen::illegal_move::IllegalMove;

/// An error from reading a move in UCI.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UciError {
    /// The text is malformed.
    #[error("a UCI move is two squares and perhaps a promotion letter, like e2e4 or e7e8q")]
    Syntax,
    /// The text is well-formed, but the move is illegal.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}
