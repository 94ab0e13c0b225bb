//! Where the pieces stand, kept both by square and by kind.

use core::hash::{Hash, Hasher};

use crate::rays::attacks::{king_attacks, knight_attacks, pawn_attacks};
use crate::rays::sliders::{bishop_attacks, rook_attacks};
use crate::types::bitboard::Bitboard;
use crate::types::color::Color;
use crate::types::piece::{Piece, PieceKind};
use crate::types::square::{File, Square};

#[derive(Clone, Copy)]
pub(crate) struct Placement {
    /// The seventh set is never read. It takes the writes for "no piece", so that a capture needs no branch.
    kinds: [Bitboard; 7],
    colors: [Bitboard; 2],
    squares: [Option<Piece>; 64],
}

impl Placement {
    pub(crate) const EMPTY: Self = Self { kinds: [Bitboard::EMPTY; 7], colors: [Bitboard::EMPTY; 2], squares: [None; 64] };

    /// Works the sets out from the squares, one bit of each [`Piece::slot`] at a time.
    #[inline]
    pub(crate) fn from_squares(squares: [Option<Piece>; 64]) -> Self {
        /// Takes the lowest bit of each byte to the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let mut planes = [Bitboard::EMPTY; 4];
        for (rank, row) in squares.as_chunks::<8>().0.iter().enumerate() {
            let slots = u64::from_le_bytes(row.map(|occupant| Piece::slot(occupant) as u8));
            for (bit, plane) in planes.iter_mut().enumerate() {
                plane.0 |= (slots >> bit & Bitboard::from(File::A).0).wrapping_mul(GATHER) >> 56 << (8 * rank);
            }
        }
        let [black, ones, twos, fours] = planes;
        let kinds: [Bitboard; 7] = core::array::from_fn(|kind| {
            let matching = |plane: Bitboard, bit: usize| if kind & bit == 0 { !plane } else { plane };
            matching(ones, 1) & matching(twos, 2) & matching(fours, 4)
        });
        Self { kinds, colors: [!(black | kinds[6]), black], squares }
    }

    #[inline]
    pub(crate) const fn at(&self, square: Square) -> Option<Piece> {
        self.squares[square.index()]
    }

    #[inline]
    pub(crate) const fn kind(&self, kind: PieceKind) -> Bitboard {
        self.kinds[kind.index()]
    }

    #[inline]
    pub(crate) const fn color(&self, color: Color) -> Bitboard {
        self.colors[color.index()]
    }

    #[inline]
    pub(crate) const fn pieces(&self, color: Color, kind: PieceKind) -> Bitboard {
        Bitboard(self.color(color).0 & self.kind(kind).0)
    }

    #[inline]
    pub(crate) const fn occupied(&self) -> Bitboard {
        Bitboard(self.colors[0].0 | self.colors[1].0)
    }

    /// Rooks and queens.
    #[inline]
    pub(crate) fn straight(&self) -> Bitboard {
        self.kind(PieceKind::Rook) | self.kind(PieceKind::Queen)
    }

    /// Bishops and queens.
    #[inline]
    pub(crate) fn diagonal(&self) -> Bitboard {
        self.kind(PieceKind::Bishop) | self.kind(PieceKind::Queen)
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Square, Piece)> + Clone {
        self.occupied().iter().filter_map(|square| Some((square, self.at(square)?)))
    }

    /// Puts `occupant` on a square, and returns what stood there.
    #[inline]
    pub(crate) const fn replace(&mut self, square: Square, occupant: Option<Piece>) -> Option<Piece> {
        let old = self.at(square);
        self.toggle(square, old);
        self.toggle(square, occupant);
        self.squares[square.index()] = occupant;
        old
    }

    #[inline]
    const fn toggle(&mut self, square: Square, occupant: Option<Piece>) {
        if let Some(piece) = occupant {
            self.kinds[piece.kind().index()].0 ^= Bitboard::from_square(square).0;
            self.colors[piece.color().index()].0 ^= Bitboard::from_square(square).0;
        }
    }

    /// Overwrites `after` with `mover`'s piece carried to another square, over whatever stands there. There is no branch.
    #[inline(always)]
    pub(super) fn carry_into(&self, mover: Color, from: Square, to: Square, after: &mut Self) {
        let (piece, captured) = (self.at(from), self.at(to));
        let (kind, captured_kind) = (Piece::slot(piece) / 2, Piece::slot(captured) / 2);
        let (target, both) = (Bitboard::from(to), Bitboard::from(from) | to);
        // Copied in parts, which are small enough not to become a call of `memcpy`.
        after.kinds.copy_from_slice(&self.kinds);
        after.squares.copy_from_slice(&self.squares);
        after.kinds[captured_kind] = self.kinds[captured_kind] ^ target;
        after.kinds[kind] = self.kinds[kind] ^ both | target;
        after.colors[mover.index()] = self.color(mover) ^ both;
        after.colors[(!mover).index()] = self.color(!mover) & !target;
        after.squares[from.index()] = None;
        after.squares[to.index()] = piece;
    }

    /// The pieces of `by` that attack a square when only `occupied` blocks rays.
    #[inline(always)]
    pub(crate) fn attackers(&self, square: Square, by: Color, occupied: Bitboard) -> Bitboard {
        // Attacks are mutual: look out from the square as each kind of piece would.
        let steppers = pawn_attacks(!by, square) & self.kind(PieceKind::Pawn)
            | knight_attacks(square) & self.kind(PieceKind::Knight)
            | king_attacks(square) & self.kind(PieceKind::King);
        let sliders = rook_attacks(square, occupied) & self.straight() | bishop_attacks(square, occupied) & self.diagonal();
        (steppers | sliders) & self.color(by)
    }
}

impl PartialEq for Placement {
    fn eq(&self, other: &Self) -> bool {
        self.colors == other.colors && self.kinds[..6] == other.kinds[..6]
    }
}

impl Eq for Placement {}

impl Hash for Placement {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.colors, &self.kinds[..6]).hash(state);
    }
}
