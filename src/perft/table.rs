//! A hash table of counts that threads share without locks.

use alloc::vec::Vec;
use core::fmt;
use core::sync::atomic::AtomicU64;
use core::sync::atomic::Ordering::Relaxed;

use crate::position::position::Position;
use crate::types::hash::mix;
use crate::types::{Color, PieceKind};

/// Remembers counts, so that a position reached in several ways is counted once. Threads share it by reference.
///
/// An entry is recognised by 128 bits of the position and the depth. The [manual](crate::manual::perft) gives the odds
/// of a false hit.
pub struct Table {
    buckets: Vec<Bucket>,
}

/// One cache line. The first entry keeps the largest count, and the second takes whatever comes.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([Entry; 2]);

/// The count's two halves, then each XORed with half of the fingerprint. A mixture of two threads' writes fails that
/// check.
#[derive(Default)]
struct Entry([AtomicU64; 4]);

/// An error from making a [`Table`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The size is below one bucket.
    #[error("a hash table needs at least 64 bytes")]
    TooSmall,
    /// The system does not give that much memory.
    #[error("there is not enough memory for a hash table of {0} bytes")]
    OutOfMemory(usize),
}

impl Table {
    /// An empty table of at most this many bytes.
    ///
    /// # Errors
    ///
    /// If that is under 64, or more than the system gives.
    #[inline]
    pub fn new(bytes: usize) -> Result<Self, TableError> {
        let len = bytes / size_of::<Bucket>();
        if len == 0 {
            return Err(TableError::TooSmall);
        }
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(len).map_err(|_| TableError::OutOfMemory(bytes))?;
        buckets.resize_with(len, Bucket::default);
        Ok(Self { buckets })
    }

    /// The memory that the table takes.
    #[must_use]
    pub fn bytes(&self) -> usize {
        size_of_val(self.buckets.as_slice())
    }

    #[inline]
    pub(super) fn get(&self, fingerprint: Fingerprint) -> Option<u128> {
        self.bucket(fingerprint)
            .iter()
            .map(Entry::load)
            .find(|&(found, _)| found == fingerprint)
            .map(|(_, nodes)| nodes)
    }

    #[inline]
    pub(super) fn put(&self, fingerprint: Fingerprint, nodes: u128) {
        let [largest, latest] = self.bucket(fingerprint);
        let entry = if nodes >= largest.load().1 { largest } else { latest };
        let (low, high) = (nodes as u64, (nodes >> 64) as u64);
        for (word, value) in entry.0.iter().zip([low, high, low ^ fingerprint.0, high ^ fingerprint.1]) {
            word.store(value, Relaxed);
        }
    }

    fn bucket(&self, fingerprint: Fingerprint) -> &[Entry; 2] {
        &self.buckets[((u128::from(fingerprint.1) * self.buckets.len() as u128) >> 64) as usize].0
    }
}

impl Entry {
    #[inline]
    fn load(&self) -> (Fingerprint, u128) {
        let [low, high, first, second] = self.0.each_ref().map(|word| word.load(Relaxed));
        (Fingerprint(first ^ low, second ^ high), u128::from(high) << 64 | u128::from(low))
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("bytes", &self.bytes()).finish_non_exhaustive()
    }
}

/// The Zobrist key, and a second hash that shares nothing with it. 64 bits alone would collide in a deep run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Fingerprint(u64, u64);

impl Fingerprint {
    #[inline]
    pub(super) fn of(position: &Position, depth: u32) -> Self {
        let en_passant = position.en_passant().map_or(0, |square| square as u64);
        let state = u64::from(depth) << 8 | en_passant << 1 | position.side_to_move() as u64;
        let sets = PieceKind::ALL
            .map(|kind| position.by_kind(kind))
            .into_iter()
            .chain([position.by_color(Color::White), position.state.castling_pieces]);
        Self(position.key() ^ mix(depth.into()), sets.fold(mix(state), |hash, set| mix(hash ^ set.0)))
    }
}
