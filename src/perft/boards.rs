//! Positions as the last plies see them: eight sets of squares, turned so that the side with the last ply plays north.

use arrayvec::ArrayVec;

use crate::movegen::castling::CastlingPath;
use crate::position::playable::Position;
use crate::simd::lanes::Lanes;
use crate::types::bitboard::Bitboard;
use crate::types::castling::CastlingSide;
use crate::types::color::Color;
use crate::types::piece::PieceKind;

/// A position in each lane. "We" have the last ply.
#[derive(Clone, Copy)]
pub(super) struct Boards<L> {
    pub(super) ours: L,
    pub(super) theirs: L,
    pub(super) pawns: L,
    pub(super) knights: L,
    /// Bishops and queens.
    pub(super) diagonal: L,
    /// Rooks and queens.
    pub(super) straight: L,
    pub(super) kings: L,
    /// The rooks that may castle, and their kings.
    pub(super) castlers: L,
}

impl Boards<Bitboard> {
    #[inline(always)]
    pub(super) fn of(position: &Position, us: Color) -> Self {
        let turned = |squares: Bitboard| squares.relative_to(us);
        Self {
            ours: turned(position.by_color(us)),
            theirs: turned(position.by_color(!us)),
            pawns: turned(position.by_kind(PieceKind::Pawn)),
            knights: turned(position.by_kind(PieceKind::Knight)),
            diagonal: turned(position.placement.diagonal()),
            straight: turned(position.placement.straight()),
            kings: turned(position.by_kind(PieceKind::King)),
            castlers: turned(position.state.castlers),
        }
    }
}

impl<L: Lanes> Boards<L> {
    #[inline(always)]
    pub(super) fn empty_squares(&self) -> L {
        !(self.ours | self.theirs)
    }

    #[inline(always)]
    pub(super) fn with_sides_swapped(&self) -> Self {
        Self { ours: self.theirs, theirs: self.ours, ..*self }
    }

    /// With nothing on these squares.
    #[inline(always)]
    pub(super) fn without(&self, squares: L) -> Self {
        let mut sets = self.to_array();
        for set in &mut sets {
            *set = *set & !squares;
        }
        Self::from_array(sets)
    }

    #[inline(always)]
    fn to_array(self) -> [L; 8] {
        [self.ours, self.theirs, self.pawns, self.knights, self.diagonal, self.straight, self.kings, self.castlers]
    }

    #[inline(always)]
    fn from_array([ours, theirs, pawns, knights, diagonal, straight, kings, castlers]: [L; 8]) -> Self {
        Self { ours, theirs, pawns, knights, diagonal, straight, kings, castlers }
    }
}

/// Positions in memory, a row for each of the [`Boards`], so that neighbours load as lanes.
#[repr(align(64))]
pub(super) struct Rows<const N: usize>([[u64; N]; 8]);

impl<const N: usize> Rows<N> {
    pub(super) const EMPTY: Self = Self([[0; N]; 8]);

    #[inline(always)]
    pub(super) fn load<L: Lanes>(&self, lanes: L, index: usize) -> Boards<L> {
        let mut sets = [lanes; 8];
        for (set, row) in sets.iter_mut().zip(&self.0) {
            *set = lanes.load(&row[index..]);
        }
        Boards::from_array(sets)
    }

    /// Stores the lanes in which `live` has a square.
    #[inline(always)]
    pub(super) fn store<L: Lanes>(&mut self, index: usize, boards: &Boards<L>, live: L) {
        for (set, row) in boards.to_array().into_iter().zip(&mut self.0) {
            set.store_live(live, &mut row[index..]);
        }
    }

    /// Stores empty boards, which have no moves, to fill up the last lanes.
    #[inline(always)]
    pub(super) fn pad<L: Lanes>(&mut self, lanes: L, index: usize) {
        self.store(index, &Boards::from_array([lanes.nothing(); 8]), !lanes.nothing());
    }
}

/// One side's ways to castle. Rights are only ever lost, so the root's kings and rooks serve its whole tree.
pub(super) type Castlings = ArrayVec<Castling, 2>;

pub(super) struct Castling {
    pub(super) rook: Bitboard,
    pub(super) path: CastlingPath,
    /// The squares that the king and the rook leave or enter.
    pub(super) king_change: Bitboard,
    pub(super) rook_change: Bitboard,
}

/// The castlings of `color`, on boards that are turned for `us`.
pub(super) fn castlings(root: &Position, color: Color, us: Color) -> Castlings {
    let (king, seen_as) = (root.king(color).relative_to(us), if color == us { Color::White } else { Color::Black });
    let rooks = root.castling_rooks(color).relative_to(us).iter().take(2);
    rooks
        .map(|rook| {
            let side = CastlingSide::of(king.file(), rook.file());
            Castling {
                rook: rook.into(),
                path: CastlingPath::new(seen_as, king, rook),
                king_change: Bitboard::from(king) ^ side.king_destination(seen_as),
                rook_change: Bitboard::from(rook) ^ side.rook_destination(seen_as),
            }
        })
        .collect()
}
