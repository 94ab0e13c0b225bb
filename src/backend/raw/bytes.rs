//! Comparing many bytes of text at once, with the vector instructions that every processor of the target has.

/// The bytes from the first to the last. It may wrap around from 255 to 0.
pub(crate) type ByteRange = (u8, u8);

/// A bit for each byte that lies in one of the ranges. `N` is a multiple of 16, up to 64.
#[inline(always)]
pub(crate) fn find<const N: usize>(text: &[u8; N], ranges: &[ByteRange]) -> u64 {
    let mut bits = 0;
    for (index, part) in text.as_chunks().0.iter().enumerate() {
        bits |= u64::from(find_in_sixteen(part, ranges)) << (16 * index);
    }
    bits
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline(always)]
fn find_in_sixteen(text: &[u8; 16], ranges: &[ByteRange]) -> u16 {
    use core::arch::x86_64::{self as arch, __m128i};

    // SAFETY: the target's baseline has SSE2, and any sixteen bytes are a valid vector.
    unsafe {
        let (text, mut found): (__m128i, _) = (core::mem::transmute_copy(text), arch::_mm_setzero_si128());
        for &(first, last) in ranges {
            let above = arch::_mm_sub_epi8(text, arch::_mm_set1_epi8(first as i8));
            let capped = arch::_mm_min_epu8(above, arch::_mm_set1_epi8(last.wrapping_sub(first) as i8));
            found = arch::_mm_or_si128(found, arch::_mm_cmpeq_epi8(above, capped));
        }
        arch::_mm_movemask_epi8(found) as u16
    }
}

/// The compiler makes vector comparisons of the first part where it can. A multiplication then gathers the bits.
#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
#[inline(always)]
fn find_in_sixteen(text: &[u8; 16], ranges: &[ByteRange]) -> u16 {
    use crate::rays::places::{BY_RANK, top_byte};

    let mut found = [0; 16];
    for &(first, last) in ranges {
        for (found, byte) in found.iter_mut().zip(text) {
            *found |= u8::from(byte.wrapping_sub(first) <= last.wrapping_sub(first));
        }
    }
    let found = u128::from_le_bytes(found);
    u16::from_le_bytes([top_byte(found as u64, BY_RANK), top_byte((found >> 64) as u64, BY_RANK)])
}
