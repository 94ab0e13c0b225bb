//! Looking at the tree without moving the cursor.

use core::fmt;
use core::time::Duration;

use crate::game::annotation::Nag;
use crate::game::tree::{NodeId, Tree};
use crate::types::moves::Move;

/// A move in a [`Game`](crate::Game) with its annotations, or the root before the first move.
///
/// ```
/// let game: rayboard::Game = "1. e4! {[%clk 0:04:58] best by test} (1. d4) e5 *".parse()?;
/// let first = game.root().next().unwrap();
/// assert_eq!(first.clock().unwrap().as_secs(), 298);
/// assert_eq!(first.nags()[0].symbol(), Some("!"));
/// assert_eq!(game.root().children().count(), 2);
/// # Ok::<(), rayboard::pgn::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(super) tree: &'a Tree,
    pub(super) id: NodeId,
}

impl<'a> Node<'a> {
    /// The name by which [`Game::go_to`](crate::Game::go_to) finds this node.
    #[must_use]
    pub const fn id(self) -> NodeId {
        self.id
    }

    /// The move, or `None` at the root.
    #[must_use]
    pub fn mv(self) -> Option<Move> {
        self.tree[self.id].mv
    }

    /// The node before.
    #[must_use]
    pub fn parent(self) -> Option<Self> {
        self.tree[self.id].parent.map(|id| Self { id, ..self })
    }

    /// The main continuation.
    #[must_use]
    pub fn next(self) -> Option<Self> {
        self.children().next()
    }

    /// The moves that follow: the main continuation, then the variations.
    pub fn children(self) -> impl Iterator<Item = Node<'a>> + Clone {
        self.tree.children(self.id).map(move |id| Self { id, ..self })
    }

    /// Whether this move is an alternative to its parent's main continuation.
    #[must_use]
    pub fn starts_variation(self) -> bool {
        self.tree.starts_variation(self.id)
    }

    /// The comment after the move, or at the root the one before the game. Empty if there is none.
    #[must_use]
    pub fn comment(self) -> &'a str {
        &self.tree[self.id].annotation().after
    }

    /// The comment that leads up to the move, as at the start of a variation. Empty if there is none.
    #[must_use]
    pub fn comment_before(self) -> &'a str {
        &self.tree[self.id].annotation().before
    }

    /// The move's glyphs.
    #[must_use]
    pub fn nags(self) -> &'a [Nag] {
        &self.tree[self.id].annotation().nags
    }

    /// The value of a command in the comment: `0.31` for the name `eval` in `[%eval 0.31]`.
    #[must_use]
    pub fn command(self, name: &str) -> Option<&'a str> {
        self.comment()
            .split("[%")
            .skip(1)
            .find_map(|command| Some(command.strip_prefix(name)?.strip_prefix(' ')?.split_once(']')?.0.trim()))
    }

    /// The time left after the move, from `[%clk h:mm:ss]`.
    #[must_use]
    pub fn clock(self) -> Option<Duration> {
        let (hours, rest) = self.command("clk")?.split_once(':')?;
        let (minutes, seconds) = rest.split_once(':')?;
        let minutes = u64::from(hours.parse::<u32>().ok()?) * 60 + u64::from(minutes.parse::<u32>().ok()?);
        Duration::from_secs(minutes * 60).checked_add(Duration::try_from_secs_f64(seconds.parse().ok()?).ok()?)
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node").field("id", &self.id).field("mv", &self.mv()).finish_non_exhaustive()
    }
}
