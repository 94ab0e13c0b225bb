//! A variant's [`Board`]: making and unmaking moves.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::Deref;

use crate::board::history::{History, Stacked};
use crate::board::outcome::{DrawReason, FIVEFOLD, Outcome, claim};
use crate::fen::reader::FenError;
use crate::movegen::illegal_move::IllegalMove;
use crate::rules::board_of::{BoardOf, Sealed, board_methods};
use crate::types::forward::forward;
use crate::types::piece::Piece;
use crate::variant::key_index::KeyIndex;
use crate::variant::moves::variant_move::Move;
use crate::variant::position::Position;
use crate::variant::variant::Variant;

/// A variant's [`Position`] with the moves that led to it. It derefs to the position, and has the methods of a
/// [standard board](crate::Board).
#[derive(Clone)]
pub struct Board {
    history: History<Position>,
    /// In Crazyhouse, the key of each position in the history. Empty in other variants.
    keys: KeyIndex,
}

impl Stacked for Position {
    type Move = Move;
    type Note = Move;

    const NULL_MOVE: Move = Move::NULL;
    const START_NOTE: Move = Move::NULL;

    #[inline(always)]
    fn step(&self, mv: Move, child: &mut Self) -> Move {
        self.play_into(mv, child);
        mv
    }

    fn last_move(&self, mv: &Move) -> Move {
        *mv
    }

    fn repetition_key(&self) -> u64 {
        self.key()
    }

    fn reversible_plies(&self) -> usize {
        if self.variant.has_pockets() { usize::MAX } else { self.halfmove_clock() as usize }
    }
}

/// # Making and unmaking moves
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

    /// Plays a move.
    ///
    /// # Errors
    ///
    /// Says why the move is illegal, and changes nothing.
    pub fn make(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.validate(mv).map(|()| self.make_unchecked(mv))
    }

    /// Plays a move that is known to be legal. Any other may panic or give a wrong result, but never undefined behaviour.
    #[inline]
    pub fn make_unchecked(&mut self, mv: Move) {
        self.history.push(mv);
        if self.variant.has_pockets() {
            self.keys.push(self.key(), mv.is_null());
        }
    }

    /// Passes the turn. The history shows [`Move::NULL`], and [`unmake`](Self::unmake) takes it back.
    ///
    /// # Errors
    ///
    /// If the side to move is in check, or the variant's goal has been reached.
    pub fn make_null(&mut self) -> Result<(), IllegalMove> {
        self.validate_null().map(|()| self.make_unchecked(Move::NULL))
    }

    /// Takes back the last move and returns it, or `None` at the start.
    #[inline]
    pub fn unmake(&mut self) -> Option<Move> {
        self.history.pop().inspect(|_| self.keys.pop())
    }

    /// Makes room for this many more plies, so that making them never allocates.
    ///
    /// # Panics
    ///
    /// If the room is more than `isize::MAX` bytes. For a number that comes from outside, use
    /// [`try_reserve`](Self::try_reserve).
    pub fn reserve(&mut self, plies: usize) {
        self.history.reserve(plies);
        if self.variant.has_pockets() {
            self.keys.reserve(plies);
        }
    }

    /// [`reserve`](Self::reserve), which reports a failure.
    ///
    /// # Errors
    ///
    /// If there is not enough memory. Then nothing changes.
    pub fn try_reserve(&mut self, plies: usize) -> Result<(), TryReserveError> {
        self.history.try_reserve(plies)?;
        if self.variant.has_pockets() { self.keys.try_reserve(plies) } else { Ok(()) }
    }

    /// Starts a new game from this position, in the memory that the board already has.
    pub fn reset(&mut self, position: Position) {
        self.history.reset(position);
        self.index_keys();
    }

    /// Forgets the moves that can no longer matter to repetition, apart from the last `keep`, as
    /// [a standard board does](crate::Board::forget_history). In Crazyhouse, every move since the last null move matters.
    pub fn forget_history(&mut self, keep: usize) {
        if self.history.forget(keep) {
            self.keys = KeyIndex::default();
            self.index_keys();
        }
    }

    fn index_keys(&mut self) {
        self.keys.clear();
        if self.variant.has_pockets() {
            for (ply, mv) in [Move::NULL].into_iter().chain(self.history.notes()).enumerate() {
                self.keys.push(self.history.position_at(ply).key(), mv.is_null());
            }
        }
    }

    /// The current position.
    #[inline]
    pub const fn position(&self) -> &Position {
        self.history.position_at(self.ply())
    }

    /// The position before the first move.
    pub fn start_position(&self) -> &Position {
        self.history.position_at(0)
    }

    /// The number of moves made.
    #[must_use]
    pub const fn ply(&self) -> usize {
        self.history.ply()
    }

    /// The moves made, oldest first.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator + Clone {
        self.played().map(|(_, mv)| mv)
    }

    /// The moves made, oldest first, each with the position in which it was played.
    pub fn played(&self) -> impl DoubleEndedIterator<Item = (&Position, Move)> + ExactSizeIterator + Clone {
        self.history.played(self.ply())
    }

    /// The move that [`unmake`](Self::unmake) would take back.
    #[must_use]
    pub fn last_move(&self) -> Option<Move> {
        self.history().next_back()
    }

    /// The pieces that were captured, oldest first. In Atomic, that is all that exploded, the capturers too.
    pub fn captured(&self) -> impl DoubleEndedIterator<Item = Piece> + Clone {
        self.played().filter(|&(before, mv)| before.is_capture(mv)).flat_map(|(before, mv)| {
            let changes = before.piece_changes(mv);
            changes.removed.into_iter().skip(changes.added.len()).map(|(_, piece)| piece)
        })
    }
}

