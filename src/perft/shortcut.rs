//! Which moves cannot change the number of replies.
//!
//! A move is idle if it starts and ends on squares that are calm for its piece. The other side then has just the moves
//! that it would have after a pass, apart from en passant. Calling too few squares calm costs time, never a count.

use crate::movegen::castling::CastlingPath;
use crate::movegen::filter::MoveFilter;
use crate::movegen::generator::{Generator, advance};
use crate::position::playable::Position;
use crate::rays::attacks::king_attacks;
use crate::rays::direction::Direction;
use crate::rays::lines::between;
use crate::rays::sets::{king_steps, knight_jumps, pawn_captures};
use crate::rays::sliders::{bishop_attacks, rook_attacks};
use crate::simd::cpu::Cpu;
use crate::types::bitboard::Bitboard;
use crate::types::piece::{Piece, PieceKind};
use crate::types::square::Rank;

pub(super) struct Shortcut {
    /// The number of replies after a pass.
    pub(super) replies: usize,
    /// By kind of piece, and for no piece.
    calm: [Bitboard; 7],
}

impl Shortcut {
    pub(super) const NONE: Self = Self { replies: 0, calm: [Bitboard::EMPTY; 7] };

    /// The side to move must not be in check.
    #[inline(always)]
    pub(super) fn of(cpu: impl Cpu, position: &Position) -> Self {
        let (us, them) = (position.side_to_move(), !position.side_to_move());
        let (ours, theirs, occupied) = (position.by_color(us), position.by_color(them), position.occupied());
        let (straight, diagonal) = (position.placement.straight(), position.placement.diagonal());
        let (king, nothing) = (position.king(them), Bitboard::EMPTY);

        // Where any piece of ours changes their moves: by capturing, blocking, or being there to be captured.
        let (pawns, up) = (position.pieces(them, PieceKind::Pawn), Direction::forward(them).offset());
        let pushes = advance(pawns, up);
        let mut tense = theirs | pushes | advance(pushes & Rank::Third.relative_to(them), up) | pawn_captures(them, pawns);
        tense |= cpu.slider_attacks(straight & theirs, diagonal & theirs, occupied);

        // The squares whose safety matters to their king.
        let mut zone = king_attacks(king) & !theirs | king;
        for rook in position.castling_rooks(them) {
            let path = CastlingPath::new(them, king, rook);
            let possible = !path.must_be_empty.intersects(theirs);
            zone |= path.must_be_safe.when(possible);
            tense |= path.must_be_empty.when(possible);
        }

        // From where a piece of ours would attack that zone, and where one opens or closes such an attack.
        let sees_straight = cpu.slider_attacks(zone, nothing, occupied);
        let sees_diagonal = cpu.slider_attacks(nothing, zone, occupied);
        tense |= sees_straight & cpu.slider_attacks(straight & ours, nothing, occupied);
        tense |= sees_diagonal & cpu.slider_attacks(nothing, diagonal & ours, occupied);

        // Where a move makes or ends a pin: in the line of one of our sliders, or behind one of their king's shields.
        for sniper in position.snipers(them) {
            let path = between(king, sniper);
            tense |= (path | sniper).when(!(path & theirs).has_several());
        }
        let rook = sees_straight | rook_attacks(king, occupied ^ rook_attacks(king, occupied) & theirs);
        let bishop = sees_diagonal | bishop_attacks(king, occupied ^ bishop_attacks(king, occupied) & theirs);

        let tense = tense | zone;
        let [pawn, knight, queen, king] = [pawn_captures(them, zone), knight_jumps(zone), rook | bishop, king_steps(zone)];
        Self {
            replies: Generator::for_side(cpu, position, them, MoveFilter::ALL).count(),
            calm: [!(tense | pawn), !(tense | knight), !(tense | bishop), !(tense | rook), !(tense | queen), !(tense | king), nothing],
        }
    }

    #[inline(always)]
    pub(super) fn calm_for(&self, occupant: Option<Piece>) -> Bitboard {
        self.calm[Piece::slot(occupant) / 2]
    }

    #[inline(always)]
    pub(super) fn calm_for_pawns(&self) -> Bitboard {
        self.calm[PieceKind::Pawn.index()]
    }
}
