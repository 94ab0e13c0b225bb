//! The two sides.

use core::fmt;
use core::ops::Not;

use crate::types::indexed::indexed_enum;

indexed_enum! {
    /// White or Black. `!color` is the other side.
    Color[2] { White Black }
}

impl Color {
    /// The other side: `!self` for a `const` context.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> Self {
        self.pick(Self::Black, Self::White)
    }

    /// One of two values, by side.
    #[inline]
    pub(crate) const fn pick<T: Copy>(self, white: T, black: T) -> T {
        match self {
            Self::White => white,
            Self::Black => black,
        }
    }
}

impl Not for Color {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.opponent()
    }
}

/// Writes `White` or `Black`.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.pick("White", "Black"))
    }
}
