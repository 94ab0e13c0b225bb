//! The legal moves as sets of targets. No move is tried and taken back, apart from en passant.

use crate::backend::cpu::Cpu;
use crate::movegen::castling::CastlingPath;
use crate::movegen::move_filter::MoveFilter;
use crate::position::king_lines::KingLines;
use crate::position::position::Position;
use crate::rays::{
    Army, Direction, advance, bishop_attacks, king_attacks, knight_attacks, line, rank_attacks, rook_attacks,
    surroundings,
};
use crate::types::{Bitboard, Color, File, Move, PieceKind, Rank, Square};

#[derive(Clone, Debug)]
pub(crate) struct Generator<'a> {
    pub(crate) position: &'a Position,
    pub(crate) filter: MoveFilter,
    pub(crate) us: Color,
    pub(crate) king: Square,
    pub(crate) occupied: Bitboard,
    /// Our pieces whose moves are wanted.
    pub(crate) movers: Bitboard,
    /// The empty and enemy squares to which moves are wanted.
    wanted: Bitboard,
    lines: KingLines,
    pub(crate) known_danger: Option<Bitboard>,
}

/// Where pawns can go. A move to the last rank is in `pushes`, `east` or `west` like any other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PawnTargets {
    pub(crate) pushes: Bitboard,
    pub(crate) double_pushes: Bitboard,
    /// Captures toward the h-file.
    pub(crate) east: Bitboard,
    pub(crate) west: Bitboard,
}

impl PawnTargets {
    #[inline(always)]
    pub(crate) fn all(&self) -> Bitboard {
        self.pushes | self.double_pushes | self.east | self.west
    }

    /// Each set, with what its moves add to a square's index.
    #[inline(always)]
    pub(crate) fn steps(&self, us: Color) -> [(i32, Bitboard); 4] {
        let up = Direction::forward(us).offset();
        [(up, self.pushes), (2 * up, self.double_pushes), (up + 1, self.east), (up - 1, self.west)]
    }

    /// The targets of one pawn.
    #[inline(always)]
    pub(crate) fn of(&self, us: Color, from: Square) -> Bitboard {
        self.steps(us)
            .iter()
            .fold(Bitboard::EMPTY, |all, &(offset, targets)| all | advance(from.into(), offset) & targets)
    }
}

/// Evaluates `$body` with `$us` as the side to move, in one copy of the code for each side unless bytes matter more.
macro_rules! for_either_side {
    ($position:expr, |$us:ident| $body:expr) => {{
        use $crate::types::color::Color::{Black, White};
        if $crate::rays::FEW_TABLES || $position.side_to_move() == White {
            let $us = if $crate::rays::FEW_TABLES { $position.side_to_move() } else { White };
            $body
        } else {
            let $us = Black;
            $body
        }
    }};
}

pub(crate) use for_either_side;

impl<'a> Generator<'a> {
    #[inline(always)]
    pub(crate) fn new(position: &'a Position, filter: MoveFilter) -> Self {
        Self::for_side(position, position.side_to_move(), filter)
    }

    /// `us` is the side to move. Where it is a constant, all that depends on it folds away.
    #[inline(always)]
    pub(crate) fn for_side(position: &'a Position, us: Color, filter: MoveFilter) -> Self {
        Self::given(position, us, filter, KingLines::for_list(position, us), None)
    }

    #[inline(always)]
    pub(crate) fn given(
        position: &'a Position,
        us: Color,
        filter: MoveFilter,
        lines: KingLines,
        known_danger: Option<Bitboard>,
    ) -> Self {
        let (king, occupied) = (position.king(us), position.occupied());
        let unwanted = position.by_color(us) | occupied.when(!filter.noisy) | (!occupied).when(!filter.quiet);
        Self {
            position,
            filter,
            us,
            king,
            occupied,
            movers: position.by_color(us) & filter.origins,
            wanted: filter.targets & !unwanted,
            lines,
            known_danger,
        }
    }

    #[inline(always)]
    pub(crate) fn shields(&self) -> Bitboard {
        self.lines.shields
    }

    /// The movers that are not pinned.
    #[inline(always)]
    pub(crate) fn free(&self) -> Army {
        let Army { straight, diagonal, .. } = self.position.army(self.us, self.movers & !self.lines.slider_shields);
        Army { straight, diagonal, ..self.position.army(self.us, self.movers & !self.lines.shields) }
    }

