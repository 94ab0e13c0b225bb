//! The short texts that the terminal and the page both show.

use rayboard::game::Node;
use rayboard::{Color, Game, Move, Position};

/// `12.` or `12...`
pub fn number(before: &Position) -> String {
    format!("{}{}", before.fullmove_number(), if before.side_to_move() == Color::White { "." } else { "..." })
}

/// `12. Nf3`
pub fn numbered((before, mv): (&Position, Move)) -> String {
    format!("{} {}", number(before), before.san(mv))
}

/// `!?`, or ` ±`, or ` $201`.
pub fn glyphs(node: Node<'_>) -> String {
    let spaced = node.nags().iter().map(|nag| match nag.symbol() {
        Some(symbol) if nag.0 <= 6 => symbol.into(),
        Some(symbol) => format!(" {symbol}"),
        None => format!(" {nag}"),
    });
    spaced.collect()
}

pub fn players(game: &Game) -> String {
    let name = |tag| game.tag(tag).filter(|name| !matches!(*name, "" | "?")).unwrap_or(tag);
    format!("{} – {}", name("White"), name("Black"))
}

pub fn occasion(game: &Game) -> String {
    let known = ["Event", "Site", "Date"]
        .into_iter()
        .filter_map(|tag| game.tag(tag))
        .map(|value| value.trim_end_matches(".??"));
    known.filter(|value| value.contains(|c| c != '?')).collect::<Vec<_>>().join(", ")
}

pub fn words(game: &Game) -> String {
    game.move_in_words().unwrap_or_else(|| format!("{} to move", game.board().side_to_move()))
}
