//! [`InstructionSet`]: running code with a back end's instructions.

#[cfg(feature = "std")]
use crate::backend::raw::bytes::{self, ByteRange};
use crate::backend::token::Portable;
#[cfg(all(target_arch = "x86_64", any(feature = "backends", target_feature = "avx2")))]
use crate::backend::x86::avx512::IceLake;

/// What a back end's token can do.
pub(crate) trait InstructionSet: Copy {
    /// Whether counting the bits of a word is as quick as a load.
    const HAS_POPCOUNT: bool = false;

    /// Runs `work` with this back end's instructions enabled.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// The token for packing four rows of moves at once, if this back end can.
    #[cfg(all(target_arch = "x86_64", any(feature = "backends", target_feature = "avx2")))]
    #[inline(always)]
    fn ice_lake(self) -> Option<IceLake> {
        None
    }

    /// A bit for each byte that lies in one of the ranges. `N` is 32 or 64.
    #[cfg(feature = "std")]
    #[inline(always)]
    fn find_bytes<const N: usize>(self, text: &[u8; N], ranges: &[ByteRange]) -> u64 {
        bytes::find(text, ranges)
    }
}

impl InstructionSet for Portable {
    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// Implements the trait for a vector back end. `$ymm` is its AVX2 register, if it has one.
#[allow(unused_macros, reason = "a build without vector back ends has no token")]
macro_rules! vector_set {
    ($token:ty $(, |$cpu:ident| $ymm:expr)? $(; $more:item)?) => {
        impl InstructionSet for $token {
            $($more)?

            const HAS_POPCOUNT: bool = !cfg!(target_arch = "aarch64");

            #[inline(always)]
            fn enter<R>(self, work: impl FnOnce() -> R) -> R {
                <$token>::enter(self, work)
            }

            $(
                #[cfg(feature = "std")]
                #[inline(always)]
                fn find_bytes<const N: usize>(self, text: &[u8; N], ranges: &[ByteRange]) -> u64 {
                    let $cpu = self;
                    $ymm.find_bytes(text, ranges)
                }
            )?
        }
    };
}

#[cfg(all(target_arch = "x86_64", any(feature = "backends", target_feature = "avx2")))]
vector_set!(crate::backend::x86::avx2::Avx2, |cpu| cpu.zero());
#[cfg(all(target_arch = "x86_64", any(feature = "backends", target_feature = "avx2")))]
vector_set!(crate::backend::x86::avx512::Skylake, |cpu| cpu.avx2().zero());
#[cfg(all(target_arch = "x86_64", any(feature = "backends", target_feature = "avx2")))]
vector_set!(IceLake, |cpu| cpu.avx2().zero(); #[inline(always)] fn ice_lake(self) -> Option<Self> { Some(self) });
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
vector_set!(crate::backend::raw::neon::Neon);
#[cfg(all(target_arch = "wasm32", any(feature = "backends", target_feature = "simd128")))]
vector_set!(crate::backend::raw::wasm::Simd128);
