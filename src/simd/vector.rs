//! [`Lanes`] in a vector register, written once for AVX2 and AVX-512.

use core::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::{Bytes, ExtractToken, Select, Simd, SimdBase, SimdMask};

use crate::simd::lanes::Lanes;
use crate::types::bitboard::Bitboard;

/// What the two instruction sets do differently.
pub(crate) trait Wide: Simd {
    fn tally(self, tally: Self::u64s, squares: Self::u64s) -> Self::u64s;
    fn settle(self, tally: Self::u64s) -> Self::u64s;
    /// Moves the lanes whose bits are set in `live` to the front.
    fn pack(self, lanes: Self::u64s, live: u8) -> Self::u64s;
}

#[derive(Clone, Copy)]
pub(crate) struct Vector<W: Simd>(W::u64s);

impl<W: Wide> Vector<W> {
    #[inline(always)]
    pub(super) fn zero(cpu: W) -> Self {
        Self(W::u64s::splat(cpu, 0))
    }

    #[inline(always)]
    fn live_bits(self) -> u8 {
        self.0.simd_ne(self.nothing().0).to_bitmask() as u8
    }
}

impl<W: Wide> Lanes for Vector<W> {
    const LEN: usize = W::u64s::LEN;

    #[inline(always)]
    fn splat(self, squares: Bitboard) -> Self {
        Self(W::u64s::splat(self.0.token(), squares.0))
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> Self {
        Self(W::u64s::from_slice(self.0.token(), &words[..Self::LEN]))
    }

    #[inline(always)]
    fn store_live(self, live: Self, words: &mut [u64]) {
        self.0.token().pack(self.0, live.live_bits()).store_slice(&mut words[..Self::LEN]);
    }

    #[inline(always)]
    fn live(self) -> usize {
        self.live_bits().count_ones() as usize
    }

    #[inline(always)]
    fn shift(self, offset: i32) -> Self {
        Self(if offset > 0 { self.0 << offset.unsigned_abs() } else { self.0 >> offset.unsigned_abs() })
    }

    #[inline(always)]
    fn without_first(self) -> Self {
        Self(self.0 & (self.0 - 1))
    }

    #[inline(always)]
    fn if_none(self, test: Self) -> Self {
        Self(test.0.simd_eq(self.nothing().0).select(self.0, self.nothing().0))
    }

    #[inline(always)]
    fn if_any(self, test: Self) -> Self {
        Self(test.0.simd_eq(self.nothing().0).select(self.nothing().0, self.0))
    }

    /// A rank is a byte, and a borrow runs east up to the first occupied square.
    #[inline(always)]
    fn cast_east(self, occupied: Self) -> Self {
        let sliders = self.0.to_bytes();
        occupied ^ Self(W::u64s::from_bytes(occupied.0.to_bytes() - sliders - sliders))
    }

    #[inline(always)]
    fn tally(self, squares: Self) -> Self {
        Self(self.0.token().tally(self.0, squares.0))
    }

    #[inline(always)]
    fn settle(self) -> Self {
        Self(self.0.token().settle(self.0))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Self(self.0 * other.0)
    }

    #[inline(always)]
    fn sum(self) -> u64 {
        self.0.reduce_sum()
    }
}

macro_rules! operator {
    ($($name:ident $method:ident)+) => {$(
        impl<W: Simd> $name for Vector<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )+};
}

operator!(BitAnd bitand BitOr bitor BitXor bitxor);

impl<W: Simd> BitAnd<Bitboard> for Vector<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, mask: Bitboard) -> Self {
        Self(self.0 & mask.0)
    }
}

impl<W: Simd> Not for Vector<W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}
