//! Choosing a back end.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::str::FromStr;

use crate::simd::cpu::Portable;

/// An instruction set that this processor can run: `avx512`, `avx2` or `portable`.
///
/// The crate picks the best one by itself, and all give the same results in the same order. Naming one is for tests
/// and benchmarks.
///
/// ```
/// use rayboard::{Backend, Position};
///
/// let position = Position::default();
/// for backend in Backend::available() {
///     assert_eq!(position.legal_moves_on(backend), position.legal_moves());
/// }
/// assert_eq!("portable".parse(), Ok(Backend::PORTABLE));
/// ```
#[derive(Clone, Copy)]
pub struct Backend(Token);

/// Proof that the processor has a back end's instructions.
#[derive(Clone, Copy)]
pub(crate) enum Token {
    Portable(Portable),
    #[cfg(all(feature = "simd", target_arch = "x86_64"))]
    Avx2(fearless_simd::x86::Avx2),
    #[cfg(all(feature = "simd", target_arch = "x86_64"))]
    Avx512(fearless_simd::x86::Avx512),
}

impl Backend {
    /// Plain 64-bit code, which runs everywhere.
    pub const PORTABLE: Self = Self(Token::Portable(Portable));

    /// The fastest back end that this processor and this build have.
    #[inline]
    #[must_use]
    pub fn best() -> Self {
        let [avx512, avx2] = Self::vector();
        avx512.or(avx2).unwrap_or(Self::PORTABLE)
    }

    /// Every back end that this processor and this build have, fastest first.
    pub fn available() -> impl Iterator<Item = Self> + Clone {
        Self::vector().into_iter().flatten().chain([Self::PORTABLE])
    }

    /// The name that `FromStr` reads.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self.0 {
            Token::Portable(_) => "portable",
            #[cfg(all(feature = "simd", target_arch = "x86_64"))]
            Token::Avx2(_) => "avx2",
            #[cfg(all(feature = "simd", target_arch = "x86_64"))]
            Token::Avx512(_) => "avx512",
        }
    }

    #[inline]
    pub(crate) const fn token(self) -> Token {
        self.0
    }

    #[cfg(all(feature = "simd", target_arch = "x86_64"))]
    #[inline]
    fn vector() -> [Option<Self>; 2] {
        let level = fearless_simd::Level::new();
        [level.as_avx512().map(Token::Avx512).map(Self), level.as_avx2().map(Token::Avx2).map(Self)]
    }

    #[cfg(not(all(feature = "simd", target_arch = "x86_64")))]
    #[inline]
    fn vector() -> [Option<Self>; 2] {
        [None; 2]
    }
}

/// The same as [`Backend::best`].
impl Default for Backend {
    fn default() -> Self {
        Self::best()
    }
}

impl PartialEq for Backend {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Backend {}

impl Hash for Backend {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Why a name gives no [`Backend`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BackendError {
    /// No back end has this name.
    #[error("the back ends are avx512, avx2 and portable")]
    Unknown,
    /// The back end cannot run here.
    #[error("{0} needs a processor that has it, and the `simd` feature")]
    Unavailable(&'static str),
}

/// Reads a name in either case, with or without a dash as in `AVX-512`.
impl FromStr for Backend {
    type Err = BackendError;

    fn from_str(text: &str) -> Result<Self, BackendError> {
        let letters = text.trim().bytes().filter(|&byte| byte != b'-').map(|byte| byte.to_ascii_lowercase());
        let name = ["avx512", "avx2", "portable"].into_iter().find(|name| name.bytes().eq(letters.clone()));
        let name = name.ok_or(BackendError::Unknown)?;
        Self::available().find(|backend| backend.name() == name).ok_or(BackendError::Unavailable(name))
    }
}
