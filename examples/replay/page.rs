//! A game as one web page. Every position is computed here, and the page's script only shows them.
//!
//! The game's own text goes nowhere but into the page's HTML, escaped. The script's data holds only the library's
//! words.

use std::collections::HashMap;
use std::fmt::Write;

use anyhow::Result;
use rayboard::diagram::piece_svg;
use rayboard::game::NodeId;
use rayboard::{Color, Game, Piece, Square};
use serde_json::{Value, json};

use crate::labels;

enum Step {
    Move(NodeId),
    Open,
    Close,
}

pub fn render(mut game: Game) -> Result<String> {
    let steps = reading_order(&game);
    let nodes = steps.iter().filter_map(|step| if let Step::Move(id) = step { Some(*id) } else { None });
    let indices: HashMap<_, _> = [game.root().id()].into_iter().chain(nodes).zip(0..).collect();
    let result = game.outcome().map_or("* No result".into(), |outcome| format!("{} {outcome}", outcome.score()));

    game.go_to_start();
    let (mut frames, mut list) = (vec![frame(&game, &indices)], format!("<p>{}", comment(game.root().comment())));
    let (mut depth, mut interrupted) = (0, true);
    for step in steps {
        let Step::Move(id) = step else {
            let opens = matches!(step, Step::Open);
            depth += if opens { 1 } else { -1 };
            list += match (opens, depth) {
                (true, 1) => "</p><p class=\"variation\">",
                (false, 0) => "</p><p>",
                (true, _) => "( ",
                (false, _) => ") ",
            };
            interrupted = true;
            continue;
        };
        game.go_to(id)?;
        let (node, Some((before, mv))) = (game.current(), game.board().played().next_back()) else { continue };
        let is_white = before.side_to_move() == Color::White;
        // Paragraphs of bounded length keep the browser quick on a long game.
        if depth == 0 && is_white && before.fullmove_number() % 100 == 1 {
            list += "</p><p>";
        }
        let number =
            if is_white || interrupted { format!("<i>{}</i> ", labels::number(before)) } else { String::new() };
        let text = format!("{number}{}{}", before.san(mv), escape(&labels::glyphs(node)));
        write!(
            list,
            "{}<a id=\"m{}\">{text}</a> {}",
            comment(node.comment_before()),
            frames.len(),
            comment(node.comment())
        )?;
        interrupted = !node.comment().is_empty();
        frames.push(frame(&game, &indices));
    }

    let pieces = Piece::ALL
        .map(|piece| format!("<div data-piece=\"{}\" title=\"{piece}\">{}</div>", piece.to_char(), piece_svg(piece)));
    Ok(format!(
        include_str!("page.html"),
        players = escape(&labels::players(&game)),
        occasion = escape(&labels::occasion(&game)),
        result = result,
        list = list,
        pieces = pieces.concat(),
        frames = Value::from(frames),
        style = include_str!("page.css"),
        script = include_str!("page.js"),
    ))
}

/// The moves as PGN has them: each, then its alternatives, then what follows it.
fn reading_order(game: &Game) -> Vec<Step> {
    let (mut steps, mut waiting) = (Vec::new(), Vec::from_iter(game.root().next().map(|node| Step::Move(node.id()))));
    while let Some(step) = waiting.pop() {
        if let Step::Move(id) = step
            && let Some(node) = game.node(id)
        {
            waiting.extend(node.next().map(|next| Step::Move(next.id())));
            let alternatives: Vec<_> = node
                .parent()
                .filter(|_| !node.starts_variation())
                .iter()
                .flat_map(|parent| parent.children().skip(1))
                .collect();
            waiting
                .extend(alternatives.iter().rev().flat_map(|other| [Step::Close, Step::Move(other.id()), Step::Open]));
        }
        steps.push(step);
    }
    steps
}

/// All that the page shows at the cursor.
fn frame(game: &Game, indices: &HashMap<NodeId, usize>) -> Value {
    let (board, node) = (game.board(), game.current());
    let latest = |color| game.latest_move(color).map_or("–".into(), labels::numbered);
    let mut captured: Vec<_> = board.captured().collect();
    captured.sort();
    json!([
        node.parent().map(|parent| indices[&parent.id()]),
        node.next().map(|next| indices[&next.id()]),
        String::from_iter(Square::ALL.map(|square| board.piece_at(square).map_or('.', Piece::to_char))),
        board
            .last_move()
            .iter()
            .filter(|mv| !mv.is_null())
            .flat_map(|mv| [mv.from().index(), mv.to().index()])
            .collect::<Vec<_>>(),
        board.in_check().then(|| board.king(board.side_to_move()).index()),
        board.played().next_back().map_or(board.fullmove_number(), |(before, _)| before.fullmove_number()),
        latest(Color::White),
        latest(Color::Black),
        labels::words(game),
        Color::ALL.map(|taker| captured
            .iter()
            .filter(|piece| piece.color() != taker)
            .map(|piece| piece.to_char())
            .collect::<String>()),
    ])
}

fn comment(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("<span class=\"comment\">{}</span> ", escape(text)) }
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
