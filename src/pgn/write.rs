//! Writing the standard's export format.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::iter::successors;

use crate::game::annotation::comment_text::{Break, CommentText};
use crate::game::game::GameOf;
use crate::game::tree::slot::Slot;
use crate::pgn::{BRACES_ARE_TEXT, BRACES_LINE};
use crate::position::position::Position;
use crate::rules::rules::Rules;
use crate::types::{Color, Move};

/// A game on its way to PGN, with a choice of what is written. `Display` writes it.
///
/// ```
/// let game: rayboard::Game = "1. e4! {best by test} (1. d4) e5 *".parse()?;
/// assert_eq!(game.pgn().without_tags().without_comments().to_string(), "1. e4 $1 (1. d4) 1... e5 *\n\n");
/// assert_eq!(game.pgn().without_tags().without_variations().without_glyphs().line_width(20).to_string(),
///            "1. e4 {best by test}\n1... e5 *\n\n");
/// # Ok::<(), rayboard::pgn::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Export<'a, P: Rules = Position> {
    game: &'a GameOf<P>,
    tags: bool,
    comments: bool,
    variations: bool,
    glyphs: bool,
    null_moves: bool,
    line_width: usize,
    chess960_name: &'static str,
}

/// # Writing PGN
impl<P: Rules> GameOf<P> {
    /// The game as PGN, with options. With none, it is what `Display` writes.
    pub const fn pgn(&self) -> Export<'_, P> {
        Export {
            game: self,
            tags: true,
            comments: true,
            variations: true,
            glyphs: true,
            null_moves: true,
            line_width: 79,
            chess960_name: "Chess960",
        }
    }
}

impl<P: Rules> Export<'_, P> {
    /// Writes only the movetext. A game with a start position of its own cannot be read back from that.
    pub const fn without_tags(self) -> Self {
        Self { tags: false, ..self }
    }

    /// Leaves out the comments, with the clocks, evaluations and marks in them.
    pub const fn without_comments(self) -> Self {
        Self { comments: false, ..self }
    }

    /// Writes only the main line.
    pub const fn without_variations(self) -> Self {
        Self { variations: false, ..self }
    }

    /// Leaves out the glyphs.
    pub const fn without_glyphs(self) -> Self {
        Self { glyphs: false, ..self }
    }

    /// Leaves out each null move and the rest of its line, for readers that refuse `--`, such as Lichess. If a null move
    /// has alternatives, the first of them takes its place.
    pub const fn without_null_moves(self) -> Self {
        Self { null_moves: false, ..self }
    }

    /// The most characters in a line of movetext, instead of 79. With `usize::MAX`, only a paragraph break ends a line.
    pub const fn line_width(self, line_width: usize) -> Self {
        Self { line_width, ..self }
    }

    /// Spells Chess960 as `fischerandom` in the `Variant` tag, which is the spelling that Cute Chess reads.
    pub const fn fischerandom(self) -> Self {
        Self { chess960_name: "fischerandom", ..self }
    }

    /// Returns the column at which the movetext starts.
    fn write_tags(&self, f: &mut fmt::Formatter<'_>) -> Result<usize, fmt::Error> {
        for (name, value) in self.game.tags() {
            let value = if (name, value) == ("Variant", "Chess960") { self.chess960_name } else { value };
            writeln!(f, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))?;
        }
        let notes = self.game.tree().annotations().iter().filter(|_| self.comments);
        let mut with_brace =
            notes.flat_map(|note| [note.before.as_str(), note.after.as_str()]).filter(|text| text.contains('{'));
        let starts_game = |text: &str| text.trim_ascii_start().starts_with(['[', '1']);
        if with_brace.clone().any(|text| text.split(self.game.result()).skip(1).any(starts_game)) {
            return writeln!(f, "\n{BRACES_LINE}").map(|()| 0);
        }
        let start = if with_brace.next().is_some() { BRACES_ARE_TEXT } else { "\n" };
        f.write_str(start).map(|()| start.len() - 1)
    }
}

impl<P: Rules> fmt::Display for Export<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let column = if self.tags { self.write_tags(f)? } else { 0 };
        let mut lines =
            Lines { out: f, width: self.line_width, column, is_started: false, token: String::new(), opens: false };
        write_movetext(self, &mut lines)?;
        lines.token(self.game.result())?;
        lines.flush()?;
        f.write_str("\n\n")
    }
}

/// Writes PGN in export format, ending with a blank line, so that games can be written one after another.
///
/// Reading it back gives an equal game, within the reader's limits on size and nesting.
impl<P: Rules> fmt::Display for GameOf<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pgn().fmt(f)
    }
}

