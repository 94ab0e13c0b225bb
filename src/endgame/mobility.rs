//! Every square that each piece might ever reach, worked out without playing a move.
//!
//! At first every piece is taken to be fixed, and fixed pieces are walls. A piece that can then move, or be captured, is
//! no wall, which lets others get further. This is repeated until nothing changes. Whose turn it is, pins and check are
//! ignored, so the sets hold at least every square that a real game reaches.
//!
//! The idea is from Miguel Ambrona, "A Practical Algorithm for Chess Unwinnability" (2022).

use arrayvec::ArrayVec;

use crate::position::position::Position;
use crate::rays::{Direction, beside, king_attacks_of, knight_attacks_of, pawn_attacks_of, ray};
use crate::types::{Bitboard, Color, Piece, PieceKind, Rank, Square};

/// One piece, and where it might get.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Reach {
    pub(super) piece: Piece,
    start: Square,
    /// Where it might stand as what it is.
    squares: Bitboard,
    /// Where a pawn might stand after it has promoted.
    promoted: Bitboard,
}

impl Reach {
    pub(super) fn all_squares(&self) -> Bitboard {
        self.squares | self.promoted
    }

    /// What it might attack. A slider that attacks from afar could also come closer, so one step is enough.
    #[inline]
    pub(super) fn attacks(&self) -> Bitboard {
        steps(self.piece, self.squares) | promoted_steps(self.promoted)
    }

    fn is_pawn_on_one_file(&self) -> bool {
        self.piece.kind() == PieceKind::Pawn && (self.all_squares() & !Bitboard::from(self.start.file())).is_empty()
    }
}

/// What is known of one side so far.
#[derive(Clone, Copy, Default)]
struct Side {
    /// The pieces that never move and are never captured.
    fixed: Bitboard,
    /// What those always attack.
    guarded: Bitboard,
    /// Where a piece other than the king might stand.
    presence: Bitboard,
    /// The pawns that never leave their file and are never captured. An enemy pawn on that file cannot pass one.
    barriers: Bitboard,
}

/// The reach of every piece. It is `None` if a pawn of `winner` might promote, since little can be proved then, and in
/// Chess960, where castling can take king and rook where their steps cannot.
#[inline]
pub(super) fn reaches(position: &Position, winner: Color) -> Option<ArrayVec<Reach, 32>> {
    let at_start =
        |(start, piece): (Square, Piece)| Reach { piece, start, squares: start.into(), promoted: Bitboard::EMPTY };
    let mut pieces: ArrayVec<_, 32> = position.iter().map(at_start).collect();
    if let Some(passed) = position.en_passant() {
        // The pawn can be captured as if it stood there.
        pieces
            .iter_mut()
            .filter(|reach| reach.start == position.state.last_move.to())
            .for_each(|reach| reach.squares |= passed);
    }
    let mut captures = [Bitboard::EMPTY; 2];
    loop {
        let (sides, mut has_grown) = (survey(&pieces, captures), false);
        for reach in &mut pieces {
            let (color, before) = (reach.piece.color(), *reach);
            let more = extend(reach, &sides[color], &sides[!color], position.pieces(!color, PieceKind::King));
            if color == winner && !reach.promoted.is_empty() {
                return None;
            }
            has_grown |= *reach != before || more.intersects(!captures[color]);
            captures[color] |= more;
        }
        if !has_grown {
            return (!position.is_chess960()).then_some(pieces);
        }
    }
}

/// `captures` is where each side might capture.
#[inline]
fn survey(pieces: &[Reach], captures: [Bitboard; 2]) -> [Side; 2] {
    let mut sides = [Side::default(); 2];
    for reach in pieces {
        let (color, is_king) = (reach.piece.color(), reach.piece.kind() == PieceKind::King);
        let (side, is_safe) = (&mut sides[color], is_king || !captures[!color].intersects(reach.all_squares()));
        side.presence |= reach.all_squares().when(!is_king);
        side.barriers |= Bitboard::from(reach.start).when(is_safe && reach.is_pawn_on_one_file());
        if is_safe && !reach.squares.has_several() {
            side.fixed |= reach.start;
            side.guarded |= reach.attacks();
        }
    }
    sides
}

/// Takes a piece as far as the walls allow, and returns where it might capture.
#[inline]
fn extend(reach: &mut Reach, ours: &Side, theirs: &Side, their_king: Bitboard) -> Bitboard {
    // An enemy wall can be entered, which captures it, but it is only passed once it is not a wall any more.
    let (piece, open) = (reach.piece, !(ours.fixed | theirs.fixed & their_king));
    let spread = |squares, open: Bitboard, step: &dyn Fn(Bitboard) -> Bitboard| {
        flood(squares, |squares| step(squares & !theirs.fixed) & open)
    };
    if piece.kind() != PieceKind::Pawn {
        let open = open & !theirs.guarded.when(piece.kind() == PieceKind::King);
        reach.squares = spread(reach.squares, open, &|squares| steps(piece, squares));
        return steps(piece, reach.squares) & open;
    }
    let (up, last_rank) = (Direction::forward(piece.color()), Rank::Eighth.relative_to(piece.color()));
    let barriers = theirs.barriers & ray(reach.start, up);
    let empty = !(ours.fixed | theirs.fixed | barriers.when(reach.is_pawn_on_one_file()));
    let squares = flood(reach.squares, |squares| up.step(squares) & empty | steps(piece, squares) & theirs.presence);
    reach.squares = squares;
    reach.promoted = spread(reach.promoted | squares & last_rank, open, &promoted_steps);
    steps(piece, squares) & theirs.presence | promoted_steps(reach.promoted) & open
}

fn flood(mut squares: Bitboard, step: impl Fn(Bitboard) -> Bitboard) -> Bitboard {
    loop {
        let more = squares | step(squares);
        if more == core::mem::replace(&mut squares, more) {
            return squares;
        }
    }
}

/// The nearest squares that a piece attacks from any of `squares`.
#[inline]
fn steps(piece: Piece, squares: Bitboard) -> Bitboard {
    let upright = Direction::North.step(squares) | Direction::South.step(squares);
    match piece.kind() {
        PieceKind::Pawn => pawn_attacks_of(piece.color(), squares),
        PieceKind::Knight => knight_attacks_of(squares),
        PieceKind::Bishop => beside(upright),
        PieceKind::Rook => upright | beside(squares),
        PieceKind::Queen | PieceKind::King => king_attacks_of(squares),
    }
}

/// A promoted pawn may be a queen or a knight.
fn promoted_steps(squares: Bitboard) -> Bitboard {
    king_attacks_of(squares) | knight_attacks_of(squares)
}
