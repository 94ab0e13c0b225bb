//! Writing the standard's export format.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use crate::game::record::Game;
use crate::game::tree::NodeId;
use crate::position::playable::Position;
use crate::types::color::Color;

const MAX_COLUMNS: usize = 79;

/// Writes PGN in export format, ending with a blank line, so that games can be written one after another.
///
/// Reading it back gives an equal game, within the reader's limits on size and nesting.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, value) in self.tags() {
            writeln!(f, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))?;
        }
        writeln!(f)?;
        let mut lines = Lines { out: f, column: 0, token: String::new(), opens: false };
        write_movetext(self, &mut lines)?;
        lines.token(self.result())?;
        lines.flush()?;
        f.write_str("\n\n")
    }
}

/// What is yet to be written. A stack of these takes the place of recursion.
enum Task {
    /// The continuations of a node, which has led to this position.
    After(NodeId, Position),
    /// A variation, and its later siblings.
    Variation(NodeId, Position),
    Close,
}

fn write_movetext(game: &Game, lines: &mut Lines<'_, '_>) -> fmt::Result {
    let tree = &game.tree;
    lines.comment(game.root().comment())?;
    let mut tasks = Vec::from([Task::After(NodeId::ROOT, *game.start_position())]);
    // Black's move needs its number unless it comes straight after White's.
    let mut interrupted = true;
    while let Some(task) = tasks.pop() {
        let (id, position, is_variation) = match task {
            Task::After(parent, position) => match tree[parent].first_child {
                Some(main) => (main, position, false),
                None => continue,
            },
            Task::Variation(id, position) => (id, position, true),
            Task::Close => {
                lines.token.push(')');
                interrupted = true;
                continue;
            }
        };
        let (Some(mv), annotation) = (tree[id].mv, tree[id].annotation()) else { continue };
        let sibling = tree[id].next_sibling.map(|sibling| Task::Variation(sibling, position));
        let after = Task::After(id, position.play_unchecked(mv));
        // Elsewhere than at the start of a variation, a comment before the number would belong to the previous move.
        let (before_number, after_number) =
            if is_variation { (&*annotation.before, "") } else { ("", &*annotation.before) };
        if is_variation {
            tasks.extend(sibling.into_iter().chain([Task::Close, after]));
            lines.open()?;
        } else {
            tasks.extend([after].into_iter().chain(sibling));
        }

        lines.comment(before_number)?;
        let color = position.side_to_move();
        if color == Color::White || interrupted || is_variation || !after_number.is_empty() {
            lines.token(&format!("{}{}", position.fullmove_number(), color.pick(".", "...")))?;
        }
        lines.comment(after_number)?;
        lines.token(&position.san(mv))?;
        annotation.nags.iter().try_for_each(|nag| lines.token(&nag.to_string()))?;
        lines.comment(&annotation.after)?;
        interrupted = !annotation.after.is_empty() || !annotation.nags.is_empty();
    }
    Ok(())
}

/// Fills lines with tokens. The latest is held back, since a bracket may yet be joined to it.
struct Lines<'a, 'b> {
    out: &'a mut fmt::Formatter<'b>,
    column: usize,
    token: String,
    /// Whether the held token is an opening bracket.
    opens: bool,
}

impl Lines<'_, '_> {
    fn token(&mut self, text: &str) -> fmt::Result {
        if !core::mem::take(&mut self.opens) {
            self.flush()?;
        }
        self.token.push_str(text);
        Ok(())
    }

    fn open(&mut self) -> fmt::Result {
        self.token("(")?;
        self.opens = true;
        Ok(())
    }

    fn comment(&mut self, text: &str) -> fmt::Result {
        let mut words = text.split(' ');
        let Some(first) = words.next().filter(|word| !word.is_empty()) else { return Ok(()) };
        self.token("{")?;
        self.token.push_str(first);
        for word in words {
            // At the start of a line, these would be taken for a tag or an escape.
            if word.starts_with(['[', '%', '\u{FEFF}']) {
                self.token.extend([" ", word]);
            } else {
                self.token(word)?;
            }
        }
        self.token.push('}');
        Ok(())
    }

    fn flush(&mut self) -> fmt::Result {
        let width = self.token.chars().count();
        if self.column > 0 && width > 0 {
            let fits = self.column + 1 + width <= MAX_COLUMNS;
            self.out.write_str(if fits { " " } else { "\n" })?;
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.column += width;
        self.out.write_str(&self.token)?;
        self.token.clear();
        Ok(())
    }
}
