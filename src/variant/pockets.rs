//! [`Pockets`]: the pieces that can be dropped in Crazyhouse.

use core::fmt::{self, Write};

use crate::types::{Color, Piece, PieceKind};

/// The pieces that both sides hold in hand. `Display` writes them as FEN does, like `QPPn`.
///
/// ```
/// use rayboard::Piece;
/// use rayboard::variant::Pockets;
///
/// let mut pockets = Pockets::from_iter([Piece::BlackKnight, Piece::WhiteQueen]);
/// pockets.set(Piece::WhitePawn, 2);
/// assert_eq!((pockets.count(Piece::WhitePawn), pockets.to_string()), (2, "QPPn".into()));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Pockets([u64; 2]); // By colour, with a byte for each kind.

impl Pockets {
    /// No piece.
    pub const EMPTY: Self = Self([0; 2]);

    /// How many of this piece its side holds.
    #[inline]
    #[must_use]
    pub const fn count(self, piece: Piece) -> u8 {
        (self.0[piece.color().index()] >> (8 * piece.kind().index())) as u8
    }

    /// Sets how many of this piece its side holds.
    #[inline]
    pub const fn set(&mut self, piece: Piece, count: u8) {
        self.0[piece.color().index()] ^= ((self.count(piece) ^ count) as u64) << (8 * piece.kind().index());
    }

    /// Whether both pockets are empty.
    #[inline]
    #[must_use]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// Each piece, as often as it is held: White's and then Black's, from the queen down to the pawn.
    pub fn iter(self) -> impl Iterator<Item = Piece> + Clone {
        let of = |color| PieceKind::ALL.into_iter().rev().map(move |kind| Piece::new(color, kind));
        Color::ALL.into_iter().flat_map(of).flat_map(move |piece| core::iter::repeat_n(piece, self.count(piece).into()))
    }

    #[inline]
    pub(super) const fn add(&mut self, piece: Piece) {
        self.set(piece, self.count(piece).saturating_add(1));
    }

    #[inline]
    pub(super) const fn take(&mut self, piece: Piece) {
        self.set(piece, self.count(piece).saturating_sub(1));
    }

    /// A side's counts, with that of its pawns in the lowest byte.
    #[inline]
    pub(super) fn counts(self, color: Color) -> u64 {
        self.0[color]
    }

    /// A bit for each kind of which a side holds from 1 to 128 pieces.
    #[inline]
    pub(super) fn kinds(self, color: Color) -> u32 {
        const EACH_BYTE: u64 = 0x01_0101_0101;
        /// Takes the lowest bit of each byte to the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        (((self.0[color] + 127 * EACH_BYTE) >> 7 & EACH_BYTE).wrapping_mul(GATHER) >> 56) as u32
    }
}

/// A count stops at 255.
impl FromIterator<Piece> for Pockets {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Self {
        let mut pockets = Self::EMPTY;
        pieces.into_iter().for_each(|piece| pockets.add(piece));
        pockets
    }
}

impl fmt::Display for Pockets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|piece| f.write_char(piece.to_char()))
    }
}

impl fmt::Debug for Pockets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}
