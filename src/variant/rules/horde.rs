//! Horde: White has no king, and loses with its last piece. A pawn on the first rank may move two squares, and cannot then
//! be taken en passant.

use crate::backend::cpu::Cpu;
use crate::board::outcome::{Outcome, WinReason};
use crate::movegen::move_filter::MoveFilter;
use crate::position::validation::Problem;
use crate::types::{Bitboard, Color, PieceKind, Rank};
use crate::variant::moves::pseudo_legal;
use crate::variant::moves::sink::Sink;
use crate::variant::moves::variant_move::Move;
use crate::variant::position::Position;
use crate::variant::rules::horde_mates;
use crate::variant::rules::rule_set::RuleSet;

pub(crate) struct Horde;

impl RuleSet for Horde {
    const NAME: &str = "horde";
    const TAG: &str = "Horde";
    const NUMBER: u8 = 8;
    const START: &str = "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1";
    const DOUBLE_STEP_ORIGINS: Bitboard =
        Bitboard(Bitboard::from_rank(Rank::First).0 | Bitboard::from_rank(Rank::Second).0);

    fn allows(position: &Position, problem: Problem) -> bool {
        match problem {
            Problem::NoKing { color } | Problem::TooManyPieces { color, .. } => color == Color::White,
            Problem::PawnsOnBackRank { squares } => squares == squares & position.by_color(Color::White) & Rank::First,
            _ => false,
        }
    }

    fn own_problem(position: &Position) -> Option<Problem> {
        let squares = position.pieces(Color::White, PieceKind::King);
        (!squares.is_empty()).then_some(Problem::ForbiddenPieces { squares })
    }

    #[inline(always)]
    fn goal(position: &Position) -> Option<Outcome> {
        let is_captured = position.by_color(Color::White).is_empty();
        is_captured.then_some(Outcome::Win { winner: Color::Black, reason: WinReason::HordeCaptured })
    }

    #[inline(always)]
    fn generate(cpu: impl Cpu, position: &Position, sink: &mut impl Sink) {
        match position.side_to_move() {
            Color::White => pseudo_legal::all::<Self>(cpu, position, sink),
            Color::Black => sink.standard(cpu, &position.base, MoveFilter::ALL),
        }
    }

    #[inline(always)]
    fn is_legal(position: &Position, mv: Move) -> bool {
        match position.side_to_move() {
            Color::White => pseudo_legal::contains::<Self>(position, mv),
            Color::Black => position.is_legal_in_standard_chess(mv),
        }
    }

    /// Black's king alone can capture the horde, unless the horde is stalemated first.
    fn has_insufficient_material(position: &Position, color: Color) -> bool {
        color == Color::White && !horde_mates::is_possible(position) || ends_at_once_without_win(position, color)
    }
}

/// Whether each of Black's moves leaves White without a move, and none of them wins for `color`.
fn ends_at_once_without_win(position: &Position, color: Color) -> bool {
    let fails = |mv| {
        let after = position.play_unchecked(mv);
        !after.has_legal_moves() && (color == Color::White || Horde::goal(&after).is_none())
    };
    position.side_to_move() == Color::Black
        && position.has_legal_moves()
        && position.legal_moves().into_iter().all(fails)
}
