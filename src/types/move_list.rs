//! A list of moves that never allocates.

use crate::types::moves::Move;

/// Declares `MoveList` and `MoveListIter` for the `Move` that is in scope.
macro_rules! move_list {
    ($(#[$doc:meta])* pub struct MoveList; $(#[$capacity_doc:meta])* pub const CAPACITY: usize = $capacity:literal;) => {
        $(#[$doc])*
        #[derive(Clone, Default, PartialEq, Eq, Hash)]
        pub struct MoveList(pub(crate) arrayvec::ArrayVec<Move, { Self::CAPACITY }>);

        impl MoveList {
            $(#[$capacity_doc])*
            pub const CAPACITY: usize = $capacity;

            /// An empty list.
            #[inline]
            #[must_use]
            pub fn new() -> Self {
                Self(arrayvec::ArrayVec::new())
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
        }

        impl core::ops::Deref for MoveList {
            type Target = [Move];

            #[inline]
            fn deref(&self) -> &[Move] {
                &self.0
            }
        }

        impl core::ops::DerefMut for MoveList {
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

        /// Panics beyond [`MoveList::CAPACITY`].
        impl Extend<Move> for MoveList {
            fn extend<I: IntoIterator<Item = Move>>(&mut self, moves: I) {
                self.0.extend(moves);
            }
        }

        /// Panics beyond [`MoveList::CAPACITY`].
        impl FromIterator<Move> for MoveList {
            fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
                Self(moves.into_iter().collect())
            }
        }

        impl core::fmt::Debug for MoveList {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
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
                // Nothing is read from the list here, so the compiler builds it inside the iterator and copies nothing.
                MoveListIter { list: self, next: 0 }
            }
        }

        /// The moves of a [`MoveList`], by value.
        #[derive(Clone, Debug)]
        #[must_use = "iterators are lazy"]
        pub struct MoveListIter {
            list: MoveList,
            next: usize,
        }

        impl Iterator for MoveListIter {
            type Item = Move;

            #[inline]
            fn next(&mut self) -> Option<Move> {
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

        impl DoubleEndedIterator for MoveListIter {
            #[inline]
            fn next_back(&mut self) -> Option<Move> {
                if self.next < self.list.len() { self.list.pop() } else { None }
            }
        }

        impl ExactSizeIterator for MoveListIter {}
        impl core::iter::FusedIterator for MoveListIter {}
    };
}

#[cfg(feature = "variants")]
pub(crate) use move_list;

move_list! {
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
    pub struct MoveList;

    /// The most moves a list holds. Sixteen pieces have at most 415.
    pub const CAPACITY: usize = 448;
}
