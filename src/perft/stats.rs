//! The usual table of what the last moves are.

use crate::perft::counter::{Error, check_depth};
use crate::position::position::Position;

/// How many of the move sequences of one length end in each kind of move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stats {
    /// All sequences: the perft count.
    pub nodes: u128,
    /// Captures, en passant included.
    pub captures: u128,
    /// Captures en passant.
    pub en_passant: u128,
    /// Castlings.
    pub castles: u128,
    /// Promotions.
    pub promotions: u128,
    /// Checks, mates included.
    pub checks: u128,
    /// Mates.
    pub checkmates: u128,
}

impl Stats {
    /// These figures plus `times` the other's, for adding up the jobs of a split. `None` if one does not fit.
    #[inline]
    #[must_use]
    pub fn checked_add_times(self, other: Self, times: u128) -> Option<Self> {
        let add = |sum: u128, part: u128| sum.checked_add(part.checked_mul(times)?);
        Some(Self {
            nodes: add(self.nodes, other.nodes)?,
            captures: add(self.captures, other.captures)?,
            en_passant: add(self.en_passant, other.en_passant)?,
            castles: add(self.castles, other.castles)?,
            promotions: add(self.promotions, other.promotions)?,
            checks: add(self.checks, other.checks)?,
            checkmates: add(self.checkmates, other.checkmates)?,
        })
    }

    #[inline]
    fn collect(&mut self, position: &Position, depth: u32) {
        for &mv in &position.legal_moves() {
            if depth > 1 {
                self.collect(&position.play_unchecked(mv), depth - 1);
                continue;
            }
            self.nodes += 1;
            self.captures += u128::from(position.is_capture(mv));
            self.en_passant += u128::from(mv.is_en_passant());
            self.castles += u128::from(mv.is_castling());
            self.promotions += u128::from(mv.promotion().is_some());
            if position.gives_check(mv) {
                self.checks += 1;
                self.checkmates += u128::from(!position.play_unchecked(mv).has_legal_moves());
            }
        }
    }
}

/// Perft with the kinds of the last move. It looks at every such move, so it is far slower than a plain count.
///
/// ```
/// let stats = rayboard::perft::stats(&rayboard::Position::default(), 4)?;
/// assert_eq!((stats.nodes, stats.captures, stats.checks, stats.checkmates), (197_281, 1576, 469, 8));
/// # Ok::<(), rayboard::perft::Error>(())
/// ```
///
/// # Errors
///
/// If the depth is over [`MAX_DEPTH`](crate::perft::MAX_DEPTH).
#[inline]
pub fn stats(position: &Position, depth: u32) -> Result<Stats, Error> {
    check_depth(depth)?;
    let mut stats = Stats::default();
    match depth {
        0 => stats.nodes = 1,
        _ => stats.collect(position, depth),
    }
    Ok(stats)
}
