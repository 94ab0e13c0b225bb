//! Where the pieces stand, kept both by square and by kind.

use core::hash::{Hash, Hasher};

use crate::rays::attacks::{king_attacks, knight_attacks, pawn_attacks};
use crate::rays::sliders::{bishop_attacks, rook_attacks};
use crate::types::bitboard::Bitboard;
use crate::types::color::Color;
use crate::types::piece::{Piece, PieceKind};
use crate::types::square::Square;

#[derive(Clone, Copy)]
pub(crate) struct Placement {
    /// The seventh set is never read. It takes the writes for "no piece", so that a capture needs no branch.
    kinds: [Bitboard; 7],
    colors: [Bitboard; 2],
    squares: [Option<Piece>; 64],
}

impl Placement {
    pub(crate) const EMPTY: Self = Self { kinds: [Bitboard::EMPTY; 7], colors: [Bitboard::EMPTY; 2], squares: [None; 64] };

    /// Takes the same arrangement twice: by square, and as the squares of each [`Piece::slot`].
    #[inline]
    pub(crate) fn from_parts(squares: [Option<Piece>; 64], slots: &[Bitboard; 13]) -> Self {
        let mut placement = Self { squares, ..Self::EMPTY };
        for piece in Piece::ALL {
            placement.kinds[piece.kind().index()] |= slots[piece.index()];
            placement.colors[piece.color().index()] |= slots[piece.index()];
        }
        placement
    }

    #[inline]
    pub(crate) const fn at(&self, square: Square) -> Option<Piece> {
        self.squares[square.index()]
    }

    #[inline]
    pub(crate) const fn kind(&self, kind: PieceKind) -> Bitboard {
        self.kinds[kind.index()]
    }

    #[inline]
    pub(crate) const fn color(&self, color: Color) -> Bitboard {
        self.colors[color.index()]
    }

    #[inline]
    pub(crate) const fn pieces(&self, color: Color, kind: PieceKind) -> Bitboard {
        Bitboard(self.color(color).0 & self.kind(kind).0)
    }

    #[inline]
    pub(crate) const fn occupied(&self) -> Bitboard {
        Bitboard(self.colors[0].0 | self.colors[1].0)
    }

    /// Rooks and queens.
    #[inline]
    pub(crate) fn straight(&self) -> Bitboard {
        self.kind(PieceKind::Rook) | self.kind(PieceKind::Queen)
    }

    /// Bishops and queens.
    #[inline]
    pub(crate) fn diagonal(&self) -> Bitboard {
        self.kind(PieceKind::Bishop) | self.kind(PieceKind::Queen)
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Square, Piece)> + Clone {
        self.occupied().iter().filter_map(|square| Some((square, self.at(square)?)))
    }

    /// Puts `occupant` on a square, and returns what stood there.
    #[inline]
    pub(crate) const fn replace(&mut self, square: Square, occupant: Option<Piece>) -> Option<Piece> {
        let old = self.at(square);
        self.toggle(square, old);
        self.toggle(square, occupant);
        self.squares[square.index()] = occupant;
        old
    }

    #[inline]
    const fn toggle(&mut self, square: Square, occupant: Option<Piece>) {
        if let Some(piece) = occupant {
            self.kinds[piece.kind().index()].0 ^= Bitboard::from_square(square).0;
            self.colors[piece.color().index()].0 ^= Bitboard::from_square(square).0;
        }
    }

    /// Carries `mover`'s piece to another square without a branch, and returns what it captures.
    #[inline(always)]
    pub(crate) fn carry(&mut self, mover: Color, from: Square, to: Square) -> Option<Piece> {
        let (piece, captured) = (self.at(from), self.at(to));
        self.toggle_move(mover, piece, captured, from, to);
        self.squares[from.index()] = None;
        self.squares[to.index()] = piece;
        captured
    }

    /// Takes [`carry`](Self::carry) back.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub(crate) fn carry_back(&mut self, mover: Color, from: Square, to: Square, captured: Option<Piece>) {
        let piece = self.at(to);
        self.toggle_move(mover, piece, captured, from, to);
        self.squares[from.index()] = piece;
        self.squares[to.index()] = captured;
    }

    #[inline(always)]
    fn toggle_move(&mut self, mover: Color, piece: Option<Piece>, captured: Option<Piece>, from: Square, to: Square) {
        let (target, both) = (Bitboard::from(to), Bitboard::from(from) | to);
        self.kinds[Piece::slot(piece) / 2] ^= both;
        self.kinds[Piece::slot(captured) / 2] ^= target;
        self.colors[mover.index()] ^= both;
        self.colors[(!mover).index()] ^= target.when(captured.is_some());
    }

    /// The pieces of `by` that attack a square when only `occupied` blocks rays.
    #[inline(always)]
    pub(crate) fn attackers(&self, square: Square, by: Color, occupied: Bitboard) -> Bitboard {
        // Attacks are mutual: look out from the square as each kind of piece would.
        let steppers = pawn_attacks(!by, square) & self.kind(PieceKind::Pawn)
            | knight_attacks(square) & self.kind(PieceKind::Knight)
            | king_attacks(square) & self.kind(PieceKind::King);
        let sliders = rook_attacks(square, occupied) & self.straight() | bishop_attacks(square, occupied) & self.diagonal();
        (steppers | sliders) & self.color(by)
    }
}

impl PartialEq for Placement {
    fn eq(&self, other: &Self) -> bool {
        self.colors == other.colors && self.kinds[..6] == other.kinds[..6]
    }
}

impl Eq for Placement {}

impl Hash for Placement {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.colors, &self.kinds[..6]).hash(state);
    }
}
