//! The AVX-512 back end: Ice Lake, Zen 4 and later.

use core::arch::x86_64::{
    _mm256_cvtepu8_epi16, _mm512_castsi512_si128, _mm512_lzcnt_epi64, _mm512_maskz_compress_epi8,
    _mm512_permutex2var_epi64, _mm512_reduce_or_epi64, _mm512_rolv_epi64,
};

use fearless_simd::x86::Avx512;
use fearless_simd::{
    Select, Simd, SimdBase, SimdFrom, SimdInt, SimdInto, SimdMask, kernel, mask64x8, u8x64, u16x16, u64x8,
};

use crate::rays::army::Army;
use crate::rays::attacks::knight_attacks;
use crate::rays::lines::line;
use crate::rays::table;
use crate::simd::cpu::{Cpu, Fan, Officers, Portable};
use crate::simd::vector::{Vector, Wide};
use crate::types::bitboard::Bitboard;
use crate::types::move_list::MoveList;
use crate::types::moves::Move;
use crate::types::square::{File, Rank, Square};

type Eight = u64x8<Avx512>;

const SQUARES: [u8; 64] = table!(64, 0, |square| square as u8);

/// A move in each lane. It is a rotation, less the squares that it reaches only by wrapping.
struct Steps {
    rotations: [u64; 8],
    landings: [u64; 8],
}

impl Steps {
    const fn new(moves: [(i8, i8); 8]) -> Self {
        let mut steps =
            Self { rotations: table!(8, 0, |lane| (moves[lane].0 + 8 * moves[lane].1) as u64 & 63), landings: [0; 8] };
        let mut index = 0;
        while index < 8 * 64 {
            let (lane, from) = (index / 64, Square::ALL[index % 64]);
            if let Some(to) = from.offset(moves[lane].0, moves[lane].1) {
                steps.landings[lane] |= Bitboard::from_square(to).0;
            }
            index += 1;
        }
        steps
    }

    #[inline(always)]
    fn take(&self, cpu: Avx512, squares: Eight) -> Eight {
        rotate(cpu, squares, self.rotations.simd_into(cpu)) & Eight::simd_from(cpu, self.landings)
    }
}

/// In the order of `Direction::ALL`, so that opposite directions lie four lanes apart.
const STEPS: Steps = Steps::new([(0, 1), (1, 0), (1, 1), (-1, 1), (0, -1), (-1, 0), (-1, -1), (1, -1)]);
const JUMPS: Steps = Steps::new([(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]);
const DIAGONAL_LANES: u8 = 0b1100_1100;
/// By colour.
const PAWN_LANES: [u8; 2] = [0b0000_1100, 0b1100_0000];

/// The diagonals toward h8 by `7 + rank - file`, and those toward a8 by `rank + file`.
const RISING: [u64; 16] = table!(16, 0, |index| diagonal(index, true));
const FALLING: [u64; 16] = table!(16, 0, |index| diagonal(index, false));

const fn diagonal(index: usize, rising: bool) -> u64 {
    let falling = line(Square::A8, Square::H1).0;
    let falling = if index < 7 { falling >> (8 * (7 - index)) } else { falling.unbounded_shl(8 * (index as u32 - 7)) };
    if rising { Bitboard(falling).mirrored().0 } else { falling }
}

impl Cpu for Avx512 {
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
        let pawns = pick(self, PAWN_LANES[army.color.index()], splat(self, army.pawns), splat(self, Bitboard::EMPTY));
        let steppers = fill(self, sliders(self, army), occupied) | pawns | army.king.0;
        Bitboard(union(self, STEPS.take(self, steppers) | JUMPS.take(self, splat(self, army.knights))))
    }

    #[inline(always)]
    fn shields(self, king: Square, enemy: &Army, occupied: Bitboard) -> Bitboard {
        let from_king = STEPS.take(self, fill(self, splat(self, king.into()), occupied));
        let from_enemies = STEPS.take(self, fill(self, sliders(self, enemy), occupied));
        let shared = from_king & from_enemies.rotate_elements_left::<4>();
        // Pins are rare. Behind a branch, the moves need not wait for this answer.
        if (shared & occupied.0).simd_eq(0).all_true() {
            Bitboard::EMPTY
        } else {
            Portable.shields(king, enemy, occupied)
        }
    }

    /// A piece in each lane: two knights, three that move diagonally, three that move straight. No branch asks how many
    /// there are.
    #[inline(always)]
    fn officer_attacks(self, army: &Army, occupied: Bitboard, mask: Bitboard) -> Option<Officers> {
        const KNIGHTS: u8 = 0b0000_0011;
        const STRAIGHT: u8 = 0b1110_0000;
        if army.knights.len() > 2 || army.diagonal.len() > 3 || army.straight.len() > 3 {
            return None;
        }
        let mut pieces = pick(
            self,
            KNIGHTS,
            splat(self, army.knights),
            pick(self, STRAIGHT, splat(self, army.straight), splat(self, army.diagonal)),
        );
        for later in [0b1101_1010, 0b1001_0000] {
            pieces = pick(self, later, pieces & (pieces - 1), pieces);
        }
        let below = !pieces & (pieces - 1);
        let squares = below.count_ones();
        let (file, rank) = (squares & 7, squares >> 3);

        let files = splat(self, File::A.into()) << file;
        let ranks = splat(self, Rank::First.into()) << (squares & 56);
        let first = pick(self, STRAIGHT, files, look_up(self, &RISING, rank + 7 - file));
        let second = pick(self, STRAIGHT, ranks, look_up(self, &FALLING, rank + file));
        let slides = along(self, first, below, occupied) | along(self, second, below, occupied);
        let attacks = pick(self, KNIGHTS, knight_jumps(self, squares), slides);
        let attacks = pieces.simd_eq(0).select(splat(self, Bitboard::EMPTY), attacks & mask.0);
        Some(Officers { bases: (squares << 6).to_array(), targets: attacks.to_array() })
    }

    #[inline(always)]
    fn push_moves(self, list: &mut MoveList, fan: Fan, targets: Bitboard) {
        let squares = first_sixteen(self, targets.0) * fan.stride + fan.base;
        let mut moves = [Move::NULL; 16];
        for (mv, bits) in moves.iter_mut().zip(squares.to_array()) {
            *mv = Move::normal_from_bits(bits);
        }
        list.push_prefix(&moves, targets.len() % 16);
    }
}

