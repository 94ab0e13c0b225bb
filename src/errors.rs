//! What the core calls return when they fail. Each is also at the crate's root, as in `rayboard::FenError`.

pub use crate::backend::backend::BackendError;
pub use crate::fen::reader::FenError;
pub use crate::movegen::illegal_move::{IllegalLine, IllegalMove};
pub use crate::notation::piece_letters::LettersError;
pub use crate::notation::san::error::SanError;
pub use crate::notation::uci::error::UciError;
pub use crate::packed::moves::UnpackMovesError;
pub use crate::packed::position::UnpackError;
pub use crate::position::validation::{Problem, SetupError};
pub use crate::types::material::MaterialError;
pub use crate::types::moves::MoveBitsError;
pub use crate::types::parse::{ColorError, FileError, PieceError, RankError};
pub use crate::types::square::SquareError;
