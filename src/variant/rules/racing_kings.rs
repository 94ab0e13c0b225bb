//! Racing Kings: the first king on the eighth rank wins, and no move may give check. If Black's king follows White's at
//! once, the game is drawn.

use crate::backend::cpu::Cpu;
use crate::board::outcome::{DrawReason, Outcome, WinReason};
use crate::movegen::illegal_move::IllegalMove;
use crate::position::king_lines::KingLines;
use crate::position::validation::Problem;
use crate::rays::{attacks, king_attacks, line};
use crate::types::{Bitboard, Color, Piece, PieceKind, Rank};
use crate::variant::moves::sink::Sink;
use crate::variant::moves::variant_move::Move;
use crate::variant::position::Position;
use crate::variant::rules::rule_set::RuleSet;

pub(crate) struct RacingKings;

impl RuleSet for RacingKings {
    const NAME: &str = "racing-kings";
    const TAG: &str = "Racing Kings";
    const OTHER_NAMES: &[&str] = &["racing", "race"];
    const NUMBER: u8 = 9;
    const START: &str = "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1";
    const HAS_CASTLING: bool = false;
    const GOAL_SQUARES: Bitboard = Bitboard::from_rank(Rank::Eighth);

    fn own_problem(position: &Position) -> Option<Problem> {
        let (squares, checkers) = (position.by_kind(PieceKind::Pawn), position.checkers());
        if !squares.is_empty() {
            return Some(Problem::ForbiddenPieces { squares });
        }
        let king = position.king(position.side_to_move())?;
        (!checkers.is_empty()).then_some(Problem::ForbiddenCheck { king, checkers })
    }

    #[inline(always)]
    fn goal(position: &Position) -> Option<Outcome> {
        let finished = position.by_kind(PieceKind::King) & Self::GOAL_SQUARES;
        if finished.has_several() {
            return Some(Outcome::Draw(DrawReason::Race));
        }
        let winner = position.piece_at(finished.first()?)?.color();
        let may_follow = winner == Color::White && position.side_to_move() == Color::Black;
        (!(may_follow && black_can_finish(position))).then_some(Outcome::Win { winner, reason: WinReason::Race })
    }

    #[inline(always)]
    fn generate(cpu: impl Cpu, position: &Position, sink: &mut impl Sink) {
        let (base, us, occupied) = (&position.base, position.side_to_move(), position.occupied());
        let kings = [base.king(us), base.king(!us)];
        // A piece that alone shields either king from a slider must stay on that line.
        let shields = [KingLines::of(base, us).shields, KingLines::of(base, !us).shields];
        for kind in [PieceKind::Knight, PieceKind::Bishop, PieceKind::Rook, PieceKind::Queen, PieceKind::King] {
            let piece = Piece::new(us, kind);
            let forbidden = match kind {
                PieceKind::King => cpu.threats(&base.army(!us, Bitboard::FULL), occupied),
                _ => attacks(piece, kings[1], occupied),
            };
            for from in base.pieces(us, kind) {
                let mut targets = attacks(piece, from, occupied) & !base.by_color(us) & !forbidden;
                for (king, shields) in kings.into_iter().zip(shields) {
                    if shields.contains(from) {
                        targets &= line(king, from);
                    }
                }
                sink.piece(from, targets);
            }
        }
    }

    #[inline(always)]
    fn is_legal(position: &Position, mv: Move) -> bool {
        position.is_legal_in_standard_chess(mv) && !position.base.gives_check(mv.nearest_standard())
    }

    fn refusal(position: &Position, mv: Move) -> Option<IllegalMove> {
        let after = position.base.play(mv.nearest_standard()).ok()?;
        Some(IllegalMove::GivesCheck { king: after.king(after.side_to_move()), attacker: after.checkers().first()? })
    }

    /// A lone king can still win the race.
    fn has_insufficient_material(_: &Position, _: Color) -> bool {
        false
    }
}

fn black_can_finish(position: &Position) -> bool {
    let steps =
        king_attacks(position.base.king(Color::Black)) & RacingKings::GOAL_SQUARES & !position.by_color(Color::Black);
    steps.iter().any(|square| !position.is_square_threatened(square, Color::White))
}
