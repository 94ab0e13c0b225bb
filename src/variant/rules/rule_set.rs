//! [`RuleSet`]: the rules of one variant. The defaults are those of standard chess.
//!
//! To add a variant, write a file in `rules`, and add a line to the list in `variant.rs`.

use crate::backend::cpu::Cpu;
use crate::board::outcome::{DrawReason, Outcome, WinReason};
use crate::movegen::illegal_move::IllegalMove;
use crate::movegen::move_filter::MoveFilter;
use crate::position::validation::Problem;
use crate::types::{Bitboard, Color, PieceKind, Rank, Square};
use crate::variant::moves::sink::Sink;
use crate::variant::moves::variant_move::Move;
use crate::variant::position::Position;

pub(crate) trait RuleSet {
    /// The name on a command line.
    const NAME: &str;
    /// The name in a PGN tag, as Lichess writes it.
    const TAG: &str;
    /// Other names that are read, as lower-case letters and digits.
    const OTHER_NAMES: &[&str] = &[];
    /// The byte in a packed position.
    const NUMBER: u8;
    const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

    const HAS_CHECK: bool = true;
    const HAS_CASTLING: bool = true;
    const HAS_POCKETS: bool = false;
    const COUNTS_CHECKS: bool = false;
    const PROMOTIONS: &[PieceKind] = &PieceKind::PROMOTIONS;
    /// The squares from which a white pawn may move two squares.
    const DOUBLE_STEP_ORIGINS: Bitboard = Bitboard::from_rank(Rank::Second);
    /// The squares that a king must reach to win.
    const GOAL_SQUARES: Bitboard = Bitboard::EMPTY;

    /// Whether something that is a problem in standard chess is allowed here.
    fn allows(_position: &Position, _problem: Problem) -> bool {
        false
    }

    /// A problem that standard chess does not have.
    fn own_problem(_position: &Position) -> Option<Problem> {
        None
    }

    /// The outcome, if the variant's own goal has been reached. Then there is no legal move.
    #[inline(always)]
    fn goal(_position: &Position) -> Option<Outcome> {
        None
    }

    /// The legal moves of a position whose goal has not been reached.
    #[inline(always)]
    fn generate(cpu: impl Cpu, position: &Position, sink: &mut impl Sink) {
        sink.standard(cpu, &position.base, MoveFilter::ALL);
    }

    /// Whether [`generate`](Self::generate) gives this move.
    #[inline(always)]
    fn is_legal(position: &Position, mv: Move) -> bool {
        position.is_legal_in_standard_chess(mv)
    }

    /// What else a move changes. `after` has the pieces moved as in standard chess.
    #[inline(always)]
    fn finish_move(_before: &Position, _mv: Move, _after: &mut Position) {}

    /// The pieces that would give check to the king of `color` on a square, if only `occupied` held pieces.
    #[inline(always)]
    fn king_attackers(position: &Position, color: Color, square: Square, occupied: Bitboard) -> Bitboard {
        position.base.attackers_with(square, !color, occupied).when(Self::HAS_CHECK)
    }

    /// Why a move is illegal although the piece can get there, unless the reason is the safety of its king.
    fn refusal(_position: &Position, _mv: Move) -> Option<IllegalMove> {
        None
    }

    /// The outcome when the side to move has no move.
    fn outcome_without_moves(position: &Position) -> Outcome {
        match position.in_check() {
            true => Outcome::Win { winner: !position.side_to_move(), reason: WinReason::Checkmate },
            false => Outcome::Draw(DrawReason::Stalemate),
        }
    }

    /// Whether `color` could not win, even with the other side's help.
    fn has_insufficient_material(position: &Position, color: Color) -> bool {
        position.base.has_insufficient_material(color)
    }
}
