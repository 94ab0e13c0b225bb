//! One position in two lanes: the board, and the board upside down. What goes north in the second lane goes south.

use crate::backend::cpu::vector_cpu;
use crate::backend::fill::Rays;
use crate::backend::instruction_set::{InstructionSet, vector_set};
use crate::backend::lanes::Lanes;
#[cfg(target_arch = "aarch64")]
use crate::backend::raw::neon::{Neon, Quadword};
#[cfg(target_arch = "wasm32")]
use crate::backend::raw::wasm::{Simd128, V128};
use crate::rays::direction::Direction::{East, North, NorthEast, NorthWest, West};
use crate::rays::{Army, king_attacks_of, knight_attacks_of, pawn_attacks_of};
use crate::types::Bitboard;

#[cfg(target_arch = "aarch64")]
vector_set!(Neon);
#[cfg(target_arch = "aarch64")]
vector_cpu!(Neon, lanes: Quadword, |cpu| cpu.zero());
#[cfg(target_arch = "wasm32")]
vector_set!(Simd128);
#[cfg(target_arch = "wasm32")]
vector_cpu!(Simd128, lanes: V128, |cpu| cpu.zero());

#[inline(always)]
fn both_ways_up<L: Lanes>(zero: L, squares: Bitboard) -> L {
    let twice = zero.splat(squares);
    twice & zero.load(&[!0, 0]) | twice.flipped() & zero.load(&[0, !0])
}

/// What the sliders attack, with each of the eight directions in a lane of its own.
#[inline(always)]
fn slides<L: Lanes>(zero: L, army: &Army, occupied: Bitboard) -> [L; 4] {
    let (straight, diagonal) = (both_ways_up(zero, army.straight), both_ways_up(zero, army.diagonal));
    let (empty, first_lane) = (!both_ways_up(zero, occupied), zero.load(&[!0, 0]));
    [
        Rays::new(North, empty).cast(straight),
        Rays::new(NorthEast, empty).cast(diagonal),
        Rays::new(NorthWest, empty).cast(diagonal),
        Rays::new(East, empty).cast(straight) & first_lane | Rays::new(West, empty).cast(straight) & !first_lane,
    ]
}

#[inline(always)]
fn threats(zero: impl Lanes, army: &Army, occupied: Bitboard) -> Bitboard {
    let ([files, rising, falling, ranks], mut lanes) = (slides(zero, army, occupied), [0; 2]);
    (files | rising | falling | ranks).store(&mut lanes);
    let steps = pawn_attacks_of(army.color, army.pawns) | knight_attacks_of(army.knights) | king_attacks_of(army.king);
    Bitboard(lanes[0]) | Bitboard(lanes[1]).flipped() | steps
}

/// Two moves in the same direction never end on the same square, so each direction is one count of bits.
#[inline(always)]
fn count_slides(zero: impl Lanes, army: &Army, occupied: Bitboard, targets: Bitboard) -> usize {
    let (targets, mut tally) = (both_ways_up(zero, targets), zero);
    for slides in slides(zero, army, occupied) {
        tally = tally.tally(slides & targets);
    }
    tally.settle().sum() as usize
}
