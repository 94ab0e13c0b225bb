//! The fast path to read nearly every move of a real game: exact SAN, and one piece that can get there by a normal
//! move.
//!
//! Which piece moves and whether it captures is as good as random, so no branch here asks. Whatever this declines goes
//! to the full reader, which also finds the reason for a refusal. It holds no rule of chess.

use core::hint::select_unpredictable;

use crate::position::position::Position;
use crate::rays::table;
use crate::types::{Bitboard, CastlingSide, File, Move, PieceKind, Rank, Square};

/// The origins that a byte leaves open: a file, a rank, or any for a piece's letter.
static ORIGINS: [Bitboard; 128] = table!(128, Bitboard::EMPTY, |byte| match byte as u8 {
    file @ b'a'..=b'h' => Bitboard::from_file(File::ALL[(file - b'a') as usize]),
    rank @ b'1'..=b'8' => Bitboard::from_rank(Rank::ALL[(rank - b'1') as usize]),
    b'N' | b'B' | b'R' | b'Q' | b'K' => Bitboard::FULL,
    _ => Bitboard::EMPTY,
});

/// The kind of piece that a move with this first byte is of.
static KINDS: [PieceKind; 128] = table!(128, PieceKind::Pawn, |byte| match PieceKind::from_char(byte as u8 as char) {
    Some(kind) if (byte as u8).is_ascii_uppercase() => kind,
    _ => PieceKind::Pawn,
});

impl Position {
    /// Reads the forms `e4`, `exd5`, `Nf3`, `Nxf3`, `Nbd2`, `Nbxd2` and castling, each with or without `+` or `#`.
    #[inline(always)]
    pub(crate) fn read_usual_san(&self, text: &[u8]) -> Option<Move> {
        let last = *text.last()?;
        let text = &text[..text.len() - usize::from((last == b'+') | (last == b'#'))];
        let (before, &[file, rank]) = text.split_last_chunk()?;
        let Some(to) = Square::from_ascii(file, rank) else {
            let side = CastlingSide::ALL.into_iter().find(|side| side.pick("O-O", "O-O-O").as_bytes() == text)?;
            return self.find_castling(side).ok();
        };
        let (first, second) = (text[0], text[1]);
        let kind = *KINDS.get(usize::from(first))?;
        let is_pawn = kind == PieceKind::Pawn;
        let has_x = text[before.len().saturating_sub(1)] == b'x';
        let letters = before.len().wrapping_sub(usize::from(has_x));
        let pawn_fits = (letters == usize::from(has_x)) & (has_x != (first == file)) & (first >= b'a');
        let piece_fits = (letters == 1) | (letters == 2) & !second.is_ascii_uppercase();
        let hint = *ORIGINS.get(usize::from(second))? | Bitboard::FULL.when(letters != 2);
        let origins = (ORIGINS[usize::from(first)] & hint).when(select_unpredictable(is_pawn, pawn_fits, piece_fits));

        let us = self.side_to_move();
        self.only_normal_move(self.pieces(us, kind) & origins, kind, to)
    }
}
