//! How a reader reads.

use crate::game::limits::{MAX_COMMENT_BYTES, MAX_GAME_BYTES, MAX_GAME_MOVES, MAX_NESTING, MAX_TAG_BYTES, MAX_TAGS};
use crate::notation::piece_letters::PieceLetters;

/// A size above which a game is refused. [`Options::limit`] raises or lowers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// The bytes of one comment: [`MAX_COMMENT_BYTES`].
    CommentBytes,
    /// The bytes of one tag: [`MAX_TAG_BYTES`].
    TagBytes,
    /// The tags of one game: [`MAX_TAGS`].
    Tags,
    /// The nesting of variations: [`MAX_NESTING`].
    Nesting,
    /// The moves of one game, with its variations: [`MAX_GAME_MOVES`].
    GameMoves,
    /// The bytes of one game: [`MAX_GAME_BYTES`].
    GameBytes,
}

pub(super) const DEFAULT_LIMITS: [usize; 6] =
    [MAX_COMMENT_BYTES, MAX_TAG_BYTES, MAX_TAGS, MAX_NESTING, MAX_GAME_MOVES, MAX_GAME_BYTES];

/// The settings of a [`Reader`](crate::pgn::Reader).
///
/// ```
/// use rayboard::pgn::{Limit, Options, Reader};
///
/// let options = Options::new().strict(true).limit(Limit::GameMoves, 5_000_000);
/// let error = Reader::with_options("1. e4, e5 *".as_bytes(), options).next().unwrap().unwrap_err();
/// assert_eq!(error.to_string(), "game 1, line 1, column 6: ignored a stray ','");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Options {
    pub(super) chess960: bool,
    pub(super) strict: bool,
    /// `None` for English.
    pub(super) letters: Option<PieceLetters>,
    limits: [usize; 6],
    #[cfg(feature = "encoding")]
    pub(super) encoding: Option<&'static encoding_rs::Encoding>,
}

impl Options {
    /// The settings of [`Reader::new`](crate::pgn::Reader::new).
    pub const fn new() -> Self {
        Self {
            chess960: false,
            strict: false,
            letters: None,
            limits: DEFAULT_LIMITS,
            #[cfg(feature = "encoding")]
            encoding: None,
        }
    }

    /// Whether `KQkq` in a `FEN` tag means the outermost rooks, as in Chess960, even without a `Variant` tag.
    pub const fn chess960(self, chess960: bool) -> Self {
        Self { chess960, ..self }
    }

    /// Whether a game with any warning is an error. Text before a game counts with that game.
    pub const fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Reads moves with the piece letters of another language. A move with an English letter is then an error.
    pub fn letters(self, letters: PieceLetters) -> Self {
        Self { letters: Some(letters).filter(|&letters| letters != PieceLetters::ENGLISH), ..self }
    }

    /// Sets one limit. The reader holds a whole game's text, so [`Limit::GameBytes`] bounds its memory.
    pub const fn limit(mut self, limit: Limit, most: usize) -> Self {
        self.limits[limit as usize] = most;
        self
    }

    /// Reads the input in a named encoding, such as `windows-1251`, `koi8-r` or `shift_jis`. The names are those of
    /// the WHATWG Encoding Standard. An input with a byte-order mark is read as that says.
    ///
    /// # Errors
    ///
    /// If the name is unknown, or is of an encoding that does not keep ASCII as it is.
    #[cfg(feature = "encoding")]
    pub fn encoding(self, name: &str) -> Result<Self, UnknownEncoding> {
        let encoding = encoding_rs::Encoding::for_label(name.as_bytes());
        let usable = |encoding: &&'static encoding_rs::Encoding| {
            encoding.is_ascii_compatible() || encoding.name().starts_with("UTF")
        };
        Ok(Self { encoding: Some(encoding.filter(usable).ok_or_else(|| UnknownEncoding(name.into()))?), ..self })
    }

    #[inline]
    pub(super) const fn most(&self, limit: Limit) -> usize {
        self.limits[limit as usize]
    }

    /// How far framing looks. Lowering a limit must not move the place where a game ends.
    #[inline]
    pub(super) fn reach(&self, limit: Limit) -> usize {
        self.most(limit).clamp(DEFAULT_LIMITS[limit as usize], usize::MAX / 4)
    }
}

impl Default for Options {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

/// An error from [`Options::encoding`].
#[cfg(feature = "encoding")]
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not an encoding that can be read, like utf-8, windows-1251 or shift_jis")]
pub struct UnknownEncoding(String);
