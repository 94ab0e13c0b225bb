//! AVX-512: eight lanes.
//!
//! The crate's unit tests run this file over `avx512_model`, so that any processor with AVX2 checks its logic.

#[cfg(not(test))]
use core::arch::x86_64::{self as arch, __m512i};
use core::mem::transmute_copy;

use crate::backend::lanes::Lanes;
use crate::backend::raw::rows::Base;
use crate::backend::raw::{feature_token, intrinsics, operators};
use crate::backend::x86::avx2::{Avx2, LOW_NIBBLES, NIBBLE_COUNTS, SWAPPED_BYTES};
#[cfg(test)]
use crate::backend::x86::avx512_model::{self as arch, __m512i};

#[cfg(not(test))]
feature_token! {
    /// Skylake, Cascade Lake and later.
    Skylake,
    ["avx512f", "avx512bw", "avx512dq", "avx512vl", "avx2", "bmi1", "bmi2", "lzcnt", "popcnt"]
}
#[cfg(not(test))]
feature_token! {
    /// Ice Lake, Zen 4 and later, which count bits in a vector and compress 16-bit words.
    IceLake,
    ["avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512vpopcntdq", "avx512vbmi2", "avx2", "bmi1", "bmi2", "lzcnt", "popcnt"]
}
#[cfg(test)]
feature_token!(Skylake, ["avx2", "bmi1", "bmi2", "lzcnt", "popcnt"]);
#[cfg(test)]
feature_token!(IceLake, ["avx2", "bmi1", "bmi2", "lzcnt", "popcnt"]);

/// With `POPCOUNT`, it comes from an [`IceLake`].
#[derive(Clone, Copy)]
pub(crate) struct Zmm<const POPCOUNT: bool>(__m512i);

impl Skylake {
    /// Its features include all of these.
    #[inline(always)]
    pub(crate) fn avx2(self) -> Avx2 {
        Avx2(())
    }

    intrinsics! {
        pub(crate) fn zero(self) -> Zmm<false> { Zmm(arch::_mm512_set1_epi64(0)) }
    }
}

impl IceLake {
    /// Its features include all of these.
    #[inline(always)]
    pub(crate) fn avx2(self) -> Avx2 {
        Avx2(())
    }

    intrinsics! {
        pub(crate) fn zero(self) -> Zmm<true> { Zmm(arch::_mm512_set1_epi64(0)) }
    }

    /// See [`InstructionSet::pack_four_rows`](crate::backend::instruction_set::InstructionSet::pack_four_rows).
    #[inline(always)]
    pub(crate) fn pack_sums(self, [a, b]: [&[Base; 4]; 2], offsets: &[[u16; 8]; 4], wanted: u32) -> [u16; 32] {
        // SAFETY: `self` proves that the instructions run. Each array has 64 bytes, and any bytes are valid in all of them.
        unsafe {
            let bases = arch::_mm512_mask_blend_epi64(0xF0, transmute_copy(a), transmute_copy(b));
            let sums = arch::_mm512_add_epi16(bases, transmute_copy(offsets));
            transmute_copy(&arch::_mm512_maskz_compress_epi16(wanted, sums))
        }
    }
}

impl<const POPCOUNT: bool> Zmm<POPCOUNT> {
    intrinsics! {
        /// Takes the lanes whose bits are set in `lanes` from `other`.
        pub(crate) fn blend(self, lanes: u8, other: Self) -> Self {
            Self(arch::_mm512_mask_blend_epi64(lanes, self.0, other.0))
        }
        /// The bits that any lane has.
        pub(crate) fn union(self) -> u64 { arch::_mm512_reduce_or_epi64(self.0) as u64 }

        /// Looks each byte of `indices` up in a table of sixteen.
        fn look_up(self, [low, high]: [u64; 2]) -> __m512i {
            arch::_mm512_shuffle_epi8(self.load(&[low, high, low, high, low, high, low, high]).0, self.0)
        }
    }
}

operators!(Zmm<POPCOUNT>, arch::_mm512_and_si512, arch::_mm512_or_si512, arch::_mm512_xor_si512);

impl<const POPCOUNT: bool> Lanes for Zmm<POPCOUNT> {
    const LEN: usize = 8;
    const COUNTS_QUICKLY: bool = POPCOUNT;

    #[inline(always)]
    fn load(self, words: &[u64]) -> Self {
        // SAFETY: `self` proves that the instruction runs. It reads the eight words of the slice, at any alignment.
        Self(unsafe { arch::_mm512_loadu_si512(words[..8].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: `self` proves that the instruction runs. It writes the eight words of the slice, at any alignment.
        unsafe { arch::_mm512_storeu_si512(words[..8].as_mut_ptr().cast(), self.0) }
    }

    intrinsics! {
        fn number(self, word: u64) -> Self { Self(arch::_mm512_set1_epi64(word as i64)) }

        fn shift(self, offset: i32) -> Self {
            let bits = self.number(offset.unsigned_abs().into()).0;
            Self(if offset > 0 { arch::_mm512_sllv_epi64(self.0, bits) } else { arch::_mm512_srlv_epi64(self.0, bits) })
        }
        fn rotate(self, offsets: Self) -> Self { Self(arch::_mm512_rolv_epi64(self.0, offsets.0)) }
        fn flipped(self) -> Self {
            let [low, high] = SWAPPED_BYTES;
            Self(arch::_mm512_shuffle_epi8(self.0, self.load(&[low, high, low, high, low, high, low, high]).0))
        }

        fn plus(self, other: Self) -> Self { Self(arch::_mm512_add_epi64(self.0, other.0)) }
        fn minus(self, other: Self) -> Self { Self(arch::_mm512_sub_epi64(self.0, other.0)) }
        fn times(self, other: Self) -> Self { Self(arch::_mm512_mul_epu32(self.0, other.0)) }

        fn if_none(self, test: Self) -> Self { Self(arch::_mm512_maskz_mov_epi64(!test.live_bits(), self.0)) }
        fn if_any(self, test: Self) -> Self { Self(arch::_mm512_maskz_mov_epi64(test.live_bits(), self.0)) }
        fn if_negative(self, then: Self, otherwise: Self) -> Self {
            otherwise.blend(arch::_mm512_movepi64_mask(self.0), then)
        }
        fn live_bits(self) -> u8 { arch::_mm512_test_epi64_mask(self.0, self.0) }
        fn pack(self, live: u8) -> Self { Self(arch::_mm512_maskz_compress_epi64(live, self.0)) }

        fn tally(self, bits: Self) -> Self {
            if POPCOUNT {
                return self.plus(Self(arch::_mm512_popcnt_epi64(bits.0)));
            }
            let nibbles = self.number(LOW_NIBBLES);
            let (low, high) = (bits & nibbles, bits.shift(-4) & nibbles);
            self.plus(Self(low.look_up(NIBBLE_COUNTS))).plus(Self(high.look_up(NIBBLE_COUNTS)))
        }
        fn settle(self) -> Self { if POPCOUNT { self } else { Self(arch::_mm512_sad_epu8(self.0, self.number(0).0)) } }
    }
}
