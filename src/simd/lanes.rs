//! A bitboard from each of several positions, side by side in one register.

use core::ops::{Add, BitAnd, BitOr, BitXor, Not};

use fearless_simd::{Bytes, ExtractToken, Select, Simd, SimdBase};

use crate::rays::direction::Direction;
use crate::simd::cpu::Cpu;
use crate::types::bitboard::Bitboard;
use crate::types::moves::Move;

/// A back end with lanes: eight for AVX-512, four for AVX2.
pub(crate) trait Wide: Cpu + Simd {
    const LANES: usize = Self::u64s::LEN;

    /// Adds each lane's number of squares to a tally, which takes up to 31 sets.
    fn tally(self, tally: Lanes<Self>, squares: Lanes<Self>) -> Lanes<Self>;

    /// Turns a tally into a number in each lane.
    fn settle(self, tally: Lanes<Self>) -> Lanes<Self>;

    /// The bits of the first [`LANES`](Self::LANES) moves.
    fn load_moves(self, moves: &[Move]) -> Lanes<Self>;
}

#[derive(Clone, Copy)]
pub(crate) struct Lanes<W: Simd>(pub(super) W::u64s);

impl<W: Wide> Lanes<W> {
    #[inline(always)]
    pub(crate) fn splat(cpu: W, squares: Bitboard) -> Self {
        Self(W::u64s::splat(cpu, squares.0))
    }

    #[inline(always)]
    pub(crate) fn load(cpu: W, from: &[u64]) -> Self {
        Self(W::u64s::from_slice(cpu, &from[..W::LANES]))
    }

    #[inline(always)]
    pub(crate) fn store(self, to: &mut [u64]) {
        self.0.store_slice(&mut to[..W::LANES]);
    }

    #[inline(always)]
    fn zero(self) -> W::u64s {
        W::u64s::splat(self.0.token(), 0)
    }

    /// The origins and the targets of [`Wide::load_moves`], as sets of one square, each index XORed with `flip`.
    #[inline(always)]
    pub(crate) fn move_squares(self, flip: u64) -> (Self, Self) {
        let (one, bits) = (self.zero() | 1, self.0 ^ (flip << 6 | flip));
        (Self(one << ((bits >> 6) & 63)), Self(one << (bits & 63)))
    }

    /// Adds `offset` to every square's index, with no care for the edges.
    #[inline(always)]
    pub(crate) fn shift(self, offset: i32) -> Self {
        Self(if offset > 0 { self.0 << offset.unsigned_abs() } else { self.0 >> offset.unsigned_abs() })
    }

    /// Moves every square one step. Squares that leave the board are lost.
    #[inline(always)]
    pub(crate) fn step(self, direction: Direction) -> Self {
        self.shift(direction.offset()) & direction.landing()
    }

    #[inline(always)]
    pub(crate) fn without_first(self) -> Self {
        Self(self.0 & (self.0 - 1))
    }

    /// Keeps the lanes in which `test` has a square.
    #[inline(always)]
    pub(crate) fn if_any(self, test: Self) -> Self {
        Self(test.0.simd_eq(self.zero()).select(self.zero(), self.0))
    }

    /// Keeps the lanes in which `test` has no square.
    #[inline(always)]
    pub(crate) fn if_none(self, test: Self) -> Self {
        Self(test.0.simd_eq(self.zero()).select(self.0, self.zero()))
    }

    #[inline(always)]
    pub(crate) fn sum(self) -> u64 {
        self.0.reduce_sum()
    }
}

/// The rays of one direction through the empty squares, ready to be cast from any set of pieces.
#[derive(Clone, Copy)]
pub(crate) struct Rays<W: Simd> {
    direction: Direction,
    empty: Lanes<W>,
    /// The squares at the end of one, two and four empty steps.
    open: [Lanes<W>; 3],
}

impl<W: Wide> Rays<W> {
    #[inline(always)]
    pub(crate) fn new(direction: Direction, empty: Lanes<W>) -> Self {
        let one = empty & direction.landing();
        let two = one & one.shift(direction.offset());
        let four = two & two.shift(2 * direction.offset());
        Self { direction, empty, open: [one, two, four] }
    }

    /// What the pieces attack in this direction: a Kogge-Stone fill.
    #[inline(always)]
    pub(crate) fn cast(&self, mut pieces: Lanes<W>) -> Lanes<W> {
        if self.direction == Direction::East {
            // A rank is a byte, and a borrow runs east up to the first occupied square.
            let (occupied, pieces) = ((!self.empty).0.to_bytes(), pieces.0.to_bytes());
            return !self.empty ^ Lanes(W::u64s::from_bytes(occupied - pieces - pieces));
        }
        let offset = self.direction.offset();
        pieces = pieces | self.open[0] & pieces.shift(offset);
        pieces = pieces | self.open[1] & pieces.shift(2 * offset);
        pieces = pieces | self.open[2] & pieces.shift(4 * offset);
        pieces.step(self.direction)
    }
}

macro_rules! operator {
    ($($name:ident $method:ident)+) => {$(
        impl<W: Simd> $name for Lanes<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )+};
}

operator!(BitAnd bitand BitOr bitor BitXor bitxor Add add);

impl<W: Simd> BitAnd<Bitboard> for Lanes<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, mask: Bitboard) -> Self {
        Self(self.0 & mask.0)
    }
}

impl<W: Simd> Not for Lanes<W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}
