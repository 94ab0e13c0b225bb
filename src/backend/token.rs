//! The tokens of this build, and which of them the processor has.

#[cfg(all(target_arch = "x86_64", any(feature = "backends", target_feature = "avx2")))]
use core::sync::atomic::{AtomicU8, Ordering};

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
use crate::backend::raw::neon::Neon;
#[cfg(all(target_arch = "wasm32", any(feature = "backends", target_feature = "simd128")))]
use crate::backend::raw::wasm::Simd128;
#[cfg(all(target_arch = "x86_64", any(feature = "backends", target_feature = "avx2")))]
use crate::backend::x86::{avx2::Avx2, avx512::IceLake, avx512::Skylake};

/// Plain 64-bit code, which needs no proof.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

/// Proof that the processor has a back end's instructions.
#[derive(Clone, Copy)]
pub(crate) enum Token {
    Portable(Portable),
    #[cfg(all(target_arch = "x86_64", any(feature = "backends", target_feature = "avx2")))]
    Avx2(Avx2),
    #[cfg(all(target_arch = "x86_64", any(feature = "backends", target_feature = "avx2")))]
    Skylake(Skylake, Avx2),
    #[cfg(all(target_arch = "x86_64", any(feature = "backends", target_feature = "avx2")))]
    IceLake(IceLake),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Neon(Neon),
    #[cfg(all(target_arch = "wasm32", any(feature = "backends", target_feature = "simd128")))]
    Simd128(Simd128),
}

/// Gives a token, or names a feature that the processor lacks.
type Detect = fn() -> Result<Token, &'static str>;

/// The back ends of this build, fastest first.
pub(crate) const BUILT: &[(&str, Detect)] = &[
    #[cfg(all(target_arch = "x86_64", any(feature = "backends", target_feature = "avx2")))]
    ("avx512", || IceLake::detect().map(Token::IceLake)),
    #[cfg(all(target_arch = "x86_64", any(feature = "backends", target_feature = "avx2")))]
    ("avx512-skylake", || Skylake::detect().map(|cpu| Token::Skylake(cpu, cpu.avx2()))),
    #[cfg(all(target_arch = "x86_64", any(feature = "backends", target_feature = "avx2")))]
    ("avx2", || Avx2::detect().map(Token::Avx2)),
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
        match self {
            #[cfg(all(target_arch = "x86_64", any(feature = "backends", target_feature = "avx2")))]
            Self::IceLake(_) => 0,
            #[cfg(all(target_arch = "x86_64", any(feature = "backends", target_feature = "avx2")))]
            Self::Skylake(..) => 1,
            #[cfg(all(target_arch = "x86_64", any(feature = "backends", target_feature = "avx2")))]
            Self::Avx2(_) => 2,
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Self::Neon(_) => 0,
            #[cfg(all(target_arch = "wasm32", any(feature = "backends", target_feature = "simd128")))]
            Self::Simd128(_) => 0,
            Self::Portable(_) => BUILT.len() - 1,
        }
    }

    /// The first of [`BUILT`] that runs here. It is detected once.
    #[cfg(all(target_arch = "x86_64", any(feature = "backends", target_feature = "avx2")))]
    #[inline(always)]
    pub(crate) fn widest() -> Self {
        /// The rank of the token that was detected, which is why a token may be made from it.
        static DETECTED: AtomicU8 = AtomicU8::new(u8::MAX);

        #[cold]
        fn detect() -> Token {
            let token = BUILT.iter().find_map(|(_, detect)| detect().ok()).unwrap_or(Token::Portable(Portable));
            DETECTED.store(token.rank() as u8, Ordering::Relaxed);
            token
        }

        let rank = usize::from(DETECTED.load(Ordering::Relaxed));
        let tokens = [
            Self::Avx2(Avx2(())),
            Self::IceLake(IceLake(())),
            Self::Skylake(Skylake(()), Avx2(())),
            Self::Portable(Portable),
        ];
        tokens.into_iter().find(|token| token.rank() == rank).unwrap_or_else(detect)
    }

    /// The widest token whose features the whole program is compiled with, as with `target-cpu=native`.
    #[inline(always)]
    pub(crate) const fn compiled_in() -> Option<Self> {
        #[cfg(all(target_arch = "x86_64", any(feature = "backends", target_feature = "avx2")))]
        if IceLake::IS_COMPILED_IN {
            return Some(Self::IceLake(IceLake(())));
        } else if Avx2::IS_COMPILED_IN {
            return Some(Self::Avx2(Avx2(())));
        }
        None
    }

    /// The first of [`BUILT`] that runs here. The compiler knows which.
    #[cfg(not(all(target_arch = "x86_64", any(feature = "backends", target_feature = "avx2"))))]
    #[inline(always)]
    pub(crate) fn widest() -> Self {
        BUILT[0].1().unwrap_or(Self::Portable(Portable))
    }
}
