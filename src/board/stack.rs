//! [`Board`]: making and unmaking moves.

use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
use core::ops::Deref;

use crate::movegen::illegal::IllegalMove;
use crate::position::playable::{Position, State};
use crate::types::moves::Move;
use crate::types::piece::Piece;

/// A [`Position`] with the stack of moves and captured pieces that led to it.
///
/// It derefs to the position, so every question that a position answers can be put to a board. Two boards are equal
/// when they have the same start and the same moves.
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
#[derive(Clone, Default)]
pub struct Board {
    position: Position,
    pub(super) stack: Vec<Undo>,
}

#[derive(Clone, Copy)]
pub(super) struct Undo {
    pub(super) before: State,
    pub(super) mv: Move,
    captured: Option<Piece>,
}

/// # Making and unmaking moves
impl Board {
    /// Plays a move.
    ///
    /// # Errors
    ///
    /// Says why the move is illegal, and changes nothing.
    #[inline]
    pub fn make(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.validate(mv).map(|()| self.make_unchecked(mv))
    }

    /// Plays a move that is known to be legal. Any other may panic or give nonsense, but nothing worse.
    #[inline(always)]
    pub fn make_unchecked(&mut self, mv: Move) {
        self.stack.push(Undo { before: self.position.state, mv, captured: self.captured_piece(mv) });
        self.position.apply(mv);
    }

    /// Passes the turn. The history shows [`Move::NULL`], and [`unmake`](Self::unmake) takes it back.
    ///
    /// # Errors
    ///
    /// A side in check cannot pass.
    #[inline]
    pub fn make_null(&mut self) -> Result<(), IllegalMove> {
        self.validate_null().map(|()| self.make_unchecked(Move::NULL))
    }

    /// Takes back the last move and returns it, or `None` at the start. The cost is the same at any game length.
    #[inline(always)]
    pub fn unmake(&mut self) -> Option<Move> {
        let undo = self.stack.pop()?;
        self.position.take_back(undo.mv, undo.captured, &undo.before);
        Some(undo.mv)
    }

    /// Makes room for so many more plies, so that a search of that depth never allocates. A clone needs its own call.
    pub fn reserve(&mut self, plies: usize) {
        self.stack.reserve(plies);
    }

    /// The current position.
    #[inline]
    #[must_use]
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// The position before the first move, found by taking every move back.
    #[must_use]
    pub fn start_position(&self) -> Position {
        self.rewind().last().map_or(self.position, |(before, _)| before)
    }

    /// Each move with the position in which it was played, latest first. The board stays as it is.
    pub fn rewind(&self) -> impl Iterator<Item = (Position, Move)> + Clone {
        self.stack.iter().rev().scan(self.position, |position, undo| {
            position.take_back(undo.mv, undo.captured, &undo.before);
            Some((*position, undo.mv))
        })
    }

    /// The number of moves on the stack.
    #[inline]
    #[must_use]
    pub fn ply(&self) -> usize {
        self.stack.len()
    }

    /// The moves made, oldest first.
    #[inline]
    pub fn history(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator + Clone {
        self.stack.iter().map(|undo| undo.mv)
    }

    /// The move that [`unmake`](Self::unmake) would take back.
    #[inline]
    #[must_use]
    pub fn last_move(&self) -> Option<Move> {
        self.history().next_back()
    }

    /// The captured pieces, oldest first. A promoted pawn counts as the piece it became.
    #[inline]
    pub fn captured(&self) -> impl DoubleEndedIterator<Item = Piece> + Clone {
        self.stack.iter().filter_map(|undo| undo.captured)
    }
}

impl From<Position> for Board {
    fn from(position: Position) -> Self {
        Self { position, stack: Vec::new() }
    }
}

impl Deref for Board {
    type Target = Position;

    #[inline]
    fn deref(&self) -> &Position {
        &self.position
    }
}

impl AsRef<Position> for Board {
    #[inline]
    fn as_ref(&self) -> &Position {
        &self.position
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.history().eq(other.history()) && self.start_position() == other.start_position()
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.position, self.ply()).hash(state);
    }
}
