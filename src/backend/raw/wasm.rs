//! WebAssembly's SIMD: two lanes.

use core::arch::wasm32::{self as arch, v128};

use crate::backend::lanes::Lanes;
use crate::backend::raw::{feature_token, intrinsics, operators};

feature_token! {
    /// Browsers since 2023, and Node 16.4 and later.
    Simd128, ["simd128"]
}

#[derive(Clone, Copy)]
pub(crate) struct V128(v128);

impl Simd128 {
    intrinsics! {
        pub(crate) fn zero(self) -> V128 { V128(arch::u64x2_splat(0)) }
    }
}

impl V128 {
    intrinsics! {
        fn zero_lanes(self) -> v128 { arch::u64x2_eq(self.0, arch::u64x2_splat(0)) }
    }
}

operators!(V128, arch::v128_and, arch::v128_or, arch::v128_xor);

impl Lanes for V128 {
    const LEN: usize = 2;
    const COUNTS_QUICKLY: bool = true;

    #[inline(always)]
    fn load(self, words: &[u64]) -> Self {
        // SAFETY: `self` proves that the instruction runs. It reads the two words of the slice, at any alignment.
        Self(unsafe { arch::v128_load(words[..2].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: `self` proves that the instruction runs. It writes the two words of the slice, at any alignment.
        unsafe { arch::v128_store(words[..2].as_mut_ptr().cast(), self.0) }
    }

    intrinsics! {
        fn number(self, word: u64) -> Self { Self(arch::u64x2_splat(word)) }

        fn shift(self, offset: i32) -> Self {
            Self(if offset > 0 { arch::u64x2_shl(self.0, offset as u32) } else { arch::u64x2_shr(self.0, -offset as u32) })
        }
        fn rotate(self, offsets: Self) -> Self {
            Self(arch::u64x2(
                arch::u64x2_extract_lane::<0>(self.0).rotate_left(arch::u32x4_extract_lane::<0>(offsets.0)),
                arch::u64x2_extract_lane::<1>(self.0).rotate_left(arch::u32x4_extract_lane::<2>(offsets.0)),
            ))
        }
        fn flipped(self) -> Self {
            Self(arch::u8x16_shuffle::<7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8>(self.0, self.0))
        }

        fn plus(self, other: Self) -> Self { Self(arch::u64x2_add(self.0, other.0)) }
        fn minus(self, other: Self) -> Self { Self(arch::u64x2_sub(self.0, other.0)) }
        fn times(self, other: Self) -> Self {
            let (a, b) = (arch::u32x4_shuffle::<0, 2, 0, 2>(self.0, self.0), arch::u32x4_shuffle::<0, 2, 0, 2>(other.0, other.0));
            Self(arch::u64x2_extmul_low_u32x4(a, b))
        }

        fn if_none(self, test: Self) -> Self { Self(arch::v128_and(self.0, test.zero_lanes())) }
        fn if_any(self, test: Self) -> Self { Self(arch::v128_andnot(self.0, test.zero_lanes())) }
        fn if_negative(self, then: Self, otherwise: Self) -> Self {
            Self(arch::v128_bitselect(then.0, otherwise.0, arch::i64x2_shr(self.0, 63)))
        }
        fn live_bits(self) -> u8 { arch::u64x2_bitmask(self.zero_lanes()) ^ 3 }
        fn pack(self, live: u8) -> Self {
            let keeps_first = self.number((live as u64 & 1).wrapping_neg());
            Self(arch::v128_bitselect(self.0, arch::u64x2_shuffle::<1, 1>(self.0, self.0), keeps_first.0))
        }

        fn tally(self, bits: Self) -> Self { Self(arch::u8x16_add(self.0, arch::u8x16_popcnt(bits.0))) }
        fn settle(self) -> Self {
            let halves = Self(arch::u32x4_extadd_pairwise_u16x8(arch::u16x8_extadd_pairwise_u8x16(self.0)));
            (halves & self.number(u32::MAX.into())).plus(halves.shift(-32))
        }
    }
}

impl crate::backend::neighbours::Neighbours for Simd128 {}
