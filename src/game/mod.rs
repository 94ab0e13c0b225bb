//! A whole game: tags, a tree of moves with comments, and a cursor on it. See [`Game`].

pub(crate) mod annotation;
mod cursor;
mod editing;
mod ending;
pub(crate) mod error;
pub(crate) mod limits;
mod node;
pub(crate) mod record;
pub(crate) mod tags;
pub(crate) mod tree;
mod words;

pub use annotation::Nag;
pub use cursor::Jump;
pub use error::{EditError, OutOfRange};
pub use node::Node;
pub use record::Game;
pub use tree::NodeId;
