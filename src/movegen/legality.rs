//! Judging one move, with no list.

use crate::movegen::castling::CastlingPath;
use crate::movegen::illegal::IllegalMove;
use crate::position::playable::Position;
use crate::rays::attacks::{attacks, pawn_attacks};
use crate::rays::lines::{between, line};
use crate::types::bitboard::Bitboard;
use crate::types::castling::CastlingSide;
use crate::types::moves::Move;
use crate::types::piece::{Piece, PieceKind};
use crate::types::square::{File, Rank, Square};

/// # Judging and playing one move
impl Position {
    /// Whether the move is legal here. Any move will do, such as one from a hash table.
    #[inline]
    #[must_use]
    pub fn is_legal(&self, mv: Move) -> bool {
        self.validate(mv).is_ok()
    }

    /// The position after the move.
    ///
    /// # Errors
    ///
    /// Says why the move is illegal.
    #[inline]
    pub fn play(&self, mv: Move) -> Result<Self, IllegalMove> {
        self.validate(mv).map(|()| self.play_unchecked(mv))
    }

    /// The position after a pass. It counts as a quiet move on both counters.
    ///
    /// # Errors
    ///
    /// A side in check cannot pass.
    #[inline]
    pub fn play_null(&self) -> Result<Self, IllegalMove> {
        self.validate_null().map(|()| self.play_unchecked(Move::NULL))
    }

    /// The legal move between two squares, as a user drags it.
    ///
    /// To castle, move the king onto its rook, or two or more squares to where it lands.
    ///
    /// ```
    /// use rayboard::{IllegalMove, PieceKind, Position, Square};
    ///
    /// let position = Position::from_fen("7k/4P3/8/8/8/8/8/K7 w - - 0 1")?;
    /// let ask = position.find_move(Square::E7, Square::E8, None);
    /// assert_eq!(ask, Err(IllegalMove::PromotionMissing { square: Square::E8 }));
    /// let mv = position.find_move(Square::E7, Square::E8, Some(PieceKind::Queen))?;
    /// assert_eq!(mv.to_string(), "e7e8q");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Says why there is none. A missing promotion piece is reported only if the move is otherwise legal, so a GUI can
    /// take that error as its cue to ask for one.
    pub fn find_move(&self, from: Square, to: Square, promotion: Option<PieceKind>) -> Result<Move, IllegalMove> {
        let piece = self.piece_at(from).ok_or(IllegalMove::NoPiece { square: from })?;
        if piece.color() != self.side_to_move() {
            return Err(IllegalMove::WrongTurn { square: from, color: piece.color() });
        }
        let mv = match self.castling_meant(piece, from, to) {
            Some(side) => self.find_castling(side)?,
            None => self.safe_for_king(self.reach(piece, from, to)?)?,
        };
        let promotes = piece.kind() == PieceKind::Pawn && Bitboard::BACK_RANKS.contains(to);
        match (promotes, promotion) {
            (false, None) => Ok(mv),
            (false, Some(_)) => Err(IllegalMove::PromotionOutOfPlace { square: to }),
            (true, None) => Err(IllegalMove::PromotionMissing { square: to }),
            (true, Some(kind @ (PieceKind::Pawn | PieceKind::King))) => Err(IllegalMove::InvalidPromotion { kind }),
            (true, Some(kind)) => Ok(Move::promoting(from, to, kind)),
        }
    }

    /// The legal castling move of the side to move.
    ///
    /// # Errors
    ///
    /// Says why there is none.
    pub fn find_castling(&self, side: CastlingSide) -> Result<Move, IllegalMove> {
        let color = self.side_to_move();
        let rook = self.castling_rights().rook(color, side).ok_or(IllegalMove::NoCastlingRight { color, side })?;
        let king = self.king(color);
        let (path, destination) = (CastlingPath::new(color, king, rook), side.king_destination(color));
        if let Some(blocker) = (path.must_be_empty & self.occupied()).nearest(king, rook) {
            return Err(IllegalMove::CastlingBlocked { side, blocker });
        }
        // With the rook lifted, a piece that pins it is seen to threaten the king's path.
        let occupied = self.occupied() ^ rook;
        let threatened: Bitboard = path
            .must_be_safe
            .iter()
            .filter(|&square| self.is_square_threatened_with(square, !color, occupied))
            .collect();
        match threatened.nearest(king, destination) {
            Some(square) => {
                let attacker = self.attackers_with(square, !color, occupied).first_or_any();
                Err(IllegalMove::CastlingThreatened { side, square, attacker })
            }
            None => Ok(Move::castling(color, king, rook.file())),
        }
    }

