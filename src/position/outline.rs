//! A position made from sets of squares alone, for a batch that only wants its moves.

use crate::position::placement::Placement;
use crate::position::position::{Position, State};
use crate::types::{Bitboard, Move, Square};

impl Position {
    /// White is to move. It has no key, no counters and no pieces by square, none of which the generator reads. `sets`
    /// are those of [`Placement::from_sets`], and a capture on `en_passant` is taken to be legal.
    #[inline(always)]
    pub(crate) fn outline(sets: [Bitboard; 8], castling_rooks: Bitboard, en_passant: Option<Square>) -> Self {
        let step =
            |passed: Square| Move::normal(Square::wrapping(passed as u32 + 8), Square::wrapping(passed as u32 + 56));
        let (en_passant_key, last_move) = en_passant.map_or((0, Move::NULL), |passed| (1, step(passed)));
        let state =
            State { key: 0, en_passant_key, castling_pieces: castling_rooks, ply: 0, clock_start: 0, last_move };
        Self { placement: Placement::outline(sets), state }
    }

    /// An outline with the two squares of a move filled in, which is all that [`is_legal`](Self::is_legal) adds.
    #[inline(always)]
    pub(crate) fn with_squares_of(mut self, mv: Move) -> Self {
        self.placement.fill_in(mv.from());
        self.placement.fill_in(mv.to());
        self
    }
}
