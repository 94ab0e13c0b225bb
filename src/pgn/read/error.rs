//! What the reader reports.

use std::{fmt, io};

use crate::game::error::EditError;
use crate::game::limits::{MAX_GAME_BYTES, MAX_GAME_MOVES, MAX_NESTING};
use crate::game::record::Game;
use crate::notation::fen_reader::FenError;
use crate::notation::san_reader::SanError;

/// A place in the input. All three count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Location {
    /// The game.
    pub game: u64,
    /// The line.
    pub line: u64,
    /// The character in the line.
    pub column: u64,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "game {}, line {}, column {}", self.game, self.line, self.column)
    }
}

/// A game that cannot be read. Unless the input itself has failed, reading goes on with the next.
#[derive(Debug, thiserror::Error)]
#[error("{location}: {kind}")]
pub struct Error {
    location: Location,
    kind: Box<ErrorKind>,
    pub(super) partial: Option<Box<Game>>,
}

impl Error {
    pub(super) fn new(location: Location, kind: impl Into<ErrorKind>) -> Self {
        Self { location, kind: Box::new(kind.into()), partial: None }
    }

    /// Where it went wrong.
    #[must_use]
    pub const fn location(&self) -> Location {
        self.location
    }

    /// What went wrong.
    #[must_use]
    pub const fn kind(&self) -> &ErrorKind {
        &self.kind
    }

    /// The tags and the moves before the error, if a [`Game`] was being built and had a start position.
    #[must_use]
    pub fn partial_game(&self) -> Option<&Game> {
        self.partial.as_deref()
    }

    /// [`partial_game`](Self::partial_game), by value.
    #[must_use]
    pub fn into_partial_game(self) -> Option<Game> {
        self.partial.map(|game| *game)
    }
}

/// Why a game cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message explains its fields")]
pub enum ErrorKind {
    /// The input failed. Nothing more is read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A word of the main line is no legal move.
    #[error("{}: {reason}", word.escape_debug())]
    Move { word: String, reason: SanError },
    /// The `FEN` tag is wrong.
    #[error("the FEN tag: {0}")]
    Fen(FenError),
    /// The `Variant` tag names other rules, or a tag or a comment is past its limit.
    #[error(transparent)]
    Refused(#[from] EditError),
    /// A `FEN` or `Variant` tag is given twice, with different values.
    #[error("the game has two different {0} tags")]
    ConflictingTags(String),
    /// A tag is malformed or does not end.
    #[error("a tag is a name and a quoted value in brackets, like [White \"Morphy\"]")]
    Tag,
    /// A comment does not end.
    #[error("the comment is never closed")]
    UnclosedComment,
    /// The game ends inside a variation, so the main line is unknown.
    #[error("the game ends inside a variation")]
    UnclosedVariation,
    /// Variations are nested past the limit.
    #[error("variations are nested deeper than the limit of {MAX_NESTING}")]
    TooDeep,
    /// The game is past a limit on its size.
    #[error("the game is longer than the limit of {MAX_GAME_MOVES} moves or {MAX_GAME_BYTES} bytes")]
    TooLong,
    /// Text that should hold one game holds none, or several.
    #[error("the text must hold exactly one game")]
    NotOneGame,
}

/// Something that the reader passed over or mended. The main line's moves are untouched.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// Where.
    pub location: Location,
    /// What.
    pub kind: WarningKind,
}

/// What a [`Warning`] is about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum WarningKind {
    /// Punctuation that means nothing where it stands.
    Stray(char),
    /// A `word` in a variation is no legal move, so the variation ends before it.
    VariationCut { word: String, reason: SanError },
    /// A variation or a glyph has no move to belong to, or a comment has no game.
    Unattached,
    /// A result stands inside a variation.
    ResultInVariation,
    /// The `Result` tag is no result, or not the one after the moves, which is `kept`.
    ResultMismatch { tag: String, kept: &'static str },
    /// A move is numbered `found` where `expected` is due. Only a game's first is reported.
    MoveNumber { found: u32, expected: u32 },
    /// The named tag has missing, curly or unescaped quotes, or a control character.
    MendedTag(String),
    /// The named tag stands twice, and the later value counts.
    RepeatedTag(String),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.location)?;
        match &self.kind {
            WarningKind::Stray(c) => write!(f, "passed over a stray {c:?}"),
            WarningKind::VariationCut { word, reason } => {
                write!(f, "the variation is cut before {}: {reason}", word.escape_debug())
            }
            WarningKind::Unattached => f.write_str("passed over an annotation that belongs to no move"),
            WarningKind::ResultInVariation => f.write_str("passed over a result inside a variation"),
            WarningKind::ResultMismatch { tag, kept } => {
                write!(f, "the Result tag says {tag:?}, but the result is taken as {kept}")
            }
            WarningKind::MoveNumber { found, expected } => write!(f, "move {expected} is numbered {found}"),
            WarningKind::MendedTag(name) => write!(f, "the {name} tag has faulty quotes or a control character"),
            WarningKind::RepeatedTag(name) => write!(f, "the {name} tag stands twice, and the later one counts"),
        }
    }
}
