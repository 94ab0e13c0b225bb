//! [`Board`]: making and unmaking moves.

use alloc::collections::TryReserveError;
use core::ops::Deref;

use crate::board::history::{History, Stacked};
use crate::movegen::illegal_move::IllegalMove;
use crate::position::position::Position;
use crate::types::moves::Move;
use crate::types::piece::Piece;

/// A [`Position`] with the stack of moves and captured pieces that led to it.
///
/// | to | use |
/// |---|---|
/// | [set up](#setting-up) | [`new`](Self::new), [`from_fen`](Self::from_fen), `Board::from(position)` |
/// | list legal moves | [`legal_moves`](Position::legal_moves), [`generate`](Position::generate), [`is_legal`](Position::is_legal) |
/// | find threats | [`is_square_threatened`](Position::is_square_threatened), [`attackers`](Position::attackers), [`in_check`](Position::in_check) |
/// | check a path | [`is_path_clear`](Position::is_path_clear), [`first_blocker`](Position::first_blocker) |
/// | [make and unmake](#making-and-unmaking-moves) | [`make`](Self::make), [`unmake`](Self::unmake), [`history`](Self::history), [`captured`](Self::captured) |
/// | [see how the game ends](#the-end-of-the-game) | [`outcome`](Self::outcome), [`claimable_draw`](Self::claimable_draw) |
///
/// It derefs to the position, so every question that a position answers can be asked of a board. Two boards are equal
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
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) history: History<Position>,
}

impl Stacked for Position {
    type Move = Move;
    /// What the move captured. The position knows the move.
    type Note = Option<Piece>;

    const NULL_MOVE: Move = Move::NULL;
    const START_NOTE: Option<Piece> = None;

    #[inline(always)]
    fn step(&self, mv: Move, child: &mut Self) -> Option<Piece> {
        self.play_into(mv, child)
    }

    #[inline(always)]
    fn last_move(&self, _: &Option<Piece>) -> Move {
        self.state.last_move
    }

    #[inline(always)]
    fn repetition_key(&self) -> u64 {
        self.key()
    }

    #[inline(always)]
    fn reversible_plies(&self) -> usize {
        self.halfmove_clock() as usize
    }
}

/// # Making and unmaking moves
impl Board {
    /// Plays a move.
    ///
    /// ```
    /// # use rayboard::Board;
    /// let mut board = Board::new();
    /// let mv = board.parse_san("e4")?;
    /// board.make(mv)?;
    /// assert_eq!(board.make(mv).unwrap_err().to_string(), "there is no piece on e2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Says why the move is illegal, and changes nothing.
    #[inline]
    pub fn make(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.validate(mv).map(|()| self.make_unchecked(mv))
    }

    /// Plays a move that is known to be legal. Any other may panic or give a wrong result, but never undefined behaviour.
    ///
    /// ```
    /// # use rayboard::Board;
    /// let mut board = Board::new();
    /// for mv in board.legal_moves() {
    ///     board.make_unchecked(mv);
    ///     assert_eq!(board.count_legal_moves(), 20);
    ///     board.unmake();
    /// }
    /// ```
    #[inline(always)]
    pub fn make_unchecked(&mut self, mv: Move) {
        self.history.push(mv);
    }

    /// Passes the turn. The history shows [`Move::NULL`], and [`unmake`](Self::unmake) takes it back.
    ///
    /// ```
    /// # use rayboard::{Board, Color};
    /// let mut board = Board::new();
    /// board.make_null()?;
    /// assert_eq!(board.side_to_move(), Color::Black);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A side in check cannot pass.
    #[inline]
    pub fn make_null(&mut self) -> Result<(), IllegalMove> {
        self.validate_null().map(|()| self.make_unchecked(Move::NULL))
    }

