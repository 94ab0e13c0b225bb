//! A game's tags, in the ASCII order of their names. They share one string, so that a game takes two allocations for
//! them and not two for each.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

#[derive(Clone, Default)]
pub(crate) struct TagMap {
    /// Each name followed by its value, in any order.
    text: String,
    entries: Vec<Entry>,
}

/// Where the name starts, where the value starts, and where that ends.
type Entry = [usize; 3];

impl TagMap {
    /// Room for the tags of a usual game.
    #[cfg(feature = "std")]
    #[inline]
    pub(crate) fn with_usual_capacity() -> Self {
        Self { text: String::with_capacity(384), entries: Vec::with_capacity(20) }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &str)> + Clone {
        self.entries.iter().map(|&[name, value, end]| (&self.text[name..value], &self.text[value..end]))
    }

    #[inline]
    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        let [_, value, end] = self.entries[self.search(name).ok()?];
        Some(&self.text[value..end])
    }

    #[inline]
    pub(crate) fn insert(&mut self, name: &str, value: &str) {
        let index = self.search(name).inspect(|&index| self.remove_at(index)).unwrap_or_else(|index| index);
        let start = self.text.len();
        self.text.extend([name, value]);
        self.entries.insert(index, [start, start + name.len(), self.text.len()]);
    }

    #[inline]
    pub(crate) fn remove(&mut self, name: &str) -> Option<String> {
        let value = self.get(name)?.into();
        self.remove_at(self.search(name).ok()?);
        Some(value)
    }

    #[inline]
    fn remove_at(&mut self, index: usize) {
        let [start, _, end] = self.entries.remove(index);
        self.text.drain(start..end);
        self.entries
            .iter_mut()
            .filter(|entry| entry[0] >= end)
            .for_each(|entry| *entry = entry.map(|at| at - (end - start)));
    }

    /// Names are short and mostly differ at once, so comparing them in line beats a call.
    #[inline]
    fn search(&self, name: &str) -> Result<usize, usize> {
        self.entries
            .binary_search_by(|&[start, end, _]| self.text.as_bytes()[start..end].iter().copied().cmp(name.bytes()))
    }
}

impl PartialEq for TagMap {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl fmt::Debug for TagMap {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
