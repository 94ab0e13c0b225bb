//! A move in plain English.

use alloc::format;
use alloc::string::String;

use crate::notation::uci::uci_move::UciMove;
use crate::position::position::Position;
use crate::types::{Move, Piece};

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
        if !self.is_legal(mv) && !mv.is_null() {
            return illegal_move_in_words(mv.into());
        }
        let after = self.play_unchecked(mv);
        move_in_words(self, mv, mv.into(), "", [after.in_check(), after.is_checkmate()])
    }
}

#[inline]
pub(crate) fn illegal_move_in_words(mv: UciMove) -> String {
    format!("{mv} is not a legal move")
}

/// `standard` is the nearest standard move to `mv`. `effect` says what a variant's rules add: it starts with a comma, or is
/// empty.
#[inline]
pub(crate) fn move_in_words(
    position: &Position,
    standard: Move,
    mv: UciMove,
    effect: &str,
    [checks, mates]: [bool; 2],
) -> String {
    let (color, UciMove { from, to, promotion }) = (position.side_to_move(), mv);
    let Some(kind) = position.moved_piece(standard).map(Piece::kind).or(mv.dropped()) else {
        return format!("{color} passes");
    };
    let action = match (standard.castling_side(), position.captured_piece(standard)) {
        (Some(side), _) => format!("castles {side}"),
        _ if standard.is_null() => format!("drops a {kind} on {to}"),
        _ if standard.is_en_passant() => format!("takes the pawn on {} en passant", standard.capture_square()),
        (_, Some(captured)) => format!("takes the {} on {to} with the {kind} from {from}", captured.kind()),
        (_, None) => format!("moves the {kind} from {from} to {to}"),
    };
    let promotion =
        standard.promotion().and(promotion).map_or(String::new(), |kind| format!(" and promotes to a {kind}"));
    let check = match (checks, mates) {
        (_, true) => ", checkmate",
        (true, _) if !effect.ends_with("check") => ", check",
        _ => "",
    };
    format!("{color} {action}{promotion}{effect}{check}")
}
