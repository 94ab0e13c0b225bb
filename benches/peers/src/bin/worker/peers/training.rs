//! Leela's planes and masks, as a user of the other crates writes them.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::LazyLock;

use pgn_reader::{RawTag, SanPlus, Visitor};
use shakmaty::{CastlingSide, Chess, Color, Position, Role, Square, attacks};

use crate::jobs::{Jobs, LineSum, mask_sum};
use crate::peers::fens::read_start;
use crate::peers::pgn::sum;

const MASK_BYTES: usize = 233;

pub struct Indices {
    plain: [[u16; 64]; 64],
    is_spatial: bool,
}

static COMPACT: LazyLock<Indices> = LazyLock::new(|| {
    let (mut plain, mut next) = ([[0; 64]; 64], 0..);
    for from in Square::ALL {
        for to in attacks::queen_attacks(from, shakmaty::Bitboard::EMPTY) | attacks::knight_attacks(from) {
            plain[from as usize][to as usize] = next.next().unwrap();
        }
    }
    Indices { plain, is_spatial: false }
});

static SPATIAL: LazyLock<Indices> = LazyLock::new(|| {
    let steps = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
    let slides = steps.into_iter().flat_map(|(files, ranks)| (1..8).map(move |far| (files * far, ranks * far)));
    let jumps = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
    let mut plain = [[0; 64]; 64];
    for ((files, ranks), plane) in slides.chain(jumps).zip(0..) {
        for from in Square::ALL {
            if let Some((file, rank)) = from.file().offset(files).zip(from.rank().offset(ranks)) {
                plain[from as usize][Square::from_coords(file, rank) as usize] = 64 * plane + from as u16;
            }
        }
    }
    Indices { plain, is_spatial: true }
});

impl Indices {
    /// `flip` is 56 with Black to move. `promotion` counts from 0 for a pawn, and is 0 for no promotion.
    #[inline(always)]
    pub fn of(&self, flip: usize, from: usize, to: usize, promotion: usize) -> usize {
        match promotion {
            0 | 1 => self.plain[(from ^ flip) % 64][(to ^ flip) % 64].into(),
            _ if self.is_spatial => 64 * (64 + 3 * (1 + to % 8 - from % 8) + (6 - promotion) % 3) + (from ^ flip),
            _ => 1792 + 3 * (2 * (from % 8) + to % 8) + 4 - promotion,
        }
    }
}

#[inline(always)]
pub fn set_bit(mask: &mut [u8], index: usize) {
    mask[index / 8] |= 1 << (index % 8);
}

/// Jobs that write each sample's packed mask into one array.
pub fn add_masks<P: Clone + 'static>(
    jobs: &mut Jobs,
    library: &str,
    read: fn(&str) -> P,
    fill: impl Fn(&P, &Indices, &mut [u8]) + Copy + 'static,
) {
    add_masks_of::<P, MASK_BYTES>(jobs, ["batch-masks", library], read, &COMPACT, fill);
    add_masks_of::<P, { 73 * 8 }>(jobs, ["batch-spatial-masks", library], read, &SPATIAL, fill);
}

fn add_masks_of<P: Clone + 'static, const BYTES: usize>(
    jobs: &mut Jobs,
    [workload, library]: [&str; 2],
    read: fn(&str) -> P,
    indices: &'static Indices,
    fill: impl Fn(&P, &Indices, &mut [u8]) + 'static,
) {
    let (mut masks, mut next) = (vec![[0; BYTES]; jobs.samples.len()], 0);
    let work = move |position: &P| {
        next = if next + 1 == masks.len() { 0 } else { next + 1 };
        let mask = &mut masks[next];
        mask.fill(0);
        fill(position, indices, mask);
        mask_sum(mask)
    };
    jobs.each(workload, library, |sample| read(sample.fen), work);
}

struct Samples;

struct Line {
    position: Chess,
    /// The positions since the last capture or pawn move. Comparing them is cheaper than hashing each.
    earlier: Vec<Chess>,
    /// As White and as Black see them.
    planes: [[u64; 112]; 2],
    sum: LineSum,
}

impl Line {
    fn update_planes(&mut self) -> usize {
        let (position, us) = (&self.position, self.position.turn());
        if position.halfmoves() == 0 {
            self.earlier.clear();
        }
        let all_if = |condition: bool| u64::from(condition).wrapping_neg();
        let repeated = all_if(self.earlier.iter().rev().skip(1).step_by(2).any(|earlier| earlier == position));
        self.earlier.push(position.clone());
        for (planes, viewer) in self.planes.iter_mut().zip([Color::White, Color::Black]) {
            planes.copy_within(..91, 13);
            for (index, plane) in planes[..12].iter_mut().enumerate() {
                let pieces = position.board().by_piece(Role::ALL[index % 6].of(viewer ^ (index >= 6)));
                *plane = viewer.fold_wb(pieces, pieces.flip_vertical()).0;
            }
            planes[12] = repeated;
        }
        let view = usize::from(us.is_black());
        let right = |color, side| all_if(position.castles().has(color, side));
        let (long, short) = (CastlingSide::QueenSide, CastlingSide::KingSide);
        self.planes[view][104..108].copy_from_slice(&[
            right(us, long),
            right(us, short),
            right(!us, long),
            right(!us, short),
        ]);
        self.planes[view][108..].copy_from_slice(&[all_if(us.is_black()), position.halfmoves().into(), 0, u64::MAX]);
        view
    }
}

impl Visitor for Samples {
    type Tags = Option<Chess>;
    type Movetext = Line;
    type Output = u64;

    fn begin_tags(&mut self) -> ControlFlow<u64, Self::Tags> {
        Continue(None)
    }

    fn tag(&mut self, start: &mut Self::Tags, name: &[u8], value: RawTag<'_>) -> ControlFlow<u64> {
        read_start(start, name, value);
        Continue(())
    }

    fn begin_movetext(&mut self, start: Self::Tags) -> ControlFlow<u64, Line> {
        Continue(Line {
            position: start.unwrap_or_default(),
            earlier: Vec::new(),
            planes: [[0; 112]; 2],
            sum: LineSum::default(),
        })
    }

    fn san(&mut self, line: &mut Line, san: SanPlus) -> ControlFlow<u64> {
        let (moves, view, indices) = (line.position.legal_moves(), line.update_planes(), &*COMPACT);
        let Some(&mv) = moves.iter().find(|&&mv| san.san.matches(mv)) else { return Break(line.sum.sum) };
        let index = |mv: &shakmaty::Move| {
            let promotion = mv.promotion().map_or(0, |role| role as usize - 1);
            indices.of(56 * view, mv.from().map_or(0, usize::from), mv.to().into(), promotion)
        };
        let mut mask = [0; MASK_BYTES];
        moves.iter().for_each(|mv| set_bit(&mut mask, index(mv)));
        line.sum.add_move(index(&mv));
        line.sum.add_sample(&line.planes[view], &mask);
        line.position.play_unchecked(mv);
        Continue(())
    }

    fn end_game(&mut self, line: Line) -> u64 {
        line.sum.sum
    }
}

pub fn add(jobs: &mut Jobs) {
    jobs.pgn("samples", "pgn-reader", |pgn| sum(pgn, Samples));
}
