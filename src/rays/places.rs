//! A slider's attacks along one line, as a byte: a bit for each *place* in the line.
//!
//! A square's place is its rank on a file, and its file on any other line. Two multiplications and one look-up give
//! the byte, so no bitboard of attacks is built.

use crate::rays::direction::Direction;
use crate::rays::lines::ray;
use crate::rays::sliders::reach_in_line;
use crate::rays::table;
use crate::types::{Bitboard, File, Square};

/// Multiplying by the a-file drops every square of a rank or a diagonal onto the top byte, by its file.
const BY_FILE: u64 = Bitboard::from_file(File::A).0;
/// Multiplying by this diagonal takes the a-file to the top byte, by rank.
pub(crate) const BY_RANK: u64 = 0x0102_0408_1020_4080;

/// The four lines through a square: the file, the rank, the diagonal toward h8 and the one toward a8.
#[derive(Clone, Copy)]
#[repr(C, align(128))]
pub(crate) struct Lines {
    /// The part of each line above the square, and the part below.
    pub(crate) halves: [[u64; 4]; 2],
    pub(crate) whole: [u64; 4],
    by_rank: u64,
    /// Along the file, and along the other lines.
    reach: [&'static [u8; 256]; 2],
}

/// By a slider's place, and by the places of the line's other pieces: the places that it attacks.
static REACH: [[u8; 256]; 8] = table!(8, [0; 256], |place| table!(256, 0, |others| reach_in_line(place, others)));

static LINES: [Lines; 65] = table!(65, Lines::NONE, |index| match Square::from_index(index as u8) {
    Some(square) => Lines::through(square),
    None => Lines::NONE,
});

impl Lines {
    const NONE: Self = Self { halves: [[0; 4]; 2], whole: [0; 4], by_rank: 0, reach: [&REACH[0]; 2] };

    const fn through(square: Square) -> Self {
        let halves = table!(2, [0; 4], |way| table!(4, 0, |axis| ray(square, Direction::ALL[4 * way + axis]).0));
        Self {
            halves,
            whole: table!(4, 0, |axis| halves[0][axis] | halves[1][axis]),
            by_rank: BY_RANK >> square.file() as u32,
            reach: [&REACH[square.rank().index()], &REACH[square.file().index()]],
        }
    }

    /// The lines through the first square of a set. An empty set has empty lines, so callers need no branch for it.
    #[inline(always)]
    pub(crate) fn of_first(pieces: Bitboard) -> &'static Self {
        &LINES[pieces.0.trailing_zeros() as usize]
    }

    /// The places of the `targets` that a slider here attacks along one line.
    #[inline(always)]
    pub(crate) fn places(&self, axis: usize, occupied: Bitboard, targets: Bitboard) -> u8 {
        let (gather, reach) = if axis == 0 { (self.by_rank, self.reach[0]) } else { (BY_FILE, self.reach[1]) };
        let line = self.whole[axis];
        reach[top_byte(occupied.0 & line, gather) as usize] & top_byte(targets.0 & line, gather)
    }
}

#[inline(always)]
pub(crate) const fn top_byte(squares: u64, multiplier: u64) -> u8 {
    (squares.wrapping_mul(multiplier) >> 56) as u8
}
