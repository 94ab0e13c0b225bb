//! Rays and lines on an empty board.

use crate::rays::direction::Direction;
use crate::rays::{FEW_TABLES, table};
use crate::types::{Bitboard, Square};

/// By direction and square. The last row is empty, for squares that share no line.
static RAYS: [[u64; 64]; 9] = table!(9, [0; 64], |direction| table!(64, 0, |from| {
    if direction < 8 { walk(Square::ALL[from], Direction::ALL[direction]).0 } else { 0 }
}));

/// Column 64 is for [`between_first`].
static BETWEEN: [[u64; 65]; 64] = table!(64, [0; 65], |a| table!(65, 0, |b| find_between(a, b)));

/// The direction from one square to another.
static DIRECTIONS: [[Option<Direction>; 64]; 64] = table!(64, [None; 64], |from| {
    let (mut headings, mut direction) = ([None; 64], 0);
    while direction < 8 {
        let mut ray = RAYS[direction][from];
        while ray != 0 {
            (headings[ray.trailing_zeros() as usize], ray) = (Some(Direction::ALL[direction]), ray & (ray - 1));
        }
        direction += 1;
    }
    headings
});

const fn walk(from: Square, direction: Direction) -> Bitboard {
    let mut reached = 0;
    let mut front = direction.step(Bitboard::from_square(from));
    while !front.is_empty() {
        reached |= front.0;
        front = direction.step(front);
    }
    Bitboard(reached)
}

#[inline(always)]
const fn find_between(a: usize, b: usize) -> u64 {
    if b == 64 {
        return u64::MAX;
    }
    match DIRECTIONS[a][b] {
        Some(direction) => RAYS[direction as usize][a] ^ RAYS[direction as usize][b] ^ 1 << b,
        None => 0,
    }
}

/// The squares from `from` to the edge of the board, without `from` itself.
#[inline]
#[must_use]
pub const fn ray(from: Square, direction: Direction) -> Bitboard {
    Bitboard(RAYS[direction as usize][from.index()])
}

/// The squares strictly between two that share a rank, file or diagonal. Empty for any other pair.
#[inline]
#[must_use]
pub const fn between(a: Square, b: Square) -> Bitboard {
    Bitboard(if FEW_TABLES { find_between(a.index(), b.index()) } else { BETWEEN[a.index()][b.index()] })
}

/// The squares between `a` and the first of a set. For an empty set it is every square, so that path is never clear.
#[inline(always)]
pub(crate) const fn between_first(a: Square, set: Bitboard) -> Bitboard {
    let first = set.0.trailing_zeros() as usize;
    Bitboard(if FEW_TABLES { find_between(a.index(), first) } else { BETWEEN[a.index()][first] })
}

/// The whole rank, file or diagonal through two different squares. Empty if there is none.
#[inline]
#[must_use]
pub const fn line(a: Square, b: Square) -> Bitboard {
    Bitboard(toward(a, a, b).0 | toward(b, b, a).0)
}

/// The squares behind `b`, seen from `a`. Empty if they share no rank, file or diagonal.
#[inline(always)]
pub(crate) const fn beyond(a: Square, b: Square) -> Bitboard {
    toward(b, a, b)
}

/// The ray from `start` in the direction from `a` to `b`, if there is one.
#[inline(always)]
const fn toward(start: Square, a: Square, b: Square) -> Bitboard {
    let direction = match DIRECTIONS[a.index()][b.index()] {
        Some(direction) => direction as usize,
        None => 8,
    };
    Bitboard(RAYS[direction][start.index()])
}
