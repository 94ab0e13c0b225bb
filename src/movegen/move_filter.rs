//! Asking for some of the legal moves.

use crate::types::{Bitboard, PieceKind};

/// Which legal moves to generate: a stage, from some squares, to some squares.
///
/// Moves outside the filter are never generated. [`NOISY`](Self::NOISY) and [`QUIET`](Self::QUIET) together are
/// exactly the legal moves.
///
/// ```
/// use rayboard::{MoveFilter, MoveList, Position, Rank};
///
/// let mut moves = MoveList::new();
/// Position::default().generate(MoveFilter::QUIET.targets(Rank::Fourth), &mut moves);
/// assert_eq!(moves.len(), 8);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct MoveFilter {
    pub(super) noisy: bool,
    pub(super) quiet: bool,
    /// Whether a pawn that does not capture may become a queen.
    pub(super) queen_pushes: bool,
    /// Whether a pawn that does not capture may become a rook, a bishop or a knight.
    pub(super) underpromotions: bool,
    pub(super) origins: Bitboard,
    pub(super) targets: Bitboard,
}

impl MoveFilter {
    /// Every legal move.
    pub const ALL: Self = Self {
        noisy: true,
        quiet: true,
        queen_pushes: true,
        underpromotions: true,
        origins: Bitboard::FULL,
        targets: Bitboard::FULL,
    };
    /// Captures, en passant included, and all promotions.
    pub const NOISY: Self = Self { quiet: false, ..Self::ALL };
    /// Captures alone: en passant and promotions that capture are included.
    pub const CAPTURES: Self = Self { queen_pushes: false, underpromotions: false, ..Self::NOISY };

    /// The moves that are not [noisy](Self::NOISY), castling included.
    pub const QUIET: Self = Self { noisy: false, queen_pushes: false, underpromotions: false, ..Self::ALL };

    /// Counts an underpromotion without a capture as quiet, as many engines do. Use it on both stages.
    ///
    /// ```
    /// # use rayboard::{MoveFilter, MoveList, Position};
    /// let mut moves = MoveList::new();
    /// Position::from_fen("8/P6k/8/8/8/8/8/4K3 w")?.generate(MoveFilter::NOISY.quiet_underpromotions(), &mut moves);
    /// assert_eq!(format!("{moves:?}"), "[a7a8q]");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn quiet_underpromotions(self) -> Self {
        Self { underpromotions: self.quiet, ..self }
    }

    /// What a pawn may become without a capture.
    #[inline(always)]
    pub(super) fn push_promotions(self) -> &'static [PieceKind] {
        &PieceKind::PROMOTIONS[usize::from(!self.queen_pushes)..if self.underpromotions { 4 } else { 1 }]
    }

    /// Keeps the moves whose [`from`](crate::Move::from) is one of these squares.
    #[inline]
    pub fn origins(self, squares: impl Into<Bitboard>) -> Self {
        Self { origins: self.origins & squares, ..self }
    }

    /// Keeps the moves whose [`to`](crate::Move::to) is one of these squares.
    #[inline]
    pub fn targets(self, squares: impl Into<Bitboard>) -> Self {
        Self { targets: self.targets & squares, ..self }
    }
}

/// The same as [`MoveFilter::ALL`].
impl Default for MoveFilter {
    fn default() -> Self {
        Self::ALL
    }
}
