//! [`Batch`], and what concerns one of its games.

use alloc::vec::Vec;
use core::fmt;

use crate::backend::backend::Backend;
use crate::backend::lanes::MAX_LANES;
use crate::batch::error::Error;
use crate::batch::group::Group;
use crate::batch::random::seed_words;
use crate::board::outcome::{DrawReason, FIVEFOLD, Outcome};
use crate::position::position::Position;

/// Any number of unrelated games of standard chess or Chess960, which are asked about and moved all at once.
///
/// Answers go into the caller's slices, one item for each game. A batch allocates nothing once it is built, and takes
/// under 2 KB a game. Every answer is the one that a [`Board`](crate::Board) with the same moves would give.
///
/// ```
/// use rayboard::{Batch, Move, Position};
///
/// let mut batch = Batch::new(100);
/// batch.seed(7);
/// let mut moves = [Move::NULL; 100];
/// while batch.play_random(&mut moves)? > 0 {}
/// assert!((0..100).all(|index| batch.outcome(index).is_some()));
///
/// batch.set(3, &Position::chess960(0).unwrap())?;
/// let mut counts = [0; 100];
/// batch.count_legal_moves(&mut counts)?;
/// assert_eq!(counts[3], 20);
/// # Ok::<(), rayboard::batch::Error>(())
/// ```
#[derive(Clone)]
pub struct Batch {
    pub(crate) groups: Vec<Group>,
    len: usize,
    /// How often all games have been moved. It says where each lane's latest keys go.
    pub(super) step: usize,
    pub(crate) backend: Backend,
}

/// # Making a batch, and one game of it
impl Batch {
    /// This many games at the start of standard chess, with the seed 0.
    #[must_use]
    pub fn new(len: usize) -> Self {
        core::iter::repeat_n(Position::default(), len).collect()
    }

    /// The batch on a back end of the caller's choice. All give the same answers and the same random games.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// The number of games.
    #[must_use]
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no game.
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Restarts each game's random choices: those of game `index` become stream `index` of this seed.
    pub fn seed(&mut self, seed: u64) {
        (0..self.len).for_each(|index| self.seed_lane(index, seed, index as u64));
    }

    /// Gives one game a stream of a seed. A game's random moves depend on nothing but its position and its stream, so
    /// numbering the streams by game makes a result independent of the batch's size and of threads.
    ///
    /// # Errors
    ///
    /// If there is no such game.
    pub fn seed_game(&mut self, index: usize, seed: u64, stream: u64) -> Result<(), Error> {
        self.check_index(index).map(|()| self.seed_lane(index, seed, stream))
    }

    pub(super) fn seed_lane(&mut self, index: usize, seed: u64, stream: u64) {
        let [first, second] = &mut self.groups[index / MAX_LANES].random;
        [first[index % MAX_LANES], second[index % MAX_LANES]] = seed_words(seed, stream);
    }

    /// Replaces a game by a new one from this position. Its random stream goes on.
    ///
    /// # Errors
    ///
    /// If there is no such game.
    #[inline]
    pub fn set(&mut self, index: usize, position: &Position) -> Result<(), Error> {
        self.check_index(index).map(|()| self.set_lane(index, position))
    }

    #[inline]
    pub(super) fn set_lane(&mut self, index: usize, position: &Position) {
        self.groups[index / MAX_LANES].set(index % MAX_LANES, position, self.step);
    }

    /// Replaces a game by a new one from the start of standard chess.
    ///
    /// # Errors
    ///
    /// If there is no such game.
    #[inline]
    pub fn reset(&mut self, index: usize) -> Result<(), Error> {
        self.set(index, &Position::default())
    }

    /// A game's current position, or `None` past the last game.
    #[inline]
    #[must_use]
    pub fn position(&self, index: usize) -> Option<Position> {
        (index < self.len).then(|| self.groups[index / MAX_LANES].position(index % MAX_LANES))
    }

    /// How a game has ended, as [`Board::outcome`](crate::Board::outcome) says it. `None` if it goes on, and past the
    /// last game.
    #[inline]
    #[must_use]
    pub fn outcome(&self, index: usize) -> Option<Outcome> {
        let position = self.position(index)?;
        let repeats = self.groups[index / MAX_LANES].repeats[index % MAX_LANES];
        position.outcome().or((repeats + 1 >= FIVEFOLD as u64).then_some(Outcome::Draw(DrawReason::FivefoldRepetition)))
    }

    fn check_index(&self, index: usize) -> Result<(), Error> {
        if index < self.len { Ok(()) } else { Err(Error::Index { index, len: self.len }) }
    }
}

/// A game from each position, with the seed 0.
impl FromIterator<Position> for Batch {
    fn from_iter<I: IntoIterator<Item = Position>>(positions: I) -> Self {
        let positions = positions.into_iter();
        let groups = Vec::with_capacity(positions.size_hint().0.div_ceil(MAX_LANES));
        let mut batch = Self { groups, len: 0, step: 0, backend: Backend::best() };
        for (index, position) in positions.enumerate() {
            batch.groups.resize_with(index / MAX_LANES + 1, Group::empty);
            batch.len += 1;
            batch.set_lane(index, &position);
        }
        batch.groups.shrink_to_fit();
        batch.seed(0);
        batch
    }
}

/// A game from each position, with the seed 0.
impl From<&[Position]> for Batch {
    fn from(positions: &[Position]) -> Self {
        positions.iter().copied().collect()
    }
}

impl fmt::Debug for Batch {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("len", &self.len).field("backend", &self.backend).finish_non_exhaustive()
    }
}
