//! Looking at the tree without moving the cursor.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::time::Duration;

use crate::game::annotation::comment::Comment;
use crate::game::annotation::evaluation::Evaluation;
use crate::game::annotation::marks::{Arrow, Circle};
use crate::game::annotation::nag::Nag;
use crate::game::game::GameOf;
use crate::game::tree::node_id::NodeId;
use crate::game::tree::slot::Slot;
use crate::notation::san::writer::San;
use crate::position::position::Position;
use crate::rules::board_of::BoardOf;
use crate::rules::rules::Rules;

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
pub struct Node<'a, P: Rules = Position> {
    pub(super) game: &'a GameOf<P>,
    pub(crate) id: Slot,
}

/// # Nodes
impl<P: Rules> GameOf<P> {
    /// The node before the first move.
    #[must_use]
    pub const fn root(&self) -> Node<'_, P> {
        Node { game: self, id: Slot::ROOT }
    }

    /// The node at the cursor.
    #[must_use]
    pub const fn current(&self) -> Node<'_, P> {
        Node { game: self, id: self.cursor }
    }

    /// The node with this id, unless it was deleted or the id comes from a game with other moves.
    #[must_use]
    pub fn node(&self, id: NodeId) -> Option<Node<'_, P>> {
        self.tree.find(id).map(|id| Node { game: self, id })
    }

    /// Every move of the tree, with the position in which it is played, in linear time.
    ///
    /// A move comes before its continuations, and those before its alternatives. So the main line is first.
    ///
    /// ```
    /// let game: rayboard::Game = "1. e4 (1. d4 d5) e5 *".parse()?;
    /// let sans = game.walk().filter_map(|(before, node)| Some(before.san(node.mv()?).to_string()));
    /// assert!(sans.eq(["e4", "e5", "d4", "d5"]));
    /// # Ok::<(), rayboard::pgn::Error>(())
    /// ```
    pub fn walk(&self) -> impl Iterator<Item = (P, Node<'_, P>)> + Clone {
        let mut waiting = Vec::from_iter(self.tree[Slot::ROOT].first_child.map(|first| (self.start, first)));
        core::iter::from_fn(move || {
            let (before, id) = waiting.pop()?;
            let (entry, mv) = (&self.tree[id], self.tree[id].mv?);
            waiting.extend(entry.next_sibling.map(|sibling| (before, sibling)));
            waiting.extend(entry.first_child.map(|child| (before.play_unchecked(mv), child)));
            Some((before, Node { game: self, id }))
        })
    }
}

impl<'a, P: Rules> Node<'a, P> {
    /// The name by which [`go_to`](GameOf::go_to) finds this node.
    #[must_use]
    pub const fn id(self) -> NodeId {
        self.game.tree.id(self.id)
    }

    /// The move, or `None` at the root.
    #[must_use]
    pub fn mv(self) -> Option<P::Move> {
        self.game.tree[self.id].mv
    }

    /// The position after the move, or at the root the start position.
    ///
    /// It is played out from the nearest node on the way to the cursor. To visit every node, use
    /// [`walk`](GameOf::walk).
    #[must_use]
    pub fn position(self) -> P {
        let tree = &self.game.tree;
        let (mut node, mut shared, mut moves) = (self.id, self.game.cursor, Vec::new());
        while node != shared {
            let deeper = if tree[node].ply > tree[shared].ply {
                moves.extend(tree[node].mv);
                &mut node
            } else {
                &mut shared
            };
            *deeper = tree[*deeper].parent.unwrap_or(Slot::ROOT);
        }
        let board = self.game.board();
        let since = board.played().rev().take(board.ply() - tree[shared].ply as usize);
        let from = *since.fold(&**board, |_, (before, _)| before);
        moves.iter().rev().fold(from, |position, &mv| position.play_unchecked(mv))
    }

    /// The move in SAN, or `None` at the root. It costs as much as [`position`](Self::position).
    #[must_use]
    pub fn san(self) -> Option<San> {
        Some(self.parent()?.position().san(self.mv()?))
    }

    /// The node before.
    #[must_use]
    pub fn parent(self) -> Option<Self> {
        self.game.tree[self.id].parent.map(|id| Self { id, ..self })
    }

    /// The main continuation.
    #[must_use]
    pub fn next(self) -> Option<Self> {
        self.children().next()
    }

    /// The moves that follow: the main continuation, then the variations.
    pub fn children(self) -> impl Iterator<Item = Node<'a, P>> + Clone {
        self.game.tree.children(self.id).map(move |id| Self { id, ..self })
    }

    /// Whether this move is an alternative to its parent's main continuation.
    #[must_use]
    pub fn starts_variation(self) -> bool {
        self.game.tree.starts_variation(self.id)
    }

    /// The comment after the move, or at the root the one before the game. Empty if there is none.
    #[must_use]
    pub fn comment(self) -> &'a str {
        self.game.tree.annotation(self.id).after.as_str()
    }

    /// The separate comments after the move, with a blank line between paragraphs. [`comment`](Self::comment) has the
    /// same on one line.
    #[must_use]
    pub fn comments(self) -> Vec<String> {
        self.game.tree.annotation(self.id).after.comments()
    }

    /// The separate comments that lead up to the move.
    #[must_use]
    pub fn comments_before(self) -> Vec<String> {
        self.game.tree.annotation(self.id).before.comments()
    }

    /// The words of the comments after the move, without their commands. A blank line separates comments and paragraphs.
    #[must_use]
    pub fn prose(self) -> String {
        let mut parts: Vec<_> = self.comments().iter().map(|comment| Comment::new(comment).prose()).collect();
        parts.retain(|part| !part.is_empty());
        parts.join("\n\n")
    }

    /// The comment that leads up to the move, as at the start of a variation. Empty if there is none.
    #[must_use]
    pub fn comment_before(self) -> &'a str {
        self.game.tree.annotation(self.id).before.as_str()
    }

    /// The move's glyphs.
    #[must_use]
    pub fn nags(self) -> &'a [Nag] {
        &self.game.tree.annotation(self.id).nags
    }

    /// The value of a command in the comment: `0.31` for the name `eval` in `[%eval 0.31]`.
    #[must_use]
    pub fn command(self, name: &str) -> Option<&'a str> {
        Comment::new(self.comment()).command(name)
    }

    /// The time left after the move: see [`Comment::clock`].
    #[must_use]
    pub fn clock(self) -> Option<Duration> {
        Comment::new(self.comment()).clock()
    }

    /// The time that the move took: see [`Comment::elapsed`].
    #[must_use]
    pub fn elapsed(self) -> Option<Duration> {
        Comment::new(self.comment()).elapsed()
    }

    /// The evaluation after the move: see [`Comment::evaluation`].
    #[must_use]
    pub fn evaluation(self) -> Option<Evaluation> {
        Comment::new(self.comment()).evaluation()
    }

    /// The arrows on the board after the move.
    pub fn arrows(self) -> impl Iterator<Item = Arrow> + Clone {
        Comment::new(self.comment()).arrows()
    }

    /// The circles on the board after the move.
    pub fn circles(self) -> impl Iterator<Item = Circle> + Clone {
        Comment::new(self.comment()).circles()
    }
}

impl<P: Rules> fmt::Debug for Node<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node").field("id", &self.id()).field("mv", &self.mv()).finish_non_exhaustive()
    }
}
