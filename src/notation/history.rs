//! Writing the moves that a board has made.

#[cfg(feature = "alloc")]
use alloc::string::String;

use crate::board::board_stack::BoardStack;
use crate::notation::notated::Notated;
#[cfg(feature = "alloc")]
use crate::notation::notation::Notation;
use crate::notation::san::writer::San;

/// # Writing the moves that were made
#[allow(private_bounds, reason = "as for the type")]
impl<P: Notated<M>, M: Copy + Eq> BoardStack<P, M> {
    /// The SAN of the [last move](Self::last_move), or `None` at the start.
    ///
    /// ```
    /// let mut board = rayboard::Board::new();
    /// board.make(board.parse_uci("g1f3")?)?;
    /// assert_eq!(board.last_san().unwrap().to_string(), "Nf3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn last_san(&self) -> Option<San> {
        self.stack.last().map(|(before, mv)| before.san(mv))
    }

    /// The [history](Self::history) as numbered SAN. For PGN, use `Game::from(&board)`.
    ///
    /// ```
    /// let mut board = rayboard::Board::new();
    /// for uci in ["e2e4", "e7e5", "g1f3"] {
    ///     board.make(board.parse_uci(uci)?)?;
    /// }
    /// assert_eq!(board.history_san(), "1. e4 e5 2. Nf3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "alloc")]
    #[must_use]
    pub fn history_san(&self) -> String {
        Notation::SAN.write_played(self.played().map(|(&before, mv)| (before, mv)))
    }
}
