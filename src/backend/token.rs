//! The tokens of a target that has at most one vector back end. x86-64 has its own file in place of this one.

use crate::backend::instruction_set::{Detect, Portable};
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
use crate::backend::raw::neon::Neon;
#[cfg(all(target_arch = "wasm32", any(feature = "backends", target_feature = "simd128")))]
use crate::backend::raw::wasm::Simd128;

/// Proof that the processor has a back end's instructions.
#[derive(Clone, Copy)]
pub(crate) enum Token {
    Portable(Portable),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Neon(Neon),
    #[cfg(all(target_arch = "wasm32", any(feature = "backends", target_feature = "simd128")))]
    Simd128(Simd128),
}

/// The back ends of this build, fastest first.
pub(crate) const BUILT: &[(&str, Detect<Token>)] = &[
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    ("arm-neon", || Neon::detect().map(Token::Neon)),
    #[cfg(all(target_arch = "wasm32", any(feature = "backends", target_feature = "simd128")))]
    ("wasm-simd", || Simd128::detect().map(Token::Simd128)),
    ("portable", || Ok(Token::Portable(Portable))),
];

impl Token {
    /// Its place in [`BUILT`].
    #[inline(always)]
    pub(crate) const fn rank(self) -> usize {
        if matches!(self, Self::Portable(_)) { BUILT.len() - 1 } else { 0 }
    }

    /// The first of [`BUILT`] that runs here. The compiler knows which.
    #[inline(always)]
    pub(crate) fn widest() -> Self {
        BUILT[0].1().unwrap_or(Self::Portable(Portable))
    }

    /// The widest token that needs no detection.
    #[inline(always)]
    pub(crate) fn compiled_in() -> Option<Self> {
        Some(Self::widest())
    }
}

/// Evaluates `$body` with `$cpu` bound to the back end's token, but not yet with its instructions.
macro_rules! with_cpu {
    ($backend:expr, $(lanes,)? $(lines,)? |$cpu:ident| $body:expr) => {
        match $backend.token() {
            $crate::backend::token::Token::Portable($cpu) => $body,
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            $crate::backend::token::Token::Neon($cpu) => $body,
            #[cfg(all(target_arch = "wasm32", any(feature = "backends", target_feature = "simd128")))]
            $crate::backend::token::Token::Simd128($cpu) => $body,
        }
    };
}

pub(crate) use with_cpu;
