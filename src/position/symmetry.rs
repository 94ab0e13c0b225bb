//! The same position, seen another way.

use crate::position::placement::Placement;
use crate::position::position::Position;
use crate::position::setup::Setup;
use crate::types::{CastlingRights, Piece, Square};

/// # Symmetry
impl Position {
    /// The position with left and right exchanged. Castling is not symmetric that way, so the rights are dropped.
    ///
    /// ```
    /// # use rayboard::{Color, Position, Square};
    /// assert_eq!(Position::default().mirrored().king(Color::White), Square::D1);
    /// ```
    #[inline]
    pub fn mirrored(&self) -> Self {
        self.rearranged(Square::mirrored, |piece| piece).assume_playable()
    }

    /// The position with the colours exchanged, and top and bottom too, so that it plays exactly alike.
    ///
    /// ```
    /// use rayboard::Position;
    ///
    /// let position = Position::from_fen("4k3/8/8/8/8/8/4P3/4K2R w K - 3 9")?;
    /// assert_eq!(position.color_flipped().to_string(), "4k2r/4p3/8/8/8/8/8/4K3 b k - 3 9");
    /// # Ok::<(), rayboard::FenError>(())
    /// ```
    #[inline]
    pub fn color_flipped(&self) -> Self {
        let mut setup = self.rearranged(Square::flipped, |piece| Piece::new(!piece.color(), piece.kind()));
        setup.side_to_move = !self.side_to_move();
        for (color, side, rook) in self.castling_rights().iter() {
            setup.castling_rights.set(!color, side, Some(rook.file()));
        }
        setup.assume_playable()
    }

    #[inline]
    fn rearranged(&self, moved: fn(Square) -> Square, changed: fn(Piece) -> Piece) -> Setup {
        let mut setup = Setup {
            placement: Placement::EMPTY,
            castling_rights: CastlingRights::NONE,
            en_passant: self.passed_square().map(moved),
            ..self.to_setup()
        };
        for (square, piece) in self.iter() {
            setup.put(moved(square), changed(piece));
        }
        setup
    }
}
