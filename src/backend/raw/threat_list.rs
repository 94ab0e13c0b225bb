//! Filling a list of threats several at a time.

use arrayvec::ArrayVec;

use crate::types::Threat;

/// Room for eight rows of eight.
pub(crate) type ThreatList = ArrayVec<Threat, 64>;

/// Overwrites a list with rows. Each is stored whole, so that no branch depends on its length.
pub(crate) struct ThreatWriter<'a> {
    list: &'a mut ThreatList,
    len: usize,
    /// How much room is sure to be left. In straight code, the compiler counts this down and drops the check.
    room: usize,
}

impl<'a> ThreatWriter<'a> {
    #[inline(always)]
    pub(crate) fn new(list: &'a mut ThreatList) -> Self {
        Self { room: list.capacity(), len: 0, list }
    }

    /// Adds the first `kept` threats of the row, or all if it has fewer.
    #[inline(always)]
    pub(crate) fn push_row<const N: usize>(&mut self, row: [Threat; N], kept: u32) {
        self.room = self.room.checked_sub(N).expect("the list has room for every row");
        // SAFETY: no row has added more than `N` to the length, so this one fits.
        unsafe { self.list.as_mut_ptr().add(self.len).cast::<[Threat; N]>().write(row) };
        self.len += N.min(kept as usize);
    }

    /// Makes what was written the list.
    #[inline(always)]
    pub(crate) fn finish(self) {
        // SAFETY: each row has written at least as many threats as it has counted.
        unsafe { self.list.set_len(self.len) };
    }
}
