//! [`Game`] and its basic queries.

use alloc::string::String;
use core::fmt;

use crate::board::board::Board;
use crate::game::tags::map::TagMap;
use crate::game::tree::slot::Slot;
use crate::game::tree::tree::Tree;
#[cfg(feature = "std")]
use crate::game::warning::Warning;
use crate::position::position::Position;
use crate::rules::board_of::BoardOf;
use crate::rules::rules::Rules;
use crate::types::Color;

/// Tags and a tree of moves with their annotations, and a cursor on it.
///
/// `Display` writes PGN and `FromStr` reads it. Equality ignores the cursor and the warnings. No operation recurses, so a game of any
/// length is safe to clone, compare, write and drop.
///
/// ```
/// use rayboard::{Color, Game};
///
/// let mut game: Game = "1. e4 d5 2. exd5 Qxd5 *".parse()?;
/// game.go_to_move(2, Color::White)?;
/// assert_eq!(game.move_in_words().unwrap(), "White takes the pawn on d5 with the pawn from e4");
///
/// game.play(game.board().parse_san("Nf6")?)?;
/// game.set_comment("the modern way")?;
/// assert!(game.to_string().ends_with("1. e4 d5 2. exd5 Qxd5 (2... Nf6 {the modern way}) *\n\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// The methods are those of [`GameOf`], which the variants share.
pub type Game = GameOf<Position>;

/// A game whose positions are of the type `P`. It is a [`Game`], or with the `variants` feature a `variant::Game`.
#[derive(Clone)]
pub struct GameOf<P: Rules> {
    pub(super) tags: TagMap,
    pub(super) start: P,
    pub(super) tree: Tree<P::Move>,
    pub(super) cursor: Slot,
    /// The position at the cursor.
    pub(super) board: P::Board,
    /// The last node of the main line.
    pub(super) end: Slot,
    /// Whether the result has differed from what the board says, which shows that it was read or recorded.
    pub(super) keeps_result: bool,
    #[cfg(feature = "std")]
    pub(crate) warnings: Vec<Warning>,
}

/// # Reading a game
impl<P: Rules> GameOf<P> {
    /// A game with no moves yet, from any position.
    #[must_use]
    pub fn new(start: P) -> Self {
        Self::assemble(start, Tree::new(start.key(), 0), TagMap::default())
    }

    pub(crate) fn from_board(board: &P::Board) -> Self {
        let mut game = Self::new(*board.start_position());
        board.played().for_each(|(_, mv)| _ = game.play_unchecked(mv));
        game
    }

    pub(super) fn assemble(start: P, tree: Tree<P::Move>, tags: TagMap) -> Self {
        let end = tree.end_of_main_line();
        let mut game = Self {
            tags,
            start,
            tree,
            cursor: Slot::ROOT,
            board: start.into(),
            end,
            keeps_result: false,
            #[cfg(feature = "std")]
            warnings: Vec::new(),
        };
        game.add_missing_tags();
        game
    }

    /// The same game over another type of position, whose keys and move bits are the same.
    #[cfg(feature = "variants")]
    pub(crate) fn convert<Q: Rules>(self, start: Q, convert: fn(P::Move) -> Q::Move) -> GameOf<Q> {
        let mut game = GameOf::assemble(start, self.tree.convert(convert), self.tags);
        game.keeps_result = self.keeps_result;
        #[cfg(feature = "std")]
        {
            game.warnings = self.warnings;
        }
        game.go_to_slot(self.cursor);
        game
    }

    /// For writers, which walk the whole tree.
    pub(crate) const fn tree(&self) -> &Tree<P::Move> {
        &self.tree
    }

    /// What the PGN reader repaired or doubted in this game and the text before it. It is no part of equality or of any stored form.
    ///
    /// ```
    /// let game: rayboard::Game = "[Result \"0-1\"] 1. e4 e5 1-0".parse()?;
    /// assert!(game.warnings()[0].to_string().contains("the Result tag says"));
    /// # Ok::<(), rayboard::pgn::Error>(())
    /// ```
    #[cfg(feature = "std")]
    #[must_use]
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The position before the first move.
    #[must_use]
    pub const fn start_position(&self) -> &P {
        &self.start
    }

    /// The board at the cursor, with the moves and the captured pieces up to there.
    #[must_use]
    pub const fn board(&self) -> &P::Board {
        &self.board
    }

    /// The moves of the main line.
    pub fn main_line(&self) -> impl Iterator<Item = P::Move> + Clone {
        self.tree.continuation(Slot::ROOT).filter_map(|id| self.tree[id].mv)
    }

    /// The board at the end of the main line. The cursor stays.
    #[must_use]
    pub fn final_board(&self) -> P::Board {
        let mut board = P::Board::from(self.start);
        self.main_line().for_each(|mv| board.make_unchecked(mv));
        board
    }

    /// A side's latest move up to the cursor, with the position in which it was played, for its SAN or its words.
    #[must_use]
    pub fn latest_move(&self, color: Color) -> Option<(&P, P::Move)> {
        self.board.played().rev().take(2).find(|(before, _)| before.side_to_move() == color)
    }

    /// The move at the cursor in English, or `None` at the start.
    ///
    /// For the words of an ending, such as `White resigns`, display [`outcome_at_cursor`](Self::outcome_at_cursor).
    #[must_use]
    pub fn move_in_words(&self) -> Option<String> {
        self.board.played().next_back().map(|(before, mv)| before.move_in_words(mv))
    }
}

/// A game from the start position of standard chess.
impl<P: Rules + Default> Default for GameOf<P> {
    fn default() -> Self {
        Self::new(P::default())
    }
}

impl<P: Rules> From<P> for GameOf<P> {
    fn from(start: P) -> Self {
        Self::new(start)
    }
}

/// The board's history as the main line, with the cursor at its end.
impl From<&Board> for Game {
    #[inline]
    fn from(board: &Board) -> Self {
        Self::from_board(board)
    }
}

impl<P: Rules> PartialEq for GameOf<P> {
    fn eq(&self, other: &Self) -> bool {
        self.start == other.start && self.tags == other.tags && self.tree == other.tree
    }
}

impl<P: Rules> Eq for GameOf<P> {}

impl<P: Rules> fmt::Debug for GameOf<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let main_line = fmt::from_fn(|f| f.debug_list().entries(self.main_line()).finish());
        f.debug_struct("Game").field("tags", &self.tags).field("main_line", &main_line).finish_non_exhaustive()
    }
}
