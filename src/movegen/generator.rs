//! The legal moves, found set by set. No move is tried and taken back.

use crate::movegen::castling::CastlingPath;
use crate::movegen::filter::MoveFilter;
use crate::movegen::safety::KingSafety;
use crate::movegen::sinks::{Count, Sink};
use crate::position::playable::Position;
use crate::rays::army::Army;
use crate::rays::attacks::{king_attacks, knight_attacks};
use crate::rays::direction::Direction;
use crate::rays::lines::line;
use crate::rays::sets::advance;
use crate::rays::sliders::{axes, bishop_attacks, queen_attacks, rank_attacks, rook_attacks};
use crate::simd::cpu::{Cpu, Fan};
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
            safety: KingSafety::of(cpu, position),
        }
    }

    /// The order here is the order of a move list, on every back end. What is rare comes last, so that all before it
    /// is one straight run of code.
    #[inline(always)]
    pub(crate) fn generate(&self, sink: &mut impl Sink) {
        let (free, targets) =
            (self.position.army(self.us, self.movers & !self.safety.pinned), self.wanted & self.safety.targets);
        // Asked for first and used after the pawns and the king, whose moves are listed while it is worked out.
        let officers = self.cpu.officer_attacks(&free, self.occupied, targets);
        let pawn_targets = self.pawn_moves(sink);
        self.king_moves(sink);
        match &officers {
            Some(officers) => {
                for (fan, targets) in officers.iter() {
                    sink.normal(self.cpu, fan, targets);
                }
            }
            None => self.officer_moves(&free, targets, sink),
        }
        self.pinned_piece_moves(sink);
        self.promotions_and_en_passant(pawn_targets, sink);
        self.castling(sink);
    }

    #[inline(always)]
    pub(crate) fn count(&self) -> usize {
        let mut count = Count::default();
        self.generate(&mut count);
        count.0
    }

    /// Looks at the pawns and the king first, because they nearly always settle it.
    #[inline(always)]
    pub(crate) fn any(&self) -> bool {
        let mut count = Count::default();
        self.pawn_moves(&mut count);
        self.king_moves(&mut count);
        count.0 > 0 || self.count() > 0
    }

    /// Returns all the targets of the single steps, the last rank included, each set with its offset.
    #[inline(always)]
    fn pawn_moves(&self, sink: &mut impl Sink) -> [(i32, Bitboard); 3] {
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

        let inner = !Bitboard::BACK_RANKS;
        if filter.quiet {
            sink.normal(self.cpu, Fan::by(up), pushes & inner);
            sink.normal(self.cpu, Fan::by(2 * up), doubles);
        }
        if filter.noisy {
            sink.normal(self.cpu, Fan::by(up + 1), east & inner);
            sink.normal(self.cpu, Fan::by(up - 1), west & inner);
        }
        [(up, pushes), (up + 1, east), (up - 1, west)]
    }

    #[inline(always)]
    fn king_moves(&self, sink: &mut impl Sink) {
        let targets = king_attacks(self.king) & self.wanted & !self.safety.danger;
        sink.normal(self.cpu, Fan::from(self.king), targets.when(self.filter.origins.contains(self.king)));
    }

    #[inline(always)]
    fn officer_moves(&self, army: &Army, targets: Bitboard, sink: &mut impl Sink) {
        for from in army.knights {
            sink.normal(self.cpu, Fan::from(from), knight_attacks(from) & targets);
        }
        for from in army.diagonal {
            sink.normal(self.cpu, Fan::from(from), bishop_attacks(from, self.occupied) & targets);
        }
        for from in army.straight {
            sink.normal(self.cpu, Fan::from(from), rook_attacks(from, self.occupied) & targets);
        }
    }

    /// A pinned slider moves along its pin, if it moves that way at all.
    #[inline(always)]
    fn pinned_piece_moves(&self, sink: &mut impl Sink) {
        if self.safety.pinned.is_empty() {
            return;
        }
        for from in self.position.army(self.us, self.movers & self.safety.pinned).snipers(self.king) {
            let targets =
                queen_attacks(from, self.occupied) & line(self.king, from) & self.wanted & self.safety.targets;
            sink.normal(self.cpu, Fan::from(from), targets);
        }
    }

    #[inline(always)]
    fn promotions_and_en_passant(&self, steps: [(i32, Bitboard); 3], sink: &mut impl Sink) {
        if !self.filter.noisy {
            return;
        }
        if Bitboard::BACK_RANKS.intersects(steps[0].1 | steps[1].1 | steps[2].1) {
            for (offset, targets) in steps {
                sink.promotions(offset, targets & Bitboard::BACK_RANKS);
            }
        }
        if let Some(to) = self.position.en_passant().filter(|&to| self.filter.targets.contains(to)) {
            for from in self.position.en_passant_capturers(to) & self.movers {
                sink.special(Move::en_passant(from, to));
            }
        }
    }

    #[inline(always)]
    fn castling(&self, sink: &mut impl Sink) {
        let Self { position, filter, us, king, occupied, .. } = *self;
        let rooks =
            position.state.castlers & rank_attacks(king, occupied) & position.by_color(us) & !self.safety.pinned;
        for rook in rooks.when(filter.quiet && filter.origins.contains(king)) {
            let (path, mv) = (CastlingPath::new(us, king, rook), Move::castling(us, king, rook.file()));
            if (path.must_be_empty & occupied | path.must_be_safe & self.safety.danger).is_empty()
                && filter.targets.contains(mv.to())
            {
                sink.special(mv);
            }
        }
    }
}
