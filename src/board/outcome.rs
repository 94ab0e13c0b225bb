//! How a game ends, by FIDE's Laws.
//!
//! Binary serde forms number the variants, so a new one goes last.

use core::fmt;

use crate::board::stack::Board;
use crate::movegen::illegal::IllegalMove;
use crate::position::playable::Position;
use crate::types::color::Color;
use crate::types::moves::Move;

/// How a game ended. `Display` says it in words, such as `White resigns`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Outcome {
    /// One side won.
    Win {
        /// Who won.
        winner: Color,
        /// How.
        reason: WinReason,
    },
    /// Neither side won.
    Draw(DrawReason),
}

/// How a game was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum WinReason {
    /// The loser is mated.
    Checkmate,
    /// The loser resigned.
    Resignation,
    /// The loser's flag fell.
    Timeout,
    /// The record gives only the result.
    Unspecified,
}

/// How a game was drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum DrawReason {
    /// The side to move has no move and is not in check.
    Stalemate,
    /// Neither side has the material to mate.
    InsufficientMaterial,
    /// The position has occurred five times.
    FivefoldRepetition,
    /// Each side has made 75 moves with no capture and no pawn move.
    SeventyFiveMoves,
    /// A claim: the position has occurred three times.
    ThreefoldRepetition,
    /// A claim: each side has made 50 moves with no capture and no pawn move.
    FiftyMoves,
    /// The players agreed.
    Agreement,
    /// A side resigned, but the other has not the material to mate.
    Resignation,
    /// A flag fell, but the other side has not the material to mate.
    Timeout,
    /// The record gives only the result.
    Unspecified,
}

impl Outcome {
    /// The outcome when `side` resigns: a loss, unless the other side has not the material to mate.
    #[must_use]
    pub fn resignation(position: &Position, side: Color) -> Self {
        Self::forfeit(position, side, WinReason::Resignation, DrawReason::Resignation)
    }

    /// The outcome when the flag of `side` falls: a loss, unless the other side has not the material to mate.
    #[must_use]
    pub fn timeout(position: &Position, side: Color) -> Self {
        Self::forfeit(position, side, WinReason::Timeout, DrawReason::Timeout)
    }

    fn forfeit(position: &Position, side: Color, reason: WinReason, draw: DrawReason) -> Self {
        if position.has_insufficient_material(!side) { Self::Draw(draw) } else { Self::Win { winner: !side, reason } }
    }

    /// Who won, or `None` for a draw.
    #[must_use]
    pub const fn winner(self) -> Option<Color> {
        match self {
            Self::Win { winner, .. } => Some(winner),
            Self::Draw(_) => None,
        }
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    #[must_use]
    pub const fn score(self) -> &'static str {
        match self.winner() {
            Some(winner) => winner.pick("1-0", "0-1"),
            None => "1/2-1/2",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Win { winner, reason: WinReason::Checkmate } => write!(f, "{winner} wins by checkmate"),
            Self::Win { winner, reason: WinReason::Resignation } => write!(f, "{} resigns", !winner),
            Self::Win { winner, reason: WinReason::Timeout } => write!(f, "{winner} wins on time"),
            Self::Win { winner, reason: WinReason::Unspecified } => write!(f, "{winner} wins"),
            Self::Draw(reason) => f.write_str(match reason {
                DrawReason::Stalemate => "Draw by stalemate",
                DrawReason::InsufficientMaterial => "Draw by insufficient material",
                DrawReason::FivefoldRepetition => "Draw by fivefold repetition",
                DrawReason::SeventyFiveMoves => "Draw by the 75-move rule",
                DrawReason::ThreefoldRepetition => "Draw by threefold repetition",
                DrawReason::FiftyMoves => "Draw by the 50-move rule",
                DrawReason::Agreement => "Draw by agreement",
                DrawReason::Resignation => "Draw by resignation against insufficient material",
                DrawReason::Timeout => "Draw by timeout against insufficient material",
                DrawReason::Unspecified => "Draw",
            }),
        }
    }
}

/// # The end of the game
///
/// These judge the current position. A board does not stop anyone from playing on, as real records do.
impl Board {
    /// The outcome, if the position ends the game with no claim. Mate outranks the 75-move rule.
    ///
    /// ```
    /// let mut board = rayboard::Board::default();
    /// for san in ["f3", "e5", "g4", "Qh4"] {
    ///     board.make(board.parse_san(san)?)?;
    /// }
    /// assert_eq!(board.outcome().unwrap().to_string(), "Black wins by checkmate");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        let reason = if !self.has_legal_moves() {
            if self.in_check() {
                return Some(Outcome::Win { winner: !self.side_to_move(), reason: WinReason::Checkmate });
            }
            DrawReason::Stalemate
        } else if self.is_insufficient_material() {
            DrawReason::InsufficientMaterial
        } else if self.halfmove_clock() >= 150 {
            DrawReason::SeventyFiveMoves
        } else if self.repetitions() >= 5 {
            DrawReason::FivefoldRepetition
        } else {
            return None;
        };
        Some(Outcome::Draw(reason))
    }

    /// The draw that the side to move can claim: threefold repetition, or fifty moves. A mated side has none.
    #[must_use]
    pub fn claimable_draw(&self) -> Option<DrawReason> {
        claim(self, self.repetitions())
    }

    /// The draw that the side to move can claim by announcing this move.
    ///
    /// # Errors
    ///
    /// Says why the move is illegal.
    pub fn claimable_draw_after(&self, mv: Move) -> Result<Option<DrawReason>, IllegalMove> {
        let next = self.play(mv)?;
        Ok(claim(&next, 1 + self.occurrences(next.key(), 1).count()))
    }
}

fn claim(position: &Position, repetitions: usize) -> Option<DrawReason> {
    if repetitions >= 3 {
        Some(DrawReason::ThreefoldRepetition)
    } else {
        position.is_fifty_moves().then_some(DrawReason::FiftyMoves)
    }
}
