//! A move's comments and glyphs.

use alloc::vec::Vec;

use crate::game::annotation::comment_text::CommentText;
use crate::game::annotation::nag::Nag;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Annotation {
    pub(crate) before: CommentText,
    pub(crate) after: CommentText,
    pub(crate) nags: Vec<Nag>,
}

impl Annotation {
    pub(crate) const EMPTY: Self = Self { before: CommentText::EMPTY, after: CommentText::EMPTY, nags: Vec::new() };

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.before.is_empty() && self.after.is_empty() && self.nags.is_empty()
    }

    /// Adds the comments and glyphs that are not here yet.
    #[inline]
    pub(crate) fn merge(&mut self, other: &Self) {
        self.before.merge(&other.before);
        self.after.merge(&other.after);
        let mut is_known = [false; 256];
        self.nags.iter().for_each(|nag| is_known[usize::from(nag.0)] = true);
        self.nags.extend(other.nags.iter().filter(|nag| !core::mem::replace(&mut is_known[usize::from(nag.0)], true)));
    }
}
