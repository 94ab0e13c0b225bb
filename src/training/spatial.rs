//! Packed spatial masks from the kernel's sets. Each of their planes is a set of origins.

use crate::backend::lanes::{Lanes, MAX_LANES};
use crate::backend::unrolled;
use crate::batch::group::{Group, Row};
use crate::kernel::kernel::{KING_SET, STEPS};
use crate::rays::direction::Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
use crate::types::{Bitboard, Rank};

const PLANES: usize = 73;

/// Writes the masks of as many of the group's games as `masks` has room for.
#[inline(always)]
pub(super) fn write_spatial_masks<L: Lanes>(lanes: L, group: &Group, masks: &mut [u8]) {
    let mut planes = [[0; MAX_LANES]; PLANES];
    for lane in (0..MAX_LANES).step_by(L::LEN) {
        find_origins(lanes, group, lane, &mut planes);
    }
    transpose(&planes, masks);
}

/// Out of line, since with AVX-512 the compiler would use gathers, which are slower.
#[inline(never)]
fn transpose(planes: &[Row; PLANES], masks: &mut [u8]) {
    for (lane, mask) in (0..MAX_LANES).zip(masks.as_chunks_mut::<8>().0.as_chunks_mut::<PLANES>().0) {
        mask.iter_mut().zip(planes).for_each(|(bytes, plane)| *bytes = plane[lane].to_le_bytes());
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn find_origins<L: Lanes>(lanes: L, group: &Group, lane: usize, planes: &mut [Row; PLANES]) {
    let (boards, (legal, castling_rooks)) = (group.boards(lanes, lane), group.legal(lanes, lane));
    let mut sets = legal.sets(castling_rooks, lanes.load(&group.en_passant[lane..]));
    // In a mask, castling is the king's move to its rook.
    sets[East as usize] = sets[East as usize] | castling_rooks & legal.rank.from_king[0];
    sets[West as usize] = sets[West as usize] | castling_rooks & legal.rank.from_king[1];

    unrolled!(index in [0, 1, 2, 3, 4, 5, 6, 7] {
        let direction = [North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest][index];
        let mut behind = sets[direction as usize] | sets[KING_SET] & (boards.kings & boards.ours).step(direction);
        for plane in &mut planes[7 * index..][..7] {
            behind = behind.shift(-direction.offset());
            (behind & boards.ours).store(&mut plane[lane..]);
            behind = behind & !boards.ours;
        }
        let jump = [8, 12, 13, 9, 11, 15, 14, 10][index];
        sets[jump].shift(-STEPS[jump]).store(&mut planes[56 + index][lane..]);
    });

    // A pawn's plain move to the last rank stands for a knight, and has three more planes for the other pieces.
    for (promotion, plain) in [(64, 49), (67, 0), (70, 7)] {
        let origins = lanes.load(&planes[plain][lane..]) & boards.pawns & Bitboard::from(Rank::Seventh);
        for plane in &mut planes[promotion..][..3] {
            origins.store(&mut plane[lane..]);
        }
    }
}