impl Wide for Avx512 {
    #[inline(always)]
    fn tally(self, tally: Eight, squares: Eight) -> Eight {
        tally + squares.count_ones()
    }

    #[inline(always)]
    fn settle(self, tally: Eight) -> Eight {
        tally
    }

    #[inline(always)]
    fn pack(self, lanes: Eight, live: u8) -> Eight {
        lanes.compress(mask64x8::from_bitmask(self, live.into()))
    }
}

#[inline(always)]
fn splat(cpu: Avx512, squares: Bitboard) -> Eight {
    Eight::splat(cpu, squares.0)
}

#[inline(always)]
fn pick(cpu: Avx512, lanes: u8, chosen: Eight, other: Eight) -> Eight {
    mask64x8::from_bitmask(cpu, lanes.into()).select(chosen, other)
}

/// The sliders of each lane's direction.
#[inline(always)]
fn sliders(cpu: Avx512, army: &Army) -> Eight {
    pick(cpu, DIAGONAL_LANES, splat(cpu, army.diagonal), splat(cpu, army.straight))
}

/// The squares and the empty ones beyond them: a Kogge-Stone fill, with a direction in each lane.
#[inline(always)]
fn fill(cpu: Avx512, mut squares: Eight, occupied: Bitboard) -> Eight {
    let one = Eight::simd_from(cpu, STEPS.rotations);
    let mut open = Eight::simd_from(cpu, STEPS.landings) & !occupied.0;
    for by in [one, one << 1, one << 2] {
        squares |= open & rotate(cpu, squares, by);
        open &= rotate(cpu, open, by);
    }
    squares
}

/// What a slider sees of its line, its own square included: from the nearest blocker below it to the nearest above.
#[inline(always)]
fn along(cpu: Avx512, line: Eight, below: Eight, occupied: Bitboard) -> Eight {
    let blockers = line & occupied.0;
    let nearest_below = Eight::splat(cpu, 1 << 63) >> leading_zeros(cpu, blockers & below | 1);
    let above = blockers & !below << 1;
    line & (above ^ (above - nearest_below))
}

/// A knight's pattern turned onto its square, less what wraps around to the far files or ranks.
#[inline(always)]
fn knight_jumps(cpu: Avx512, squares: Eight) -> Eight {
    const PATTERN: Bitboard = knight_attacks(Square::C3);
    const FAR: [u64; 16] = table!(16, 0, |index| {
        let lines = if index < 8 {
            [Bitboard::from_file(File::A).0 * 0xC0, Bitboard::from_file(File::A).0 * 3]
        } else {
            [0xFFFF << 48, 0xFFFF]
        };
        lines[index % 8 / 4]
    });
    let turned = rotate(cpu, splat(cpu, PATTERN), squares - Square::C3 as u64);
    turned & !(look_up(cpu, &FAR, squares & 7) | look_up(cpu, &FAR, squares >> 3 | 8))
}

kernel!(
    #[inline(always)]
    fn rotate(cpu: Avx512, lanes: Eight, by: Eight) -> Eight {
        _mm512_rolv_epi64(lanes.into(), by.into()).simd_into(cpu)
    }
);

kernel!(
    #[inline(always)]
    fn leading_zeros(cpu: Avx512, lanes: Eight) -> Eight {
        _mm512_lzcnt_epi64(lanes.into()).simd_into(cpu)
    }
);

kernel!(
    #[inline(always)]
    fn look_up(cpu: Avx512, table: &[u64; 16], indices: Eight) -> Eight {
        let (low, high) = (Eight::from_slice(cpu, &table[..8]), Eight::from_slice(cpu, &table[8..]));
        _mm512_permutex2var_epi64(low.into(), indices.into(), high.into()).simd_into(cpu)
    }
);

kernel!(
    #[inline(always)]
    fn union(_cpu: Avx512, lanes: Eight) -> u64 {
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
