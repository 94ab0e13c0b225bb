//! The legal moves, found set by set. No move is tried and taken back.

use crate::movegen::castling::CastlingPath;
use crate::movegen::filter::MoveFilter;
use crate::movegen::safety::{KingSafety, for_each_square};
use crate::movegen::sinks::{Count, Sink};
use crate::position::playable::Position;
use crate::rays::attacks::{king_attacks, knight_attacks};
use crate::rays::direction::Direction;
use crate::rays::lines::line;
use crate::rays::sliders::{axes, bishop_attacks, rank_attacks, rook_attacks};
use crate::simd::cpu::Cpu;
use crate::types::bitboard::Bitboard;
use crate::types::color::Color;
use crate::types::moves::Move;
use crate::types::piece::PieceKind;
use crate::types::square::{File, Rank, Square};

pub(crate) struct Generator<'a, C> {
    cpu: C,
    position: &'a Position,
    filter: MoveFilter,
    us: Color,
    king: Square,
    occupied: Bitboard,
    /// Our pieces whose moves are wanted.
    movers: Bitboard,
    /// The empty and enemy squares to which moves are wanted.
    wanted: Bitboard,
    safety: KingSafety,
}

impl<'a, C: Cpu> Generator<'a, C> {
    #[inline(always)]
    pub(crate) fn new(cpu: C, position: &'a Position, filter: MoveFilter) -> Self {
        let us = position.side_to_move();
        let occupied = position.occupied();
        Self {
            cpu,
            position,
            filter,
            us,
            king: position.king(us),
            occupied,
            movers: position.by_color(us) & filter.origins,
            wanted: (position.by_color(!us).when(filter.noisy) | (!occupied).when(filter.quiet)) & filter.targets,
            safety: KingSafety::of::<C>(position, us),
        }
    }

    /// The order here is the order of a move list, on every back end.
    #[inline(always)]
    pub(crate) fn generate(&self, sink: &mut impl Sink) {
        self.pawn_moves(sink);
        self.piece_moves(sink);
        self.king_moves(sink);
    }

    #[inline(always)]
    pub(crate) fn count(&self) -> usize {
        let mut count = Count::default();
        self.generate(&mut count);
        count.0
    }

    /// Looks at the pawns first, because they are cheapest and nearly always settle it.
    #[inline(always)]
    pub(crate) fn any(&self) -> bool {
        let mut count = Count::default();
        self.pawn_moves(&mut count);
        if count.0 == 0 {
            self.king_moves(&mut count);
        }
        if count.0 == 0 {
            self.piece_moves(&mut count);
        }
        count.0 > 0
    }

    #[inline(always)]
    fn pawn_moves(&self, sink: &mut impl Sink) {
        let Self { position, filter, us, .. } = *self;
        let pawns = self.movers & position.by_kind(PieceKind::Pawn);
        let (empty, enemies) = (!self.occupied, position.by_color(!us));
        let targets = self.safety.targets & filter.targets;

        // A pinned pawn may still move along the line through its king.
        let (free, lines) = (!self.safety.pinned, axes(self.king));
        let pushers = pawns & (free | lines.file);
        let east_capturers = pawns & (free | lines.diagonals[us.index()]) & !Bitboard::from(File::H);
        let west_capturers = pawns & (free | lines.diagonals[(!us).index()]) & !Bitboard::from(File::A);

        let up = Direction::forward(us).offset();
        let stepped = advance(pushers, up) & empty;
        let pushes = stepped & targets;
        let doubles = advance(stepped & Rank::Third.relative_to(us), up) & empty & targets;
        let east = advance(east_capturers, up + 1) & enemies & targets;
        let west = advance(west_capturers, up - 1) & enemies & targets;

        let (last, inner) = (Bitboard::BACK_RANKS, !Bitboard::BACK_RANKS);
        if filter.quiet {
            sink.pawns(self.cpu, up, pushes & inner);
            sink.pawns(self.cpu, 2 * up, doubles);
        }
        if filter.noisy {
            sink.pawns(self.cpu, up + 1, east & inner);
            sink.pawns(self.cpu, up - 1, west & inner);
            if last.intersects(pushes | east | west) {
                for (offset, targets) in [(up, pushes), (up + 1, east), (up - 1, west)] {
                    sink.promotions(offset, targets & last);
                }
            }
            if let Some(to) = position.en_passant().filter(|&to| filter.targets.contains(to)) {
                for from in position.en_passant_capturers(to) & pawns {
                    sink.special(Move::en_passant(from, to));
                }
            }
        }
    }

    #[inline(always)]
    fn piece_moves(&self, sink: &mut impl Sink) {
        let Self { cpu, position, occupied, .. } = *self;
        let (straight, diagonal) = (position.placement.straight(), position.placement.diagonal());
        let targets = self.wanted & self.safety.targets;
        let free = self.movers & !self.safety.pinned;
        for_each_square!(C, 2, free & position.by_kind(PieceKind::Knight), |from, real| {
            sink.piece(cpu, from, knight_attacks(from) & targets & real)
        });
        for_each_square!(C, 3, free & diagonal, |from, real| sink.piece(cpu, from, bishop_attacks(from, occupied) & targets & real));
        for_each_square!(C, 3, free & straight, |from, real| sink.piece(cpu, from, rook_attacks(from, occupied) & targets & real));

        // A pinned slider moves along its pin, if it moves that way at all.
        let lines = axes(self.king);
        for from in self.movers & self.safety.pinned & (lines.straight & straight | lines.diagonal & diagonal) {
            let reach = if lines.straight.contains(from) { rook_attacks(from, occupied) } else { bishop_attacks(from, occupied) };
            sink.piece(cpu, from, reach & line(self.king, from) & targets);
        }
    }

    #[inline(always)]
    fn king_moves(&self, sink: &mut impl Sink) {
        let Self { cpu, position, filter, us, king, occupied, .. } = *self;
        if !filter.origins.contains(king) {
            return;
        }
        // The king does not shield the squares behind it.
        let danger = position.threat_map(cpu, !us, position.by_color(!us), occupied ^ king);
        sink.piece(cpu, king, king_attacks(king) & self.wanted & !danger);

        let rooks = position.state.castlers & rank_attacks(king, occupied) & position.by_color(us) & !self.safety.pinned;
        for rook in rooks.when(filter.quiet) {
            let (path, mv) = (CastlingPath::new(us, king, rook), Move::castling(us, king, rook.file()));
            if (path.must_be_empty & occupied | path.must_be_safe & danger).is_empty() && filter.targets.contains(mv.to()) {
                sink.special(mv);
            }
        }
    }
}

/// A rotation serves both colours without a branch. No pawn stands where it would wrap.
#[inline(always)]
fn advance(pawns: Bitboard, offset: i32) -> Bitboard {
    Bitboard(pawns.0.rotate_left(offset as u32))
}
