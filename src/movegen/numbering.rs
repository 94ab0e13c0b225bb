//! Numbering the legal moves without a list. Packed moves store these numbers, so the order never changes.
//!
//! First come the usual moves of all pieces but the king, by [way](WAYS) and then by target. The king's steps follow, by
//! target. Promotions, en passant and castling are last, by their bits.

use core::hint::select_unpredictable;

use crate::backend::cpu::{Cpu, WAYS};
use crate::movegen::generator::{Generator, for_either_side};
use crate::movegen::move_filter::MoveFilter;
use crate::movegen::noisy::move_by_way;
use crate::position::position::Position;
use crate::rays::Army;
use crate::types::{Bitboard, Color, Move, MoveList, Square};

const KING: usize = WAYS.len();

pub(crate) struct Numbering<'a> {
    position: &'a Position,
    /// The targets of each way, and then the king's.
    targets: [u64; KING + 1],
    /// The first number of each set of targets, and then of the special moves.
    starts: [u32; KING + 2],
    pub(crate) count: u32,
}

impl<'a> Numbering<'a> {
    #[inline(always)]
    pub(crate) fn of(cpu: impl Cpu, position: &'a Position) -> Self {
        let mut numbering = Self { position, targets: [0; KING + 1], starts: [0; KING + 2], count: 0 };
        let special = for_either_side!(position, |us| numbering.find_targets(cpu, us));
        for (set, targets) in numbering.targets.iter().enumerate() {
            numbering.count += targets.count_ones();
            numbering.starts[set + 1] = numbering.count;
        }
        numbering.count += special;
        numbering
    }

    /// Returns the number of special moves.
    #[inline(always)]
    fn find_targets(&mut self, cpu: impl Cpu, us: Color) -> u32 {
        let generator = Generator::for_side(self.position, us, MoveFilter::ALL);
        let (all, pins) = (self.position.army(us, Bitboard::FULL), (generator.king, generator.shields()));
        let army = Army { pawns: Bitboard::EMPTY, knights: generator.free().knights, ..all };
        let [ways @ .., king] = &mut self.targets;
        cpu.victims(&army, generator.occupied, generator.targets(), pins, ways);

        let (pawns, danger, mut special) = (generator.pawn_targets(), generator.danger(cpu), 0);
        let pawn_ways = [
            (us.pick(0, 4), pawns.pushes | pawns.double_pushes),
            (us.pick(2, 7), pawns.east),
            (us.pick(3, 6), pawns.west),
        ];
        for (way, targets) in pawn_ways {
            ways[way] |= (targets & !Bitboard::BACK_RANKS).0;
            special += 4 * (targets & Bitboard::BACK_RANKS).len();
        }
        *king = generator.king_targets(danger).0;
        special += generator.en_passant().map_or(0, |(_, capturers)| capturers.len());
        generator.castlings(danger, |_| special += 1);
        special as u32
    }

    /// The move with a number below the count.
    #[inline(always)]
    pub(crate) fn move_with(&self, number: u32) -> Move {
        if let Some(index) = number.checked_sub(self.starts[KING + 1]) {
            return special_moves(self.position)[index as usize];
        }
        // The next position waits for this, and two short searches end sooner than one long one.
        let reached = |sets: [usize; 3]| sets.iter().map(|&set| usize::from(self.starts[set] <= number)).sum::<usize>();
        let first = 4 * reached([4, 8, 12]);
        let set = first + reached([first + 1, first + 2, first + 3]) + usize::from(self.starts[KING] <= number);
        self.move_to(set, nth_index(self.targets[set], number - self.starts[set]))
    }

    #[inline(always)]
    fn move_to(&self, set: usize, to: u32) -> Move {
        let position = self.position;
        let kings = Move::normal(position.king(position.side_to_move()), Square::wrapping(to));
        select_unpredictable(set == KING, kings, move_by_way(position.occupied(), set % KING, to))
    }

    /// The number of a legal move. Any other gets the count.
    #[cfg(feature = "board")]
    #[inline(always)]
    pub(crate) fn number_of(&self, mv: Move) -> u32 {
        let to = mv.to() as u32;
        match (0..=KING).find(|&set| self.targets[set] >> to & 1 != 0 && self.move_to(set, to) == mv) {
            Some(set) => self.starts[set] + (self.targets[set] & ((1 << to) - 1)).count_ones(),
            None => {
                self.starts[KING + 1]
                    + special_moves(self.position).iter().take_while(|&&other| other != mv).count() as u32
            }
        }
    }
}

/// The index of the nth bit that is set, from 0. A set has few squares, so the first steps take no branch.
#[inline(always)]
fn nth_index(mut bits: u64, n: u32) -> u32 {
    for step in [1, 2, 4] {
        let dropped = (0..step).fold(bits, |bits, _| bits & bits.wrapping_sub(1));
        bits = select_unpredictable(n & step != 0, dropped, bits);
    }
    for _ in 0..n & !7 {
        bits &= bits.wrapping_sub(1);
    }
    bits.trailing_zeros()
}

#[cold]
#[inline]
fn special_moves(position: &Position) -> MoveList {
    let is_special = |mv: &Move| *mv != Move::normal(mv.from(), mv.to());
    let mut moves: MoveList = position.legal_moves().into_iter().filter(is_special).collect();
    moves.sort_unstable_by_key(|mv| mv.to_bits());
    moves
}
