//! [`Warnings`]: the bounded list that a reader keeps for one game.

use crate::game::location::Location;
use crate::game::warning::{Warning, WarningKind};

/// The warnings of one game, in the order of their places.
#[derive(Default)]
pub(super) struct Warnings(Vec<Warning>);

impl Warnings {
    pub(super) fn as_slice(&self) -> &[Warning] {
        &self.0
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    /// What may have lost moves gets more room, so that a flood of lesser warnings cannot hide it.
    #[inline]
    pub(super) fn has_room_for(&self, kind: &WarningKind) -> bool {
        let is_grave = matches!(
            kind,
            WarningKind::VariationCut { .. }
                | WarningKind::BraceInComment
                | WarningKind::MissingResult
                | WarningKind::ResultMismatch { .. }
                | WarningKind::ResultAgainstBoard(_)
        );
        self.0.len() < if is_grave { 200 } else { 100 }
    }

    pub(super) fn push(&mut self, kind: WarningKind, locate: impl FnOnce() -> Location) {
        if self.has_room_for(&kind) {
            let location = locate();
            self.0.insert(self.0.partition_point(|earlier| earlier.location <= location), Warning { location, kind });
        }
    }
}
