//! The end of a game, and claims, on a board that knows its history.

use crate::board::board::Board;
use crate::board::outcome::{DrawReason, FIVEFOLD, Outcome, claim};
use crate::movegen::illegal_move::IllegalMove;
use crate::types::moves::Move;

/// # The end of the game
///
/// These judge the current position. A board does not stop anyone from playing on, as real records do.
impl Board {
    /// The outcome, if the position ends the game with no claim. Checkmate takes priority over the 75-move rule.
    ///
    /// ```
    /// let mut board = rayboard::Board::default();
    /// for san in ["f3", "e5", "g4", "Qh4"] {
    ///     board.make(board.parse_san(san)?)?;
    /// }
    /// assert_eq!(board.outcome().unwrap().to_string(), "Black wins by checkmate");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        self.position()
            .outcome()
            .or_else(|| (self.repetitions() >= FIVEFOLD).then_some(Outcome::Draw(DrawReason::FivefoldRepetition)))
    }

    /// The draw that the side to move can claim: threefold repetition, or fifty moves. A mated side has none.
    ///
    /// ```
    /// # use rayboard::{Board, DrawReason};
    /// assert_eq!(Board::from_fen("4k3/8/8/8/8/8/8/R3K3 w - - 100 80")?.claimable_draw(), Some(DrawReason::FiftyMoves));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn claimable_draw(&self) -> Option<DrawReason> {
        claim(self.repetitions(), self.is_fifty_moves())
    }

    /// The draw that the side to move can claim by announcing this move.
    ///
    /// ```
    /// # use rayboard::{Board, DrawReason};
    /// let board = Board::from_fen("4k3/8/8/8/8/8/8/R3K3 w - - 99 80")?;
    /// assert_eq!(board.claimable_draw_after(board.parse_san("Ra2")?)?, Some(DrawReason::FiftyMoves));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Says why the move is illegal.
    pub fn claimable_draw_after(&self, mv: Move) -> Result<Option<DrawReason>, IllegalMove> {
        let next = self.play(mv)?;
        Ok(claim(1 + self.occurrences(next.key()).count(), next.is_fifty_moves()))
    }
}
