//! Antichess: capturing is compulsory, and a side wins when it has no piece or no move. The king is an ordinary piece.

use crate::backend::cpu::Cpu;
use crate::board::outcome::{Outcome, WinReason};
use crate::movegen::illegal_move::IllegalMove;
use crate::position::validation::Problem;
use crate::rays::bishop_attacks;
use crate::types::{Bitboard, Color, PieceKind};
use crate::variant::moves::pseudo_legal;
use crate::variant::moves::sink::Sink;
use crate::variant::moves::variant_move::Move;
use crate::variant::position::Position;
use crate::variant::rules::locked::{SHADES, is_locked};
use crate::variant::rules::rule_set::RuleSet;

pub(crate) struct Antichess;

impl RuleSet for Antichess {
    const NAME: &str = "antichess";
    const TAG: &str = "Antichess";
    const OTHER_NAMES: &[&str] = &["giveaway", "losing"];
    const NUMBER: u8 = 6;
    const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1";
    const HAS_CHECK: bool = false;
    const HAS_CASTLING: bool = false;
    const PROMOTIONS: &[PieceKind] =
        &[PieceKind::Queen, PieceKind::Rook, PieceKind::Bishop, PieceKind::Knight, PieceKind::King];

    fn allows(_: &Position, problem: Problem) -> bool {
        matches!(problem, Problem::NoKing { .. } | Problem::SeveralKings { .. })
    }

    #[inline(always)]
    fn generate(cpu: impl Cpu, position: &Position, sink: &mut impl Sink) {
        let army = position.base.army(position.side_to_move(), Bitboard::FULL);
        let victims = cpu.threats(&army, position.occupied()) & position.by_color(!army.color);
        if victims.is_empty() && !position.base.has_en_passant() {
            pseudo_legal::pushes::<Self>(cpu, position, sink);
            sink.pieces(cpu, army, position.occupied(), !position.occupied());
        } else {
            pseudo_legal::captures::<Self>(position, &army, victims, |_, _| true, sink);
            pseudo_legal::en_passant(position).for_each(|mv| sink.one(mv));
        }
    }

    #[inline(always)]
    fn is_legal(position: &Position, mv: Move) -> bool {
        let can_capture = || {
            let us = position.side_to_move();
            position.base.has_en_passant() || position.threats(us).intersects(position.by_color(!us))
        };
        pseudo_legal::contains::<Self>(position, mv) && (position.is_capture(mv) || !can_capture())
    }

    fn refusal(position: &Position, _: Move) -> Option<IllegalMove> {
        let capture = *position.legal_moves().first()?;
        Some(IllegalMove::CaptureRequired { from: capture.from()?, to: capture.to() })
    }

    fn outcome_without_moves(position: &Position) -> Outcome {
        let winner = position.side_to_move();
        let has_pieces = !position.by_color(winner).is_empty();
        Outcome::Win { winner, reason: if has_pieces { WinReason::Stalemate } else { WinReason::AllPiecesLost } }
    }

    /// A side cannot win if one of its pieces can never be captured.
    fn has_insufficient_material(position: &Position, color: Color) -> bool {
        let (ours, theirs) = (position.by_color(color), position.by_color(!color));
        let only = |kind| position.by_kind(kind) == position.occupied();
        match (ours.single(), theirs.single()) {
            _ if ours.is_empty() || theirs.is_empty() => !ours.is_empty(),
            _ if only(PieceKind::Bishop) => {
                SHADES.iter().any(|&shade| ours.intersects(shade) && !theirs.intersects(shade))
            }
            // A bishop that can step now always can, so its side is never left without a move.
            _ if position.by_kind(PieceKind::King).is_empty() && is_locked(position) => {
                let steps = |bishop| bishop_attacks(bishop, Bitboard::FULL) & !position.occupied();
                position.pieces(color, PieceKind::Bishop).iter().any(|bishop| !steps(bishop).is_empty())
            }
            // Of two knights, only the one that is to move when they stand on unlike colours can ever capture.
            (Some(our), Some(their)) if only(PieceKind::Knight) => {
                (our.is_light() != their.is_light()) == (position.side_to_move() == color)
            }
            _ => false,
        }
    }
}
