//! Comments and NAGs.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use crate::game::error::EditError;
use crate::game::limits::MAX_COMMENT_BYTES;

/// A numeric annotation glyph. `Display` writes `$1`, and [`symbol`](Self::symbol) gives `!`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nag(pub u8);

/// Where a glyph has several spellings, the first is the one to print.
#[rustfmt::skip]
pub(crate) const SYMBOLS: [(&str, u8); 36] = [
    ("!", 1), ("?", 2), ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6), ("□", 7),
    ("=", 10), ("∞", 13), ("⩲", 14), ("+=", 14), ("+/=", 14), ("⩱", 15), ("=+", 15), ("=/+", 15), ("±", 16),
    ("+/-", 16), ("∓", 17), ("-/+", 17), ("+-", 18), ("-+", 19), ("+--", 20), ("--+", 21), ("⨀", 22), ("⟳", 32),
    ("↑", 36), ("→", 40), ("=∞", 44), ("=/∞", 44), ("⇆", 132), ("∆", 140), ("N", 146),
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

    /// The sign that books print, if there is a common one.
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

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Annotation {
    pub(crate) before: String,
    pub(crate) after: String,
    pub(crate) nags: Vec<Nag>,
}

/// Adds text to a comment, in the form that PGN gives back unchanged: words with single spaces between, and no `}`.
pub(crate) fn append_comment(comment: &mut String, text: &str) -> Result<(), EditError> {
    for word in text.split(|c: char| c.is_ascii_whitespace() || c.is_ascii_control()).filter(|word| !word.is_empty()) {
        let space = if comment.is_empty() { "" } else { " " };
        if comment.len() + space.len() + word.len() > MAX_COMMENT_BYTES {
            return Err(EditError::CommentTooLong);
        }
        comment.push_str(space);
        comment.extend(word.chars().map(|c| if c == '}' { ')' } else { c }));
    }
    Ok(())
}
