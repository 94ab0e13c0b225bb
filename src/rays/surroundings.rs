//! What lies around each square of an empty board, in one table, so that one address serves every kind of piece.

use crate::rays::direction::Direction;
use crate::rays::lines::ray;
use crate::rays::sets::{king_attacks_of, knight_attacks_of, pawn_attacks_of};
use crate::rays::table;
use crate::types::{Bitboard, Color, Square};

/// What each piece attacks from a square, and the lines through it. No set holds the square itself.
#[derive(Clone, Copy)]
#[repr(C, align(128))]
pub(crate) struct Surroundings {
    /// By colour.
    pub(crate) pawn: [Bitboard; 2],
    pub(crate) knight: Bitboard,
    pub(crate) king: Bitboard,
    pub(crate) straight: Bitboard,
    pub(crate) diagonal: Bitboard,
    pub(crate) file: Bitboard,
    pub(crate) rank: Bitboard,
    /// The one toward h8, then the one toward a8.
    pub(crate) diagonals: [Bitboard; 2],
    /// The multiplier that takes the file's six inner squares to the top six bits, in their order.
    pub(super) file_gather: u64,
}

const A_FILE_GATHER: u64 = 0x0004_0810_2040_8000;

static SURROUNDINGS: [Surroundings; 64] =
    table!(64, Surroundings::of(Square::A1), |square| Surroundings::of(Square::ALL[square]));

impl Surroundings {
    const fn of(square: Square) -> Self {
        const fn axis(square: Square, direction: Direction) -> Bitboard {
            Bitboard(ray(square, direction).0 | ray(square, direction.opposite()).0)
        }
        let here = Bitboard::from_square(square);
        let (file, rank) = (axis(square, Direction::North), axis(square, Direction::East));
        let diagonals = [axis(square, Direction::NorthEast), axis(square, Direction::NorthWest)];
        Self {
            pawn: [pawn_attacks_of(Color::White, here), pawn_attacks_of(Color::Black, here)],
            knight: knight_attacks_of(here),
            king: king_attacks_of(here),
            straight: Bitboard(file.0 | rank.0),
            diagonal: Bitboard(diagonals[0].0 | diagonals[1].0),
            file,
            rank,
            diagonals,
            file_gather: A_FILE_GATHER >> square.file() as u32,
        }
    }
}

#[inline(always)]
pub(crate) const fn surroundings(square: Square) -> &'static Surroundings {
    &SURROUNDINGS[square.index()]
}
