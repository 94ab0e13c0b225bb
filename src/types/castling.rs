//! The two ways to castle, and who may still do so.

use core::fmt;
use core::hash::{Hash, Hasher};

use crate::types::color::Color;
use crate::types::indexed::indexed_enum;
use crate::types::square::{File, Rank, Square};

indexed_enum! {
    /// The side of the king on which the castling rook stands: toward h, or toward a.
    CastlingSide[2] { Kingside Queenside }
}

impl CastlingSide {
    /// Where the king lands, in Chess960 too.
    #[inline]
    #[must_use]
    pub const fn king_destination(self, color: Color) -> Square {
        Square::new(self.pick(File::G, File::C), Rank::First).relative_to(color)
    }

    /// Where the rook lands, in Chess960 too.
    #[inline]
    #[must_use]
    pub const fn rook_destination(self, color: Color) -> Square {
        Square::new(self.pick(File::F, File::D), Rank::First).relative_to(color)
    }

    /// The side of the king on which `rook` lies.
    #[inline]
    pub(crate) const fn of(king: File, rook: File) -> Self {
        if rook as u8 > king as u8 { Self::Kingside } else { Self::Queenside }
    }

    /// The rook's file in standard chess.
    #[inline]
    pub(crate) const fn corner(self) -> File {
        self.pick(File::H, File::A)
    }

    #[inline]
    pub(crate) const fn pick<T: Copy>(self, kingside: T, queenside: T) -> T {
        match self {
            Self::Kingside => kingside,
            Self::Queenside => queenside,
        }
    }
}

/// Writes `kingside` or `queenside`.
impl fmt::Display for CastlingSide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.pick("kingside", "queenside"))
    }
}

/// For each colour and side, the file of the rook that may castle.
///
/// A right of [`STANDARD`](Self::STANDARD), or one of a position that is not Chess960, needs the king on the e-file. A right
/// that is [`set`](Self::set) by its rook's file holds with the king anywhere on its rank. Equality compares only the files.
///
/// ```
/// use rayboard::{CastlingRights, CastlingSide, Color, Square};
///
/// let mut rights = CastlingRights::STANDARD;
/// rights.set(Color::White, CastlingSide::Queenside, None);
/// assert_eq!(rights.rook(Color::Black, CastlingSide::Kingside), Some(Square::H8));
/// assert_eq!(rights.iter().count(), 3);
/// ```
#[derive(Clone, Copy, Debug, Default, Eq)]
pub struct CastlingRights {
    files: [[Option<File>; 2]; 2],
    is_standard: [[bool; 2]; 2],
}

impl PartialEq for CastlingRights {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.files == other.files
    }
}

impl Hash for CastlingRights {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.files.hash(state);
    }
}

impl CastlingRights {
    /// Nobody may castle.
    pub const NONE: Self = Self { files: [[None; 2]; 2], is_standard: [[false; 2]; 2] };
    /// The four rights of the standard start position.
    pub const STANDARD: Self = Self { files: [[Some(File::H), Some(File::A)]; 2], is_standard: [[true; 2]; 2] };

    /// The square of the rook with which `color` may castle on `side`.
    #[inline]
    #[must_use]
    pub const fn rook(self, color: Color, side: CastlingSide) -> Option<Square> {
        match self.files[color.index()][side.index()] {
            Some(file) => Some(Square::new(file, Rank::First).relative_to(color)),
            None => None,
        }
    }

    /// Whether `color` has the right on `side`.
    #[inline]
    #[must_use]
    pub const fn has(self, color: Color, side: CastlingSide) -> bool {
        self.rook(color, side).is_some()
    }

    /// Gives the right to the rook on a file, as in Chess960, or takes it away with `None`.
    #[inline]
    pub const fn set(&mut self, color: Color, side: CastlingSide, rook: Option<File>) {
        self.files[color.index()][side.index()] = rook;
        self.is_standard[color.index()][side.index()] = false;
    }

    /// Gives the right of standard chess, which needs the king on the e-file and the rook in its corner.
    #[inline]
    pub const fn set_standard(&mut self, color: Color, side: CastlingSide) {
        self.files[color.index()][side.index()] = Some(side.corner());
        self.is_standard[color.index()][side.index()] = true;
    }

    /// Whether there is such a right, and it holds only on the squares of standard chess.
    #[inline]
    pub(crate) const fn is_standard(self, color: Color, side: CastlingSide) -> bool {
        self.is_standard[color.index()][side.index()]
    }

    /// Whether nobody may castle.
    #[inline]
    #[must_use]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// Each right with its rook, in FEN's order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = (Color, CastlingSide, Square)> + Clone {
        (0..4).filter_map(move |index| {
            let (color, side) = (Color::ALL[index / 2], CastlingSide::ALL[index % 2]);
            Some((color, side, self.rook(color, side)?))
        })
    }
}
