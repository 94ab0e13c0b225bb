//! Lists whose freed places are used again, and the places in them.

use alloc::vec::Vec;
use core::num::NonZeroU32;

/// A place in a [`Pool`]. Once its item is removed, it serves another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot(NonZeroU32);

impl Slot {
    pub(crate) const ROOT: Self = Self(NonZeroU32::MIN);

    #[inline]
    pub(crate) fn at(index: usize) -> Self {
        let number = u32::try_from(index).ok().and_then(|index| NonZeroU32::MIN.checked_add(index));
        Self(number.expect("a game has fewer than 2^32 moves"))
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Pool<T> {
    pub(crate) items: Vec<T>,
    pub(crate) free: Vec<Slot>,
}

impl<T: Default> Pool<T> {
    #[inline]
    pub(crate) fn insert(&mut self, item: T) -> Slot {
        let Some(slot) = self.free.pop() else {
            self.items.push(item);
            return Slot::at(self.items.len() - 1);
        };
        self.items[slot.index()] = item;
        slot
    }

    pub(crate) fn remove(&mut self, slot: Slot) -> T {
        self.free.push(slot);
        core::mem::take(&mut self.items[slot.index()])
    }
}
