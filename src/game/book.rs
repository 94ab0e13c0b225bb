//! From games to an opening book.

use alloc::vec::Vec;

use crate::book::Builder;
use crate::game::game::Game;
use crate::game::tree::slot::Slot;

/// # From games
impl Builder {
    /// Adds the first `plies` of a game's main line, up to a null move.
    ///
    /// A move weighs 2 if its side won and 0 if it lost. In a draw or a game with no result, it weighs 1.
    #[inline]
    pub fn add_game(&mut self, game: &Game, plies: usize) {
        let mut position = *game.start_position();
        for mv in game.main_line().take(plies).take_while(|mv| !mv.is_null()) {
            let weights = match game.result() {
                "1-0" => [2, 0],
                "0-1" => [0, 2],
                _ => [1, 1],
            };
            self.add_legal(&position, mv, weights[position.side_to_move().index()]);
            position = position.play_unchecked(mv);
        }
    }

    /// Adds the first `plies` of every line of a game, up to a null move. Each move weighs 1.
    #[inline]
    pub fn add_repertoire(&mut self, game: &Game, plies: usize) {
        let mut waiting = Vec::from([(Slot::ROOT, *game.start_position(), plies)]);
        while let Some((node, position, left)) = waiting.pop() {
            for child in game.tree.children(node).filter(|_| left > 0) {
                if let Some(mv) = game.tree[child].mv.filter(|mv| !mv.is_null()) {
                    self.add_legal(&position, mv, 1);
                    waiting.push((child, position.play_unchecked(mv), left - 1));
                }
            }
        }
    }
}