    #[inline]
    pub(crate) fn validate(&self, mv: Move) -> Result<(), IllegalMove> {
        if mv.is_null() {
            return Err(IllegalMove::NullMove);
        }
        let (from, to) = (mv.from(), mv.to());
        let found = match mv.castling_side() {
            Some(side) if from == self.king(self.side_to_move()) => self.find_castling(side)?,
            _ => self.find_move(from, to, mv.promotion())?,
        };
        if found == mv { Ok(()) } else { Err(IllegalMove::WrongKind { from, to }) }
    }

    #[inline]
    pub(crate) fn validate_null(&self) -> Result<(), IllegalMove> {
        match self.checkers().first() {
            Some(attacker) => Err(IllegalMove::KingStaysAttacked { king: self.king(self.side_to_move()), attacker }),
            None => Ok(()),
        }
    }

    #[inline]
    fn castling_meant(&self, piece: Piece, from: Square, to: Square) -> Option<CastlingSide> {
        let (color, home) = (piece.color(), Rank::First.relative_to(piece.color()));
        if piece.kind() != PieceKind::King || from.rank() != home || to.rank() != home {
            return None;
        }
        let toward = CastlingSide::of(from.file(), to.file());
        let leaps = from.distance(to) > 1;
        let from_standard_square = from.file() == File::E && leaps;
        let onto_rook = self.pieces(color, PieceKind::Rook).contains(to);
        let rights = self.castling_rights();
        let meant = match rights.rook(color, toward) {
            Some(rook) => to == rook || leaps && to == toward.king_destination(color),
            // Without the right, only the gestures of standard chess are taken for castling.
            None => {
                from_standard_square
                    && (to == toward.king_destination(color) || onto_rook && to.file() == toward.corner())
            }
        };
        meant.then_some(toward)
    }

    /// The move, if the piece can get there, whatever becomes of its king.
    #[inline]
    fn reach(&self, piece: Piece, from: Square, to: Square) -> Result<Move, IllegalMove> {
        let (us, is_pawn) = (piece.color(), piece.kind() == PieceKind::Pawn);
        let wrong_way = IllegalMove::WrongWay { kind: piece.kind(), from, to };
        let pushes = is_pawn && from.file() == to.file() && {
            let (start, end) = (from.rank().relative_to(us), to.rank().relative_to(us));
            end.index() == start.index() + 1 || (start, end) == (Rank::Second, Rank::Fourth)
        };
        if !pushes && !attacks(piece, from, Bitboard::EMPTY).contains(to) {
            return Err(wrong_way);
        }
        if let Some(blocker) = self.first_blocker(from, to) {
            return Err(IllegalMove::PathBlocked { from, to, blocker });
        }
        if self.by_color(us).contains(to) {
            return Err(IllegalMove::OwnPiece { square: to });
        }
        let captures = self.occupied().contains(to);
        if pushes && captures {
            return Err(IllegalMove::PathBlocked { from, to, blocker: to });
        }
        if !is_pawn || !pawn_attacks(us, from).contains(to) || captures {
            return Ok(Move::normal(from, to));
        }
        let mv = Move::en_passant(from, to);
        if self.passed_square() == Some(to) {
            Ok(mv)
        } else if from.rank() == Rank::Fifth.relative_to(us)
            && self.pieces(!us, PieceKind::Pawn).contains(mv.capture_square())
        {
            Err(IllegalMove::EnPassantUnavailable { pawn: mv.capture_square() })
        } else {
            Err(wrong_way)
        }
    }

    #[inline]
    fn safe_for_king(&self, mv: Move) -> Result<Move, IllegalMove> {
        let attackers = self.checkers_after(mv);
        if attackers.is_empty() { Ok(mv) } else { Err(self.danger_to_king(mv, attackers)) }
    }

    fn danger_to_king(&self, mv: Move, attackers: Bitboard) -> IllegalMove {
        let (king, from) = (self.king(self.side_to_move()), mv.from());
        if from == king {
            return IllegalMove::KingWouldBeAttacked { king: mv.to(), attacker: attackers.first_or_any() };
        }
        if let Some(attacker) = (attackers & self.checkers()).first() {
            return IllegalMove::KingStaysAttacked { king, attacker };
        }
        let pins = |&pinner: &Square| between(king, pinner) & self.occupied() == from.into();
        match (attackers & line(king, from)).iter().find(pins) {
            Some(pinner) => IllegalMove::Pinned { pinned: from, pinner, king },
            None => IllegalMove::KingWouldBeAttacked { king, attacker: attackers.first_or_any() },
        }
    }
}
