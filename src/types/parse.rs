//! Reading the small types from text.

use core::str::FromStr;

use crate::types::color::Color;
use crate::types::piece::{Piece, PieceKind};
use crate::types::square::{File, Rank};

/// An error from reading a [`Color`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a colour is white, black, w or b")]
#[non_exhaustive]
pub struct ColorError;

/// An error from reading a [`File`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a file is a letter from a to h")]
#[non_exhaustive]
pub struct FileError;

/// An error from reading a [`Rank`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a rank is a digit from 1 to 8")]
#[non_exhaustive]
pub struct RankError;

/// An error from reading a [`Piece`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a piece is a letter as in FEN, like N or n, or words like \"white knight\"")]
#[non_exhaustive]
pub struct PieceError;

/// Reads `white`, `black`, `w` or `b`, in either case.
impl FromStr for Color {
    type Err = ColorError;

    fn from_str(text: &str) -> Result<Self, ColorError> {
        let is_named = |color: &Self| {
            color.pick(["white", "w"], ["black", "b"]).iter().any(|name| name.eq_ignore_ascii_case(text.trim()))
        };
        Self::ALL.into_iter().find(is_named).ok_or(ColorError)
    }
}

/// Reads `e` or `E`.
impl FromStr for File {
    type Err = FileError;

    fn from_str(text: &str) -> Result<Self, FileError> {
        text.trim().parse().ok().and_then(|letter: char| Self::from_char(letter.to_ascii_lowercase())).ok_or(FileError)
    }
}

/// Reads a digit such as `4`.
impl FromStr for Rank {
    type Err = RankError;

    fn from_str(text: &str) -> Result<Self, RankError> {
        text.trim().parse().ok().and_then(Self::from_char).ok_or(RankError)
    }
}

/// Reads a letter as in FEN, like `N` or `n`, or the words that `Display` writes, like `white knight`.
impl FromStr for Piece {
    type Err = PieceError;

    fn from_str(text: &str) -> Result<Self, PieceError> {
        let in_words = || {
            let (color, kind) = text.trim().split_once(' ')?;
            let kind = PieceKind::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(kind.trim()))?;
            Some(Self::new(color.parse().ok()?, kind))
        };
        text.trim().parse().ok().and_then(Self::from_char).or_else(in_words).ok_or(PieceError)
    }
}
