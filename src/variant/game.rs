//! The game tree over a variant's positions.

use crate::game::game::{Game as StandardGame, GameOf};
use crate::variant::board::Board;
use crate::variant::conversion::NotStandardError;
use crate::variant::moves::variant_move::Move;
use crate::variant::position::Position;

/// A game of any [`Variant`](super::Variant), with all the methods of a [standard game](crate::Game).
///
/// ```
/// use rayboard::variant::{Game, Variant};
///
/// let mut game: Game = "[Variant \"Crazyhouse\"] 1. e4 d5 2. exd5 Qxd5 *".parse()?;
/// game.live().play_uci("P@e4".parse()?)?;
/// assert_eq!(game.board().variant(), Variant::Crazyhouse);
/// assert!(game.to_string().ends_with("1. e4 d5 2. exd5 Qxd5 3. @e4 *\n\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Game = GameOf<Position>;

/// The board's history as the main line, with the cursor at its end.
impl From<&Board> for Game {
    fn from(board: &Board) -> Self {
        Self::from_board(board)
    }
}

/// The same game with [`Variant::Standard`](super::Variant::Standard). The cursor and the node ids stay.
impl From<StandardGame> for Game {
    fn from(game: StandardGame) -> Self {
        let start = Position::from(*game.start_position());
        game.convert::<Position>(start, |mv| mv.into())
    }
}

/// The same game as a standard one. The cursor and the node ids stay.
impl TryFrom<Game> for StandardGame {
    type Error = NotStandardError;

    fn try_from(game: Game) -> Result<Self, NotStandardError> {
        let start = (*game.start_position()).try_into()?;
        Ok(game.convert(start, Move::nearest_standard))
    }
}
