//! [`Board`]: the board of standard chess and Chess960.

use crate::board::board_stack::BoardStack;
use crate::position::position::Position;
use crate::types::Move;

/// A [`Position`] with the stack of moves and captured pieces that led to it.
///
/// | to | use |
/// |---|---|
/// | [set up](#setting-up) | [`new`](Board::new), [`from_fen`](Board::from_fen), `Board::from(position)` |
/// | list legal moves | [`legal_moves`](Position::legal_moves), [`generate`](Position::generate), [`is_legal`](Position::is_legal) |
/// | find threats | [`is_square_threatened`](Position::is_square_threatened), [`attackers`](Position::attackers), [`in_check`](Position::in_check) |
/// | check a path | [`is_path_clear`](Position::is_path_clear), [`first_blocker`](Position::first_blocker) |
/// | [make and unmake](BoardStack#making-and-unmaking-moves) | [`make`](Board::make), [`unmake`](Board::unmake), [`history`](Board::history), [`captured`](Board::captured) |
/// | [see how the game ends](BoardStack#the-end-of-the-game) | [`outcome`](Board::outcome), [`claimable_draw`](Board::claimable_draw) |
///
/// It derefs to the position, so every question that a position answers can be asked of a board. Two boards are equal
/// when they have the same start and the same moves. The methods are those of [`BoardStack`], which the variants share.
///
/// ```
/// use rayboard::{Board, Piece, Position};
///
/// let mut board = Board::default();
/// for san in ["e4", "d5", "exd5"] {
///     board.make(board.parse_san(san)?)?;
/// }
/// assert!(board.captured().eq([Piece::BlackPawn]));
///
/// while board.unmake().is_some() {}
/// assert_eq!(*board, Position::default());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Board = BoardStack<Position, Move>;
