//! [`NodeId`]: the name of a move in a game's tree.

use core::fmt;

/// Names a move by the line of moves that leads to it from a start position.
///
/// It stays valid through edits, in clones, and in a game that was stored and read back. Any game that lacks the line
/// refuses it. To store or send a place in a game, use a [`Path`](crate::game::Path).
///
/// Ids are ordered so that a move comes after those that lead to it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId {
    pub(crate) ply: u32,
    /// A hash of the start position and the moves.
    pub(crate) line: u64,
}

impl fmt::Debug for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "NodeId({}:{:016x})", self.ply, self.line)
    }
}
