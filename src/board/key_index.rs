//! Counting repetitions in constant time, for Crazyhouse, where any earlier position may recur.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;
use core::iter::successors;

/// A stack of keys with a hash table over it. Each entry links to the one before it in its bucket, so the latest can be
/// taken off again.
#[derive(Clone, Default)]
pub(super) struct KeyIndex {
    entries: Vec<Entry>,
    /// The latest entry of each bucket. There are at least as many buckets as entries.
    buckets: Vec<Option<u32>>,
}

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    previous: Option<u32>,
    /// The earliest entry that counts from here on.
    first: u32,
    /// How many entries from `first` up to this one have its key.
    count: u32,
}

impl KeyIndex {
    /// Adds a key. With `is_fresh`, no earlier one counts any more.
    #[inline]
    pub(super) fn push(&mut self, key: u64, is_fresh: bool) {
        self.reserve(1);
        let index = self.entries.len() as u32;
        let (first, count) = match self.entries.last() {
            Some(last) if !is_fresh => (last.first, self.count(key) as u32 + 1),
            _ => (index, 1),
        };
        let previous = self.bucket_mut(key).replace(index);
        self.entries.push(Entry { key, previous, first, count });
    }

    #[inline]
    pub(super) fn pop(&mut self) {
        if let Some(Entry { key, previous, .. }) = self.entries.pop() {
            *self.bucket_mut(key) = previous;
        }
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        (0..self.entries.len()).for_each(|_| self.pop());
    }

    /// How many of the entries that count have this key.
    #[inline]
    pub(super) fn count(&self, key: u64) -> usize {
        let Some(last) = self.entries.last() else { return 0 };
        let chain = successors(self.buckets[self.bucket(key)], |&index| self.entries[index as usize].previous);
        let mut entries = chain.take_while(|&index| index >= last.first).map(|index| &self.entries[index as usize]);
        entries.find(|entry| entry.key == key).map_or(0, |entry| entry.count as usize)
    }

    #[inline]
    pub(super) fn reserve(&mut self, keys: usize) {
        if self.entries.len() + keys > self.buckets.len() {
            let len = self.buckets_for(keys);
            self.entries.reserve(len - self.entries.len());
            self.buckets.clear();
            self.buckets.resize(len, None);
            for index in 0..self.entries.len() {
                self.entries[index].previous = self.bucket_mut(self.entries[index].key).replace(index as u32);
            }
        }
        self.entries.reserve(keys);
    }

    #[inline]
    pub(super) fn try_reserve(&mut self, keys: usize) -> Result<(), TryReserveError> {
        let len = self.buckets_for(keys);
        self.entries.try_reserve(len - self.entries.len())?;
        self.buckets.try_reserve(len.saturating_sub(self.buckets.len())).map(|()| self.reserve(keys))
    }

    #[inline]
    fn buckets_for(&self, keys: usize) -> usize {
        self.entries.len().saturating_add(keys).checked_next_power_of_two().unwrap_or(usize::MAX)
    }

    #[inline]
    fn bucket(&self, key: u64) -> usize {
        key as usize & (self.buckets.len() - 1)
    }

    #[inline]
    fn bucket_mut(&mut self, key: u64) -> &mut Option<u32> {
        let bucket = self.bucket(key);
        &mut self.buckets[bucket]
    }
}