/// # The end of the game
///
/// A board lets play go on after a draw. Once the variant's goal has been reached, there is no legal move.
impl Board {
    /// How often the current position has occurred: 1 if only now. Repetition does not reach across a null move.
    ///
    /// In Crazyhouse it reaches across captures and pawn moves.
    #[must_use]
    pub fn repetitions(&self) -> usize {
        self.occurrences(self.key())
    }

    /// The outcome, if the game ends with no claim: [by the position](Position::outcome), or by fivefold repetition.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        let repeated = || (self.repetitions() >= FIVEFOLD).then_some(Outcome::Draw(DrawReason::FivefoldRepetition));
        self.position().outcome().or_else(repeated)
    }

    /// The draw that the side to move can claim: threefold repetition, or fifty moves.
    #[must_use]
    pub fn claimable_draw(&self) -> Option<DrawReason> {
        claim(self.repetitions(), self.is_fifty_moves())
    }

    /// The draw that the side to move can claim by announcing this move.
    ///
    /// # Errors
    ///
    /// Says why the move is illegal.
    pub fn claimable_draw_after(&self, mv: Move) -> Result<Option<DrawReason>, IllegalMove> {
        self.play(mv).map(|next| claim(1 + self.occurrences(next.key()), next.is_fifty_moves()))
    }

    /// How many of the positions that could recur have this key, the current one included.
    fn occurrences(&self, key: u64) -> usize {
        if self.variant.has_pockets() {
            self.keys.count(key)
        } else {
            usize::from(key == self.key()) + self.history.occurrences(self.ply(), key).count()
        }
    }
}

impl From<Position> for Board {
    fn from(start: Position) -> Self {
        let mut board = Self { history: History::new(start), keys: KeyIndex::default() };
        board.index_keys();
        board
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
    fn as_ref(&self) -> &Position {
        self.position()
    }
}

impl Sealed for Board {}

impl BoardOf<Position> for Board {
    type Move = Move;

    board_methods!(forward, Position);
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.history == other.history
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.history.hash(state);
    }
}

/// Writes the FEN of the current position.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self.position(), f)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("position", self.position())
            .field("history", &Vec::from_iter(self.history()))
            .finish()
    }
}
