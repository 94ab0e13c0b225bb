//! A board in text.

use core::fmt::{self, Write};

use crate::diagram::on_screen;
use crate::position::position::Position;
use crate::position::setup::Setup;
use crate::types::{Bitboard, Color, Piece, Square};

/// A board as nine lines of text, with no line end after the last. `Display` writes it. Crazyhouse adds a line for
/// each pocket.
///
/// ```
/// use rayboard::{Position, Square};
///
/// let text = Position::default().diagram().mark(Square::E1, '!').to_string();
/// assert!(text.ends_with("1  R  N  B  Q  K! B  N  R\n   a  b  c  d  e  f  g  h"));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Text {
    setup: Setup,
    bottom: Color,
    figurines: bool,
    marks: [Option<char>; 64],
    #[cfg(feature = "variants")]
    pub(super) pockets: Option<crate::variant::Pockets>,
}

impl Text {
    /// Puts this side at the bottom.
    pub const fn orientation(self, bottom: Color) -> Self {
        Self { bottom, ..self }
    }

    /// Shows `♘` for `N`.
    pub const fn figurines(self) -> Self {
        Self { figurines: true, ..self }
    }

    /// Writes a character after each of these squares, in place of any earlier one.
    pub fn mark(mut self, squares: impl Into<Bitboard>, sign: char) -> Self {
        squares.into().iter().for_each(|square| self.marks[square.index()] = Some(sign));
        self
    }
}

/// # Diagrams
impl Setup {
    /// The board in text.
    pub const fn diagram(&self) -> Text {
        Text {
            setup: *self,
            bottom: Color::White,
            figurines: false,
            marks: [None; 64],
            #[cfg(feature = "variants")]
            pockets: None,
        }
    }
}

/// # Text diagrams
impl Position {
    /// The board in text.
    ///
    /// ```
    /// # use rayboard::Position;
    /// assert!(Position::default().diagram().to_string().starts_with("8  r  n  b  q  k"));
    /// ```
    pub fn diagram(&self) -> Text {
        self.to_setup().diagram()
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let squares = Square::ALL.map(|cell| on_screen(cell, self.bottom));
        let symbol = if self.figurines { Piece::figurine } else { Piece::to_char };
        for row in squares.chunks(8) {
            write!(f, "{}", row[0].rank())?;
            let mut mark = None;
            for &square in row {
                write!(f, "{} {}", mark.unwrap_or(' '), self.setup.piece_at(square).map_or('.', symbol))?;
                mark = self.marks[square.index()];
            }
            mark.into_iter().chain(['\n']).try_for_each(|c| f.write_char(c))?;
        }
        f.write_char(' ')?;
        squares[..8].iter().try_for_each(|square| write!(f, "  {}", square.file()))?;
        #[cfg(feature = "variants")]
        if let Some(pockets) = self.pockets {
            for color in Color::ALL {
                write!(f, "\n{color}'s pocket:")?;
                pockets
                    .iter()
                    .filter(|piece| piece.color() == color)
                    .try_for_each(|piece| write!(f, " {}", symbol(piece)))?;
            }
        }
        Ok(())
    }
}
