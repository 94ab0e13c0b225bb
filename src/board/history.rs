//! The stack of positions under both kinds of board, and the rule for repetition.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

/// A position as a history holds it.
pub(crate) trait Stacked: Copy + Eq + Hash {
    type Move: Copy + PartialEq;
    /// What the history keeps of the move that led to a position, beside what the position knows.
    type Note: Copy;

    const NULL_MOVE: Self::Move;
    const START_NOTE: Self::Note;

    fn step(&self, mv: Self::Move, child: &mut Self) -> Self::Note;
    fn last_move(&self, note: &Self::Note) -> Self::Move;
    fn repetition_key(&self) -> u64;
    /// How many plies have passed since the last move that can never be undone.
    fn reversible_plies(&self) -> usize;
}

pub(crate) struct History<P: Stacked> {
    /// The start, and the position after each move. Those past `ply` are spare room, so unmaking only counts down.
    frames: Vec<Frame<P>>,
    /// Narrower than an index, so that one comparison shows that two frames exist.
    ply: u32,
}

/// Aligned, so that no store of a move straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Frame<P: Stacked> {
    position: P,
    note: P::Note,
}

impl<P: Stacked> History<P> {
    pub(crate) fn new(position: P) -> Self {
        Self { frames: Vec::from([Frame { position, note: P::START_NOTE }]), ply: 0 }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, mv: P::Move) {
        let ply = self.ply();
        let Some([parent, child]) = self.frames.get_mut(ply..ply + 2) else { return self.grow_and_push(mv) };
        child.note = parent.position.step(mv, &mut child.position);
        self.ply += 1;
    }

    #[cold]
    #[inline(never)]
    fn grow_and_push(&mut self, mv: P::Move) {
        self.reserve(1);
        self.push(mv);
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<P::Move> {
        self.ply = self.ply.checked_sub(1)?;
        self.frames.get(self.ply() + 1).map(|frame| frame.position.last_move(&frame.note))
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
        (self.frames[0], self.ply) = (Frame { position, note: P::START_NOTE }, 0);
    }

    /// Drops the moves that no longer matter to repetition, apart from the last `keep`. False if there are none.
    pub(crate) fn forget(&mut self, keep: usize) -> bool {
        let oldest = self.ply().saturating_sub(keep);
        let forgotten = oldest - self.reversible(oldest).count();
        if forgotten > 0 {
            self.frames.truncate(self.ply() + 1);
            self.frames.drain(..forgotten);
            (self.frames[0].note, self.ply) = (P::START_NOTE, self.ply - forgotten as u32);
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

    /// The note of each move, oldest first.
    #[inline]
    pub(crate) fn notes(&self) -> impl DoubleEndedIterator<Item = P::Note> + Clone {
        self.frames[1..=self.ply()].iter().map(|frame| frame.note)
    }

    /// The first `plies` moves, each with the position in which it was played.
    #[inline]
    pub(crate) fn played(
        &self,
        plies: usize,
    ) -> impl DoubleEndedIterator<Item = (&P, P::Move)> + ExactSizeIterator + Clone {
        self.frames[..=plies].windows(2).map(|pair| (&pair[0].position, pair[1].position.last_move(&pair[1].note)))
    }

    /// The positions before `ply` that could recur, latest first. Repetition does not reach across a null move.
    #[inline]
    pub(crate) fn reversible(&self, ply: usize) -> impl Iterator<Item = &P> {
        let played = self.played(ply).rev().take(self.position_at(ply).reversible_plies());
        played.take_while(|&(_, mv)| mv != P::NULL_MOVE).map(|(before, _)| before)
    }

    /// How many plies before `ply` each position with this key stood, latest first.
    #[inline]
    pub(crate) fn occurrences(&self, ply: usize, key: u64) -> impl Iterator<Item = usize> {
        let earlier = self.reversible(ply).zip(1..);
        earlier.filter(move |(before, _)| before.repetition_key() == key).map(|(_, plies_ago)| plies_ago)
    }
}

impl<P: Stacked> Clone for History<P> {
    fn clone(&self) -> Self {
        Self { frames: self.frames[..=self.ply()].into(), ply: self.ply }
    }
}

/// The same start and the same moves. Spare room does not count.
impl<P: Stacked> PartialEq for History<P> {
    fn eq(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|history| history.played(history.ply()).map(|(_, mv)| mv));
        ours.eq(theirs) && self.position_at(0) == other.position_at(0)
    }
}

impl<P: Stacked> Eq for History<P> {}

impl<P: Stacked> Hash for History<P> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.position_at(self.ply()), self.ply()).hash(state);
    }
}
