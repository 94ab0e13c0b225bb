//! What the board says at a node, remembered behind a shared reference.

use core::sync::atomic::AtomicU8;
use core::sync::atomic::Ordering::Relaxed;

use crate::board::outcome::{DrawReason, Outcome, WinReason};
use crate::types::Color;

/// The ways in which a board can end a game. Any other outcome would be worked out each time.
const DRAWS: [DrawReason; 6] = [
    DrawReason::Stalemate,
    DrawReason::InsufficientMaterial,
    DrawReason::FivefoldRepetition,
    DrawReason::SeventyFiveMoves,
    DrawReason::Race,
    DrawReason::DeadPosition,
];
const WINS: [WinReason; 8] = [
    WinReason::Checkmate,
    WinReason::AllPiecesLost,
    WinReason::Stalemate,
    WinReason::Explosion,
    WinReason::HordeCaptured,
    WinReason::KingOnHill,
    WinReason::Race,
    WinReason::ThirdCheck,
];

/// An outcome or the lack of one, once it is known. It holds the place in [`answers`], from 1.
#[derive(Debug, Default)]
pub(crate) struct Memo(AtomicU8);

fn answers() -> impl Iterator<Item = Option<Outcome>> {
    let wins = WINS.into_iter().flat_map(|reason| Color::ALL.map(|winner| Outcome::Win { winner, reason }));
    [None].into_iter().chain(DRAWS.into_iter().map(Outcome::Draw).chain(wins).map(Some))
}

impl Memo {
    #[inline]
    pub(crate) fn get(&self) -> Option<Option<Outcome>> {
        answers().nth(usize::from(self.0.load(Relaxed).checked_sub(1)?))
    }

    pub(crate) fn get_or_init(&self, work_out: impl FnOnce() -> Option<Outcome>) -> Option<Outcome> {
        self.get().unwrap_or_else(|| {
            let answer = work_out();
            self.0.store(answers().position(|known| known == answer).map_or(0, |place| place as u8 + 1), Relaxed);
            answer
        })
    }
}

impl Clone for Memo {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.load(Relaxed).into())
    }
}
