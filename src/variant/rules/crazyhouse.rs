//! Crazyhouse: a captured piece goes to the capturer's pocket, and can be dropped on an empty square as a move. A promoted
//! piece goes there as a pawn.

use crate::backend::cpu::Cpu;
use crate::movegen::move_filter::MoveFilter;
use crate::position::validation::Problem;
use crate::rays::between;
use crate::types::{Bitboard, Color, Piece, PieceKind};
use crate::variant::moves::sink::Sink;
use crate::variant::moves::variant_move::Move;
use crate::variant::position::Position;
use crate::variant::rules::rule_set::RuleSet;

pub(crate) struct Crazyhouse;

impl RuleSet for Crazyhouse {
    const NAME: &str = "crazyhouse";
    const TAG: &str = "Crazyhouse";
    const OTHER_NAMES: &[&str] = &["zh", "house"];
    const NUMBER: u8 = 1;
    const HAS_POCKETS: bool = true;

    fn allows(_: &Position, problem: Problem) -> bool {
        matches!(problem, Problem::TooManyPieces { .. })
    }

    fn own_problem(position: &Position) -> Option<Problem> {
        let count = (position.occupied().len() + position.pockets.iter().count()) as u16;
        if position.pockets.iter().any(|piece| piece.kind() == PieceKind::King) {
            Some(Problem::KingInPocket)
        } else {
            (count > 64).then_some(Problem::TooManyInPockets { count })
        }
    }

    #[inline(always)]
    fn generate(cpu: impl Cpu, position: &Position, sink: &mut impl Sink) {
        sink.standard(cpu, &position.base, MoveFilter::ALL);
        let mut kinds = position.pockets.kinds(position.side_to_move());
        if kinds == 0 {
            return;
        }
        let targets = drop_targets(position);
        while let Some(kind) = PieceKind::from_index(kinds.trailing_zeros() as u8) {
            sink.drops(cpu, kind, targets & !Bitboard::BACK_RANKS.when(kind == PieceKind::Pawn));
            kinds &= kinds - 1;
        }
    }

    #[inline(always)]
    fn is_legal(position: &Position, mv: Move) -> bool {
        let Some(kind) = mv.dropped() else { return position.is_legal_in_standard_chess(mv) };
        position.pockets.count(Piece::new(position.side_to_move(), kind)) > 0
            && (drop_targets(position) & !Bitboard::BACK_RANKS.when(kind == PieceKind::Pawn)).contains(mv.to())
    }

    #[inline(always)]
    fn finish_move(before: &Position, mv: Move, after: &mut Position) {
        let (us, standard) = (before.side_to_move(), mv.nearest_standard());
        if let Some(kind) = mv.dropped() {
            return after.pockets.take(Piece::new(us, kind));
        }
        if let Some(captured) = before.base.captured_piece(standard) {
            let kind = if before.promoted.contains(mv.to()) { PieceKind::Pawn } else { captured.kind() };
            after.pockets.add(Piece::new(us, kind));
        }
        if let Some(from) = mv.from() {
            let is_promoted = before.promoted.contains(from) || mv.promotion().is_some();
            after.promoted =
                before.promoted & !(Bitboard::from(from) | mv.to()) | Bitboard::from(mv.to()).when(is_promoted);
        }
    }

    /// Pieces change sides, so only two kings with at most one minor piece that was never a pawn are too little.
    fn has_insufficient_material(position: &Position, _: Color) -> bool {
        let all = position.iter().map(|(_, piece)| piece).chain(position.pockets.iter());
        let mut others = all.map(Piece::kind).filter(|&kind| kind != PieceKind::King);
        matches!((others.next(), others.next()), (None | Some(PieceKind::Knight | PieceKind::Bishop), None))
            && position.promoted.is_empty()
    }
}

/// The empty squares, or in check those that block it.
#[inline(always)]
fn drop_targets(Position { base, .. }: &Position) -> Bitboard {
    match base.checkers() {
        Bitboard::EMPTY => !base.occupied(),
        checkers => {
            checkers.single().map_or(Bitboard::EMPTY, |checker| between(base.king(base.side_to_move()), checker))
        }
    }
}
