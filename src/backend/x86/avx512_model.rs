//! The AVX-512 intrinsics that the crate uses, over plain arrays, for tests on processors that lack them.

use core::array::from_fn;

#[allow(non_camel_case_types, reason = "it stands in for the type of that name")]
pub(super) type __m512i = [u64; 8];

fn has_lane(mask: u8, lane: usize) -> bool {
    mask >> lane & 1 != 0
}

fn byte(vector: __m512i, index: usize) -> u8 {
    vector[index / 8].to_le_bytes()[index % 8]
}

fn from_bytes(byte: impl Fn(usize) -> u8) -> __m512i {
    from_fn(|lane| u64::from_le_bytes(from_fn(|index| byte(8 * lane + index))))
}

macro_rules! lane_by_lane {
    ($($name:ident |$a:ident, $b:ident| $result:expr;)+) => {$(
        pub(super) fn $name(a: __m512i, b: __m512i) -> __m512i {
            from_fn(|lane| {
                let ($a, $b) = (a[lane], b[lane]);
                $result
            })
        }
    )+};
}

lane_by_lane! {
    _mm512_and_si512 |a, b| a & b;
    _mm512_or_si512 |a, b| a | b;
    _mm512_xor_si512 |a, b| a ^ b;
    _mm512_add_epi64 |a, b| a.wrapping_add(b);
    _mm512_sub_epi64 |a, b| a.wrapping_sub(b);
    _mm512_mul_epu32 |a, b| u64::from(a as u32) * u64::from(b as u32);
    _mm512_sllv_epi64 |a, b| if b < 64 { a << b } else { 0 };
    _mm512_srlv_epi64 |a, b| if b < 64 { a >> b } else { 0 };
    _mm512_rolv_epi64 |a, b| a.rotate_left((b % 64) as u32);
    _mm512_sad_epu8 |a, b| a.to_le_bytes().iter().zip(b.to_le_bytes()).map(|(a, b)| u64::from(a.abs_diff(b))).sum();
}

pub(super) fn _mm512_set1_epi64(word: i64) -> __m512i {
    [word as u64; 8]
}

pub(super) unsafe fn _mm512_loadu_si512(source: *const __m512i) -> __m512i {
    // SAFETY: the caller gives 64 readable bytes, as for the real intrinsic.
    unsafe { source.read_unaligned() }
}

pub(super) unsafe fn _mm512_storeu_si512(target: *mut __m512i, a: __m512i) {
    // SAFETY: the caller gives 64 writable bytes, as for the real intrinsic.
    unsafe { target.write_unaligned(a) }
}

/// Each group of sixteen bytes is a table of its own, and an index with its top bit set gives zero.
pub(super) fn _mm512_shuffle_epi8(table: __m512i, indices: __m512i) -> __m512i {
    from_bytes(|index| match byte(indices, index) {
        128.. => 0,
        entry => byte(table, index / 16 * 16 + usize::from(entry % 16)),
    })
}

pub(super) fn _mm512_popcnt_epi64(a: __m512i) -> __m512i {
    a.map(|lane| lane.count_ones().into())
}

pub(super) fn _mm512_reduce_or_epi64(a: __m512i) -> i64 {
    a.iter().fold(0, |union, lane| union | lane) as i64
}

pub(super) fn _mm512_test_epi64_mask(a: __m512i, b: __m512i) -> u8 {
    (0..8).map(|lane| u8::from(a[lane] & b[lane] != 0) << lane).sum()
}

pub(super) fn _mm512_movepi64_mask(a: __m512i) -> u8 {
    _mm512_test_epi64_mask(a, [1 << 63; 8])
}

pub(super) fn _mm512_mask_blend_epi64(mask: u8, a: __m512i, b: __m512i) -> __m512i {
    from_fn(|lane| if has_lane(mask, lane) { b[lane] } else { a[lane] })
}

pub(super) fn _mm512_maskz_mov_epi64(mask: u8, a: __m512i) -> __m512i {
    _mm512_mask_blend_epi64(mask, [0; 8], a)
}

pub(super) fn _mm512_maskz_compress_epi64(mask: u8, a: __m512i) -> __m512i {
    let mut kept = (0..8).filter(|&lane| has_lane(mask, lane));
    from_fn(|_| kept.next().map_or(0, |lane| a[lane]))
}

fn word(vector: __m512i, index: usize) -> u16 {
    (vector[index / 4] >> (16 * (index % 4))) as u16
}

fn from_words(mut words: impl Iterator<Item = u16>) -> __m512i {
    from_fn(|_| (0..4).map(|index| u64::from(words.next().unwrap_or(0)) << (16 * index)).sum())
}

pub(super) fn _mm512_add_epi16(a: __m512i, b: __m512i) -> __m512i {
    from_words((0..32).map(|index| word(a, index).wrapping_add(word(b, index))))
}

pub(super) fn _mm512_maskz_compress_epi16(mask: u32, a: __m512i) -> __m512i {
    from_words((0..32).filter(|index| mask >> index & 1 != 0).map(|index| word(a, index)))
}

pub(super) fn _mm512_lzcnt_epi64(a: __m512i) -> __m512i {
    a.map(|lane| lane.leading_zeros().into())
}

pub(super) fn _mm512_cvtepi64_epi8(a: __m512i) -> [u64; 2] {
    [u64::from_le_bytes(a.map(|lane| lane as u8)), 0]
}

pub(super) fn _mm512_cmplt_epu8_mask(a: __m512i, b: __m512i) -> u64 {
    (0..64).map(|index| u64::from(byte(a, index) < byte(b, index)) << index).sum()
}

pub(super) fn _mm512_mask_permutexvar_epi8(otherwise: __m512i, mask: u64, indices: __m512i, table: __m512i) -> __m512i {
    from_bytes(|index| {
        if mask >> index & 1 != 0 {
            byte(table, usize::from(byte(indices, index) % 64))
        } else {
            byte(otherwise, index)
        }
    })
}

pub(super) fn _mm512_maskz_compress_epi8(mask: u64, a: __m512i) -> __m512i {
    let kept = |index| (0..64).filter(|bit| mask >> bit & 1 != 0).nth(index);
    from_bytes(|index| kept(index).map_or(0, |index| byte(a, index)))
}

pub(super) fn _mm512_permutex2var_epi8(a: __m512i, indices: __m512i, b: __m512i) -> __m512i {
    let pick = |index: usize| byte([a, b][index / 64 % 2], index % 64);
    from_bytes(|index| pick(byte(indices, index).into()))
}

pub(super) fn _mm512_permutex2var_epi16(a: __m512i, indices: __m512i, b: __m512i) -> __m512i {
    let pick = |index: usize| word([a, b][index / 32 % 2], index % 32);
    from_words((0..32).map(|index| pick(word(indices, index).into())))
}
