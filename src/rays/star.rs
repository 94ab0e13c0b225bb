//! The eight rays of each square and the steps onto it, laid out for vectors with a lane for each line.

use crate::rays::attacks::{king_attacks, knight_attacks, pawn_attacks};
use crate::rays::direction::Direction;
use crate::rays::lines::ray;
use crate::rays::table;
use crate::types::{Color, Square};

/// The upward direction of each lane. Diagonal and straight lines alternate, as a position's bishops and rooks do.
pub(crate) const LANES: [Direction; 4] =
    [Direction::NorthEast, Direction::North, Direction::NorthWest, Direction::East];

#[derive(Clone, Copy)]
#[repr(C, align(128))]
pub(crate) struct Star {
    /// The ray of each of the [`LANES`], and then the opposite rays.
    pub(crate) rays: [[u64; 4]; 2],
    /// By the attacker's colour: from where a pawn, a knight and a king attack the square. The third lane is empty.
    pub(crate) steps: [[u64; 4]; 2],
}

static STARS: [Star; 64] = table!(64, Star::of(Square::A1), |square| Star::of(Square::ALL[square]));

impl Star {
    const fn of(square: Square) -> Self {
        Self {
            rays: [
                table!(4, 0, |lane| ray(square, LANES[lane]).0),
                table!(4, 0, |lane| ray(square, LANES[lane].opposite()).0),
            ],
            steps: table!(2, [0; 4], |by| [
                pawn_attacks(Color::ALL[1 - by], square).0,
                knight_attacks(square).0,
                0,
                king_attacks(square).0
            ]),
        }
    }
}

#[inline(always)]
pub(crate) const fn star(square: Square) -> &'static Star {
    &STARS[square.index()]
}