/// What is yet to be written. A stack of these takes the place of recursion.
enum Task<P> {
    /// The continuations of a node, which has led to this position.
    After(Slot, P),
    /// A variation, and its later siblings.
    Variation(Slot, P),
    Close,
}

fn write_movetext<P: Rules>(export: &Export<'_, P>, lines: &mut Lines<'_, '_>) -> fmt::Result {
    static NONE: CommentText = CommentText::EMPTY;
    let (game, tree) = (export.game, export.game.tree());
    let wanted = |comment| if export.comments { comment } else { &NONE };
    lines.comment(wanted(&tree.annotation(Slot::ROOT).after))?;
    let mut tasks = Vec::from([Task::After(Slot::ROOT, *game.start_position())]);
    // Black's move needs its number unless it comes straight after White's.
    let mut interrupted = true;
    // The first move that is written, among one and its later alternatives.
    let first_from = |slot: Option<Slot>| {
        let mut moves = successors(slot, |&slot| tree[slot].next_sibling.filter(|_| export.variations));
        moves.find(|&slot| export.null_moves || tree[slot].mv != Some(Move::NULL.into()))
    };
    while let Some(task) = tasks.pop() {
        let (id, position, is_variation) = match task {
            Task::After(parent, position) => match first_from(tree[parent].first_child) {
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
        let (Some(mv), annotation) = (tree[id].mv, tree.annotation(id)) else { continue };
        let sibling = first_from(tree[id].next_sibling.filter(|_| export.variations))
            .map(|sibling| Task::Variation(sibling, position));
        let after = Task::After(id, position.play_unchecked(mv));
        // Elsewhere than at the start of a variation, a comment before the number would belong to the previous move.
        let (before_number, after_number) =
            if is_variation { (wanted(&annotation.before), &NONE) } else { (&NONE, wanted(&annotation.before)) };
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
        let nags = if export.glyphs { &annotation.nags[..] } else { &[] };
        nags.iter().try_for_each(|nag| lines.token(&nag.to_string()))?;
        lines.comment(wanted(&annotation.after))?;
        interrupted = !wanted(&annotation.after).is_empty() || !nags.is_empty();
    }
    Ok(())
}

/// Fills lines with tokens. The latest is held back, since a bracket may yet be joined to it.
struct Lines<'a, 'b> {
    out: &'a mut fmt::Formatter<'b>,
    width: usize,
    column: usize,
    /// Whether the line has a token.
    is_started: bool,
    token: String,
    /// Whether the held token is an opening bracket.
    opens: bool,
}

impl Lines<'_, '_> {
    #[inline]
    fn token(&mut self, text: &str) -> fmt::Result {
        if !core::mem::take(&mut self.opens) {
            self.flush()?;
        }
        self.token.push_str(text);
        Ok(())
    }

    #[inline]
    fn open(&mut self) -> fmt::Result {
        self.token("(")?;
        self.opens = true;
        Ok(())
    }

    #[inline]
    fn comment(&mut self, text: &CommentText) -> fmt::Result {
        // At the start of a line, these would be taken for a tag or an escape.
        let is_risky = |word: &str| word.starts_with(['[', '%', '\u{FEFF}']);
        for (index, (kind, paragraph)) in text.paragraphs().enumerate() {
            match kind {
                Break::Comment => {
                    self.token.push_str(if index > 0 { "}" } else { "" });
                    self.token("{")?;
                }
                Break::Paragraph => {
                    self.flush()?;
                    self.out.write_str("\n\n")?;
                    (self.column, self.is_started) = (0, false);
                    self.token.push_str(if is_risky(paragraph) { " " } else { "" });
                }
            }
            for (index, word) in paragraph.split(' ').enumerate() {
                match index {
                    0 => self.token.push_str(word),
                    _ if is_risky(word) => self.token.extend([" ", word]),
                    _ => self.token(word)?,
                }
            }
        }
        self.token.push_str(if text.is_empty() { "" } else { "}" });
        Ok(())
    }

    #[inline]
    fn flush(&mut self) -> fmt::Result {
        let width = self.token.chars().count();
        if self.is_started && width > 0 {
            let fits = self.column + 1 + width <= self.width;
            self.out.write_str(if fits { " " } else { "\n" })?;
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.column += width;
        self.is_started |= width > 0;
        self.out.write_str(&self.token)?;
        self.token.clear();
        Ok(())
    }
}
