//! The legal moves as sets: each piece with its targets.

use core::iter::FusedIterator;

use crate::backend::backend::Backend;
use crate::backend::cpu::Cpu;
use crate::backend::dispatch;
use crate::movegen::generator::{Generator, for_either_side};
use crate::movegen::move_filter::MoveFilter;
use crate::position::position::Position;
use crate::rays::{bishop_attacks, knight_attacks, queen_attacks, rook_attacks};
use crate::types::{Bitboard, Move, Piece, PieceKind, Square};

/// # Moves as sets
impl Position {
    /// Each piece that has a legal move within the filter, with its moves. The king comes last.
    ///
    /// ```
    /// use rayboard::{MoveFilter, PieceKind, Position};
    ///
    /// let position = Position::default();
    /// let knights = MoveFilter::ALL.origins(position.by_kind(PieceKind::Knight));
    /// let mobility: usize = position.moves_by_piece(knights).map(|moves| moves.targets().len()).sum();
    /// assert_eq!(mobility, 4);
    ///
    /// let first = position.moves_by_piece(MoveFilter::ALL).next().unwrap();
    /// assert_eq!(format!("{}: {}", first.from(), first.targets()), "b1: a3, c3");
    /// ```
    #[inline]
    pub fn moves_by_piece(&self, filter: MoveFilter) -> MovesByPiece<'_> {
        let mut pieces = MovesByPiece {
            position: self,
            filter,
            castlings: [None; 2],
            en_passant: (Square::A1, Bitboard::EMPTY),
            origins: [Square::A1; SLOTS],
            targets: [Bitboard::EMPTY; SLOTS],
            counts: [0; SLOTS],
            next: 0,
            len: 0,
        };
        let to_fill = &mut pieces;
        dispatch!(Backend::for_one_position(), |cpu| for_either_side!(self, |us| {
            to_fill.fill(cpu, &Generator::for_side(self, us, filter));
        }));
        pieces
    }
}

/// A side has at most sixteen pieces, and the king comes last, so a piece with no move never needs a slot of its own.
const SLOTS: usize = 16;

/// The pieces that can move, from [`Position::moves_by_piece`].
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct MovesByPiece<'a> {
    position: &'a Position,
    filter: MoveFilter,
    castlings: [Option<Move>; 2],
    /// The square, and the pawns that can capture there.
    en_passant: (Square, Bitboard),
    origins: [Square; SLOTS],
    /// Of normal moves and promotions.
    targets: [Bitboard; SLOTS],
    counts: [u8; SLOTS],
    next: usize,
    len: usize,
}

impl MovesByPiece<'_> {
    /// As in a list, what a usual position has is one straight run of code.
    #[inline(always)]
    fn fill(&mut self, cpu: impl Cpu, generator: &Generator<'_>) {
        let Generator { position, us, occupied, .. } = *generator;
        let (free, wanted, mut len) = (generator.free(), generator.targets(), 0);
        let (queens, mut left) = (free.straight & free.diagonal, generator.pinned_sliders());
        // The first pieces of a kind take no branch on how many there are.
        macro_rules! add_first {
            ($count:literal of $pieces:expr, |$from:ident| $attacks:expr) => {
                let mut pieces = $pieces;
                for _ in 0..$count {
                    let $from = pieces.first_or_any();
                    len = self.add(len, $from, ($attacks & wanted).when(!pieces.is_empty()), 0);
                    pieces = pieces.without_first();
                }
                left |= pieces;
            };
        }
        add_first!(2 of free.knights, |from| knight_attacks(from));
        add_first!(2 of free.diagonal ^ queens, |from| bishop_attacks(from, occupied));
        add_first!(2 of free.straight ^ queens, |from| rook_attacks(from, occupied));
        add_first!(1 of queens, |from| queen_attacks(from, occupied));

        let pawns = generator.pawn_targets();
        if left.is_empty() && !pawns.all().intersects(Bitboard::BACK_RANKS) && !position.has_en_passant() {
            pawns.origins(us).iter().for_each(|from| len = self.add(len, from, pawns.of(us, from), 0));
        } else {
            len = self.add_rare(len, left);
        }

        let (danger, mut castlings) = (generator.danger(cpu), 0);
        generator.castlings(danger, |mv| (self.castlings, castlings) = ([Some(mv), self.castlings[0]], castlings + 1));
        self.len = self.add(len, generator.king, generator.king_targets(danger), castlings);
    }

    /// Adds these knights and sliders, and all pawns.
    #[cold]
    #[inline]
    fn add_rare(&mut self, mut len: usize, pieces: Bitboard) -> usize {
        let generator = Generator::new(self.position, self.filter);
        pieces.iter().for_each(|from| len = self.add(len, from, generator.piece_targets(from), 0));
        let pawns = generator.pawn_targets();
        self.en_passant = generator.en_passant().unwrap_or(self.en_passant);
        for from in self.position.pieces(generator.us, PieceKind::Pawn) {
            let moves = self.moves(from, pawns.of(generator.us, from), 0);
            let choices = moves.plain.iter().map(|to| moves.promotions(to).count_ones().saturating_sub(1) as u8);
            len = self.add(len, from, moves.plain, choices.sum::<u8>() + u8::from(moves.special[0].is_some()));
        }
        len
    }

    /// Writes a piece that has `more` moves than targets. Returns the new length, which leaves it out if it has none.
    #[inline(always)]
    fn add(&mut self, len: usize, from: Square, targets: Bitboard, more: u8) -> usize {
        let (slot, count) = (len % SLOTS, targets.len() as u8 + more);
        (self.origins[slot], self.targets[slot], self.counts[slot]) = (from, targets, count);
        len + usize::from(count > 0)
    }

    #[inline(always)]
    fn moves(&self, from: Square, plain: Bitboard, len: u8) -> PieceMoves {
        let (position, filter) = (self.position, self.filter);
        let piece = position.piece_at(from).unwrap_or(Piece::WhitePawn);
        let en_passant = self.en_passant.1.contains(from).then(|| Move::en_passant(from, self.en_passant.0));
        let special = if piece.kind() == PieceKind::King { self.castlings } else { [en_passant, None] };
        let pushes_to_promote = piece.kind() == PieceKind::Pawn && plain.intersects(Bitboard::BACK_RANKS & from.file());
        let push_promotions =
            (u8::from(filter.queen_pushes) | (0b1110 * u8::from(filter.underpromotions))) * u8::from(pushes_to_promote);
        PieceMoves { piece, from, plain, special, push_promotions, len }
    }
}