    /// Where knights and sliders may land.
    #[inline(always)]
    pub(crate) fn targets(&self) -> Bitboard {
        self.wanted & self.lines.targets
    }

    /// The pinned sliders that move along the line of their pin. No other pinned piece but a pawn can move.
    #[inline(always)]
    pub(crate) fn pinned_sliders(&self) -> Bitboard {
        self.position.army(self.us, self.movers & self.lines.slider_shields).snipers(self.king)
    }

    /// The targets of one slider, or of one knight that is not pinned. There is no branch on the kind of piece.
    #[inline(always)]
    pub(crate) fn piece_targets(&self, from: Square) -> Bitboard {
        let placement = &self.position.placement;
        let attacks = knight_attacks(from).when(placement.kind(PieceKind::Knight).contains(from))
            | bishop_attacks(from, self.occupied).when(placement.diagonal().contains(from))
            | rook_attacks(from, self.occupied).when(placement.straight().contains(from));
        let allowed = if self.lines.slider_shields.contains(from) { line(self.king, from) } else { Bitboard::FULL };
        attacks & allowed & self.targets()
    }

    #[inline(always)]
    pub(crate) fn pawn_targets(&self) -> PawnTargets {
        let Self { position, filter, us, .. } = *self;
        let pawns = self.movers & position.by_kind(PieceKind::Pawn);
        let (empty, targets) = (!self.occupied, self.lines.targets & filter.targets);

        // A pinned pawn may still move along the line through its king.
        let (free, lines) = (!self.lines.shields, surroundings(self.king));
        let pushers = pawns & (free | lines.file);
        let east_capturers = pawns & (free | lines.diagonals[us.index()]) & !Bitboard::from(File::H);
        let west_capturers = pawns & (free | lines.diagonals[(!us).index()]) & !Bitboard::from(File::A);

        // A push that promotes may be in either stage.
        let stage = Bitboard::BACK_RANKS.when(filter.queen_pushes | filter.underpromotions)
            | (!Bitboard::BACK_RANKS).when(filter.quiet);
        let victims = (position.by_color(!us) & targets).when(filter.noisy);
        let up = Direction::forward(us).offset();
        let stepped = advance(pushers, up) & empty;
        PawnTargets {
            pushes: stepped & targets & stage,
            double_pushes: advance(stepped & Rank::Third.relative_to(us), up) & empty & targets & stage,
            east: advance(east_capturers, up + 1) & victims,
            west: advance(west_capturers, up - 1) & victims,
        }
    }

    /// The en passant square, and the movers that can capture there.
    #[inline(always)]
    pub(crate) fn en_passant(&self) -> Option<(Square, Bitboard)> {
        let to = self.position.en_passant().filter(|&to| self.filter.noisy && self.filter.targets.contains(to))?;
        Some((to, self.position.en_passant_capturers(to) & self.movers))
    }

    /// Where the king would be in check.
    #[inline(always)]
    pub(crate) fn danger(&self, cpu: impl Cpu) -> Bitboard {
        let enemy = self.position.army(!self.us, Bitboard::FULL);
        match self.known_danger {
            Some(danger) => danger,
            None if self.filter.quiet => cpu.threats(&enemy, self.occupied) | self.lines.check_lines,
            None => cpu.threats(&enemy, self.occupied ^ self.king),
        }
    }

    #[inline(always)]
    pub(crate) fn king_targets(&self, danger: Bitboard) -> Bitboard {
        (king_attacks(self.king) & self.wanted & !danger).when(self.filter.origins.contains(self.king))
    }

    /// Calls `visit` with each legal castling move.
    #[inline(always)]
    pub(crate) fn castlings(&self, danger: Bitboard, mut visit: impl FnMut(Move)) {
        let Self { position, filter, us, king, occupied, .. } = *self;
        let rooks = position.state.castling_pieces & rank_attacks(king, occupied) & !self.lines.slider_shields;
        for rook in (rooks & position.by_color(us)).when(filter.quiet && filter.origins.contains(king)) {
            let (path, mv) = (CastlingPath::new(us, king, rook), Move::castling(us, king, rook.file()));
            if path.obstacles(occupied, danger).is_empty() && filter.targets.contains(mv.to()) {
                visit(mv);
            }
        }
    }
}
