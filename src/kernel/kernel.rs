//! The legal moves of a position in each lane, with no table and no branch. En passant is left to the callers.
//!
//! Here and in its callers, a debug build inlines nothing: unoptimised, the one stack frame that results
//! would take over 2 MiB.

use crate::backend::fill::Rays;
use crate::backend::lanes::{Lanes, carry};
use crate::kernel::boards::Boards;
use crate::movegen::castling::CastlingPath;
use crate::rays::direction::Direction::{self, East, North, NorthEast, NorthWest, West};
use crate::types::{Bitboard, Rank};

/// What one step of each of the first [sets](Legal::sets) adds to a square's index.
#[cfg(feature = "alloc")]
pub(crate) const STEPS: [i32; KING_SET] = [8, 1, 9, 7, -8, -1, -9, -7, 17, -15, 15, -17, 10, -6, 6, -10];
#[cfg(feature = "alloc")]
pub(crate) const KING_SET: usize = 16;
#[cfg(feature = "alloc")]
pub(crate) const MORE_PROMOTIONS_SET: usize = 17;
pub(crate) const SETS: usize = 19;

/// What is seen along one of the four axes. Each pair is for one direction and its opposite.
pub(crate) struct Axis<L> {
    pub(crate) rays: [Rays<L>; 2],
    /// The enemy sliders that move along this axis.
    pub(crate) enemies: L,
    pub(crate) from_enemies: [L; 2],
    pub(crate) from_king: [L; 2],
    /// What both the king and an enemy slider see: a pinned piece, or the squares on which to block a check.
    shared: L,
}

impl<L: Lanes> Axis<L> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new(direction: Direction, empty: L, king: L, enemies: L) -> Self {
        let rays = [Rays::new(direction, empty), Rays::new(direction.opposite(), empty)];
        let from_enemies = [rays[0].cast(enemies), rays[1].cast(enemies)];
        let from_king = [rays[0].cast(king), rays[1].cast(king)];
        Self {
            rays,
            enemies,
            from_enemies,
            from_king,
            shared: from_king[0] & from_enemies[1] | from_king[1] & from_enemies[0],
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn checkers(&self) -> L {
        (self.from_king[0] | self.from_king[1]) & self.enemies
    }

    /// A check's ray goes on through the king.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn danger(&self) -> L {
        let [out, back] = self.from_king;
        self.from_enemies[0] | self.from_enemies[1] | out.if_any(back & self.enemies) | back.if_any(out & self.enemies)
    }
}

/// What the king's safety allows the side of `boards.ours`.
pub(crate) struct Legal<L> {
    boards: Boards<L>,
    forward: Direction,
    pub(crate) file: Axis<L>,
    pub(crate) rank: Axis<L>,
    pub(crate) rising: Axis<L>,
    pub(crate) falling: Axis<L>,
    danger: L,
    pub(crate) checkers: L,
    /// Our pieces that are not pinned.
    pub(crate) free: L,
    /// Where a piece other than the king may land.
    pub(crate) targets: L,
}

impl<L: Lanes> Legal<L> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new(boards: &Boards<L>, forward: Direction) -> Self {
        let Boards { ours, theirs, pawns, knights, diagonal, straight, kings, .. } = *boards;
        let (empty, king) = (boards.empty_squares(), kings & ours);

        let file = Axis::new(North, empty, king, straight & theirs);
        let rank = Axis::new(East, empty, king, straight & theirs);
        let rising = Axis::new(NorthEast, empty, king, diagonal & theirs);
        let falling = Axis::new(NorthWest, empty, king, diagonal & theirs);

