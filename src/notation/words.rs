//! A move in plain English.

use alloc::format;
use alloc::string::String;

use crate::notation::uci::uci_move::UciMove;
use crate::position::position::Position;
use crate::rules::rules::Rules;
use crate::types::moves::Move;
use crate::types::piece::Piece;

/// # A move in words
impl Position {
    /// A legal move or [`Move::NULL`] in English, such as `Black castles queenside`.
    ///
    /// ```
    /// let position = rayboard::Position::from_fen("4k3/8/8/3pP3/8/8/8/4K3 w - d6")?;
    /// assert_eq!(position.move_in_words(position.parse_san("exd6")?), "White takes the pawn on d5 en passant");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn move_in_words(&self, mv: Move) -> String {
        move_in_words(self, mv, "")
    }
}

/// `effect` says what a variant's rules add to the move. It starts with a comma, or is empty.
pub(crate) fn move_in_words<P: Rules>(position: &P, mv: P::Move, effect: &str) -> String {
    let (color, shape, UciMove { from, to, promotion }) = (position.side_to_move(), P::shape(mv), mv.into());
    let Some(kind) = position.moved_piece(mv).map(Piece::kind) else { return format!("{color} passes") };
    let action = match (shape.castling_side(), position.captured_piece(mv)) {
        (Some(side), _) => format!("castles {side}"),
        _ if shape.is_null() => format!("drops a {kind} on {to}"),
        _ if shape.is_en_passant() => format!("takes the pawn on {} en passant", shape.capture_square()),
        (_, Some(captured)) => format!("takes the {} on {to} with the {kind} from {from}", captured.kind()),
        (_, None) => format!("moves the {kind} from {from} to {to}"),
    };
    let promotion = shape.promotion().and(promotion).map_or(String::new(), |kind| format!(" and promotes to a {kind}"));
    let check = match position.play_unchecked(mv) {
        next if next.is_checkmate() => ", checkmate",
        next if next.in_check() && !effect.ends_with("check") => ", check",
        _ => "",
    };
    format!("{color} {action}{promotion}{effect}{check}")
}
