//! The AVX-512 back end: Ice Lake, Zen 4 and later.

use core::arch::x86_64::{
    _mm256_cvtepu8_epi16, _mm512_castsi512_si128,
    _mm512_maskz_compress_epi8, _mm512_reduce_or_epi64, _mm512_rolv_epi64,
};

use fearless_simd::x86::Avx512;
use fearless_simd::{Select, Simd, SimdBase, SimdFrom, SimdInt, SimdInto, SimdMask, kernel, mask64x8, u8x64, u16x16, u64x8};

use crate::rays::direction::Direction;
use crate::rays::table;
use crate::simd::cpu::{Cpu, Fan};
use crate::simd::vector::{Vector, Wide};
use crate::types::bitboard::Bitboard;
use crate::types::move_list::MoveList;
use crate::types::moves::Move;

const SQUARES: [u8; 64] = table!(64, 0, |square| square as u8);

// A direction in each lane. A step is a rotation, less the squares that it reaches only by wrapping.
const ROTATIONS: [u64; 8] = table!(8, 0, |lane| Direction::ALL[lane].offset() as u64 & 63);
const LANDINGS: [u64; 8] = table!(8, 0, |lane| Direction::ALL[lane].step(Bitboard::FULL).0);
const DIAGONAL_LANES: u64 = 0b1100_1100;

impl Cpu for Avx512 {
    const PADS_LOOPS: bool = true;

    type Lanes = Vector<Self>;

    #[inline(always)]
    fn lanes(self) -> Vector<Self> {
        Vector::zero(self)
    }

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        self.vectorize(work)
    }

    /// One Kogge-Stone fill, with all eight directions side by side.
    #[inline(always)]
    fn slider_attacks(self, straight: Bitboard, diagonal: Bitboard, occupied: Bitboard) -> Bitboard {
        let (one, landings) = (u64x8::simd_from(self, ROTATIONS), u64x8::simd_from(self, LANDINGS));
        let (two, four) = (one << 1, one << 2);
        let mut filled = mask64x8::from_bitmask(self, DIAGONAL_LANES).select(u64x8::splat(self, diagonal.0), u64x8::splat(self, straight.0));
        let mut open = landings & !occupied.0;
        filled |= open & rotate(self, filled, one);
        open &= rotate(self, open, one);
        filled |= open & rotate(self, filled, two);
        open &= rotate(self, open, two);
        filled |= open & rotate(self, filled, four);
        Bitboard(union(self, landings & rotate(self, filled, one)))
    }

    #[inline(always)]
    fn push_moves(self, list: &mut MoveList, fan: Fan, targets: Bitboard) {
        let squares = first_sixteen(self, targets.0) * fan.stride + fan.base;
        let mut moves = [Move::NULL; 16];
        for (mv, bits) in moves.iter_mut().zip(squares.to_array()) {
            *mv = Move::normal_from_bits(bits);
        }
        list.push_prefix(&moves, targets.len());
    }
}

impl Wide for Avx512 {
    #[inline(always)]
    fn tally(self, tally: u64x8<Self>, squares: u64x8<Self>) -> u64x8<Self> {
        tally + squares.count_ones()
    }

    #[inline(always)]
    fn settle(self, tally: u64x8<Self>) -> u64x8<Self> {
        tally
    }

    #[inline(always)]
    fn pack(self, lanes: u64x8<Self>, live: u8) -> u64x8<Self> {
        lanes.compress(mask64x8::from_bitmask(self, live.into()))
    }
}

kernel!(
    #[inline(always)]
    fn rotate(cpu: Avx512, lanes: u64x8<Avx512>, by: u64x8<Avx512>) -> u64x8<Avx512> {
        _mm512_rolv_epi64(lanes.into(), by.into()).simd_into(cpu)
    }
);

kernel!(
    #[inline(always)]
    fn union(_cpu: Avx512, lanes: u64x8<Avx512>) -> u64 {
        _mm512_reduce_or_epi64(lanes.into()) as u64
    }
);

kernel!(
    /// The indices of the lowest sixteen bits that are set.
    #[inline(always)]
    fn first_sixteen(cpu: Avx512, bits: u64) -> u16x16<Avx512> {
        let packed = _mm512_maskz_compress_epi8(bits, u8x64::simd_from(cpu, SQUARES).into());
        _mm256_cvtepu8_epi16(_mm512_castsi512_si128(packed)).simd_into(cpu)
    }
);
