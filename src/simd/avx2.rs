//! The AVX2 back end: Haswell, Zen and later. It avoids `pext`, which is slow on AMD before Zen 3.

use core::arch::x86_64::{_mm256_permutevar8x32_epi32, _mm256_sad_epu8, _mm256_setzero_si256};

use fearless_simd::x86::Avx2;
use fearless_simd::{Bytes, Simd, SimdBase, SimdFrom, SimdInt, SimdInto, kernel, u32x8, u64x4};

use crate::rays::army::Army;
use crate::rays::direction::Direction;
use crate::rays::table;
use crate::simd::cpu::{Cpu, Fan, stepper_attacks};
use crate::simd::vector::{Vector, Wide};
use crate::types::bitboard::Bitboard;
use crate::types::move_list::MoveList;
use crate::types::moves::Move;
use crate::types::square::Square;

// An axis in each lane. Shifts to the left go one way along it, shifts to the right the other.
const OFFSETS: [u64; 4] = table!(4, 0, |lane| Direction::ALL[lane].offset() as u64);
const LANDINGS_UP: [u64; 4] = table!(4, 0, |lane| Direction::ALL[lane].landing().0);
const LANDINGS_DOWN: [u64; 4] = table!(4, 0, |lane| Direction::ALL[lane].opposite().landing().0);

/// For each set of lanes, the order of 32-bit halves that brings those lanes to the front.
static PACKINGS: [[u32; 8]; 16] = table!(16, [0; 8], |live| table!(8, 0, |half| {
    let (mut left, mut skipped) = (Bitboard(live as u64), 0);
    while skipped < half / 2 {
        (left, skipped) = (left.without_first(), skipped + 1);
    }
    left.first_or_any() as u32 * 2 + half as u32 % 2
}));

impl Cpu for Avx2 {
    type Lanes = Vector<Self>;

    #[inline(always)]
    fn lanes(self) -> Vector<Self> {
        Vector::zero(self)
    }

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        self.vectorize(work)
    }

    #[inline(always)]
    fn threats(self, army: &Army, occupied: Bitboard) -> Bitboard {
        let sliders = sliders(self, army);
        union(fill::<true>(self, sliders, occupied) | fill::<false>(self, sliders, occupied)) | stepper_attacks(army)
    }

    #[inline(always)]
    fn shields(self, king: Square, enemy: &Army, occupied: Bitboard) -> Bitboard {
        let (king, sliders) = (u64x4::splat(self, Bitboard::from(king).0), sliders(self, enemy));
        let above = fill::<true>(self, king, occupied) & fill::<false>(self, sliders, occupied);
        union(above | fill::<false>(self, king, occupied) & fill::<true>(self, sliders, occupied))
    }

    /// Four moves at a time, so that most pieces need one round and no branch depends on their exact count.
    #[inline(always)]
    fn push_moves(self, list: &mut MoveList, fan: Fan, mut targets: Bitboard) {
        loop {
            let count = targets.len();
            let mut moves = [Move::NULL; 4];
            for mv in &mut moves {
                *mv = fan.to(targets.0.trailing_zeros());
                targets = targets.without_first();
            }
            list.push_prefix(&moves, count.min(4));
            if targets.is_empty() {
                return;
            }
        }
    }
}

/// The sliders of each lane's axis.
#[inline(always)]
fn sliders(cpu: Avx2, army: &Army) -> u64x4<Avx2> {
    u64x4::simd_from(cpu, [army.straight.0, army.straight.0, army.diagonal.0, army.diagonal.0])
}

#[inline(always)]
fn union(lanes: u64x4<Avx2>) -> Bitboard {
    let [a, b, c, d] = lanes.to_array();
    Bitboard(a | b | c | d)
}

/// A Kogge-Stone fill in the four directions that raise a square's index, or in the four that lower it.
#[inline(always)]
fn fill<const UP: bool>(cpu: Avx2, mut filled: u64x4<Avx2>, occupied: Bitboard) -> u64x4<Avx2> {
    #[inline(always)]
    fn shift<const UP: bool>(lanes: u64x4<Avx2>, by: u64x4<Avx2>) -> u64x4<Avx2> {
        if UP { lanes << by } else { lanes >> by }
    }
    let offsets = u64x4::simd_from(cpu, OFFSETS);
    let landings = u64x4::simd_from(cpu, if UP { LANDINGS_UP } else { LANDINGS_DOWN });
    let mut open = landings & !occupied.0;
    for by in [offsets, offsets << 1, offsets << 2] {
        filled |= open & shift::<UP>(filled, by);
        open &= shift::<UP>(open, by);
    }
    landings & shift::<UP>(filled, offsets)
}

/// AVX2 counts bits by the byte, so a tally stays in bytes until it is settled.
impl Wide for Avx2 {
    #[inline(always)]
    fn tally(self, tally: u64x4<Self>, squares: u64x4<Self>) -> u64x4<Self> {
        u64x4::from_bytes(tally.to_bytes() + squares.to_bytes().count_ones())
    }

    #[inline(always)]
    fn settle(self, tally: u64x4<Self>) -> u64x4<Self> {
        sum_bytes(self, tally)
    }

    #[inline(always)]
    fn pack(self, lanes: u64x4<Self>, live: u8) -> u64x4<Self> {
        permute(self, lanes, u32x8::load_array_ref(self, &PACKINGS[usize::from(live & 15)]))
    }
}

kernel!(
    #[inline(always)]
    fn permute(cpu: Avx2, lanes: u64x4<Avx2>, halves: u32x8<Avx2>) -> u64x4<Avx2> {
        _mm256_permutevar8x32_epi32(lanes.into(), halves.into()).simd_into(cpu)
    }
);

kernel!(
    #[inline(always)]
    fn sum_bytes(cpu: Avx2, lanes: u64x4<Avx2>) -> u64x4<Avx2> {
        _mm256_sad_epu8(lanes.into(), _mm256_setzero_si256()).simd_into(cpu)
    }
);
