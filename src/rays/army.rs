//! One side's pieces, sorted by how they attack.

use crate::rays::surroundings::surroundings;
use crate::types::{Bitboard, Color, Square};

#[derive(Clone, Copy)]
pub(crate) struct Army {
    pub(crate) color: Color,
    pub(crate) pawns: Bitboard,
    pub(crate) knights: Bitboard,
    /// Bishops and queens.
    pub(crate) diagonal: Bitboard,
    /// Rooks and queens.
    pub(crate) straight: Bitboard,
    pub(crate) king: Bitboard,
}

impl Army {
    /// The sliders that would attack a square on an empty board.
    #[inline(always)]
    pub(crate) fn snipers(&self, target: Square) -> Bitboard {
        surroundings(target).straight & self.straight | surroundings(target).diagonal & self.diagonal
    }
}
