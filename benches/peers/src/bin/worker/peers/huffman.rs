//! chess-huffman's job.

use std::ops::ControlFlow::{self, Break, Continue};

use chess_huffman::{EncodedGame, MoveByMoveDecoder, MoveByMoveEncoder};
use pgn_reader::{RawTag, Reader, SanPlus, Visitor};

use crate::jobs::{Jobs, LineSum};

/// Packs a game from the usual start, as far as pgn-reader can read it.
struct Packer;

impl Visitor for Packer {
    type Tags = ();
    type Movetext = MoveByMoveEncoder<'static>;
    type Output = Option<EncodedGame>;

    fn begin_tags(&mut self) -> ControlFlow<Self::Output> {
        Continue(())
    }

    fn tag(&mut self, (): &mut (), name: &[u8], _: RawTag<'_>) -> ControlFlow<Self::Output> {
        if name == b"FEN" { Break(None) } else { Continue(()) }
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<Self::Output, Self::Movetext> {
        Continue(MoveByMoveEncoder::new())
    }

    fn san(&mut self, encoder: &mut Self::Movetext, san: SanPlus) -> ControlFlow<Self::Output> {
        let added = san.san.to_move(&encoder.pos).ok().and_then(|mv| encoder.add_move(mv).ok());
        added.map_or_else(|| Break(Some(encoder.result.clone())), Continue)
    }

    fn end_game(&mut self, encoder: Self::Movetext) -> Self::Output {
        Some(encoder.result)
    }
}

pub fn add(jobs: &mut Jobs) {
    let mut reader = Reader::new(jobs.pgn);
    let games: Vec<_> = std::iter::from_fn(|| reader.read_game(&mut Packer).unwrap()).flatten().collect();
    let bytes = games.iter().map(|game| game.to_bytes().len()).sum();
    jobs.unpack("chess-huffman", games, bytes, |game, line: &mut LineSum| {
        let mut decoder = MoveByMoveDecoder::new(game);
        while let Some(mv) = decoder.next_move() {
            line.add_move(mv.unwrap().from().map_or(0, usize::from));
        }
    });
}
