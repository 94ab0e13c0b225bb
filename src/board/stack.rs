//! The stack of positions under every kind of board, and the rule for repetition.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

use crate::board::playable::Playable;

pub(crate) struct Stack<P, M> {
    /// The start, and the position after each move. Those past `ply` are spare room, so unmaking only counts down.
    frames: Vec<Frame<P, M>>,
    /// Narrower than an index, so that one comparison shows that two frames exist.
    ply: u32,
}

/// Aligned, so that no store of a move straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Frame<P, M> {
    position: P,
    /// The move that led here. At the start it means nothing.
    mv: M,
}

impl<P: Playable<M>, M: Copy + Eq> Stack<P, M> {
    pub(crate) fn new(position: P) -> Self {
        Self { frames: Vec::from([Frame { position, mv: P::NULL_MOVE }]), ply: 0 }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, mv: M) {
        let ply = self.ply();
        let Some([parent, child]) = self.frames.get_mut(ply..ply + 2) else { return self.grow_and_push(mv) };
        parent.position.play_into(mv, &mut child.position);
        child.mv = mv;
        self.ply += 1;
    }

    #[cold]
    #[inline(never)]
    fn grow_and_push(&mut self, mv: M) {
        self.reserve(1);
        self.push(mv);
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<M> {
        self.ply = self.ply.checked_sub(1)?;
        self.frames.get(self.ply() + 1).map(|frame| frame.mv)
    }

    pub(crate) fn reserve(&mut self, plies: usize) {
        self.frames.resize(self.frames_for(plies), self.frames[0]);
    }

    pub(crate) fn try_reserve(&mut self, plies: usize) -> Result<(), TryReserveError> {
        self.frames.try_reserve(self.frames_for(plies) - self.frames.len()).map(|()| self.reserve(plies))
    }

    fn frames_for(&self, plies: usize) -> usize {
        plies.saturating_add(self.ply() + 1).max(self.frames.len())
    }

    pub(crate) fn reset(&mut self, position: P) {
        (self.frames[0], self.ply) = (Frame { position, mv: P::NULL_MOVE }, 0);
    }

    /// Drops the moves that no longer matter to repetition, apart from the last `keep`. False if there are none.
    pub(crate) fn forget(&mut self, keep: usize) -> bool {
        let oldest = self.ply().saturating_sub(keep);
        let forgotten = oldest - self.reversible(oldest).count();
        if forgotten > 0 {
            self.frames.truncate(self.ply() + 1);
            self.frames.drain(..forgotten);
            self.ply -= forgotten as u32;
            // Some room stays, so that a caller who forgets after every move seldom allocates.
            self.frames.shrink_to(2 * self.frames.len().max(8));
        }
        forgotten > 0
    }

    #[inline(always)]
    pub(crate) const fn ply(&self) -> usize {
        self.ply as usize
    }

    #[inline(always)]
    pub(crate) const fn position_at(&self, ply: usize) -> &P {
        &self.frames.as_slice()[ply].position
    }

    /// The first `plies` moves, each with the position in which it was played.
    #[inline]
    pub(crate) fn played(&self, plies: usize) -> impl DoubleEndedIterator<Item = (&P, M)> + ExactSizeIterator + Clone {
        self.frames[..=plies].windows(2).map(|pair| (&pair[0].position, pair[1].mv))
    }

    /// The positions before `ply` that could recur, latest first. Repetition does not reach across a null move.
    #[inline]
    pub(crate) fn reversible(&self, ply: usize) -> impl Iterator<Item = &P> {
        let now = self.position_at(ply);
        let plies = if now.has_pockets() { ply } else { now.base().halfmove_clock() as usize };
        let played = self.played(ply).rev().take(plies);
        played.take_while(|&(_, mv)| mv != P::NULL_MOVE).map(|(before, _)| before)
    }

    /// How many plies before `ply` each position with this key stood, latest first.
    #[inline]
    pub(crate) fn occurrences(&self, ply: usize, key: u64) -> impl Iterator<Item = usize> {
        let earlier = self.reversible(ply).zip(1..);
        earlier.filter(move |(before, _)| before.repetition_key() == key).map(|(_, plies_ago)| plies_ago)
    }
}

impl<P: Playable<M>, M: Copy + Eq> Clone for Stack<P, M> {
    fn clone(&self) -> Self {
        Self { frames: self.frames[..=self.ply()].into(), ply: self.ply }
    }
}
