//! Reading moves as UCI writes them. A [`Move`] writes itself.

use crate::movegen::illegal::IllegalMove;
use crate::notation::typography::is_blank;
use crate::position::playable::Position;
use crate::types::moves::Move;
use crate::types::piece::PieceKind;
use crate::types::square::Square;

/// Why text is no legal move in UCI.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UciError {
    /// The text is malformed.
    #[error("a UCI move is two squares and perhaps a promotion letter, like e2e4 or e7e8q")]
    Syntax,
    /// The text is well-formed, but the move is illegal.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

/// # UCI
impl Position {
    /// Reads a legal move such as `e2e4` or `e7e8q`, in either case. Castling is `e1g1` or king-takes-rook.
    ///
    /// ```
    /// let mv = rayboard::Position::default().parse_uci("g1f3")?;
    /// assert_eq!(mv.to_string(), "g1f3");
    /// # Ok::<(), rayboard::UciError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is malformed, or with the reason why the move is illegal.
    pub fn parse_uci(&self, text: &str) -> Result<Move, UciError> {
        self.read_uci(text.trim_matches(is_blank).as_bytes())
    }

    pub(super) fn read_uci(&self, text: &[u8]) -> Result<Move, UciError> {
        let square = |file: u8, rank: u8| Square::from_ascii(file.to_ascii_lowercase(), rank).ok_or(UciError::Syntax);
        let (&[a, b, c, d], promotion) = match text.split_first_chunk().ok_or(UciError::Syntax)? {
            (b"0000", []) => return Err(IllegalMove::NullMove.into()),
            (squares, []) => (squares, None),
            (squares, &[letter]) => (squares, Some(PieceKind::from_char(letter.into()).ok_or(UciError::Syntax)?)),
            _ => return Err(UciError::Syntax),
        };
        Ok(self.find_move(square(a, b)?, square(c, d)?, promotion)?)
    }
}
