//! The moves that ignore check, from which the variants with other ideas of check build theirs.

use crate::backend::cpu::Cpu;
use crate::movegen::castling::try_castling;
use crate::movegen::illegal_move::IllegalMove;
use crate::rays::{Army, Direction, advance, pawn_attacks};
use crate::types::{Bitboard, Color, File, Move as StandardMove, PieceKind, Square};
use crate::variant::moves::sink::Sink;
use crate::variant::moves::variant_move::Move;
use crate::variant::position::Position;
use crate::variant::rules::rule_set::RuleSet;

/// Every move but castling.
#[inline(always)]
pub(crate) fn all<R: RuleSet>(cpu: impl Cpu, position: &Position, sink: &mut impl Sink) {
    let us = position.side_to_move();
    let (army, up) = (position.base.army(us, Bitboard::FULL), Direction::forward(us));
    pushes::<R>(cpu, position, sink);
    sink.pieces(cpu, army, position.occupied(), !position.by_color(us));
    for (edge, sideways) in [(File::H, 1), (File::A, -1)] {
        let targets = advance(up.step(army.pawns & !Bitboard::from(edge)), sideways) & position.by_color(!us);
        pawn_moves::<R>(up.offset() + sideways, targets, sink);
    }
    en_passant(position).for_each(|mv| sink.one(mv));
}

/// Whether [`all`] or [`castlings`] has this move.
#[inline(always)]
pub(crate) fn contains<R: RuleSet>(position: &Position, mv: Move) -> bool {
    let (base, us, to) = (&position.base, position.side_to_move(), mv.to());
    let Some(from) = mv.from() else { return false };
    if let Some(rook) = mv.castling_rook() {
        return base.castling_rooks(us).contains(rook) && castling::<R>(position, rook) == Ok(mv);
    } else if mv.is_en_passant() {
        return en_passant(position).any(|capture| capture == mv);
    } else if !base.pieces(us, PieceKind::Pawn).contains(from) {
        return mv.promotion().is_none() && base.can_reach(from, to);
    }
    let targets = pawn_pushes::<R>(us, from) & !base.occupied() | pawn_attacks(us, from) & base.by_color(!us);
    targets.contains(to)
        && base.is_path_clear(from, to)
        && mv.promotion().map_or(!Bitboard::BACK_RANKS.contains(to), |kind| R::PROMOTIONS.contains(&kind))
}

/// Where a pawn could push from a square on an empty board.
#[inline(always)]
pub(crate) fn pawn_pushes<R: RuleSet>(color: Color, from: Square) -> Bitboard {
    let up = Direction::forward(color);
    up.step(up.step(R::DOUBLE_STEP_ORIGINS.relative_to(color) & from) | from)
}

/// The pawns' moves straight ahead.
#[inline(always)]
pub(crate) fn pushes<R: RuleSet>(cpu: impl Cpu, position: &Position, sink: &mut impl Sink) {
    let us = position.side_to_move();
    let (up, empty) = (Direction::forward(us), !position.occupied());
    let stepped = up.step(position.pieces(us, PieceKind::Pawn)) & empty;
    sink.pushes(cpu, up.offset(), stepped & !Bitboard::BACK_RANKS);
    sink.pushes(cpu, 2 * up.offset(), up.step(stepped & up.step(R::DOUBLE_STEP_ORIGINS.relative_to(us))) & empty);
    pawn_moves::<R>(up.offset(), stepped & Bitboard::BACK_RANKS, sink);
}

/// The army's captures of `victims` that `is_allowed` accepts, by origin and target.
#[inline(always)]
pub(crate) fn captures<R: RuleSet>(
    position: &Position,
    army: &Army,
    victims: Bitboard,
    is_allowed: impl Fn(Square, Square) -> bool,
    sink: &mut impl Sink,
) {
    let movers = army.pawns | army.knights | army.diagonal | army.straight | army.king;
    for to in victims {
        for from in position.attackers(to, army.color) & movers {
            if is_allowed(from, to) {
                add::<R>(from, to, army.pawns.contains(from) & Bitboard::BACK_RANKS.contains(to), sink);
            }
        }
    }
}

#[inline(always)]
pub(crate) fn en_passant(position: &Position) -> impl Iterator<Item = Move> {
    let (us, passed) = (position.side_to_move(), position.en_passant());
    let capturers = passed.map_or(Bitboard::EMPTY, |to| pawn_attacks(!us, to) & position.pieces(us, PieceKind::Pawn));
    capturers.iter().filter_map(move |from| Some(StandardMove::en_passant(from, passed?).into()))
}

/// A pawn's move to each target, from the square whose index is `offset` lower.
#[inline(always)]
fn pawn_moves<R: RuleSet>(offset: i32, targets: Bitboard, sink: &mut impl Sink) {
    for to in targets {
        add::<R>(
            Square::wrapping((to as u32).wrapping_sub_signed(offset)),
            to,
            Bitboard::BACK_RANKS.contains(to),
            sink,
        );
    }
}

#[inline(always)]
fn add<R: RuleSet>(from: Square, to: Square, promotes: bool, sink: &mut impl Sink) {
    if promotes {
        R::PROMOTIONS.iter().for_each(|&kind| sink.one(Move::promoting(from, to, kind)));
    } else {
        sink.one(StandardMove::normal(from, to).into());
    }
}

/// The castling moves that are legal by the variant's idea of check.
#[inline(always)]
pub(crate) fn castlings<R: RuleSet>(position: &Position, sink: &mut impl Sink) {
    let us = position.side_to_move();
    for rook in position.base.castling_rooks(us) {
        if position.is_path_clear(position.base.king(us), rook)
            && let Ok(mv) = castling::<R>(position, rook)
        {
            sink.one(mv);
        }
    }
}

/// Castling with a rook that has the right, or what forbids it.
pub(crate) fn castling<R: RuleSet>(position: &Position, rook: Square) -> Result<Move, IllegalMove> {
    let us = position.side_to_move();
    let attackers = |square: Square, occupied: Bitboard| R::king_attackers(position, us, square, occupied);
    try_castling(us, [position.base.king(us), rook], position.occupied(), attackers).map(Into::into)
}
