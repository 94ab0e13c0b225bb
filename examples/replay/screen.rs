//! What the terminal shows.

use std::io::{self, Write};

use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::style::{Color as Paint, Stylize};
use crossterm::terminal::{self, Clear, ClearType};
use rayboard::{Color, File, Game, Piece, Rank, Square};

use crate::common::printable;
use crate::labels;

const KEYS: &str = "←/→ step  ↑/↓ start/end  12 or 12... Enter jump  v variation  f flip  q quit";
const LIST_ROWS: usize = 9;

pub fn draw(game: &Game, bottom: Color, status: &str) -> io::Result<()> {
    let (width, height) = terminal::size().ok().filter(|size| size.0 > 0).unwrap_or((80, 24));
    let fit = |text: String| printable(&text).chars().take(usize::from(width) - 1).collect::<String>();
    let captured = |color| {
        game.board()
            .captured()
            .filter(|piece| piece.color() == color)
            .map(|piece| format!(" {}", piece.figurine()))
            .collect::<String>()
    };
    let others = game
        .current()
        .children()
        .skip(1)
        .filter_map(|node| node.mv())
        .map(|mv| format!(" {}", game.board().san(mv)))
        .collect::<String>();

    let mut lines = vec![fit(labels::players(game)).bold().to_string(), fit(labels::occasion(game)), String::new()];
    lines
        .extend(board(game, bottom).into_iter().zip(move_list(game)).map(|(board, list)| format!("{board}    {list}")));
    let texts = [
        String::new(),
        labels::words(game),
        game.outcome_at_cursor().map_or(String::new(), |outcome| format!("{}  {outcome}", outcome.score())),
        format!("White has captured:{}", captured(Color::Black)),
        format!("Black has captured:{}", captured(Color::White)),
        if others.is_empty() { others } else { format!("Variations:{others}") },
        game.current().comment().into(),
        status.into(),
        KEYS.into(),
    ];
    lines.extend(texts.map(fit));

    let out = &mut io::stdout().lock();
    for (row, line) in (0..height).zip(lines) {
        queue!(out, MoveTo(0, row), Clear(ClearType::CurrentLine))?;
        write!(out, "{line}")?;
    }
    queue!(out, Clear(ClearType::FromCursorDown))?;
    out.flush()
}

fn board(game: &Game, bottom: Color) -> Vec<String> {
    let (mut files, mut ranks) = (File::ALL, Rank::ALL);
    if bottom == Color::White {
        ranks.reverse()
    } else {
        files.reverse()
    }
    let cell = |square: Square| {
        let moved = game.board().last_move().is_some_and(|mv| !mv.is_null() && [mv.from(), mv.to()].contains(&square));
        let ground = if moved {
            186
        } else if square.is_light() {
            223
        } else {
            180
        };
        format!(" {} ", game.board().piece_at(square).map_or(' ', Piece::figurine))
            .with(Paint::AnsiValue(16))
            .on(Paint::AnsiValue(ground))
            .to_string()
    };
    let rows = ranks.map(|rank| format!("{rank} {}", files.map(|file| cell(Square::new(file, rank))).concat()));
    rows.into_iter().chain([format!("  {}", files.map(|file| format!(" {file} ")).concat())]).collect()
}

/// The moves of the current line around the cursor, a move number to a row.
fn move_list(game: &Game) -> Vec<String> {
    let (mut node, mut position) = (game.current(), **game.board());
    for (before, _) in game.board().played().rev().take(LIST_ROWS - 1 + position.side_to_move().index()) {
        (node, position) = (node.parent().unwrap_or(node), *before);
    }
    let mut path: Vec<_> = std::iter::successors(Some(game.current()), |node| node.parent())
        .take_while(|other| other.id() != node.id())
        .collect();
    path.reverse();
    path.extend(std::iter::successors(game.current().next(), |node| node.next()).take(2 * LIST_ROWS));

    let mut rows: Vec<String> = Vec::new();
    for (node, mv) in path.into_iter().filter_map(|node| Some((node, node.mv()?))) {
        let is_white = position.side_to_move() == Color::White;
        if is_white || rows.is_empty() {
            rows.push(format!("{:>4}. {}", position.fullmove_number(), if is_white { "" } else { "...        " }));
        }
        let text = format!("{:<10}", format!("{}{}", position.san(mv), labels::glyphs(node)));
        let text = if node.id() == game.current().id() { text.reverse().to_string() } else { text };
        rows.last_mut().into_iter().for_each(|row| *row += &format!("{text} "));
        position = position.play_unchecked(mv);
    }
    rows.resize(LIST_ROWS, String::new());
    rows
}
