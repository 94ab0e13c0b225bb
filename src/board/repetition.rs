//! Positions that occur again.

use crate::board::board::Board;
use crate::types::Move;

/// # Repetition in a search
///
/// Positions are compared by [`key`](crate::Position::key). Repetition does not reach across a null move.
impl Board {
    /// Whether a search should score the position as a draw by repetition, `search_ply` plies below its root.
    ///
    /// One earlier occurrence is enough if it lies below the root, since whoever allowed it can do so again. At or
    /// before the root it takes two, as in FIDE's Laws.
    ///
    /// ```
    /// let mut board = rayboard::Board::default();
    /// for san in ["Nf3", "Nf6", "Ng1", "Ng8", "Nf3"] {
    ///     board.make(board.parse_san(san)?)?;
    /// }
    /// assert!(board.is_search_repetition(5));
    /// assert!(!board.is_search_repetition(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn is_search_repetition(&self, search_ply: usize) -> bool {
        let mut earlier = self.occurrences(self.key());
        earlier.next().is_some_and(|plies_ago| plies_ago < search_ply || earlier.next().is_some())
    }

    /// Whether some legal move leads to a position for which [`is_search_repetition`](Self::is_search_repetition)
    /// holds at `search_ply + 1`. The side to move can then be sure of a draw.
    ///
    /// ```
    /// let mut board = rayboard::Board::default();
    /// for san in ["Nf3", "Nf6", "Ng1"] {
    ///     board.make(board.parse_san(san)?)?;
    /// }
    /// assert!(board.has_upcoming_repetition(4));
    /// assert!(!board.has_upcoming_repetition(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn has_upcoming_repetition(&self, search_ply: usize) -> bool {
        self.halfmove_clock() >= 3 && self.can_return_to_earlier_position(search_ply)
    }

    /// An earlier position is one move away only if the opponent's pieces stand as they did, and ours on all but one square.
    fn can_return_to_earlier_position(&self, search_ply: usize) -> bool {
        let now = self.position();
        let (ours, theirs) = (now.by_color(now.side_to_move()), now.by_color(!now.side_to_move()));
        self.stack.reversible(self.ply()).enumerate().step_by(2).any(|(index, earlier)| {
            let moved = earlier.by_color(now.side_to_move()) ^ ours;
            if earlier.by_color(!now.side_to_move()) != theirs {
                return false;
            }
            let (Some(from), Some(to)) = ((moved & ours).single(), (moved & !ours).single()) else { return false };
            let (mv, plies_ago) = (Move::normal(from, to), index + 1);
            now.is_legal(mv)
                && now.key_after(mv) == earlier.key()
                && (plies_ago < search_ply || self.occurrences(earlier.key()).nth(1).is_some())
        })
    }

    /// How many plies ago each earlier position with this key stood, latest first.
    #[inline]
    fn occurrences(&self, key: u64) -> impl Iterator<Item = usize> {
        self.stack.occurrences(self.ply(), key)
    }
}