        let danger = (file.danger() | rank.danger() | rising.danger() | falling.danger())
            | (pawns & theirs).beside().step(forward.opposite())
            | (knights & theirs).knight_jumps()
            | (kings & theirs).neighbourhood();
        let checkers = (file.checkers() | rank.checkers() | rising.checkers() | falling.checkers())
            | (king.beside().step(forward) & pawns | king.knight_jumps() & knights) & theirs;
        let shared = file.shared | rank.shared | rising.shared | falling.shared;
        let targets = (!ours).if_none(checkers) | (checkers | shared & empty).if_none(checkers.without_first());
        Self { boards: *boards, forward, file, rank, rising, falling, danger, checkers, free: ours & !shared, targets }
    }

    /// Our pieces that may move along an axis: a pinned piece keeps its own.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn movers(&self, axis: &Axis<L>) -> L {
        self.free | self.boards.ours & axis.shared
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn king_targets(&self) -> L {
        (self.boards.kings & self.boards.ours).neighbourhood() & !(self.boards.ours | self.danger)
    }

    /// The rook's square, where this castling is legal.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn castling(&self, rook: Bitboard, path: &CastlingPath) -> L {
        (self.boards.castling_pieces & self.free & rook)
            .if_none(path.obstacles(!self.boards.empty_squares(), self.danger))
    }

    /// The rooks with which a side that plays north can castle, where each lane has its own paths: a byte each for what
    /// must be empty and what must be safe, kingside and then queenside.
    #[cfg(feature = "alloc")]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn castling_rooks(&self, paths: L) -> L {
        let home = Bitboard::from_rank(Rank::First);
        let hazards = !self.boards.empty_squares() & home | (self.danger & home).shift(8);
        let (rooks, [east, west]) = (self.boards.castling_pieces & self.free, self.rank.from_king);
        (rooks & east).if_none(hazards & paths) | (rooks & west).if_none(hazards & paths.shift(-16))
    }

    /// Where the pawns push one square, push two, capture on the rising diagonal, and on the falling one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pawn_targets(&self) -> [L; 4] {
        let Boards { pawns, theirs, .. } = self.boards;
        let (third_rank, rising, falling) = match self.forward {
            North => (Rank::Third, NorthEast, NorthWest),
            _ => (Rank::Sixth, NorthEast.opposite(), NorthWest.opposite()),
        };
        let empty = self.boards.empty_squares();
        let stepped = (pawns & self.movers(&self.file)).step(self.forward) & empty;
        [
            stepped & self.targets,
            (stepped & Bitboard::from_rank(third_rank)).step(self.forward) & empty & self.targets,
            (pawns & self.movers(&self.rising)).step(rising) & theirs & self.targets,
            (pawns & self.movers(&self.falling)).step(falling) & theirs & self.targets,
        ]
    }

    /// The sets in which each legal move of a side that plays north is exactly one bit.
    ///
    /// Two moves in the same direction never end on the same square. So the targets of sliders and pawns are one set for
    /// each of [`Direction::ALL`], those of knights one for each jump, and the king has its own.
    ///
    /// A pawn's move to the last rank stands there for a queen. The other promotions are three ranks of files: pushes,
    /// captures to the east, and captures to the west. The next set has them twice, for a rook and for a bishop. The
    /// last has them for a knight, and the files of `castling_rooks` on its eighth rank.
    ///
    /// `en_passant` is the square of that capture with the pawns that can legally make it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn sets(&self, castling_rooks: L, en_passant: L) -> [L; SETS] {
        let Boards { knights, diagonal, straight, .. } = self.boards;
        let [pushes, doubles, east, west] = self.pawn_targets();
        let (file, rank) = (self.slides(&self.file, straight), self.slides(&self.rank, straight));
        let (rising, falling) = (self.slides(&self.rising, diagonal), self.slides(&self.falling, diagonal));
        let (right, left) = ((knights & self.free).step(East), (knights & self.free).step(West));
        let promotions = pushes.shift(-56) | east.shift(-56).shift(8) | west.shift(-56).shift(16);
        [
            file[0] | pushes | doubles,
            rank[0],
            rising[0] | east | en_passant.step(NorthEast) & en_passant,
            falling[0] | west | en_passant.step(NorthWest) & en_passant,
            file[1],
            rank[1],
            rising[1],
            falling[1],
            right.shift(16) & self.targets,
            right.shift(-16) & self.targets,
            left.shift(16) & self.targets,
            left.shift(-16) & self.targets,
            right.step(East).shift(8) & self.targets,
            right.step(East).shift(-8) & self.targets,
            left.step(West).shift(8) & self.targets,
            left.step(West).shift(-8) & self.targets,
            self.king_targets(),
            promotions | promotions.shift(24),
            promotions | castling_rooks.shift(56),
        ]
    }

    /// The number of legal moves of a side that plays north.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn count(&self, castling_rooks: L, en_passant: L) -> L {
        let (mut sets, mut tally) = (self.sets(castling_rooks, en_passant), en_passant.nothing());
        if L::COUNTS_QUICKLY {
            for set in sets {
                tally = tally.tally(set);
            }
            return tally.settle();
        }
        // Adding the sets up square by square leaves six to count, whose squares stand for one, two or four moves.
        let ones = carry::<L, 9>(&mut sets);
        let twos = carry::<L, 4>(&mut sets);
        let fours = tally.tally(sets[0]).tally(sets[1]).tally(sets[2]).tally(sets[3]);
        tally = fours.plus(fours).tally(twos);
        tally.plus(tally).tally(ones).settle()
    }

    /// The targets of those `sliders` that may move along an axis, in each of its directions.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn slides(&self, axis: &Axis<L>, sliders: L) -> [L; 2] {
        let sliders = sliders & self.movers(axis);
        [axis.rays[0].cast(sliders) & self.targets, axis.rays[1].cast(sliders) & self.targets]
    }
}
