//! Iterator types, which a program rarely names. Each is also at the crate's root, as in `rayboard::Squares`.

pub use crate::endgame::unmoves::Unmoves;
pub use crate::movegen::piece_moves::{MovesByPiece, PieceMovesIter};
pub use crate::types::bitboard::Squares;
pub use crate::types::move_list::MoveListIter;