    /// Takes back the last move and returns it, or `None` at the start. The cost is the same at any game length.
    ///
    /// ```
    /// # use rayboard::Board;
    /// let mut board = Board::new();
    /// board.make(board.parse_san("e4")?)?;
    /// assert_eq!(board.unmake().unwrap().to_string(), "e2e4");
    /// assert_eq!(board.unmake(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn unmake(&mut self) -> Option<Move> {
        self.history.pop()
    }

    /// Makes room for this many more plies, so that a search of that depth never allocates. A clone needs its own call.
    ///
    /// ```
    /// # use rayboard::Board;
    /// let mut board = Board::new();
    /// board.reserve(128);
    /// assert_eq!(board.ply(), 0);
    /// ```
    ///
    /// # Panics
    ///
    /// If the room is more than `isize::MAX` bytes, at 192 bytes a ply. For a number that comes from outside, use
    /// [`try_reserve`](Self::try_reserve).
    pub fn reserve(&mut self, plies: usize) {
        self.history.reserve(plies);
    }

    /// [`reserve`](Self::reserve), which reports a failure.
    ///
    /// ```
    /// # use rayboard::Board;
    /// assert!(Board::new().try_reserve(usize::MAX).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// If there is not enough memory. Then nothing changes.
    pub fn try_reserve(&mut self, plies: usize) -> Result<(), TryReserveError> {
        self.history.try_reserve(plies)
    }

    /// The current position.
    ///
    /// ```
    /// # use rayboard::{Board, Position};
    /// assert_eq!(*Board::new().position(), Position::default());
    /// ```
    #[inline]
    pub fn position(&self) -> &Position {
        self.history.position_at(self.ply())
    }

    /// Starts a new game from this position, in the memory that the board already has.
    ///
    /// ```
    /// # use rayboard::{Board, Position};
    /// let mut board = Board::new();
    /// board.make(board.parse_san("e4")?)?;
    /// board.reset(Position::default());
    /// assert_eq!(board.ply(), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reset(&mut self, position: Position) {
        self.history.reset(position);
    }

    /// Forgets the moves that can no longer matter to repetition, apart from the last `keep`, and frees their memory.
    ///
    /// The oldest position that is left becomes the start, so [`ply`](Self::ply), [`history`](Self::history) and
    /// [`captured`](Self::captured) count from there. The outcome stays right, also after `keep` moves are unmade.
    /// Input planes for training need a `keep` of 7. Room that was [reserved](Self::reserve) may be freed too.
    ///
    /// ```
    /// let mut board = rayboard::Board::default();
    /// for san in ["e4", "e5", "Nf3", "Nc6"] {
    ///     board.make(board.parse_san(san)?)?;
    /// }
    /// board.forget_history(0);
    /// assert_eq!(board.ply(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn forget_history(&mut self, keep: usize) {
        self.history.forget(keep);
    }

    /// The position before the first move.
    ///
    /// ```
    /// # use rayboard::{Board, Position};
    /// let mut board = Board::new();
    /// board.make(board.parse_san("e4")?)?;
    /// assert_eq!(*board.start_position(), Position::default());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start_position(&self) -> &Position {
        self.history.position_at(0)
    }

    /// The number of moves on the stack.
    ///
    /// ```
    /// # use rayboard::Board;
    /// let mut board = Board::new();
    /// board.make(board.parse_san("e4")?)?;
    /// assert_eq!(board.ply(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    #[must_use]
    pub const fn ply(&self) -> usize {
        self.history.ply()
    }

    /// The moves made, oldest first.
    ///
    /// ```
    /// # use rayboard::{Board, Square};
    /// let mut board = Board::new();
    /// board.make(board.parse_san("e4")?)?;
    /// assert!(board.history().map(|mv| mv.to()).eq([Square::E4]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn history(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator + Clone {
        self.played().map(|(_, mv)| mv)
    }

    /// The moves made, oldest first, each with the position in which it was played.
    ///
    /// ```
    /// # use rayboard::Board;
    /// let mut board = Board::new();
    /// board.make(board.parse_san("e4")?)?;
    /// let (before, mv) = board.played().last().unwrap();
    /// assert_eq!(before.san(mv).to_string(), "e4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn played(&self) -> impl DoubleEndedIterator<Item = (&Position, Move)> + ExactSizeIterator + Clone {
        self.history.played(self.ply())
    }

    /// The move that [`unmake`](Self::unmake) would take back.
    ///
    /// ```
    /// # use rayboard::Board;
    /// let mut board = Board::new();
    /// board.make(board.parse_san("e4")?)?;
    /// assert_eq!(board.last_move().unwrap().to_string(), "e2e4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn last_move(&self) -> Option<Move> {
        (self.ply() > 0).then(|| self.state.last_move)
    }

    /// The captured pieces, oldest first. A promoted pawn counts as the piece it became.
    ///
    /// ```
    /// # use rayboard::{Board, Piece};
    /// let mut board = Board::new();
    /// for san in ["e4", "d5", "exd5"] {
    ///     board.make(board.parse_san(san)?)?;
    /// }
    /// assert!(board.captured().eq([Piece::BlackPawn]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn captured(&self) -> impl DoubleEndedIterator<Item = Piece> + Clone {
        self.history.notes().flatten()
    }
}

impl From<Position> for Board {
    fn from(position: Position) -> Self {
        Self { history: History::new(position) }
    }
}

/// The start position of standard chess.
impl Default for Board {
    fn default() -> Self {
        Position::default().into()
    }
}

impl Deref for Board {
    type Target = Position;

    #[inline]
    fn deref(&self) -> &Position {
        self.position()
    }
}

impl AsRef<Position> for Board {
    #[inline]
    fn as_ref(&self) -> &Position {
        self.position()
    }
}
