//! A list of moves that never allocates.

use core::fmt;
use core::iter::FusedIterator;
use core::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

use crate::types::moves::Move;

/// The moves of a position, held in place. It derefs to a slice, so it can be indexed and sorted.
///
/// It has room for 448, and sixteen pieces have at most 415. The methods are those of [`MoveListOf`].
pub type MoveList = MoveListOf<Move, 448>;

/// The moves of a [`MoveList`], by value.
pub type MoveListIter = MoveListIterOf<Move, { MoveList::CAPACITY }>;

/// Up to `N` moves of the type `M`. It is a [`MoveList`], or with the `variants` feature a `variant::MoveList`.
#[derive(Clone, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct MoveListOf<M, const N: usize>(pub(crate) ArrayVec<M, N>);

impl<M: Copy, const N: usize> Default for MoveListOf<M, N> {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

impl<M: Copy, const N: usize> MoveListOf<M, N> {
    /// The most moves that the list holds.
    pub const CAPACITY: usize = N;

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
    pub fn push(&mut self, mv: M) {
        self.0.push(mv);
    }

    /// Takes the last move.
    #[inline]
    pub fn pop(&mut self) -> Option<M> {
        self.0.pop()
    }

    /// Takes the move at `index` and puts the last one in its place.
    ///
    /// # Panics
    ///
    /// If `index` is past the end.
    #[inline]
    pub fn swap_remove(&mut self, index: usize) -> M {
        self.0.swap_remove(index)
    }

    /// Keeps the moves that `keep` accepts, in their order.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(&M) -> bool) {
        self.0.retain(|mv| keep(mv));
    }

    /// Empties the list.
    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl<M: Copy, const N: usize> Deref for MoveListOf<M, N> {
    type Target = [M];

    #[inline]
    fn deref(&self) -> &[M] {
        &self.0
    }
}

impl<M: Copy, const N: usize> DerefMut for MoveListOf<M, N> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [M] {
        &mut self.0
    }
}

impl<M: Copy, const N: usize> AsRef<[M]> for MoveListOf<M, N> {
    #[inline]
    fn as_ref(&self) -> &[M] {
        self
    }
}

/// Panics beyond [`CAPACITY`](Self::CAPACITY).
impl<M: Copy, const N: usize> Extend<M> for MoveListOf<M, N> {
    fn extend<I: IntoIterator<Item = M>>(&mut self, moves: I) {
        self.0.extend(moves);
    }
}

/// Panics beyond [`CAPACITY`](Self::CAPACITY).
impl<M: Copy, const N: usize> FromIterator<M> for MoveListOf<M, N> {
    fn from_iter<I: IntoIterator<Item = M>>(moves: I) -> Self {
        Self(moves.into_iter().collect())
    }
}

impl<M: fmt::Debug, const N: usize> fmt::Debug for MoveListOf<M, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<'a, M, const N: usize> IntoIterator for &'a MoveListOf<M, N> {
    type Item = &'a M;
    type IntoIter = core::slice::Iter<'a, M>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl<'a, M, const N: usize> IntoIterator for &'a mut MoveListOf<M, N> {
    type Item = &'a mut M;
    type IntoIter = core::slice::IterMut<'a, M>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.0.iter_mut()
    }
}

impl<M: Copy, const N: usize> IntoIterator for MoveListOf<M, N> {
    type Item = M;
    type IntoIter = MoveListIterOf<M, N>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        // Nothing is read from the list here, so the compiler builds it inside the iterator and copies nothing.
        MoveListIterOf { list: self, next: 0 }
    }
}

/// The moves of a [`MoveListOf`], by value.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct MoveListIterOf<M, const N: usize> {
    list: MoveListOf<M, N>,
    next: usize,
}

impl<M: Copy, const N: usize> Iterator for MoveListIterOf<M, N> {
    type Item = M;

    #[inline]
    fn next(&mut self) -> Option<M> {
        let mv = *self.list.get(self.next)?;
        self.next += 1;
        Some(mv)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.list.len() - self.next;
        (left, Some(left))
    }
}

impl<M: Copy, const N: usize> DoubleEndedIterator for MoveListIterOf<M, N> {
    #[inline]
    fn next_back(&mut self) -> Option<M> {
        if self.next < self.list.len() { self.list.pop() } else { None }
    }
}

impl<M: Copy, const N: usize> ExactSizeIterator for MoveListIterOf<M, N> {}
impl<M: Copy, const N: usize> FusedIterator for MoveListIterOf<M, N> {}
