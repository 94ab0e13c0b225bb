//! A list of moves that gives the best one first.

use core::fmt;

use arrayvec::ArrayVec;

use crate::types::{Move, MoveList};

/// Moves with scores, for a search that seldom needs more than the first few. It never allocates.
///
/// Of two moves with the same score, the one with the higher [`to_bits`](Move::to_bits) comes first. So the order depends
/// on neither the back end nor the order in which the moves were added.
///
/// ```
/// use rayboard::{Position, ScoredMoves};
///
/// let position = Position::from_fen("4k3/8/8/2q1p3/3P4/8/8/4K3 w")?;
/// let mut moves = ScoredMoves::new();
/// moves.add(&position.legal_moves(), |mv| position.see(mv, &[100, 300, 300, 500, 900]));
/// assert_eq!(moves.pop_best(), Some((position.parse_san("dxc5")?, 900)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct ScoredMoves(ArrayVec<Entry, { MoveList::CAPACITY }>);

/// The score, above the move's bits, above room for an index. So one comparison orders two entries, and the greatest
/// also tells where it is.
#[derive(Clone, Copy)]
struct Entry(i64);

impl Entry {
    #[inline(always)]
    fn parts(self) -> (Move, i32) {
        (Move::from_valid_bits((self.0 >> 16) as u16), (self.0 >> 32) as i32)
    }
}

impl ScoredMoves {
    /// An empty list.
    #[inline]
    #[must_use]
    pub fn new() -> Self {
        Self(ArrayVec::new())
    }

    /// Adds a move.
    ///
    /// # Panics
    ///
    /// If the list already holds [`MoveList::CAPACITY`] moves.
    #[inline]
    pub fn push(&mut self, mv: Move, score: i32) {
        self.0.push(Entry(i64::from(score) << 32 | i64::from(mv.to_bits()) << 16));
    }

    /// Adds each move with its score.
    ///
    /// # Panics
    ///
    /// Beyond [`MoveList::CAPACITY`] moves.
    #[inline]
    pub fn add(&mut self, moves: &[Move], mut score: impl FnMut(Move) -> i32) {
        moves.iter().for_each(|&mv| self.push(mv, score(mv)));
    }

    /// Takes the move with the highest score. It makes one pass, with no branch on the scores.
    #[inline]
    pub fn pop_best(&mut self) -> Option<(Move, i32)> {
        let best = self.0.iter().zip(0..).fold(i64::MIN, |best, (entry, index)| best.max(entry.0 | index));
        self.0.swap_pop(usize::from(best as u16)).map(Entry::parts)
    }

    /// The moves that are left, with their scores, in no particular order.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Move, i32)> + Clone {
        self.0.iter().map(|entry| entry.parts())
    }

    /// The number of moves that are left.
    #[inline]
    #[must_use]
    pub const fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether no move is left.
    #[inline]
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Empties the list.
    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl fmt::Debug for ScoredMoves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
