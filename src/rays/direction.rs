//! The eight directions of a ray.

use crate::types::{Bitboard, Color, File};

/// A direction on the board as White sees it: north is toward the eighth rank, east toward the h-file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Up a file.
    North,
    /// Along a rank, toward h.
    East,
    /// Toward h8.
    NorthEast,
    /// Toward a8.
    NorthWest,
    /// Down a file.
    South,
    /// Along a rank, toward a.
    West,
    /// Toward a1.
    SouthWest,
    /// Toward h1.
    SouthEast,
}

impl Direction {
    /// The four directions that raise a square's index, then their opposites.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::East,
        Self::NorthEast,
        Self::NorthWest,
        Self::South,
        Self::West,
        Self::SouthWest,
        Self::SouthEast,
    ];

    /// The opposite direction.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 4]
    }

    /// Whether a bishop moves this way. Otherwise a rook does.
    #[inline]
    #[must_use]
    pub const fn is_diagonal(self) -> bool {
        self as u8 & 2 != 0
    }

    /// Moves every square of a set one step. Squares that leave the board are lost.
    #[inline]
    #[must_use]
    pub const fn step(self, squares: Bitboard) -> Bitboard {
        let offset = self.offset();
        let shifted = if offset > 0 { squares.0 << offset } else { squares.0 >> -offset };
        Bitboard(shifted & self.landing().0)
    }

    /// What one step adds to a square's index.
    #[inline]
    pub(crate) const fn offset(self) -> i32 {
        [8, 1, 9, 7, -8, -1, -9, -7][self as usize]
    }

    /// The files on which a step can end. A shifted bit anywhere else has wrapped around the edge.
    #[inline]
    pub(crate) const fn landing(self) -> Bitboard {
        match self {
            Self::North | Self::South => Bitboard::FULL,
            Self::East | Self::NorthEast | Self::SouthEast => Bitboard(!Bitboard::from_file(File::A).0),
            Self::West | Self::NorthWest | Self::SouthWest => Bitboard(!Bitboard::from_file(File::H).0),
        }
    }

    /// The way a side's pawns push.
    #[inline]
    pub(crate) const fn forward(color: Color) -> Self {
        color.pick(Self::North, Self::South)
    }
}

impl Bitboard {
    /// The set with every square moved one step. Squares that would leave the board are lost.
    ///
    /// ```
    /// # use rayboard::{Bitboard, Square};
    /// # use rayboard::rays::Direction;
    /// let set = Bitboard::from(Square::A1) | Square::C2;
    /// assert_eq!(set.shift(Direction::West).to_string(), "b2");
    /// ```
    #[inline]
    #[must_use]
    pub const fn shift(self, direction: Direction) -> Self {
        direction.step(self)
    }
}
