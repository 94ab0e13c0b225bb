//! Casting rays from whole sets of squares, with no table.

use crate::backend::lanes::Lanes;
use crate::rays::Direction;

/// The rays of one direction through the empty squares, ready to be cast from any set of squares.
#[derive(Clone, Copy)]
pub(crate) struct Rays<L> {
    pub(crate) direction: Direction,
    empty: L,
    /// The squares at the end of one, two and four empty steps.
    open: [L; 3],
}

impl<L: Lanes> Rays<L> {
    #[inline(always)]
    pub(crate) fn new(direction: Direction, empty: L) -> Self {
        let one = empty & direction.landing();
        let two = one & one.shift(direction.offset());
        let four = two & two.shift(2 * direction.offset());
        Self { direction, empty, open: [one, two, four] }
    }

    /// What pieces on these occupied squares attack in this direction.
    #[inline(always)]
    pub(crate) fn cast(&self, pieces: L) -> L {
        if !matches!(self.direction, Direction::East) {
            return self.fill(pieces);
        }
        // A borrow runs east up to the first occupied square, or to the h-file.
        let stops = !(self.empty & Direction::West.landing());
        stops ^ stops.minus(pieces.step(Direction::East))
    }

    /// The same from any squares: a Kogge-Stone fill.
    #[inline(always)]
    pub(crate) fn fill(&self, mut squares: L) -> L {
        let offset = self.direction.offset();
        squares = squares | self.open[0] & squares.shift(offset);
        squares = squares | self.open[1] & squares.shift(2 * offset);
        squares = squares | self.open[2] & squares.shift(4 * offset);
        squares.step(self.direction)
    }
}

/// The squares, and the `open` ones in a row beyond them: a Kogge-Stone fill in which each lane has its own direction.
/// A step is a rotation by the low six bits of `step`, so only `open` keeps it from wrapping around the board.
#[cfg(any(feature = "alloc", all(target_arch = "x86_64", any(feature = "backends", target_feature = "avx2"))))]
#[inline(always)]
pub(crate) fn fill_by_rotation<L: Lanes>(mut squares: L, mut open: L, step: L) -> L {
    for by in [step, step.shift(1), step.shift(2)] {
        let by = by & step.number(63);
        squares = squares | open & squares.rotate(by);
        open = open & open.rotate(by);
    }
    squares
}
