//! Finding the move that a user means in a variant, and saying why a move is illegal.
//!
//! Nothing here decides what is legal. It asks [`Position::is_legal`], and only looks for the reason.

use crate::movegen::explanation::check_promotion;
use crate::movegen::illegal_move::IllegalMove;
use crate::types::{Bitboard, CastlingSide, Piece, PieceKind, Square};
use crate::variant::moves::pseudo_legal;
use crate::variant::moves::variant_move::Move;
use crate::variant::position::Position;
use crate::variant::rules::rule_set::RuleSet;
use crate::variant::variant::with_rules;

/// # Finding a move
impl Position {
    /// The legal move between two squares, as in [standard chess](crate::Position::find_move).
    ///
    /// # Errors
    ///
    /// Says why the move is illegal. A missing promotion piece is reported only if the move is otherwise legal.
    pub fn find_move(&self, from: Square, to: Square, promotion: Option<PieceKind>) -> Result<Move, IllegalMove> {
        self.check_unfinished()?;
        let piece = self.base.piece_to_move(from)?;
        let mv = match self.base.castling_meant(piece, from, to) {
            Some(side) => self.find_castling(side)?,
            None => match self.base.obstacle(piece, from, to, self.pawn_pushes(piece, from)) {
                Some(obstacle) => return Err(obstacle),
                None => self.base.move_meant(piece, from, to).into(),
            },
        };
        if !self.is_legal(mv) {
            return Err(with_rules!(self.variant, |Rules| Rules::refusal(self, mv)).unwrap_or_else(|| {
                self.base.danger_to_king(mv.nearest_standard(), self.play_unchecked(mv).checkers_of(piece.color()))
            }));
        }
        let kind =
            check_promotion(mv.nearest_standard(), promotion, with_rules!(self.variant, |Rules| Rules::PROMOTIONS))?;
        Ok(kind.map_or(mv, |kind| Move::promoting(from, to, kind)))
    }

    /// The legal castling move of the side to move.
    ///
    /// # Errors
    ///
    /// Says why the move is illegal.
    pub fn find_castling(&self, side: CastlingSide) -> Result<Move, IllegalMove> {
        self.check_unfinished()?;
        let color = self.side_to_move();
        let rook = self.castling_rights().rook(color, side).ok_or(IllegalMove::NoCastlingRight { color, side })?;
        with_rules!(self.variant, |Rules| pseudo_legal::castling::<Rules>(self, rook))
    }

    /// The legal drop of a piece from the pocket of the side to move.
    ///
    /// # Errors
    ///
    /// Says why the move is illegal.
    pub fn find_drop(&self, kind: PieceKind, square: Square) -> Result<Move, IllegalMove> {
        let (color, mv) = (self.side_to_move(), Move::drop(kind, square));
        if !self.variant.has_pockets() {
            Err(IllegalMove::NoDrops)
        } else if self.pockets.count(Piece::new(color, kind)) == 0 {
            Err(IllegalMove::NotInPocket { color, kind })
        } else if self.occupied().contains(square) {
            Err(IllegalMove::DropOnPiece { square })
        } else if self.is_legal(mv) {
            Ok(mv)
        } else if let Some(attacker) = self.play_unchecked(mv).checkers_of(color).first() {
            Err(IllegalMove::KingStaysAttacked { king: self.base.king(color), attacker })
        } else {
            Err(IllegalMove::DropOnBackRank { square })
        }
    }

    pub(crate) fn validate(&self, mv: Move) -> Result<(), IllegalMove> {
        if self.is_legal(mv) {
            return Ok(());
        }
        let (Some(from), to) = (mv.from(), mv.to()) else {
            return self.find_drop(mv.dropped().ok_or(IllegalMove::NullMove)?, mv.to()).map(drop);
        };
        match mv.castling_side() {
            Some(side) if Some(from) == self.king(self.side_to_move()) => self.find_castling(side),
            _ => self.find_move(from, to, mv.promotion()),
        }?;
        Err(IllegalMove::WrongKind { from, to })
    }

    pub(crate) fn validate_null(&self) -> Result<(), IllegalMove> {
        self.check_unfinished()?;
        if self.in_check() { self.base.validate_null() } else { Ok(()) }
    }

    /// Where a pawn could push from a square on an empty board.
    pub(crate) fn pawn_pushes(&self, pawn: Piece, from: Square) -> Bitboard {
        with_rules!(self.variant, |Rules| pseudo_legal::pawn_pushes::<Rules>(pawn.color(), from))
    }

    fn check_unfinished(&self) -> Result<(), IllegalMove> {
        self.goal().map_or(Ok(()), |_| Err(IllegalMove::GameOver))
    }
}
