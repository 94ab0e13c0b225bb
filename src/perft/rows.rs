//! Positions that wait in memory for their turn in the lanes.

use crate::backend::lanes::Lanes;
use crate::kernel::boards::Boards;

/// Positions in memory, a row for each of the [`Boards`], so that neighbours load as lanes.
#[repr(align(64))]
pub(super) struct Rows<const N: usize>([[u64; N]; 8]);

impl<const N: usize> Rows<N> {
    pub(super) const EMPTY: Self = Self([[0; N]; 8]);

    #[inline(always)]
    pub(super) fn load<L: Lanes>(&self, lanes: L, index: usize) -> Boards<L> {
        Boards::load(lanes, &self.0, index)
    }

    /// Stores the lanes in which `live` has a square.
    #[inline(always)]
    pub(super) fn store<L: Lanes>(&mut self, index: usize, boards: &Boards<L>, live: L) {
        for (set, row) in boards.to_array().into_iter().zip(&mut self.0) {
            set.pack(live.live_bits()).store(&mut row[index..]);
        }
    }

    /// Stores empty boards, which have no moves, to fill up the last lanes.
    #[inline(always)]
    pub(super) fn pad<L: Lanes>(&mut self, lanes: L, index: usize) {
        self.store(index, &Boards::from_array([lanes.nothing(); 8]), !lanes.nothing());
    }
}
