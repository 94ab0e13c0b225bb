//! What the terminal shows.

use std::io::{self, Write};
use std::iter::successors;

use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::style::Stylize;
use crossterm::terminal::{self, Clear, ClearType};
use rayboard::{Color, Notation};

use crate::common::printable;
use crate::common::rules::Game;
use crate::games::Shown;
use crate::{board, glyphs, labels};

const KEYS: &str = "←/→ step  ↑/↓ ends  12 Enter jump  v/x enter/leave variation  f flip  q quit";
const LIST_ROWS: usize = 9;

/// How the game is looked at.
pub struct View {
    pub notation: Notation,
    pub bottom: Color,
    /// Which part of the text under the board shows, where it is too long for the screen.
    pub page: usize,
}

pub fn draw(shown: &Shown, view: &mut View, status: &str) -> io::Result<()> {
    let (width, height) = terminal::size().ok().filter(|size| size.0 > 1).unwrap_or((80, 24));
    let (game, width) = (&shown.game, usize::from(width) - 1);
    let fit = |text: String| printable(&text).chars().take(width).collect::<String>();

    let mut lines = vec![fit(shown.players.join(" – ")).bold().to_string(), fit(shown.occasion.clone())];
    let beside = board::rows(game, view.bottom).into_iter().zip(move_list(game, view.notation));
    lines.extend(beside.map(|(board, list)| format!("{board}    {list}")));
    lines.extend(Color::ALL.map(|color| fit(side(game, color))));

    let text = textwrap::wrap(&details(shown, view.notation).join("\n"), width)
        .into_iter()
        .map(String::from)
        .collect::<Vec<_>>();
    let room = usize::from(height).saturating_sub(lines.len() + 2).max(1);
    view.page = view.page.min(text.len().saturating_sub(1) / room);
    lines.extend(text.iter().skip(view.page * room).take(room).cloned());
    let more = if text.len() > (view.page + 1) * room { "Page Down shows more" } else { "" };
    lines.extend([fit(if status.is_empty() { more } else { status }.into()).bold().to_string(), fit(KEYS.into())]);

    let out = &mut io::stdout().lock();
    for (row, line) in (0..height).zip(lines) {
        queue!(out, MoveTo(0, row), Clear(ClearType::CurrentLine))?;
        write!(out, "{line}")?;
    }
    queue!(out, Clear(ClearType::FromCursorDown))?;
    out.flush()
}

/// A side's clock and the pieces that it has captured or holds.
fn side(game: &Game, color: Color) -> String {
    let nodes = successors(Some(game.current()), |node| node.parent()).zip(game.board().played().rev());
    let clock = nodes.filter(|(_, (before, _))| before.side_to_move() == color).find_map(|(node, _)| node.clock());
    let clock = clock.map_or(String::new(), |clock| format!(" ({} left)", labels::time(clock)));
    let (verb, pieces) = labels::tray(game.board(), color);
    format!("{color}{clock} {verb}:{}", String::from_iter(pieces.iter().flat_map(|piece| [' ', piece.figurine()])))
}

/// The paragraphs under the board.
fn details(shown: &Shown, notation: Notation) -> Vec<String> {
    let (game, node) = (&shown.game, shown.game.current());
    let others = node.children().skip(1).filter_map(|node| node.mv());
    let others = String::from_iter(others.map(|mv| format!(" {}", game.board().format_move(mv, notation))));
    let place = if game.is_on_main_line() { "" } else { "In a variation: " };
    let texts = [
        format!("{place}{}{}", labels::words(game), glyphs::all(node)),
        labels::analysis(game),
        game.outcome_at_cursor().map_or(String::new(), |outcome| format!("{}  {outcome}", outcome.score())),
        if others.is_empty() { others } else { format!("Variations:{others}") },
        labels::prose(node.comments_before()),
        labels::prose(node.comments()),
        shown.fault.as_ref().map_or(String::new(), |fault| format!("The rest cannot be read: {fault}")),
    ];
    let warnings = shown.warnings.iter().filter(|_| node.parent().is_none()).map(|text| format!("Warning: {text}"));
    texts.into_iter().chain(warnings).flat_map(|text| Vec::from_iter(text.lines().map(printable))).collect()
}

/// The moves of the current line around the cursor, a move number to a row.
fn move_list(game: &Game, notation: Notation) -> Vec<String> {
    let shown_before = LIST_ROWS - 1 + game.board().side_to_move().index();
    let mut path = Vec::from_iter(successors(Some(game.current()), |node| node.parent()).take(shown_before + 1));
    let mut position = path.pop().map_or(**game.board(), |first| first.position());
    path.reverse();
    path.extend(successors(game.current().next(), |node| node.next()).take(2 * LIST_ROWS));

    let mut rows: Vec<String> = Vec::new();
    for (node, mv) in path.into_iter().filter_map(|node| Some((node, node.mv()?))) {
        let is_white = position.side_to_move() == Color::White;
        if is_white || rows.is_empty() {
            rows.push(format!("{:>4}. {}", position.fullmove_number(), if is_white { "" } else { "...          " }));
        }
        let text = format!("{:<12}", format!("{}{}", position.format_move(mv, notation), glyphs::signs(node)));
        let text = if node.id() == game.current().id() { text.reverse().to_string() } else { text };
        rows.last_mut().into_iter().for_each(|row| *row += &format!("{text} "));
        position = position.play_unchecked(mv);
    }
    rows.resize(LIST_ROWS, String::new());
    rows
}
