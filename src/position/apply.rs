//! Applying a move, and taking it back.

use core::hint::select_unpredictable;

use crate::position::keys::{WHITE_TO_MOVE, en_passant_key, piece_key};
use crate::position::playable::Position;
use crate::rays::attacks::pawn_attacks;
use crate::types::bitboard::Bitboard;
use crate::types::color::Color;
use crate::types::moves::Move;
use crate::types::piece::{Piece, PieceKind};
use crate::types::square::{Rank, Square};

/// # Playing a move that is known to be legal
impl Position {
    /// The position after a legal move. Any other may panic or give nonsense, but nothing worse.
    #[inline]
    #[must_use]
    pub fn play_unchecked(&self, mv: Move) -> Self {
        let mut next = *self;
        next.apply(mv);
        next
    }

    /// The [`key`](Self::key) after a legal move or [`Move::NULL`], for prefetching a hash table entry.
    #[inline]
    #[must_use]
    pub fn key_after(&self, mv: Move) -> u64 {
        let (from, to) = (mv.from(), mv.to());
        let changes_rights = self.state.castlers.intersects(Bitboard::from(from) | to) || self.may_offer_en_passant(from, to);
        if !mv.is_normal() || changes_rights {
            return self.play_unchecked(mv).key();
        }
        self.key() ^ self.turn_key() ^ self.carry_key(from, to)
    }

    /// Plays a legal move or [`Move::NULL`] in place.
    #[inline(always)]
    pub(crate) fn apply(&mut self, mv: Move) {
        if !mv.is_normal() {
            return self.apply_special(mv);
        }
        let (us, from, to) = (self.side_to_move(), mv.from(), mv.to());
        let touched = Bitboard::from(from) | to;
        if self.state.castlers.intersects(touched) {
            self.revoke_castling(touched);
        }
        let pawn_moves = self.by_kind(PieceKind::Pawn).contains(from);
        let offers_en_passant = self.may_offer_en_passant(from, to);
        let passed = select_unpredictable(pawn_moves & is_two_ranks(from, to), Some(midway(from, to)), None);
        self.state.key ^= self.carry_key(from, to);
        let captured = self.placement.carry(us, from, to);
        self.end_turn(pawn_moves | captured.is_some(), passed);
        if offers_en_passant {
            self.offer_en_passant();
        }
    }

    /// Castling, en passant, promotions and the null move.
    #[inline(never)]
    fn apply_special(&mut self, mv: Move) {
        let changes = self.piece_changes(mv);
        let touched = changes.removed().iter().map(|&(square, _)| square).collect();
        if self.state.castlers.intersects(touched) {
            self.revoke_castling(touched);
        }
        for &(square, piece) in changes.removed() {
            self.placement.replace(square, None);
            self.state.key ^= piece_key(Some(piece), square);
        }
        for &(square, piece) in changes.added() {
            self.placement.replace(square, Some(piece));
            self.state.key ^= piece_key(Some(piece), square);
        }
        self.end_turn(!mv.is_castling() && !mv.is_null(), None);
    }

    #[inline(always)]
    fn carry_key(&self, from: Square, to: Square) -> u64 {
        let piece = self.piece_at(from);
        piece_key(piece, from) ^ piece_key(piece, to) ^ piece_key(self.piece_at(to), to)
    }

    /// What any move changes in the key: the turn passes, and en passant lapses.
    #[inline(always)]
    fn turn_key(&self) -> u64 {
        WHITE_TO_MOVE ^ self.en_passant().map_or(0, en_passant_key)
    }

    #[inline(always)]
    fn end_turn(&mut self, resets_clock: bool, passed: Option<Square>) {
        self.state.key ^= self.turn_key();
        let state = &mut self.state;
        state.halfmove_clock = select_unpredictable(resets_clock, 0, state.halfmove_clock.saturating_add(1));
        state.fullmove_number = state.fullmove_number.saturating_add(u32::from(state.side_to_move == Color::Black));
        state.side_to_move = !state.side_to_move;
        state.passed = passed;
        state.en_passant = None;
    }

