//! A list of moves that gives the best one first.

use core::fmt;

use arrayvec::ArrayVec;

use crate::movegen::move_filter::MoveFilter;
use crate::position::position::Position;
use crate::types::{Move, MoveList};

/// Moves with scores, for a search that seldom needs more than the first few. It never allocates.
///
/// Of two moves with the same score, the one with the higher [`to_bits`](Move::to_bits) comes first. So the order depends
/// on neither the back end nor the order in which the moves were added.
///
/// ```
/// use rayboard::{MoveFilter, Position, ScoredMoves};
///
/// let position = Position::from_fen("4k3/8/8/2q1p3/3P4/8/8/4K3 w")?;
/// let mut moves = ScoredMoves::new();
/// position.generate_scored(MoveFilter::ALL, &mut moves, |mv| position.see(mv, &[100, 300, 300, 500, 900]));
/// assert_eq!(moves.pop_best(), Some((position.parse_san("dxc5")?, 900)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct ScoredMoves {
    /// A list of its own, so that the generator can write into it.
    moves: MoveList,
    scores: ArrayVec<i32, { MoveList::CAPACITY }>,
}

/// # Moves with scores
impl Position {
    /// [`generate`](Self::generate) into a list that gives the best move first. Each move is written once, and then gets its
    /// score. [`ScoredMoves`] has an example.
    ///
    /// # Panics
    ///
    /// If the list would hold more than [`MoveList::CAPACITY`] moves. It is then unchanged.
    #[inline(always)]
    pub fn generate_scored(&self, filter: MoveFilter, moves: &mut ScoredMoves, score: impl FnMut(Move) -> i32) {
        moves.add_with(|list| self.generate(filter, list), score);
    }
}

impl ScoredMoves {
    /// An empty list.
    #[inline]
    #[must_use]
    pub fn new() -> Self {
        Self { moves: MoveList::new(), scores: ArrayVec::new() }
    }

    /// Adds a move.
    ///
    /// # Panics
    ///
    /// If the list already holds [`MoveList::CAPACITY`] moves.
    #[inline]
    pub fn push(&mut self, mv: Move, score: i32) {
        self.moves.push(mv);
        self.scores.push(score);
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

    /// Scores the moves that `generate` adds.
    #[inline(always)]
    pub(super) fn add_with(&mut self, generate: impl FnOnce(&mut MoveList), score: impl FnMut(Move) -> i32) {
        generate(&mut self.moves);
        let unscored = &self.moves[self.scores.len()..];
        self.scores.extend(unscored.iter().copied().map(score));
    }

    /// Takes the move with the highest score. It makes one pass, with no branch on the scores.
    #[inline]
    pub fn pop_best(&mut self) -> Option<(Move, i32)> {
        // The score, above the move's bits, above its index: one comparison orders two moves, and the greatest tells where it is.
        let ranks = self
            .iter()
            .zip(0..)
            .map(|((mv, score), index)| i64::from(score) << 32 | i64::from(mv.to_bits()) << 16 | index);
        let best = usize::from(ranks.fold(i64::MIN, i64::max) as u16);
        self.moves.0.swap_pop(best).zip(self.scores.swap_pop(best))
    }

    /// The moves that are left, with their scores, in no particular order.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Move, i32)> + Clone {
        self.moves.iter().copied().zip(self.scores.iter().copied())
    }

    /// The number of moves that are left.
    #[inline]
    #[must_use]
    pub const fn len(&self) -> usize {
        self.scores.len()
    }

    /// Whether no move is left.
    #[inline]
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.scores.is_empty()
    }

    /// Empties the list.
    #[inline]
    pub fn clear(&mut self) {
        self.moves.clear();
        self.scores.clear();
    }
}

impl fmt::Debug for ScoredMoves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
