//! The fast path for a game that is only moves, their numbers and comments, as programs write them.
//!
//! The first pass finds where the moves start, 64 bytes at a time. The second decodes them with no position, so that no word
//! waits for another. Every byte outside the comments must then be a blank, or part of a move or of its own number. If one is
//! not, the events read the game. They also read what follows the last move, and a move that is not legal. So a file has one
//! meaning, and only the events give errors and warnings.

mod spelling;

use crate::backend::cpu::Cpu;
use crate::game::annotation::comment::Comment;
use crate::pgn::read::plain::spelling::{NUMBERED_PLIES, Spelling, number_len};
use crate::pgn::read::scan::{BLOCK, just, plain_comments};
use crate::position::position::Position;
use crate::types::{Color, Move, Piece};

/// The longest movetext that is read here.
const MOST_BYTES: usize = 1 << 14;
/// The room before the text, from which a number may be loaded.
const MARGIN: usize = 8;

/// Room that serves game after game.
pub(super) struct Buffers {
    /// A copy with room on both sides, so that no load needs a check.
    text: [u8; MARGIN + MOST_BYTES + BLOCK],
    starts: Places,
    braces: Places,
    spellings: [Spelling; NUMBERED_PLIES],
}

/// Indices into the text.
struct Places {
    at: [u16; NUMBERED_PLIES + BLOCK],
    len: usize,
}

impl Places {
    /// Adds the places of a block's bits. They are written in groups, so that few branches depend on their number.
    #[inline(always)]
    fn add<const USUAL: usize>(&mut self, block: usize, mut bits: u64) -> Option<()> {
        let room = self.at.get_mut(self.len..)?.first_chunk_mut::<BLOCK>()?;
        self.len += bits.count_ones() as usize;
        let mut write = |places: &mut [u16]| {
            for place in places {
                (*place, bits) = ((block as u32 + bits.trailing_zeros()) as u16, bits & bits.wrapping_sub(1));
            }
            bits != 0
        };
        let (usual, rest) = room.split_at_mut(USUAL);
        _ = write(usual) && write(&mut rest[..10]) && write(&mut rest[10..]);
        Some(())
    }
}

impl Buffers {
    #[inline]
    pub(super) fn new() -> Box<Self> {
        let places = || Places { at: [0; _], len: 0 };
        Box::new(Self { text: [b' '; _], starts: places(), braces: places(), spellings: [Spelling::UNUSUAL; _] })
    }

    /// The first pass. Returns how many bytes outside the comments are not blank.
    #[inline(always)]
    fn find_words<const COMMENTS: bool>(&mut self, cpu: impl Cpu, text: &[u8]) -> Option<usize> {
        let copy = self.text.get_mut(MARGIN..MARGIN + text.len() + BLOCK)?;
        copy[..text.len()].copy_from_slice(text);
        copy[text.len()..].fill(b' ');
        (self.starts.len, self.braces.len) = (0, 0);
        let (mut written, mut in_comment, mut after_gap) = (0, false, 1);
        for (index, block) in copy.as_chunks::<BLOCK>().0.iter().enumerate() {
            let (opens, closes) = (cpu.find_bytes(block, &[just(b'{')]), cpu.find_bytes(block, &[just(b'}')]));
            let comments = plain_comments(opens, closes, in_comment)?;
            let skipped = cpu.find_bytes(block, &[just(b' '), just(b'\n'), just(b'\r')]) | comments | closes;
            let gaps = skipped | cpu.find_bytes(block, &[just(b'.')]);
            let starts = cpu.find_bytes(block, &[(b'A', b'h')]) & !comments & (gaps << 1 | after_gap);
            (written, in_comment, after_gap) =
                (written + skipped.count_zeros() as usize, comments >> 63 != 0, gaps >> 63);
            self.starts.add::<4>(index * BLOCK, starts)?;
            if COMMENTS && opens | closes != 0 {
                self.braces.add::<6>(index * BLOCK, opens | closes)?;
            }
        }
        (!in_comment).then_some(written)
    }

    /// The second pass. Returns how many bytes the moves and their numbers take.
    #[inline(always)]
    fn decode(&mut self, first_ply: usize) -> Option<usize> {
        let starts =
            self.starts.at.get(..self.starts.len).filter(|starts| first_ply + starts.len() <= NUMBERED_PLIES)?;
        let mut known = 0;
        for ((&start, spelling), ply) in starts.iter().zip(&mut self.spellings).zip(first_ply..) {
            let (before, word) = self.text[usize::from(start) % MOST_BYTES..].split_first_chunk::<MARGIN>()?;
            *spelling = Spelling::read(*word.first_chunk()?)?;
            known += usize::from(spelling.len) + number_len(*before, ply);
        }
        Some(known)
    }
}

