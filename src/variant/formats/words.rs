//! A variant's move in plain English.

use alloc::format;
use alloc::string::String;

use crate::notation::words::{illegal_move_in_words, move_in_words};
use crate::types::PieceKind;
use crate::variant::moves::variant_move::Move;
use crate::variant::position::Position;
use crate::variant::variant::Variant;

impl Position {
    /// A legal move or [`Move::NULL`] in English, such as `White drops a knight on f3`. It names what the variant's rules
    /// add: an explosion, the third check, a king that reaches its goal, or the capture of the last piece.
    #[must_use]
    pub fn move_in_words(&self, mv: Move) -> String {
        if !self.is_legal(mv) && !mv.is_null() {
            return illegal_move_in_words(mv.into());
        }
        let (us, after) = (self.side_to_move(), self.play_unchecked(mv));
        let moves_king = self.moved_piece(mv).is_some_and(|piece| piece.kind() == PieceKind::King);
        let effect = match self.variant {
            Variant::Atomic if self.is_capture(mv) => self.explosion_in_words(mv),
            Variant::KingOfTheHill if after.goal().is_some() => ", reaching the hill".into(),
            Variant::RacingKings if moves_king && self.variant.goal_squares().contains(mv.to()) => {
                ", reaching the eighth rank".into()
            }
            Variant::ThreeCheck if after.goal().is_some() => ", the third check".into(),
            Variant::Antichess | Variant::Horde if after.by_color(!us).is_empty() => {
                format!(", and {} has lost its last piece", !us)
            }
            _ => String::new(),
        };
        move_in_words(&self.base, mv.nearest_standard(), mv.into(), &effect, [after.in_check(), after.is_checkmate()])
    }

    fn explosion_in_words(&self, mv: Move) -> String {
        let changes = self.piece_changes(mv);
        // The first two are the pieces of the capture.
        let bystanders = &changes.removed()[2..];
        let mut words = String::from(", and the explosion removes both pieces");
        for (index, (square, piece)) in bystanders.iter().enumerate() {
            let joint = if index + 1 == bystanders.len() { " and" } else { "," };
            words += &format!("{joint} the {} on {square}", piece.kind());
        }
        words
    }
}
