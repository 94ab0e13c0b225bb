//! [`Rules`]: one interface to standard positions and those of the variants.

#[cfg(feature = "alloc")]
use alloc::string::String;
use core::fmt::{Debug, Display};
use core::hash::Hash;
use core::ops::Deref;

use crate::board::outcome::Outcome;
use crate::movegen::illegal_move::IllegalMove;
use crate::notation::piece_letters::PieceLetters;
use crate::notation::san::error::SanError;
use crate::notation::san::writer::San;
use crate::notation::uci::error::UciError;
use crate::notation::uci::uci_move::UciMove;
#[cfg(feature = "board")]
use crate::rules::board_of::BoardOf;
use crate::rules::recorded::Recorded;
use crate::types::forward::declare;
use crate::types::{Bitboard, CastlingRights, CastlingSide, Color, Move, Piece, PieceKind, Square};

/// Hands `$apply` the methods of [`Rules`] that every position has as its own.
macro_rules! position_methods {
    ($apply:ident) => {
        $apply! {
            Position:
            fn side_to_move(&self) -> Color;
            fn legal_moves(&self) -> Self::MoveList;
            fn is_legal(&self, mv: Self::Move) -> bool;
            fn play(&self, mv: Self::Move) -> Result<Self, IllegalMove>;
            fn play_unchecked(&self, mv: Self::Move) -> Self;

            fn piece_at(&self, square: Square) -> Option<Piece>;
            fn iter(&self) -> impl Iterator<Item = (Square, Piece)> + Clone;
            fn occupied(&self) -> Bitboard;
            fn by_color(&self, color: Color) -> Bitboard;
            fn pieces(&self, color: Color, kind: PieceKind) -> Bitboard;
            fn castling_rights(&self) -> CastlingRights;
            fn is_chess960(&self) -> bool;
            fn en_passant(&self) -> Option<Square>;
            fn halfmove_clock(&self) -> u32;
            fn fullmove_number(&self) -> u32;
            fn key(&self) -> u64;

            fn checkers(&self) -> Bitboard;
            fn in_check(&self) -> bool;
            fn is_checkmate(&self) -> bool;
            fn is_stalemate(&self) -> bool;
            fn has_insufficient_material(&self, color: Color) -> bool;

            fn destinations(&self, from: Square) -> Bitboard;
            fn all_destinations(&self) -> impl Iterator<Item = (Square, Bitboard)> + Clone;
            fn premoves(&self, from: Square) -> Bitboard;
            fn find_move(&self, from: Square, to: Square, promotion: Option<PieceKind>) -> Result<Self::Move, IllegalMove>;
            fn find_castling(&self, side: CastlingSide) -> Result<Self::Move, IllegalMove>;
            fn moved_piece(&self, mv: Self::Move) -> Option<Piece>;
            fn captured_piece(&self, mv: Self::Move) -> Option<Piece>;
            fn is_capture(&self, mv: Self::Move) -> bool;

            fn fen(&self) -> impl core::fmt::Display;
            fn resolve_uci(&self, mv: UciMove) -> Result<Self::Move, IllegalMove>;
            fn parse_uci(&self, text: &str) -> Result<Self::Move, UciError>;
            fn parse_san(&self, text: &str) -> Result<Self::Move, SanError>;
            fn parse_san_with(&self, text: &str, letters: PieceLetters) -> Result<Self::Move, SanError>;
            fn san(&self, mv: Self::Move) -> San;
            #[cfg(feature = "alloc")]
            fn move_in_words(&self, mv: Self::Move) -> String;

        }
    };
}

pub(crate) use position_methods;

/// A position under some rules: [`Position`](crate::Position), or with the `variants` feature `variant::Position`.
///
/// Code over `P: Rules` serves standard chess and every variant. For history and the outcome, use `P::Board` with the
/// trait `BoardOf`. The trait is sealed: other crates cannot implement it.
///
/// ```
/// use rayboard::{Position, Rules};
///
/// fn captures<P: Rules>(position: &P) -> Vec<String> {
///     let moves = position.legal_moves().into_iter();
///     moves.filter(|&mv| position.is_capture(mv)).map(|mv| position.san(mv).to_string()).collect()
/// }
/// assert_eq!(captures(&Position::from_fen("4k3/8/8/3p4/4P3/8/8/4K3 w")?), ["exd5"]);
/// # Ok::<(), rayboard::FenError>(())
/// ```
#[allow(clippy::missing_errors_doc, reason = "each method links to the position's own")]
#[allow(private_bounds, reason = "the private trait seals this one")]
pub trait Rules: Recorded<<Self as Rules>::Move> + Copy + Eq + Hash + Debug + Display + Send + Sync + 'static {
    /// The position's kind of move. `Display` writes UCI.
    type Move: Copy + Ord + Hash + Debug + Display + Send + Sync + From<Move> + Into<UciMove> + Into<u16>;

    /// The position's kind of move list.
    type MoveList: Clone + Debug + Deref<Target = [Self::Move]> + IntoIterator<Item = Self::Move>;

    /// The position's kind of board.
    #[cfg(feature = "board")]
    type Board: BoardOf<Self, Move = Self::Move>;

    position_methods!(declare);

    /// The outcome when `side` resigns: see [`Outcome::resignation`].
    fn resignation(&self, side: Color) -> Outcome;

    /// The outcome when `side` runs out of time: see [`Outcome::timeout`].
    fn timeout(&self, side: Color) -> Outcome;
}
