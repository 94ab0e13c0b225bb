//! [`Path`]: a place in a game, in a form that can be stored or sent.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use crate::game::cursor::Jump;
use crate::game::error::OutOfRange;
use crate::game::game::GameOf;
use crate::game::node::Node;
use crate::game::tree::slot::Slot;
use crate::game::tree::tree::Tree;
use crate::notation::uci::uci_move::UciMove;
use crate::rules::rules::Rules;

/// The moves from a game's start to one of its nodes. It stays valid when variations are added, moved or deleted.
///
/// Its text, and its serde form, is UCI moves with spaces between. The root's is empty. Where a game has the same move
/// twice in one place, the second is written `e2e4:2`.
///
/// ```
/// let mut game: rayboard::Game = "1. e4 e5 (1... c5 2. Nf3) *".parse()?;
/// game.go_to_path(&"e2e4 c7c5".parse()?)?;
/// game.forward();
/// assert_eq!(game.current().path().to_string(), "e2e4 c7c5 g1f3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Path(Vec<Step>);

/// A move, and how many of its earlier siblings are the same move.
type Step = (UciMove, usize);

/// An error from reading a [`Path`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a path is UCI moves like e2e4 with spaces between, and {0:?} is not one")]
pub struct PathError(String);

impl Path {
    /// The moves, from the start.
    #[inline]
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = UciMove> + ExactSizeIterator + Clone {
        self.0.iter().map(|&(mv, _)| mv)
    }

    fn follow<P: Rules>(&self, tree: &Tree<P::Move>) -> Option<Slot> {
        self.0.iter().try_fold(Slot::ROOT, |parent, &(wanted, repeat)| {
            let fits = |&child: &Slot| {
                tree[child].mv.is_some_and(|mv| {
                    wanted == mv.into()
                        || P::nearest_standard(mv)
                            .castling_rook()
                            .is_some_and(|to| wanted == UciMove { to, ..mv.into() })
                })
            };
            tree.children(parent).filter(fits).nth(repeat)
        })
    }
}

impl<P: Rules> Node<'_, P> {
    /// The way from the start to this node.
    #[must_use]
    pub fn path(self) -> Path {
        let tree = &self.game.tree;
        let step = |slot: Slot| {
            let earlier = tree.children(tree[slot].parent?).take_while(|&sibling| sibling != slot);
            Some((tree[slot].mv?.into(), earlier.filter(|&sibling| tree[sibling].mv == tree[slot].mv).count()))
        };
        let mut steps: Vec<_> = tree.ancestry(self.id).filter_map(step).collect();
        steps.reverse();
        Path(steps)
    }
}

/// # Paths
impl<P: Rules> GameOf<P> {
    /// The node at the end of a path, if the game has all its moves.
    #[must_use]
    pub fn node_at(&self, path: &Path) -> Option<Node<'_, P>> {
        path.follow::<P>(&self.tree).map(|id| Node { game: self, id, depth: None })
    }

    /// Goes to the end of a path.
    ///
    /// # Errors
    ///
    /// If the game lacks one of its moves.
    pub fn go_to_path(&mut self, path: &Path) -> Result<Jump, OutOfRange> {
        Ok(self.go_to_slot(path.follow::<P>(&self.tree).ok_or(OutOfRange::Node)?))
    }
}

/// Commas may replace the spaces, as in a URL.
impl FromStr for Path {
    type Err = PathError;

    fn from_str(text: &str) -> Result<Self, PathError> {
        let step = |word: &str| {
            let (mv, number) = word.split_once(':').unwrap_or((word, "1"));
            Some((mv.parse().ok()?, number.parse::<usize>().ok()?.checked_sub(1)?))
        };
        let words = text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        let steps = words.map(|word| step(word).ok_or_else(|| PathError(word.chars().take(20).collect())));
        steps.collect::<Result<_, _>>().map(Self)
    }
}

impl fmt::Display for Path {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, &(mv, repeat)) in self.0.iter().enumerate() {
            write!(f, "{}{mv}", if index == 0 { "" } else { " " })?;
            if repeat > 0 {
                write!(f, ":{}", repeat + 1)?;
            }
        }
        Ok(())
    }
}
