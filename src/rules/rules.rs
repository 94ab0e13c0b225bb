//! [`Rules`]: one interface to standard positions and those of the variants.

#[cfg(feature = "alloc")]
use alloc::string::String;
use core::fmt::{Debug, Display};
use core::hash::Hash;
use core::ops::Deref;

use crate::board::outcome::Outcome;
#[cfg(feature = "alloc")]
use crate::movegen::illegal_move::IllegalLine;
use crate::movegen::illegal_move::IllegalMove;
use crate::notation::san::error::SanError;
use crate::notation::san::writer::San;
use crate::notation::uci::error::UciError;
use crate::notation::uci::uci_move::UciMove;
#[cfg(feature = "board")]
use crate::rules::board_of::BoardOf;
use crate::types::bitboard::Bitboard;
use crate::types::castling::{CastlingRights, CastlingSide};
use crate::types::color::Color;
use crate::types::forward::declare;
use crate::types::moves::Move;
use crate::types::piece::{Piece, PieceKind};
use crate::types::square::Square;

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
            fn san(&self, mv: Self::Move) -> San;
            #[cfg(feature = "alloc")]
            fn move_in_words(&self, mv: Self::Move) -> String;

            #[doc(hidden)]
            fn read_usual_san(&self, text: &[u8]) -> Option<Self::Move>;
            #[doc(hidden)]
            fn validate(&self, mv: Self::Move) -> Result<(), IllegalMove>;
            #[doc(hidden)]
            fn validate_null(&self) -> Result<(), IllegalMove>;
        }
    };
}

pub(crate) use position_methods;

/// Not exported, so that no other crate can implement [`Rules`].
pub trait Sealed {}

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
pub trait Rules: Sealed + Copy + Eq + Hash + Debug + Display + Send + Sync + 'static {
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

    /// Whether a position of this type says which variant it belongs to.
    #[doc(hidden)]
    const HAS_VARIANTS: bool;

    /// The nearest standard move: a promotion to a queen for one to a king, and the null move for a drop.
    #[doc(hidden)]
    fn shape(mv: Self::Move) -> Move;

    #[doc(hidden)]
    fn play_into(&self, mv: Self::Move, child: &mut Self);

    #[doc(hidden)]
    fn without_counters(&self) -> Self;

    /// The value that the `Variant` tag gets when it is set to `value`, unless that names other rules.
    #[doc(hidden)]
    #[cfg(feature = "alloc")]
    fn variant_tag<'a>(&self, value: &'a str) -> Option<&'a str>;

    /// The `Variant` tag without which a game from here would be misread.
    #[doc(hidden)]
    fn needed_variant_tag(&self) -> Option<&'static str>;

    /// Whether a game from here needs no `FEN` tag.
    #[doc(hidden)]
    fn is_usual_start(&self) -> bool;

    /// The value of the `FEN` tag, in a game whose `Variant` tag says Chess960 or does not.
    #[doc(hidden)]
    fn fen_tag(&self, says_chess960: bool) -> impl Display;

    /// Checks a move of a line, where a null move is allowed too.
    #[doc(hidden)]
    fn validate_in_line(&self, mv: Self::Move) -> Result<(), IllegalMove> {
        if mv == Move::NULL.into() { self.validate_null() } else { self.validate(mv) }
    }

    /// Plays the move or the null move that has this index in a line.
    #[doc(hidden)]
    #[cfg(feature = "alloc")]
    fn play_in_line(&self, index: usize, mv: Self::Move) -> Result<Self, IllegalLine> {
        self.validate_in_line(mv).map(|()| self.play_unchecked(mv)).map_err(|reason| IllegalLine { index, reason })
    }
}
