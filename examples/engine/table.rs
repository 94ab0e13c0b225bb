//! The transposition table.

use anyhow::{Context, Result};
use rayboard::Move;

#[derive(Clone, Copy, PartialEq)]
pub enum Bound {
    Upper,
    Exact,
    Lower,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub key: u64,
    /// Of another position if two keys collide, so it must pass `is_legal`.
    pub best: Option<Move>,
    pub score: i16,
    pub depth: i16,
    pub bound: Bound,
}

pub struct Table(Vec<Option<Entry>>);

impl Table {
    pub fn new(megabytes: usize) -> Result<Self> {
        let (mut entries, len) = (Vec::new(), (1 << 20) / size_of::<Option<Entry>>() * megabytes);
        entries.try_reserve_exact(len).with_context(|| format!("no memory for a hash table of {megabytes} MB"))?;
        entries.resize(len, None);
        Ok(Self(entries))
    }

    pub fn clear(&mut self) {
        self.0.fill(None);
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        self.0[self.index(key)].filter(|entry| entry.key == key)
    }

    pub fn put(&mut self, entry: Entry) {
        let index = self.index(entry.key);
        self.0[index] = Some(entry);
    }

    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.0.len() as u128) >> 64) as usize
    }
}
