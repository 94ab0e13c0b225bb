//! The legal moves of a position in each lane, with no table and no branch. En passant is left to the callers.
//!
//! Here, in `children` and in `shortcut`, a debug build inlines nothing: unoptimised, the one stack frame that results
//! would take over 2 MiB.

use crate::perft::boards::{Boards, Castling};
use crate::rays::direction::Direction::{self, East, North, NorthEast, NorthWest, West};
use crate::simd::lanes::{Lanes, Rays};
use crate::types::bitboard::Bitboard;
use crate::types::square::Rank;

/// What is seen along one of the four axes. Each pair is for one direction and its opposite.
pub(super) struct Axis<L> {
    pub(super) rays: [Rays<L>; 2],
    /// The enemy sliders that move along this axis.
    pub(super) enemies: L,
    pub(super) from_enemies: [L; 2],
    pub(super) from_king: [L; 2],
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
pub(super) struct Legal<L> {
    boards: Boards<L>,
    forward: Direction,
    pub(super) file: Axis<L>,
    pub(super) rank: Axis<L>,
    pub(super) rising: Axis<L>,
    pub(super) falling: Axis<L>,
    danger: L,
    pub(super) checkers: L,
    /// Our pieces that are not pinned.
    pub(super) free: L,
    /// Where a piece other than the king may land.
    pub(super) targets: L,
}

impl<L: Lanes> Legal<L> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new(boards: &Boards<L>, forward: Direction) -> Self {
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
    pub(super) fn movers(&self, axis: &Axis<L>) -> L {
        self.free | self.boards.ours & axis.shared
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn king_targets(&self) -> L {
        (self.boards.kings & self.boards.ours).neighbourhood() & !(self.boards.ours | self.danger)
    }

    /// The rook's square, where this castling is legal.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn castling(&self, Castling { rook, path, .. }: &Castling) -> L {
        let obstacles = !self.boards.empty_squares() & path.must_be_empty | self.danger & path.must_be_safe;
        (self.boards.castlers & self.free & *rook).if_none(obstacles)
    }

    /// Where the pawns push one square, push two, capture on the rising diagonal, and on the falling one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn pawn_targets(&self) -> [L; 4] {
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

    /// The number of legal moves of a side that plays north.
    ///
    /// Two moves in the same direction never end on the same square, so each direction is one count of bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn count(&self, castlings: &[Castling]) -> L {
        let Boards { knights, diagonal, straight, .. } = self.boards;
        let mut tally = knights.nothing().tally(self.king_targets());

        tally = self.tally_sliders(tally, &self.file, straight);
        tally = self.tally_sliders(tally, &self.rank, straight);
        tally = self.tally_sliders(tally, &self.rising, diagonal);
        tally = self.tally_sliders(tally, &self.falling, diagonal);

        let (east, west) = ((knights & self.free).step(East), (knights & self.free).step(West));
        for (moved, offset) in [(east, 16), (west, 16), (east.step(East), 8), (west.step(West), 8)] {
            tally = tally.tally(moved.shift(offset) & self.targets).tally(moved.shift(-offset) & self.targets);
        }

        let [pushes, doubles, east, west] = self.pawn_targets();
        tally = tally.tally(pushes | doubles).tally(east).tally(west);

        // A move to the last rank is three moves more. Those and castling are gathered into just two sets.
        let promotions = pushes.shift(-56) | east.shift(-56).shift(8) | west.shift(-56).shift(16);
        let mut rest = promotions;
        for castling in castlings {
            rest = rest | self.castling(castling).shift(56);
        }
        tally.tally(promotions | promotions.shift(24)).tally(rest).settle()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tally_sliders(&self, tally: L, axis: &Axis<L>, sliders: L) -> L {
        let sliders = sliders & self.movers(axis);
        tally.tally(axis.rays[0].cast(sliders) & self.targets).tally(axis.rays[1].cast(sliders) & self.targets)
    }
}
