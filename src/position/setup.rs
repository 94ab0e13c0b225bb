//! Any arrangement of pieces, as an editor holds it.

use crate::position::placement::Placement;
use crate::types::{Bitboard, CastlingRights, Color, Piece, Square};

/// Any arrangement of pieces, playable or not, with the other fields of a FEN.
///
/// [`problems`](Self::problems) says what is wrong with it, and [`to_position`](Self::to_position) makes it playable.
///
/// ```
/// use rayboard::{Color, Piece, Problem, Setup, Square};
///
/// let mut setup = Setup::empty();
/// setup.put(Square::E1, Piece::WhiteKing);
/// assert_eq!(setup.problems().next(), Some(Problem::NoKing { color: Color::Black }));
///
/// setup.put(Square::E8, Piece::BlackKing);
/// setup.side_to_move = Color::Black;
/// assert_eq!(setup.to_position()?.to_string(), "4k3/8/8/8/8/8/8/4K3 b - - 0 1");
/// # Ok::<(), rayboard::SetupError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[must_use]
pub struct Setup {
    pub(crate) placement: Placement,
    /// Whose turn it is.
    pub side_to_move: Color,
    /// Who may castle, and with which rook.
    pub castling_rights: CastlingRights,
    /// The square that a pawn has just passed over.
    pub en_passant: Option<Square>,
    /// Plies since the last capture or pawn move.
    pub halfmove_clock: u32,
    /// The number of the move to be played. A position counts 0 as 1.
    pub fullmove_number: u32,
}

impl Setup {
    /// An empty board, with White to play move 1.
    pub const fn empty() -> Self {
        Self {
            placement: Placement::EMPTY,
            side_to_move: Color::White,
            castling_rights: CastlingRights::NONE,
            en_passant: None,
            halfmove_clock: 0,
            fullmove_number: 1,
        }
    }

    /// The piece on a square, if any.
    #[must_use]
    pub const fn piece_at(&self, square: Square) -> Option<Piece> {
        self.placement.at(square)
    }

    /// Puts a piece on a square, and returns the one it replaces.
    pub const fn put(&mut self, square: Square, piece: Piece) -> Option<Piece> {
        self.placement.replace(square, Some(piece))
    }

    /// Empties a square, and returns the piece that was there.
    pub const fn remove(&mut self, square: Square) -> Option<Piece> {
        self.placement.replace(square, None)
    }

    /// The squares with a piece on them.
    #[must_use]
    pub const fn occupied(&self) -> Bitboard {
        self.placement.occupied()
    }

    /// Each piece with its square, from a1 to h8.
    pub fn iter(&self) -> impl Iterator<Item = (Square, Piece)> + Clone {
        self.placement.iter()
    }
}
