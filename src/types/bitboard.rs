//! Sets of squares.

use core::fmt;
use core::iter::FusedIterator;
use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use crate::types::color::Color;
use crate::types::square::{File, Rank, Square};

/// A set of squares: bit 0 is a1 and bit 63 is h8.
///
/// `&`, `|` and `^` take another set, a [`Square`], a [`File`] or a [`Rank`].
///
/// ```
/// use rayboard::{Bitboard, File, Rank, Square};
///
/// let crossing = Bitboard::from(File::E) & Rank::Fourth;
/// assert_eq!(crossing.single(), Some(Square::E4));
/// assert_eq!((crossing | Square::A1).to_string(), "a1, e4");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Self = Self(0);
    /// Every square.
    pub const FULL: Self = Self(!0);
    /// The 32 light squares.
    pub const LIGHT: Self = Self(0x55AA_55AA_55AA_55AA);
    /// The 32 dark squares.
    pub const DARK: Self = Self(!Self::LIGHT.0);
    /// The first and the eighth rank.
    pub const BACK_RANKS: Self = Self(0xFF00_0000_0000_00FF);

    /// The set of one square.
    #[inline]
    #[must_use]
    pub const fn from_square(square: Square) -> Self {
        Self(1 << square as u32)
    }

    /// The eight squares of a file.
    #[inline]
    #[must_use]
    pub const fn from_file(file: File) -> Self {
        Self(0x0101_0101_0101_0101 << file as u32)
    }

    /// The eight squares of a rank.
    #[inline]
    #[must_use]
    pub const fn from_rank(rank: Rank) -> Self {
        Self(0xFF << (rank as u32 * 8))
    }

    /// Whether the square is in the set.
    #[inline]
    #[must_use]
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square as u32 & 1 != 0
    }

    /// Whether the two sets share a square.
    #[inline]
    #[must_use]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether the set has no square.
    #[inline]
    #[must_use]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of squares.
    #[inline]
    #[must_use]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set has two squares or more.
    #[inline]
    #[must_use]
    pub const fn has_several(self) -> bool {
        !self.without_first().is_empty()
    }

    /// The square with the lowest index.
    #[inline]
    #[must_use]
    pub const fn first(self) -> Option<Square> {
        if self.is_empty() { None } else { Some(self.first_or_any()) }
    }

    /// The square with the highest index.
    #[inline]
    #[must_use]
    pub const fn last(self) -> Option<Square> {
        if self.is_empty() { None } else { Some(Square::wrapping(self.0.ilog2())) }
    }

    /// The only square, if there is exactly one.
    #[inline]
    #[must_use]
    pub const fn single(self) -> Option<Square> {
        if self.has_several() { None } else { self.first() }
    }

    /// The set with left and right exchanged.
    #[inline]
    #[must_use]
    pub const fn mirrored(self) -> Self {
        Self(self.0.reverse_bits().swap_bytes())
    }

    /// The set with top and bottom exchanged.
    #[inline]
    #[must_use]
    pub const fn flipped(self) -> Self {
        Self(self.0.swap_bytes())
    }

    /// The set itself for White, and [`flipped`](Self::flipped) for Black.
    #[inline]
    #[must_use]
    pub const fn relative_to(self, color: Color) -> Self {
        color.pick(self, self.flipped())
    }

    /// The squares, from a1 to h8.
    #[inline]
    pub const fn iter(self) -> Squares {
        Squares(self)
    }

    /// The square that a walk from `from` to `to` meets first, in a set that lies on that line.
    #[inline]
    pub(crate) fn nearest(self, from: Square, to: Square) -> Option<Square> {
        if from < to { self.first() } else { self.last() }
    }

    /// The first square without a branch: an empty set gives an arbitrary one.
    #[inline]
    pub(crate) const fn first_or_any(self) -> Square {
        Square::wrapping(self.0.trailing_zeros())
    }

    #[inline]
    pub(crate) const fn without_first(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }

    /// The set if `condition` holds, else nothing, without a branch.
    #[inline]
    pub(crate) fn when(self, condition: bool) -> Self {
        core::hint::select_unpredictable(condition, self, Self::EMPTY)
    }
}

macro_rules! conversion {
    ($($source:ident $constructor:ident)+) => {$(
        impl From<$source> for Bitboard {
            #[inline]
            fn from(value: $source) -> Self {
                Self::$constructor(value)
            }
        }
    )+};
}

conversion!(Square from_square File from_file Rank from_rank);

macro_rules! operator {
    ($($name:ident $method:ident $assign_name:ident $assign_method:ident;)+) => {$(
        impl<T: Into<Bitboard>> $name<T> for Bitboard {
            type Output = Self;

            #[inline]
            fn $method(self, other: T) -> Self {
                Self(self.0.$method(other.into().0))
            }
        }

        impl<T: Into<Bitboard>> $assign_name<T> for Bitboard {
            #[inline]
            fn $assign_method(&mut self, other: T) {
                self.0.$assign_method(other.into().0);
            }
        }
    )+};
}

operator! {
    BitAnd bitand BitAndAssign bitand_assign;
    BitOr bitor BitOrAssign bitor_assign;
    BitXor bitxor BitXorAssign bitxor_assign;
}

impl Not for Bitboard {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl Extend<Square> for Bitboard {
    fn extend<I: IntoIterator<Item = Square>>(&mut self, squares: I) {
        squares.into_iter().for_each(|square| *self |= square);
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, BitOr::bitor)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline]
    fn into_iter(self) -> Squares {
        self.iter()
    }
}

/// Lists the squares, with commas.
impl fmt::Display for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, square) in self.iter().enumerate() {
            write!(f, "{}{square}", if index == 0 { "" } else { ", " })?;
        }
        Ok(())
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{self}}}")
    }
}

/// The squares of a [`Bitboard`], from a1 to h8.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0 = self.0.without_first();
        Some(square)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl DoubleEndedIterator for Squares {
    #[inline]
    fn next_back(&mut self) -> Option<Square> {
        let square = self.0.last()?;
        self.0 ^= square;
        Some(square)
    }
}

impl ExactSizeIterator for Squares {}
impl FusedIterator for Squares {}
