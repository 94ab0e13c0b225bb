//! [`Nag`]: a glyph such as `!` or `$14`.

use core::fmt;
use core::str::FromStr;

/// A numeric annotation glyph. `Display` writes `$1`, and [`symbol`](Self::symbol) gives `!`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Nag(pub u8);

/// Where a glyph has several spellings, the first is the one to print.
#[rustfmt::skip]
pub(crate) const SYMBOLS: [(&str, u8); 62] = [
    ("!", 1), ("?", 2), ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6), ("□", 7),
    ("=", 10), ("∞", 13), ("⩲", 14), ("+=", 14), ("+/=", 14), ("⩱", 15), ("=+", 15), ("=/+", 15), ("±", 16),
    ("+/-", 16), ("∓", 17), ("-/+", 17), ("+-", 18), ("-+", 19), ("+--", 20), ("--+", 21), ("⨀", 22), ("⟳", 32),
    ("↑", 36), ("→", 40), ("=∞", 44), ("=/∞", 44), ("⇆", 132), ("∆", 140), ("N", 146),
    ("↑↑", 32), ("⊕", 138), ("⊙", 22), ("○", 26), ("⇄", 132), ("Δ", 140), ("∇", 141), ("⌓", 142), ("≤", 143), ("RR", 145),
    ("D", 201), ("~", 13), ("~=", 44), ("~/=", 44), ("[]", 7), ("(.)", 22), ("(+)", 138), ("|^", 36), ("->", 40),
    ("<=>", 132), ("/\\", 140), ("\\/", 141), (">=", 142), ("<=", 143), ("TN", 146), ("∞=", 44),
];

impl Nag {
    /// `!`
    pub const GOOD: Self = Self(1);
    /// `?`
    pub const MISTAKE: Self = Self(2);
    /// `!!`
    pub const BRILLIANT: Self = Self(3);
    /// `??`
    pub const BLUNDER: Self = Self(4);
    /// `!?`
    pub const SPECULATIVE: Self = Self(5);
    /// `?!`
    pub const DUBIOUS: Self = Self(6);

    /// `N`
    pub const NOVELTY: Self = Self(146);

    /// The symbol that books print, if there is a common one.
    #[inline]
    #[must_use]
    pub fn symbol(self) -> Option<&'static str> {
        SYMBOLS.iter().find(|&&(_, number)| number == self.0).map(|&(symbol, _)| symbol)
    }
}

impl fmt::Display for Nag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "${}", self.0)
    }
}

/// An error from reading a [`Nag`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a glyph is a number from $0 to $255, or a symbol such as !? or +-")]
#[non_exhaustive]
pub struct NagError;

/// Reads `$1`, `1` or `!`.
impl FromStr for Nag {
    type Err = NagError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, NagError> {
        let (text, symbol) = (text.trim(), SYMBOLS.iter().find(|&&(symbol, _)| symbol == text.trim()));
        let digits = Some(text.strip_prefix('$').unwrap_or(text)).filter(|digits| !digits.starts_with('+'));
        symbol.map(|&(_, number)| number).or_else(|| digits?.parse().ok()).map(Self).ok_or(NagError)
    }
}
