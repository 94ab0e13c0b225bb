//! Counting the legal moves of several positions at once, with no table and no branch.
//!
//! The boards are turned so that the side to move plays north. En passant is counted elsewhere.

use crate::movegen::castling::CastlingPath;
use crate::rays::direction::Direction::{self, East, North, NorthEast, NorthWest, South, West};
use crate::simd::lanes::{Lanes, Rays, Wide};
use crate::types::bitboard::Bitboard;
use crate::types::square::Rank;

/// A position as eight sets of squares, or a position in each lane.
#[derive(Clone, Copy)]
pub(super) struct Boards<T> {
    pub(super) ours: T,
    pub(super) theirs: T,
    pub(super) pawns: T,
    pub(super) knights: T,
    /// Bishops and queens.
    pub(super) diagonal: T,
    /// Rooks and queens.
    pub(super) straight: T,
    pub(super) kings: T,
    /// Our rooks that may castle.
    pub(super) castlers: T,
}

impl<T: Copy> Boards<T> {
    #[inline(always)]
    pub(super) fn to_array(self) -> [T; 8] {
        [self.ours, self.theirs, self.pawns, self.knights, self.diagonal, self.straight, self.kings, self.castlers]
    }

    #[inline(always)]
    pub(super) fn from_array([ours, theirs, pawns, knights, diagonal, straight, kings, castlers]: [T; 8]) -> Self {
        Self { ours, theirs, pawns, knights, diagonal, straight, kings, castlers }
    }
}

pub(super) struct Castling {
    pub(super) rook: Bitboard,
    pub(super) path: CastlingPath,
}

/// What the enemy sliders do along one of the four axes.
struct Axis<W: Wide> {
    rays: [Rays<W>; 2],
    /// The squares that are not safe for our king.
    danger: Lanes<W>,
    checkers: Lanes<W>,
    /// What both the king and an enemy slider see: a pinned piece, or the squares on which to block a check.
    shared: Lanes<W>,
}

impl<W: Wide> Axis<W> {
    #[inline(always)]
    fn new(direction: Direction, empty: Lanes<W>, king: Lanes<W>, enemies: Lanes<W>) -> Self {
        let [out, back] = [Rays::new(direction, empty), Rays::new(direction.opposite(), empty)];
        let (enemy_out, enemy_back) = (out.cast(enemies), back.cast(enemies));
        let (king_out, king_back) = (out.cast(king), back.cast(king));
        // A check's ray goes on through the king.
        let behind_king = king_out.if_any(king_back & enemies) | king_back.if_any(king_out & enemies);
        Self {
            rays: [out, back],
            danger: enemy_out | enemy_back | behind_king,
            checkers: (king_out | king_back) & enemies,
            shared: king_out & enemy_back | king_back & enemy_out,
        }
    }

    /// Rays in one direction never overlap, so one count of bits is the count of moves.
    #[inline(always)]
    fn tally(&self, cpu: W, tally: Lanes<W>, sliders: Lanes<W>, targets: Lanes<W>) -> Lanes<W> {
        let tally = cpu.tally(tally, self.rays[0].cast(sliders) & targets);
        cpu.tally(tally, self.rays[1].cast(sliders) & targets)
    }
}

/// The number of legal moves in each lane.
#[inline(always)]
pub(super) fn count_moves<W: Wide>(cpu: W, boards: &Boards<Lanes<W>>, castlings: &[Castling]) -> Lanes<W> {
    let Boards { ours, theirs, pawns, knights, diagonal, straight, kings, castlers } = *boards;
    let (empty, king) = (!(ours | theirs), kings & ours);

    let file = Axis::new(North, empty, king, straight & theirs);
    let rank = Axis::new(East, empty, king, straight & theirs);
    let rising = Axis::new(NorthEast, empty, king, diagonal & theirs);
    let falling = Axis::new(NorthWest, empty, king, diagonal & theirs);

    let danger = file.danger | rank.danger | rising.danger | falling.danger
        | beside(pawns & theirs).step(South) | knight_jumps(knights & theirs) | neighbourhood(kings & theirs);
    let checkers = file.checkers | rank.checkers | rising.checkers | falling.checkers
        | (beside(king).step(North) & pawns | knight_jumps(king) & knights) & theirs;
    let shared = file.shared | rank.shared | rising.shared | falling.shared;
    let targets = (!ours).if_none(checkers) | (checkers | shared & empty).if_none(checkers.without_first());

    let mut tally = Lanes::splat(cpu, Bitboard::EMPTY);
    tally = cpu.tally(tally, neighbourhood(king) & !(ours | danger));

    // A pinned piece may still move along its own axis.
    let free = ours & !shared;
    let (on_file, on_rank) = (free | ours & file.shared, free | ours & rank.shared);
    let (on_rising, on_falling) = (free | ours & rising.shared, free | ours & falling.shared);
    tally = file.tally(cpu, tally, straight & on_file, targets);
    tally = rank.tally(cpu, tally, straight & on_rank, targets);
    tally = rising.tally(cpu, tally, diagonal & on_rising, targets);
    tally = falling.tally(cpu, tally, diagonal & on_falling, targets);

    let (east, west) = ((knights & free).step(East), (knights & free).step(West));
    for (moved, offset) in [(east, 16), (west, 16), (east.step(East), 8), (west.step(West), 8)] {
        tally = cpu.tally(tally, moved.shift(offset) & targets);
        tally = cpu.tally(tally, moved.shift(-offset) & targets);
    }

    let stepped = (pawns & on_file).step(North) & empty;
    let pushes = (stepped | (stepped & Bitboard::from_rank(Rank::Third)).step(North) & empty) & targets;
    let east = (pawns & on_rising).step(NorthEast) & theirs & targets;
    let west = (pawns & on_falling).step(NorthWest) & theirs & targets;
    tally = cpu.tally(cpu.tally(cpu.tally(tally, pushes), east), west);

    // Each move to the last rank is three more. They are rare, so they share one count.
    let promotions = pushes.shift(-56) | east.shift(-56).shift(8) | west.shift(-56).shift(16);
    tally = cpu.tally(tally, promotions | promotions.shift(24));
    let mut extra = promotions;

    for Castling { rook, path } in castlings {
        let obstacles = !empty & path.must_be_empty | danger & path.must_be_safe;
        extra = extra | (castlers & free & *rook).if_none(obstacles).shift(56);
    }
    cpu.settle(cpu.tally(tally, extra))
}

#[inline(always)]
fn beside<W: Wide>(squares: Lanes<W>) -> Lanes<W> {
    squares.step(East) | squares.step(West)
}

/// The square and its eight neighbours.
#[inline(always)]
fn neighbourhood<W: Wide>(square: Lanes<W>) -> Lanes<W> {
    let row = square | beside(square);
    row | row.step(North) | row.step(South)
}

#[inline(always)]
fn knight_jumps<W: Wide>(knights: Lanes<W>) -> Lanes<W> {
    let (east, west) = (knights.step(East), knights.step(West));
    let (one_file, two_files) = (east | west, east.step(East) | west.step(West));
    one_file.shift(16) | one_file.shift(-16) | two_files.shift(8) | two_files.shift(-8)
}
