//! A whole game: tags, a tree of moves with comments, and a cursor on it. See [`Game`].

mod annotating;
pub(crate) mod annotation;
mod book;
pub(crate) mod comment;
pub(crate) mod comment_text;
mod cursor;
#[cfg(any(feature = "std", feature = "serde"))]
pub(crate) mod draft;
mod editing;
mod ending;
pub(crate) mod error;
pub(crate) mod evaluation;
pub(crate) mod game;
pub(crate) mod limits;
mod live;
mod marks;
mod memo;
mod merging;
pub(crate) mod nag;
mod node;
mod node_id;
pub(crate) mod path;
pub(crate) mod slot;
mod tag_map;
pub(crate) mod tag_values;
pub(crate) mod tags;
pub(crate) mod tree;

pub use comment::Comment;
pub use cursor::Jump;
pub use error::{EditError, OutOfRange};
pub use evaluation::{Evaluation, Score};
pub use game::{Game, GameOf};
pub use live::{Live, LiveError};
pub use marks::{Arrow, Circle, MarkColor};
pub use nag::{Nag, NagError};
pub use node::Node;
pub use node_id::NodeId;
pub use path::{Path, PathError};
pub use tag_values::{Date, GameResult, Period, TagValueError, TimeControl};

#[doc(no_inline)]
pub use crate::rules::board_of::BoardOf;
#[doc(no_inline)]
pub use crate::rules::rules::Rules;
