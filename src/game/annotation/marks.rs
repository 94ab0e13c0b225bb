//! Arrows and circles on the board, as `[%cal]` and `[%csl]` hold them.

use core::fmt;

use crate::types::Square;

/// The colour of an [`Arrow`] or a [`Circle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum MarkColor {
    /// `G`
    Green,
    /// `R`
    Red,
    /// `Y`
    Yellow,
    /// `B`
    Blue,
    /// `O`
    Orange,
    /// `C`
    Cyan,
}

impl MarkColor {
    const ALL: [Self; 6] = [Self::Green, Self::Red, Self::Yellow, Self::Blue, Self::Orange, Self::Cyan];

    const fn letter(self) -> char {
        b"GRYBOC"[self as usize] as char
    }

    fn read(letter: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|color| color.letter() == char::from(letter))
    }
}

/// An arrow between two squares. `Display` writes it as in `[%cal]`, like `Ge2e4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Arrow {
    /// Its colour.
    pub color: MarkColor,
    /// Where it starts.
    pub from: Square,
    /// Where it points.
    pub to: Square,
}

/// A circle around a square. `Display` writes it as in `[%csl]`, like `Re4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Circle {
    /// Its colour.
    pub color: MarkColor,
    /// The square.
    pub square: Square,
}

impl Arrow {
    #[inline]
    pub(crate) fn read(text: &str) -> Option<Self> {
        let &[color, a, b, c, d] = text.as_bytes() else { return None };
        Some(Self { color: MarkColor::read(color)?, from: Square::from_ascii(a, b)?, to: Square::from_ascii(c, d)? })
    }
}

impl Circle {
    #[inline]
    pub(crate) fn read(text: &str) -> Option<Self> {
        let &[color, file, rank] = text.as_bytes() else { return None };
        Some(Self { color: MarkColor::read(color)?, square: Square::from_ascii(file, rank)? })
    }
}

impl fmt::Display for Arrow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.color.letter(), self.from, self.to)
    }
}

impl fmt::Display for Circle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.color.letter(), self.square)
    }
}