impl Iterator for MovesByPiece<'_> {
    type Item = PieceMoves;

    #[inline(always)]
    fn next(&mut self) -> Option<PieceMoves> {
        let slot = (self.next < self.len).then_some(self.next % SLOTS)?;
        self.next += 1;
        Some(self.moves(self.origins[slot], self.targets[slot], self.counts[slot]))
    }
}

impl FusedIterator for MovesByPiece<'_> {}

/// The legal moves of one piece. Iterate over it for the [`Move`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PieceMoves {
    piece: Piece,
    from: Square,
    /// The targets of normal moves and of promotions.
    plain: Bitboard,
    /// Castling or en passant. The first is filled first.
    special: [Option<Move>; 2],
    /// Which of [`PieceKind::PROMOTIONS`] are wanted without a capture, as a bit for each.
    push_promotions: u8,
    len: u8,
}

impl PieceMoves {
    /// The piece that moves.
    #[inline]
    #[must_use]
    pub const fn piece(&self) -> Piece {
        self.piece
    }

    /// Where it stands.
    #[inline]
    #[must_use]
    pub const fn from(&self) -> Square {
        self.from
    }

    /// Where it can land: the [`to`](Move::to) of each move, so for castling the king's destination.
    #[inline]
    #[must_use]
    pub fn targets(&self) -> Bitboard {
        self.special.iter().flatten().fold(self.plain, |targets, mv| targets | mv.to())
    }

    /// The number of moves. Each choice of a promotion counts.
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.len.into()
    }

    /// Whether there is no move. [`Position::moves_by_piece`] leaves such pieces out.
    #[inline]
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Which of [`PieceKind::PROMOTIONS`] a move to this target stands for, as a bit for each.
    #[inline]
    fn promotions(&self, to: Square) -> u8 {
        match self.piece.kind() == PieceKind::Pawn && Bitboard::BACK_RANKS.contains(to) {
            true if to.file() == self.from.file() => self.push_promotions,
            true => 0b1111,
            false => 0,
        }
    }
}

impl IntoIterator for PieceMoves {
    type Item = Move;
    type IntoIter = PieceMovesIter;

    #[inline]
    fn into_iter(self) -> PieceMovesIter {
        PieceMovesIter { promotions: 0, left: self }
    }
}

/// The moves of a [`PieceMoves`].
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct PieceMovesIter {
    left: PieceMoves,
    /// The choices on the first target that are left, once one has been given.
    promotions: u8,
}

impl Iterator for PieceMovesIter {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let left = &mut self.left;
        left.len = left.len.checked_sub(1)?;
        let Some(to) = left.plain.first() else {
            left.special.swap(0, 1);
            return left.special[1].take();
        };
        let choices = if self.promotions == 0 { left.promotions(to) } else { self.promotions };
        self.promotions = choices & choices.wrapping_sub(1);
        if self.promotions == 0 {
            left.plain = left.plain.without_first();
        }
        let kind = PieceKind::PROMOTIONS.get(choices.trailing_zeros() as usize);
        Some(kind.map_or(Move::normal(left.from, to), |&kind| Move::promoting(left.from, to, kind)))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left.len(), Some(self.left.len()))
    }
}

impl ExactSizeIterator for PieceMovesIter {}
impl FusedIterator for PieceMovesIter {}
