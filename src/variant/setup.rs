//! Any arrangement of pieces for a variant, as an editor holds it.

use core::ops::{Deref, DerefMut};

use crate::position::setup::Setup as StandardSetup;
use crate::types::Bitboard;
use crate::variant::pockets::Pockets;
use crate::variant::variant::Variant;

/// How many checks win in Three-check.
pub(super) const CHECKS: u8 = 3;

/// A [standard setup](crate::Setup), to which it derefs, with a variant and what that adds. It need not be playable.
///
/// ```
/// use rayboard::variant::{Setup, Variant};
/// use rayboard::{Piece, Square};
///
/// let mut setup = Setup::empty(Variant::Lesson);
/// setup.put(Square::A1, Piece::WhiteKnight);
/// assert_eq!(setup.to_position()?.legal_moves().len(), 2);
///
/// setup.variant = Variant::Atomic;
/// assert_eq!(setup.to_position().unwrap_err().to_string(), "Black has no king");
/// # Ok::<(), rayboard::SetupError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
#[non_exhaustive]
pub struct Setup {
    /// The rules.
    pub variant: Variant,
    /// The pieces on the board, the turn, the rights and the counters.
    pub standard: StandardSetup,
    /// Crazyhouse: the pieces that can be dropped.
    pub pockets: Pockets,
    /// Crazyhouse: the pieces that were pawns. A position ignores marks that cannot apply.
    pub promoted: Bitboard,
    /// Three-check: how many more checks each side must give, indexed by colour. It is 3 in other variants.
    pub remaining_checks: [u8; 2],
}

impl Setup {
    /// A standard setup under other rules, with empty pockets and no check given.
    pub const fn new(variant: Variant, standard: StandardSetup) -> Self {
        Self { variant, standard, pockets: Pockets::EMPTY, promoted: Bitboard::EMPTY, remaining_checks: [CHECKS; 2] }
    }

    /// An empty board, with White to play move 1.
    pub const fn empty(variant: Variant) -> Self {
        Self::new(variant, StandardSetup::empty())
    }
}

impl Deref for Setup {
    type Target = StandardSetup;

    fn deref(&self) -> &StandardSetup {
        &self.standard
    }
}

impl DerefMut for Setup {
    fn deref_mut(&mut self) -> &mut StandardSetup {
        &mut self.standard
    }
}