    /// Ends the rights of the kings and rooks on `touched`, which have yet to leave their squares.
    #[inline(never)]
    fn revoke_castling(&mut self, touched: Bitboard) {
        let mut kept = Bitboard::EMPTY;
        for color in Color::ALL {
            let left = self.state.castlers & Rank::First.relative_to(color) & !touched;
            kept |= left.when(left.intersects(self.by_kind(PieceKind::King)) & left.has_several());
        }
        self.state.key ^= self.castling_keys(self.state.castlers ^ kept);
        self.state.castlers = kept;
    }

    /// Whether this is a pawn's double step past an enemy pawn.
    #[inline(always)]
    fn may_offer_en_passant(&self, from: Square, to: Square) -> bool {
        let us = self.side_to_move();
        let capturers = pawn_attacks(us, midway(from, to)) & self.pieces(!us, PieceKind::Pawn);
        !capturers.when(self.by_kind(PieceKind::Pawn).contains(from) & is_two_ranks(from, to)).is_empty()
    }

    /// Records the passed square as the en passant square, if a capture there is legal.
    #[inline(never)]
    pub(super) fn offer_en_passant(&mut self) {
        if let Some(passed) = self.state.passed.filter(|&passed| !self.en_passant_capturers(passed).is_empty()) {
            self.state.en_passant = Some(passed);
            self.state.key ^= en_passant_key(passed);
        }
    }

    /// The pawns that can legally capture on the square that an enemy pawn has just passed.
    ///
    /// Two pawns leave their squares at once, which no pin describes, so each capture is tried out.
    #[inline(never)]
    pub(crate) fn en_passant_capturers(&self, passed: Square) -> Bitboard {
        let us = self.side_to_move();
        let candidates = pawn_attacks(!us, passed) & self.pieces(us, PieceKind::Pawn);
        candidates.iter().filter(|&from| self.checkers_after(Move::en_passant(from, passed)).is_empty()).collect()
    }

    /// The enemy pieces that would attack the mover's king after a move other than castling.
    #[inline(always)]
    pub(crate) fn checkers_after(&self, mv: Move) -> Bitboard {
        let us = self.side_to_move();
        let king = select_unpredictable(mv.from() == self.king(us), mv.to(), self.king(us));
        let survivors = self.occupied() & !(Bitboard::from(mv.from()) | mv.capture_square());
        self.placement.attackers(king, !us, survivors | mv.to()) & survivors
    }
}

#[cfg(feature = "alloc")]
impl Position {
    /// Takes back the move that led here from a position with the state `before`.
    #[inline(always)]
    pub(crate) fn take_back(&mut self, mv: Move, captured: Option<Piece>, before: &super::playable::State) {
        self.state = *before;
        if mv.is_normal() {
            self.placement.carry_back(before.side_to_move, mv.from(), mv.to(), captured);
        } else if !mv.is_null() {
            self.take_back_special(mv, captured);
        }
    }

    #[inline(never)]
    fn take_back_special(&mut self, mv: Move, captured: Option<Piece>) {
        let us = self.side_to_move();
        let landed = self.placement.replace(mv.to(), None);
        if let (Some(from), Some(side)) = (mv.castling_rook(), mv.castling_side()) {
            let rook = self.placement.replace(side.rook_destination(us), None);
            self.placement.replace(from, rook);
            self.placement.replace(mv.from(), landed);
        } else {
            self.placement.replace(mv.capture_square(), captured);
            self.placement.replace(mv.from(), Some(Piece::new(us, PieceKind::Pawn)));
        }
    }
}

/// Exact for pawn moves, which is all it is asked about.
#[inline(always)]
fn is_two_ranks(from: Square, to: Square) -> bool {
    from as u8 ^ to as u8 == 16
}

/// The square that a pawn's double step passes.
#[inline(always)]
fn midway(from: Square, to: Square) -> Square {
    Square::wrapping((from as u32 + to as u32) / 2)
}
