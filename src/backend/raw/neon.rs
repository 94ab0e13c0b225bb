//! NEON: two lanes.

use core::arch::aarch64::{self as arch, uint8x16_t, uint64x2_t};

use crate::backend::lanes::Lanes;
use crate::backend::raw::{feature_token, intrinsics, operators};

feature_token! {
    /// Every 64-bit ARM processor that runs an ordinary operating system.
    Neon, ["neon"]
}

#[derive(Clone, Copy)]
pub(crate) struct Quadword(uint64x2_t);

impl Neon {
    intrinsics! {
        pub(crate) fn zero(self) -> Quadword { Quadword(arch::vdupq_n_u64(0)) }
    }
}

impl Quadword {
    intrinsics! {
        fn bytes(self) -> uint8x16_t { arch::vreinterpretq_u8_u64(self.0) }
        fn with_bytes(self, bytes: uint8x16_t) -> Self { Self(arch::vreinterpretq_u64_u8(bytes)) }
    }
}

operators!(Quadword, arch::vandq_u64, arch::vorrq_u64, arch::veorq_u64);

impl Lanes for Quadword {
    const LEN: usize = 2;
    const COUNTS_QUICKLY: bool = true;

    #[inline(always)]
    fn load(self, words: &[u64]) -> Self {
        // SAFETY: `self` proves that the instruction runs. It reads the two words of the slice, at any alignment.
        Self(unsafe { arch::vld1q_u64(words[..2].as_ptr()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: `self` proves that the instruction runs. It writes the two words of the slice, at any alignment.
        unsafe { arch::vst1q_u64(words[..2].as_mut_ptr(), self.0) }
    }

    intrinsics! {
        fn number(self, word: u64) -> Self { Self(arch::vdupq_n_u64(word)) }

        fn shift(self, offset: i32) -> Self { Self(arch::vshlq_u64(self.0, arch::vdupq_n_s64(offset.into()))) }
        fn rotate(self, offsets: Self) -> Self {
            let (up, down) = (arch::vreinterpretq_s64_u64(offsets.0), arch::vreinterpretq_s64_u64(offsets.minus(self.number(64)).0));
            Self(arch::vshlq_u64(self.0, up)) | Self(arch::vshlq_u64(self.0, down))
        }
        fn flipped(self) -> Self { self.with_bytes(arch::vrev64q_u8(self.bytes())) }

        fn plus(self, other: Self) -> Self { Self(arch::vaddq_u64(self.0, other.0)) }
        fn minus(self, other: Self) -> Self { Self(arch::vsubq_u64(self.0, other.0)) }
        fn times(self, other: Self) -> Self { Self(arch::vmull_u32(arch::vmovn_u64(self.0), arch::vmovn_u64(other.0))) }

        fn if_none(self, test: Self) -> Self { Self(arch::vandq_u64(self.0, arch::vceqzq_u64(test.0))) }
        fn if_any(self, test: Self) -> Self { Self(arch::vbicq_u64(self.0, arch::vceqzq_u64(test.0))) }
        fn if_negative(self, then: Self, otherwise: Self) -> Self {
            Self(arch::vbslq_u64(arch::vcltzq_s64(arch::vreinterpretq_s64_u64(self.0)), then.0, otherwise.0))
        }
        fn live_bits(self) -> u8 { arch::vaddvq_u64(self.load(&[1, 2]).if_any(self).0) as u8 }
        fn pack(self, live: u8) -> Self {
            let keeps_first = self.number((live as u64 & 1).wrapping_neg());
            Self(arch::vbslq_u64(keeps_first.0, self.0, arch::vdupq_laneq_u64::<1>(self.0)))
        }

        fn tally(self, bits: Self) -> Self { self.with_bytes(arch::vaddq_u8(self.bytes(), arch::vcntq_u8(bits.bytes()))) }
        fn settle(self) -> Self { Self(arch::vpaddlq_u32(arch::vpaddlq_u16(arch::vpaddlq_u8(self.bytes())))) }
    }
}
