//! A whole game: tags, a tree of moves with comments, and a cursor on it. See [`Game`].

mod annotating;
pub(crate) mod annotation;
mod book;
mod cursor;
#[cfg(any(feature = "std", feature = "serde"))]
pub(crate) mod draft;
mod editing;
mod ending;
pub(crate) mod error;
pub(crate) mod game;
pub(crate) mod limits;
mod live;
#[cfg(feature = "std")]
pub(crate) mod location;
mod merging;
mod node;
pub(crate) mod path;
pub(crate) mod tags;
pub(crate) mod tree;
#[cfg(feature = "std")]
pub(crate) mod warning;

pub use annotation::comment::Comment;
pub use annotation::evaluation::{Evaluation, Score};
pub use annotation::marks::{Arrow, Circle, MarkColor};
pub use annotation::nag::{Nag, NagError};
pub use cursor::Jump;
pub use error::{EditError, OutOfRange};
pub use game::{Game, GameOf};
pub use live::{Live, LiveError};
pub use node::Node;
pub use path::{Path, PathError};
pub use tags::values::{Date, GameResult, Period, TagValueError, TimeControl};
pub use tree::node_id::NodeId;
