//! The errors of a game.

use alloc::string::String;

use crate::game::limits::{MAX_COMMENT_BYTES, MAX_TAG_BYTES, MAX_TAGS};
use crate::types::Color;

/// A place that the game does not have. The cursor stays where it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message explains its fields")]
pub enum OutOfRange {
    /// The line ends before that ply.
    #[error("there is no ply {ply}: the line has {plies}")]
    Ply { ply: usize, plies: usize },
    /// The line starts after that move, or ends before it.
    #[error("the line has no move {number} of {color}")]
    Move { number: u32, color: Color },
    /// Fewer moves follow the cursor.
    #[error("there is no continuation {index} among the {count} here, counted from 0")]
    Variation { index: usize, count: usize },
    /// The node was deleted, or belongs to another game.
    #[error("the game has no such move")]
    Node,
}

/// An edit that the game or PGN could not hold. Nothing changes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// The name is malformed.
    #[error("{0:?} is not a valid tag name: use letters, digits and underscores")]
    TagName(String),
    /// The value has a line break, a tab or another control character.
    #[error("a tag's value cannot contain the control character {0:?}")]
    ControlCharacter(char),
    /// `FEN` and `SetUp` cannot be set.
    #[error("the {0} tag is set from the game's start position")]
    DerivedTag(&'static str),
    /// The `Result` tag takes only four values.
    #[error("the result must be 1-0, 0-1, 1/2-1/2 or *, not {0:?}")]
    Result(String),
    /// The `Variant` tag names other rules.
    #[error(
        "the variant {0:?} is not supported here: with the `variants` feature, Record::variant_game reads Lichess's variants"
    )]
    UnsupportedVariant(String),
    /// The tag is over its limit.
    #[error("the tag is longer than the limit of {MAX_TAG_BYTES} bytes")]
    TagTooLong,
    /// The tags are over their limit.
    #[error("the game has more than the limit of {MAX_TAGS} tags")]
    TooManyTags,
    /// The comment is over its limit.
    #[error("the comment is longer than the limit of {MAX_COMMENT_BYTES} bytes")]
    CommentTooLong,
    /// The cursor is at the start, where there is no move to annotate.
    #[error("there is no move at the start of the game")]
    NoMove,
    /// The lines to merge start from another position.
    #[error("the moves to merge start from a different position")]
    OtherPosition,
    /// The `Variant` tag names other rules than those of the game's start position.
    #[cfg(feature = "variants")]
    #[error("the game is not of the variant {0:?}")]
    OtherVariant(String),
}

impl EditError {
    /// The error for a `Variant` tag that does not fit a game.
    pub(super) fn variant(name: &str, game_has_variants: bool) -> Self {
        match game_has_variants {
            #[cfg(feature = "variants")]
            true => Self::OtherVariant(name.into()),
            _ => Self::UnsupportedVariant(name.into()),
        }
    }
}
