//! Positions as the lanes see them: eight sets of squares.

use crate::backend::lanes::Lanes;
use crate::position::position::Position;
use crate::types::{Bitboard, Color, PieceKind};

/// A position in each lane. The boards are turned so that "we" play north.
#[derive(Clone, Copy)]
pub(crate) struct Boards<L> {
    pub(crate) ours: L,
    pub(crate) theirs: L,
    pub(crate) pawns: L,
    pub(crate) knights: L,
    /// Bishops and queens.
    pub(crate) diagonal: L,
    /// Rooks and queens.
    pub(crate) straight: L,
    pub(crate) kings: L,
    /// The rooks that may castle, and their kings.
    pub(crate) castling_pieces: L,
}

impl Boards<Bitboard> {
    #[inline(always)]
    pub(crate) fn of(position: &Position, us: Color) -> Self {
        let turned = |squares: Bitboard| squares.relative_to(us);
        Self {
            ours: turned(position.by_color(us)),
            theirs: turned(position.by_color(!us)),
            pawns: turned(position.by_kind(PieceKind::Pawn)),
            knights: turned(position.by_kind(PieceKind::Knight)),
            diagonal: turned(position.placement.diagonal()),
            straight: turned(position.placement.straight()),
            kings: turned(position.by_kind(PieceKind::King)),
            castling_pieces: turned(position.state.castling_pieces),
        }
    }

    /// The squares of each kind and then of each colour, with the board turned back for `us`.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub(crate) fn sets_by_kind(&self, us: Color) -> [Bitboard; 8] {
        let Self { ours, theirs, pawns, knights, diagonal, straight, kings, .. } = *self;
        let (queens, (white, black)) = (diagonal & straight, us.pick((ours, theirs), (theirs, ours)));
        [pawns, knights, diagonal ^ queens, straight ^ queens, queens, kings, white, black]
            .map(|set| set.relative_to(us))
    }

    /// The boards before the last move, as `us` sees them, if that was a double step which can be taken en passant.
    #[cfg(feature = "training")]
    pub(crate) fn before_double_step(position: &Position, us: Color) -> Option<Self> {
        let passed = Bitboard::from(position.en_passant()?).relative_to(us);
        let (mut boards, step) = (Self::of(position, us), passed << 8 | passed >> 8);
        boards.pawns ^= step;
        *(if position.side_to_move() == us { &mut boards.theirs } else { &mut boards.ours }) ^= step;
        Some(boards)
    }

    /// As the other side sees them.
    #[cfg(feature = "training")]
    #[inline(always)]
    pub(crate) fn turned(&self) -> Self {
        Self::from_array(self.with_sides_swapped().to_array().map(Bitboard::flipped))
    }
}

impl<L: Lanes> Boards<L> {
    /// From a row for each set, in the order of [`to_array`](Self::to_array). A set with no row is empty.
    #[inline(always)]
    pub(crate) fn load<const N: usize>(lanes: L, rows: &[[u64; N]], index: usize) -> Self {
        let mut sets = [lanes.nothing(); 8];
        for (set, row) in sets.iter_mut().zip(rows) {
            *set = lanes.load(&row[index..]);
        }
        Self::from_array(sets)
    }

    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub(crate) fn store<const N: usize>(&self, rows: &mut [[u64; N]], index: usize) {
        for (set, row) in self.to_array().into_iter().zip(rows) {
            set.store(&mut row[index..]);
        }
    }

    #[inline(always)]
    pub(crate) fn empty_squares(&self) -> L {
        !(self.ours | self.theirs)
    }

    #[inline(always)]
    pub(crate) fn with_sides_swapped(&self) -> Self {
        Self { ours: self.theirs, theirs: self.ours, ..*self }
    }

    /// With nothing on these squares.
    #[inline(always)]
    pub(crate) fn without(&self, squares: L) -> Self {
        let mut sets = self.to_array();
        for set in &mut sets {
            *set = *set & !squares;
        }
        Self::from_array(sets)
    }

    #[inline(always)]
    pub(crate) fn to_array(self) -> [L; 8] {
        [
            self.ours,
            self.theirs,
            self.pawns,
            self.knights,
            self.diagonal,
            self.straight,
            self.kings,
            self.castling_pieces,
        ]
    }

    #[inline(always)]
    pub(crate) fn from_array(
        [ours, theirs, pawns, knights, diagonal, straight, kings, castling_pieces]: [L; 8],
    ) -> Self {
        Self { ours, theirs, pawns, knights, diagonal, straight, kings, castling_pieces }
    }
}
