//! The least material with which the horde, which has no king to help, can checkmate.

use crate::types::{Bitboard, Color, PieceKind};
use crate::variant::position::Position;

/// The horde's pieces, and each choice of Black's pieces that can block the king's other squares.
///
/// `b` is a bishop on one colour and `c` a bishop on the other. A pawn can stand for any piece.
const MATES: [(&str, &[&str]); 22] = [
    ("q", &["r", "bb"]),
    ("r", &["rn"]),
    ("b", &["cc"]),
    ("n", &["nnn", "nnb", "nnr", "nnq", "nbc", "nbr", "nbq", "nrr", "nrq", "bcr", "brr", "brq"]),
    ("nn", &["n", "b"]),
    ("bb", &["nn", "nc", "cc"]),
    ("bc", &["b", "nr", "nq"]),
    ("bn", &["c", "nn", "nr", "nq", "rr", "rq", "qq"]),
    ("br", &["n", "c", "r", "q"]),
    ("bbn", &["b", "c", "n", "r", "q"]),
    ("qq", &[""]),
    ("qr", &[""]),
    ("qb", &[""]),
    ("qn", &[""]),
    ("rr", &[""]),
    ("rn", &[""]),
    ("nnn", &[""]),
    ("nnb", &[""]),
    ("bcn", &[""]),
    ("bbc", &[""]),
    ("bbr", &[""]),
    ("bcr", &[""]),
];

pub(super) fn is_possible(position: &Position) -> bool {
    let has = |color: Color, shade: Bitboard, letters: &str| {
        let (of, bishops) = (|kind| position.pieces(color, kind), position.pieces(color, PieceKind::Bishop));
        let sets =
            [bishops & shade, bishops & !shade, of(PieceKind::Knight), of(PieceKind::Rook), of(PieceKind::Queen)];
        let lacking =
            "bcnrq".chars().zip(sets).map(|(letter, set)| letters.matches(letter).count().saturating_sub(set.len()));
        lacking.sum::<usize>() <= of(PieceKind::Pawn).len()
    };
    [Bitboard::LIGHT, Bitboard::DARK].into_iter().any(|shade| {
        let helped = |helpers: &[&str]| helpers.iter().any(|letters| has(Color::Black, shade, letters));
        MATES.iter().any(|(horde, helpers)| has(Color::White, shade, horde) && helped(helpers))
    })
}
