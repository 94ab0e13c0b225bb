//! Making a Polyglot book.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::movegen::illegal_move::IllegalMove;
use crate::notation::uci::uci_move::UciMove;
use crate::position::position::Position;
use crate::types::Move;

/// Collects moves with their weights, and writes them as a book.
///
/// ```
/// use rayboard::book::{Book, Builder};
///
/// let mut builder = Builder::new();
/// for text in ["1. e4 e5 1-0", "1. e4 c5 1/2-1/2", "1. d4 d5 0-1"] {
///     builder.add_game(&text.parse()?, 20);
/// }
/// let bytes = builder.to_bytes();
/// let moves: Vec<_> = Book::new(&bytes)?.moves(&Default::default()).collect();
/// assert_eq!((moves.len(), moves[0].mv.to_string(), moves[0].weight), (1, "e2e4".into(), 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Builder {
    /// By the key and the move's bits.
    tallies: BTreeMap<(u64, u16), Tally>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    times: u32,
    weight: u64,
}

impl Builder {
    /// An empty book.
    #[must_use]
    pub const fn new() -> Self {
        Self { tallies: BTreeMap::new() }
    }

    /// Adds to the weight of a move in a position.
    ///
    /// # Errors
    ///
    /// Says why the move is illegal.
    #[inline]
    pub fn add(&mut self, position: &Position, mv: Move, weight: u32) -> Result<(), IllegalMove> {
        position.play(mv).map(|_| self.add_legal(position, mv, weight))
    }

    #[inline]
    pub(crate) fn add_legal(&mut self, position: &Position, mv: Move, weight: u32) {
        let squares = UciMove { to: mv.to_or_rook(), ..mv.into() };
        let tally = self.tallies.entry((position.polyglot_key(), squares.to_bits())).or_default();
        *tally = Tally { times: tally.times.saturating_add(1), weight: tally.weight.saturating_add(weight.into()) };
    }

    /// Forgets the moves that were added fewer times than this.
    #[inline]
    pub fn remove_rarer_than(&mut self, times: u32) {
        self.tallies.retain(|_, tally| tally.times >= times);
    }

    /// The book's file, with each position's heaviest move first. A move of weight 0 is left out.
    ///
    /// Where a weight passes 65,535, all of that position's are scaled down together, but none to 0.
    #[inline]
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        let entries = self.tallies.iter().map(|(&(key, mv), tally)| (key, Reverse(tally.weight), mv));
        let mut entries: Vec<_> = entries.filter(|&(_, weight, _)| weight.0 > 0).collect();
        entries.sort_unstable();
        let mut bytes = Vec::with_capacity(16 * entries.len());
        for position in entries.chunk_by(|a, b| a.0 == b.0) {
            let most = u128::from(position[0].1.0.max(u16::MAX.into()));
            for &(key, Reverse(weight), mv) in position {
                let weight = (u128::from(weight) * u128::from(u16::MAX) / most).max(1);
                bytes.extend((u128::from(key) << 64 | u128::from(mv) << 48 | weight << 32).to_be_bytes());
            }
        }
        bytes
    }
}
