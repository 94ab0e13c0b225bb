//! The tree of moves, in one flat list, so that nothing about it recurses.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::iter::successors;
use core::num::NonZeroU32;
use core::ops::{Index, IndexMut};

use crate::game::annotation::Annotation;
use crate::types::moves::Move;

/// Names a move of one game and of its clones. It stays valid through edits, and is never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    pub(crate) const ROOT: Self = Self(NonZeroU32::MIN);

    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Entry {
    /// `None` at the root, and once deleted.
    pub(crate) mv: Option<Move>,
    pub(crate) parent: Option<NodeId>,
    pub(crate) first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    pub(crate) next_sibling: Option<NodeId>,
    annotation: Option<Box<Annotation>>,
}

impl Entry {
    pub(crate) fn annotation(&self) -> &Annotation {
        static NONE: Annotation = Annotation { before: String::new(), after: String::new(), nags: Vec::new() };
        self.annotation.as_deref().unwrap_or(&NONE)
    }

    pub(crate) fn annotation_mut(&mut self) -> &mut Annotation {
        self.annotation.get_or_insert_default()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Tree(Vec<Entry>);

impl Tree {
    pub(crate) fn new() -> Self {
        Self(Vec::from([Entry::default()]))
    }

    pub(crate) fn contains(&self, id: NodeId) -> bool {
        id == NodeId::ROOT || self.0.get(id.index()).is_some_and(|entry| entry.mv.is_some())
    }

    pub(crate) fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        successors(self[id].first_child, |&child| self[child].next_sibling)
    }

    /// The main continuation after a node.
    pub(crate) fn continuation(&self, id: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        successors(self[id].first_child, |&node| self[node].first_child)
    }

    /// A node and those before it, up to the root.
    pub(crate) fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        successors(Some(id), |&node| self[node].parent)
    }

    /// Whether the node is an alternative to its parent's main continuation.
    pub(crate) fn starts_variation(&self, id: NodeId) -> bool {
        self[id].parent.is_some_and(|parent| self[parent].first_child != Some(id))
    }

    /// Adds a move as the last continuation of `parent`.
    pub(crate) fn add(&mut self, parent: NodeId, mv: Move) -> NodeId {
        let number = u32::try_from(self.0.len()).ok().and_then(|len| NonZeroU32::MIN.checked_add(len));
        let id = NodeId(number.expect("a game has fewer than 2^32 moves"));
        self.0.push(Entry { mv: Some(mv), parent: Some(parent), ..Entry::default() });
        self.link(parent, id);
        id
    }

    /// Makes a node its parent's main continuation.
    pub(crate) fn promote(&mut self, id: NodeId) {
        self.reorder_siblings(id, |siblings| siblings.sort_by_key(|&sibling| sibling != id));
    }

    /// Deletes a node, other than the root, with all that follows it.
    pub(crate) fn delete(&mut self, id: NodeId) {
        self.reorder_siblings(id, |siblings| siblings.retain(|&sibling| sibling != id));
        let mut doomed = Vec::from([id]);
        while let Some(node) = doomed.pop() {
            doomed.extend(self.children(node));
            self[node] = Entry::default();
        }
    }

    fn reorder_siblings(&mut self, id: NodeId, reorder: impl FnOnce(&mut Vec<NodeId>)) {
        let Some(parent) = self[id].parent else { return };
        let mut siblings = self.children(parent).collect();
        reorder(&mut siblings);
        (self[parent].first_child, self[parent].last_child) = (None, None);
        siblings.into_iter().for_each(|sibling| self.link(parent, sibling));
    }

    fn link(&mut self, parent: NodeId, child: NodeId) {
        self[child].next_sibling = None;
        match self[parent].last_child.replace(child) {
            Some(previous) => self[previous].next_sibling = Some(child),
            None => self[parent].first_child = Some(child),
        }
    }
}

impl Index<NodeId> for Tree {
    type Output = Entry;

    fn index(&self, id: NodeId) -> &Entry {
        &self.0[id.index()]
    }
}

impl IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Entry {
        &mut self.0[id.index()]
    }
}

/// The same moves and annotations in the same shape, in whatever order they were added.
impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        let mut pairs = Vec::from([(NodeId::ROOT, NodeId::ROOT)]);
        while let Some((a, b)) = pairs.pop() {
            let same_move = self[a].mv == other[b].mv && self[a].annotation() == other[b].annotation();
            if !same_move || self.children(a).count() != other.children(b).count() {
                return false;
            }
            pairs.extend(self.children(a).zip(other.children(b)));
        }
        true
    }
}
