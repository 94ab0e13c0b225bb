//! [`Notated`]: what the readers and writers of moves ask of a position.

use crate::board::playable::Playable;
use crate::movegen::illegal_move::IllegalMove;
use crate::notation::san::error::SanError;
use crate::notation::san::writer::San;
use crate::notation::uci::uci_move::UciMove;
use crate::position::position::Position;
use crate::types::forward::{declare, forward};
use crate::types::{CastlingSide, Move, PieceKind, Square};

/// Hands `$apply` the methods of [`Notated`], which every position has as its own.
macro_rules! notation_methods {
    ($apply:ident, $move:ty) => {
        $apply! {
            Position:
            fn find_move(&self, from: Square, to: Square, promotion: Option<PieceKind>) -> Result<$move, IllegalMove>;
            fn find_castling(&self, side: CastlingSide) -> Result<$move, IllegalMove>;
            fn resolve_uci(&self, mv: UciMove) -> Result<$move, IllegalMove>;
            fn parse_san(&self, text: &str) -> Result<$move, SanError>;
            fn san(&self, mv: $move) -> San;
        }
    };
}

#[cfg(feature = "variants")]
pub(crate) use notation_methods;

/// A position whose moves are of the type `M`.
pub(crate) trait Notated<M>: Playable<M> {
    notation_methods!(declare, M);
}

impl Notated<Move> for Position {
    notation_methods!(forward, Move);
}
