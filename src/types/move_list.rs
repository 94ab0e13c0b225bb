//! A list of moves that never allocates.

use core::fmt;
use core::iter::FusedIterator;
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut, Range};

use arrayvec::ArrayVec;

use crate::types::moves::Move;

/// The moves of a position, held in place. It derefs to a slice, so it can be indexed and sorted.
///
/// ```
/// use rayboard::{Position, Square};
///
/// let mut moves = Position::default().legal_moves();
/// moves.retain(|mv| mv.from() == Square::G1);
/// moves.sort_by_key(|mv| mv.to());
/// assert_eq!(format!("{moves:?}"), "[g1f3, g1h3]");
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct MoveList(ArrayVec<Move, { Self::CAPACITY }>);

impl MoveList {
    /// The most moves a list holds. Sixteen pieces have at most 415; the rest is room for a vector store.
    pub const CAPACITY: usize = 448;

    /// An empty list.
    #[inline]
    #[must_use]
    pub fn new() -> Self {
        Self(ArrayVec::new())
    }

    /// Adds a move at the end.
    ///
    /// # Panics
    ///
    /// If the list already holds [`CAPACITY`](Self::CAPACITY) moves.
    #[inline]
    pub fn push(&mut self, mv: Move) {
        self.0.push(mv);
    }

    /// Takes the last move.
    #[inline]
    pub fn pop(&mut self) -> Option<Move> {
        self.0.pop()
    }

    /// Takes the move at `index` and puts the last one in its place.
    ///
    /// # Panics
    ///
    /// If `index` is past the end.
    #[inline]
    pub fn swap_remove(&mut self, index: usize) -> Move {
        self.0.swap_remove(index)
    }

    /// Keeps the moves that `keep` accepts, in their order.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(&Move) -> bool) {
        self.0.retain(|mv| keep(mv));
    }

    /// Empties the list.
    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// A list that `fill` writes straight into the caller's variable.
    ///
    /// The compiler does that only for a value that one call makes from nothing. With `new` before the call, it copies
    /// all 900 bytes afterwards, which `docs/performance.md` puts a figure on. This is the crate's only `unsafe` code.
    #[inline(always)]
    #[expect(unsafe_code)]
    pub(crate) fn filled(fill: impl FnOnce(&mut Self)) -> Self {
        #[inline(never)]
        fn initialise(slot: &mut MaybeUninit<MoveList>, fill: impl FnOnce(&mut MoveList)) {
            fill(slot.write(MoveList::new()));
        }
        let mut slot = MaybeUninit::uninit();
        initialise(&mut slot, fill);
        // SAFETY: `initialise` has written a list to the slot, and `fill` can only leave a valid list there.
        unsafe { slot.assume_init() }
    }

    /// Adds the first `count` moves. Storing all of them is what saves the branch.
    #[inline(always)]
    #[cfg(all(feature = "simd", target_arch = "x86_64"))]
    pub(crate) fn push_prefix<const N: usize>(&mut self, moves: &[Move; N], count: usize) {
        assert!(self.0.len() <= Self::CAPACITY - N, "the move list is full");
        let len = self.0.len() + count;
        self.0.try_extend_from_slice(moves).expect("there is room");
        self.0.truncate(len);
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl DerefMut for MoveList {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.0
    }
}

impl AsRef<[Move]> for MoveList {
    #[inline]
    fn as_ref(&self) -> &[Move] {
        self
    }
}

/// Panics past [`MoveList::CAPACITY`].
impl Extend<Move> for MoveList {
    fn extend<I: IntoIterator<Item = Move>>(&mut self, moves: I) {
        self.0.extend(moves);
    }
}

/// Panics past [`MoveList::CAPACITY`].
impl FromIterator<Move> for MoveList {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self(moves.into_iter().collect())
    }
}

impl fmt::Debug for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = core::slice::Iter<'a, Move>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a> IntoIterator for &'a mut MoveList {
    type Item = &'a mut Move;
    type IntoIter = core::slice::IterMut<'a, Move>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = MoveListIter;

    #[inline]
    fn into_iter(self) -> MoveListIter {
        MoveListIter { left: 0..self.len(), list: self }
    }
}

/// The moves of a [`MoveList`], by value.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct MoveListIter {
    list: MoveList,
    left: Range<usize>,
}

impl Iterator for MoveListIter {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.left.next().map(|index| self.list[index])
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.left.size_hint()
    }
}

impl DoubleEndedIterator for MoveListIter {
    #[inline]
    fn next_back(&mut self) -> Option<Move> {
        self.left.next_back().map(|index| self.list[index])
    }
}

impl ExactSizeIterator for MoveListIter {}
impl FusedIterator for MoveListIter {}
