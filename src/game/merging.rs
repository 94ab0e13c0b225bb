//! Adding lines and whole games to a tree.

use alloc::vec::Vec;

use crate::game::error::EditError;
use crate::game::game::GameOf;
use crate::game::node::Node;
use crate::game::tree::node_id::NodeId;
use crate::game::tree::slot::Slot;
use crate::movegen::illegal_move::IllegalLine;
use crate::rules::rules::Rules;

/// # Merging
///
/// A move that the game has already is shared, and a new one becomes the last variation. The cursor stays.
impl<P: Rules> GameOf<P> {
    /// Adds a line at the cursor, such as an engine's, and returns its last node. It may include null moves.
    ///
    /// # Errors
    ///
    /// Names the first move that is illegal, and changes nothing.
    pub fn graft(&mut self, moves: impl IntoIterator<Item = P::Move>) -> Result<NodeId, IllegalLine> {
        let moves: Vec<_> = moves.into_iter().collect();
        moves.iter().enumerate().try_fold(*self.board, |position, (index, &mv)| position.play_in_line(index, mv))?;
        let last = self.reshape(|game| moves.iter().fold(game.cursor, |parent, &mv| game.tree.find_or_add(parent, mv)));
        Ok(self.tree.id(last))
    }

    /// Adds all the lines of another game with their annotations. The tags are not merged.
    ///
    /// A shared move keeps its own comments and glyphs, and gains those that it lacks. If both games have a clock or an
    /// evaluation for it, both stay in the text, and the typed calls give the first.
    ///
    /// ```
    /// let mut game: rayboard::Game = "1. e4 {king's pawn} e5 *".parse()?;
    /// game.merge(&"1. e4! c5 {sharper} *".parse()?)?;
    /// assert!(game.to_string().ends_with("1. e4 $1 {king's pawn} 1... e5 (1... c5 {sharper}) *\n\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the games start from different positions. The move counters do not matter.
    pub fn merge(&mut self, other: &Self) -> Result<(), EditError> {
        check_same(&self.start, &other.start)?;
        self.copy_lines(Slot::ROOT, other.root());
        Ok(())
    }

    /// [`merge`](Self::merge) at the cursor, of all that follows a node of another game.
    ///
    /// # Errors
    ///
    /// If the cursor and the node have different positions.
    pub fn merge_at_cursor(&mut self, node: Node<'_, P>) -> Result<(), EditError> {
        check_same(&*self.board, &node.position())?;
        self.copy_lines(self.cursor, node);
        Ok(())
    }

    fn copy_lines(&mut self, target: Slot, source: Node<'_, P>) {
        let other = &source.game.tree;
        self.reshape(|game| {
            let mut waiting = Vec::from([(target, source.id)]);
            while let Some((ours, theirs)) = waiting.pop() {
                let notes = other.annotation(theirs);
                if theirs == source.id && !notes.after.is_empty() {
                    // The moves that led to the two nodes may differ, so only what is said of the position is taken.
                    game.tree.annotation_mut(ours).after.merge(&notes.after);
                } else if theirs != source.id && !notes.is_empty() {
                    game.tree.annotation_mut(ours).merge(notes);
                }
                let first = waiting.len();
                let moves = other.children(theirs).filter_map(|child| Some((other[child].mv?, child)));
                waiting.extend(moves.map(|(mv, child)| (game.tree.find_or_add(ours, mv), child)));
                waiting[first..].reverse();
            }
        });
    }
}

fn check_same<P: Rules>(ours: &P, theirs: &P) -> Result<(), EditError> {
    if ours.without_counters() == theirs.without_counters() { Ok(()) } else { Err(EditError::OtherPosition) }
}