/// The moves of a game that the fast path reads.
pub(super) struct PlainLine<'a> {
    text: &'a str,
    starts: &'a [u16],
    spellings: &'a [Spelling],
    /// Those of the comments that have not been given yet.
    braces: &'a [[u16; 2]],
    /// How many moves have been given.
    pub(super) moves: usize,
    turn: Color,
}

impl<'a> PlainLine<'a> {
    /// `text` is the movetext without its result. Without `COMMENTS`, none is given.
    #[inline(always)]
    pub(super) fn read<const COMMENTS: bool>(
        cpu: impl Cpu,
        text: &'a str,
        start: &Position,
        buffers: &'a mut Buffers,
    ) -> Option<Self> {
        let first_ply =
            (start.fullmove_number().min(NUMBERED_PLIES as u32) as usize - 1) * 2 + start.side_to_move().index();
        (buffers.find_words::<COMMENTS>(cpu, text.as_bytes())? == buffers.decode(first_ply)?).then_some(())?;
        let (len, braces) = (buffers.starts.len, buffers.braces.at.get(..buffers.braces.len)?.as_chunks().0);
        Some(Self {
            text,
            starts: &buffers.starts.at[..len],
            spellings: &buffers.spellings[..len],
            braces,
            moves: 0,
            turn: start.side_to_move(),
        })
    }

    /// The next of the comments before the next move.
    #[inline(always)]
    pub(super) fn next_comment(&mut self) -> Option<Comment<'a>> {
        let (&[open, close], rest) = self
            .braces
            .split_first()
            .filter(|(pair, _)| self.starts.get(self.moves).is_some_and(|&start| pair[0] < start))?;
        self.braces = rest;
        Some(Comment::new(self.text.get(usize::from(open) + 1..usize::from(close))?.trim_ascii()))
    }

    /// The next move, if there is one and it is legal.
    #[inline(always)]
    pub(super) fn next_move(&mut self, cpu: impl Cpu, position: &Position) -> Option<(Piece, Move)> {
        let spelling = *self.spellings.get(self.moves)?;
        let prefix = spelling.prefix();
        let piece = Piece::new(self.turn, prefix.kind);
        let found = match position.only_move_of_two(cpu, prefix.origins, piece, spelling.to, prefix.is_capture) {
            Some(mv) => (piece, mv),
            None => read_word(position, self.text, self.starts[self.moves], spelling.len)?,
        };
        (self.moves, self.turn) = (self.moves + 1, !self.turn);
        Some(found)
    }

    #[inline(always)]
    pub(super) fn is_at_last_move(&self) -> bool {
        self.moves + 1 == self.spellings.len()
    }

    /// Where the events go on: at the next move, or after the last one.
    #[inline]
    pub(super) fn end(&self) -> usize {
        let last = self.starts.last().zip(self.spellings.last());
        let after_last = last.map_or(0, |(&start, spelling)| usize::from(start) + usize::from(spelling.len));
        self.starts.get(self.moves).map_or(after_last, |&start| start.into())
    }
}

#[inline(never)]
fn read_word(position: &Position, text: &str, start: u16, len: u8) -> Option<(Piece, Move)> {
    let mv = position.parse_san(text.get(start.into()..)?.get(..len.into())?).ok()?;
    position.piece_at(mv.from()).zip(Some(mv))
}

/// Keeps a position's sets within one cache line, where a load gets the last store's value soonest.
#[repr(align(64))]
pub(super) struct Aligned<P>(pub(super) P);

#[cfg(test)]
mod tests {
    use super::{Buffers, PlainLine, Position};
    use crate::backend::instruction_set::Portable;

    #[test]
    fn only_moves_their_own_numbers_and_comments_are_plain() {
        let moves = |text| {
            PlainLine::read::<true>(Portable, text, &Position::default(), &mut Buffers::new())
                .map(|line| line.starts.len())
        };
        assert_eq!(moves("{} 1.e4 {a. b} 1... Nbxd7+\r\n2.\nO-O-O exd1=Q# "), Some(4));
        for text in
            ["{}\t1. e4", "2. e4", "11. e4", "1. e4. e5", "1. e4!", "1. e4 (1. d4)", "1. e4 }", "1. {a} e4", "e4+e5"]
        {
            assert_eq!(moves(text), None, "{text}");
        }
    }
}
