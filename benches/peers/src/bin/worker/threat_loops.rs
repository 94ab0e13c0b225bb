//! The usual way to find the threats that a move changes: loops over attack sets, for each piece that is lifted or put down.
//!
//! It is the baseline for `threat_changes`. A threat can be both removed and added, which does not change a network's sum.

use rayboard::{Bitboard, Color, Move, Piece, PieceKind, Position, Square, rays};

/// Each threat is the attacker's square and piece, and then the victim's. The length wraps, so no push checks for room.
pub struct List {
    pub threats: [[u8; 4]; 256],
    pub len: u8,
}

impl List {
    pub const EMPTY: Self = Self { threats: [[0; 4]; 256], len: 0 };
}

/// Overwrites the removed and the added threats.
#[inline(never)]
pub fn changes(position: &Position, mv: Move, [removed, added]: &mut [List; 2]) {
    (removed.len, added.len) = (0, 0);
    if mv.is_castling() || mv.is_en_passant() {
        return special_changes(position, mv, removed, added);
    }
    let Some(piece) = position.piece_at(mv.from()) else { return };
    let (arriving, occupied) =
        (mv.promotion().map_or(piece, |kind| Piece::new(piece.color(), kind)), position.occupied() ^ mv.from());
    touch(position, mv.from(), piece, occupied, removed, Some(added));
    if let Some(victim) = position.piece_at(mv.to()) {
        touch(position, mv.to(), victim, occupied, removed, None);
        touch(position, mv.to(), arriving, occupied, added, None);
    } else {
        touch(position, mv.to(), arriving, occupied, added, Some(removed));
    }
}

#[cold]
fn special_changes(before: &Position, mv: Move, removed: &mut List, added: &mut List) {
    let (pieces, after, mut occupied) = (before.piece_changes(mv), before.play_unchecked(mv), before.occupied());
    for &(square, piece) in pieces.removed() {
        occupied ^= square;
        touch(before, square, piece, occupied, removed, Some(added));
    }
    for &(square, piece) in pieces.added() {
        touch(&after, square, piece, occupied, added, Some(removed));
        occupied ^= square;
    }
}

/// Lists what a piece attacks and what attacks it in `own`, and what attacks through its square in `through`.
#[inline(always)]
fn touch(
    position: &Position,
    square: Square,
    piece: Piece,
    occupied: Bitboard,
    own: &mut List,
    through: Option<&mut List>,
) {
    let at = |square: Square| [square as u8, position.piece_at(square).map_or(12, |piece| piece as u8)];
    let (kind, centre) = (|kind| position.by_kind(kind), [square as u8, piece as u8]);
    let (straight, diagonal) = (rays::rook_attacks(square, occupied), rays::bishop_attacks(square, occupied));
    let (jumps, steps) = (rays::knight_attacks(square), rays::king_attacks(square));
    let pawn = |color| rays::pawn_attacks(color, square);
    let attacked = [pawn(piece.color()), jumps, diagonal, straight, diagonal | straight, steps][piece.kind()];
    let queens = kind(PieceKind::Queen);
    let sliders =
        (straight & (kind(PieceKind::Rook) | queens) | diagonal & (kind(PieceKind::Bishop) | queens)) & occupied;
    let pawns = Color::ALL.map(|color| pawn(!color) & position.pieces(color, PieceKind::Pawn));
    let steppers = jumps & kind(PieceKind::Knight) | steps & kind(PieceKind::King) | pawns[0] | pawns[1];

    let push = |list: &mut List, len: &mut u8, [a, b]: [u8; 2], [c, d]: [u8; 2], count: u8| {
        list.threats[usize::from(*len)] = [a, b, c, d];
        *len = len.wrapping_add(count);
    };
    let mut len = own.len;
    (attacked & occupied).iter().for_each(|to| push(own, &mut len, centre, at(to), 1));
    (sliders | steppers & occupied).iter().for_each(|from| push(own, &mut len, at(from), centre, 1));
    own.len = len;
    let Some(through) = through else { return };
    len = through.len;
    for from in sliders {
        let behind = rays::line(from, square) & (straight | diagonal) & (occupied ^ from);
        push(through, &mut len, at(from), at(behind.first().unwrap_or(from)), u8::from(!behind.is_empty()));
    }
    through.len = len;
}
