//! [`InstructionSet`]: running code with a back end's instructions.

#[cfg(feature = "std")]
use crate::backend::raw::bytes::{self, ByteRange};
use crate::backend::raw::rows::Base;

/// Plain 64-bit code, which needs no proof.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

/// Gives a token, or names a feature that the processor lacks.
pub(super) type Detect<T> = fn() -> Result<T, &'static str>;

/// What a back end's token can do.
pub(crate) trait InstructionSet: Copy {
    /// Whether counting the bits of a word is as quick as a load.
    const HAS_POPCOUNT: bool = false;

    /// Runs `work` with this back end's instructions enabled.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// Adds `offsets` to the low half of the first bases and the high half of the second. Gives the sums whose bits are set
    /// in `wanted`, in their order, and then zeros. `None` if this back end cannot do that at once.
    #[inline(always)]
    fn pack_four_rows(self, _bases: [&[Base; 4]; 2], _offsets: &[[u16; 8]; 4], _wanted: u32) -> Option<[u16; 32]> {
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
                fn find_bytes<const N: usize>(
                    self,
                    text: &[u8; N],
                    ranges: &[$crate::backend::raw::bytes::ByteRange],
                ) -> u64 {
                    let $cpu = self;
                    $ymm.find_bytes(text, ranges)
                }
            )?
        }
    };
}

#[allow(unused_imports, reason = "a build without vector back ends has no token")]
pub(super) use vector_set;
