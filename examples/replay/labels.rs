//! The short texts that the terminal and the page both show.

use std::io::Read;
use std::time::Duration;

use rayboard::game::{Arrow, Circle, Comment, Score};
use rayboard::pgn::Record;
use rayboard::{Bitboard, Color, Notation, Piece};

use crate::common::rules::{self, Board, Game, Move, Node, Position};

/// `12.` or `12...`
pub fn number(before: &Position) -> String {
    format!("{}{}", before.fullmove_number(), if before.side_to_move() == Color::White { "." } else { "..." })
}

/// `12. Nf3`
pub fn numbered((before, mv): (&Position, Move), notation: Notation) -> String {
    format!("{} {}", number(before), before.format_move(mv, notation))
}

/// The squares that the last move has changed. Those include a castling rook's, and an explosion's.
pub fn moved_squares(board: &Board) -> Bitboard {
    let Some((before, mv)) = board.played().next_back() else { return Bitboard::EMPTY };
    let changes = before.piece_changes(mv);
    let squares: Bitboard = changes.removed().iter().chain(changes.added()).map(|&(square, _)| square).collect();
    match (mv.is_en_passant(), changes.added().is_empty()) {
        // An explosion is centred on the empty target.
        (true, true) => squares | mv.to(),
        // The pawn that is taken is not part of the move's path.
        (true, false) => squares & !Bitboard::from(mv.to().file()) | mv.to(),
        (false, _) => squares,
    }
}

/// What stands beside a side's name: its pocket in Crazyhouse, and else the other side's pieces that were captured.
pub fn tray(board: &Board, color: Color) -> (&'static str, Vec<Piece>) {
    match rules::pocket(board, color) {
        Some(pieces) => ("holds", pieces),
        None => ("has captured", board.captured().filter(|piece| piece.color() != color).collect()),
    }
}

/// `4:58`, `0:07.3` or `1:30:00`.
pub fn time(time: Duration) -> String {
    match (time.as_secs() / 3600, time.as_secs() / 60 % 60, time.as_secs() % 60, time.subsec_millis() / 100) {
        (0, minutes, seconds, 0) => format!("{minutes}:{seconds:02}"),
        (0, minutes, seconds, tenths) => format!("{minutes}:{seconds:02}.{tenths}"),
        (hours, minutes, seconds, _) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// `+0.31`, or `#-3` for a mate.
pub fn score(score: Score) -> String {
    format!("{}{score}", if matches!(score, Score::Centipawns(1..)) { "+" } else { "" })
}

/// The evaluation at the cursor, the time that the move took, and what a variant counts, in words.
pub fn analysis(game: &Game) -> String {
    let node = game.current();
    let evaluation = node.evaluation().map(|evaluation| {
        let verdict = match evaluation.score {
            Score::Mate(moves @ 1..) => format!("White mates in {moves}"),
            Score::Mate(moves @ ..=-1) => format!("Black mates in {}", moves.unsigned_abs()),
            other => format!("Evaluation {}", score(other)),
        };
        verdict + &evaluation.depth.map_or(String::new(), |depth| format!(" at depth {depth}"))
    });
    let elapsed = node.elapsed().map(|elapsed| format!("Took {}", time(elapsed)));
    Vec::from_iter(evaluation.into_iter().chain(elapsed).chain(rules::extras(game.board()))).join(". ")
}

/// The words of some comments, without their commands and the diagram mark `[#]`.
pub fn prose(comments: Vec<String>) -> String {
    let prose = comments.into_iter().map(|comment| Comment::new(&comment.replace("[#]", "[%diagram]")).prose());
    Vec::from_iter(prose.filter(|prose| !prose.is_empty())).join("\n\n")
}

fn known(value: Option<&str>) -> Option<&str> {
    value.map(|value| value.trim_end_matches(".??")).filter(|value| value.contains(|c| !"?-. ".contains(c)))
}

/// White's name and Black's, each with its rating.
pub fn players(record: &Record<'_, impl Read>) -> [String; 2] {
    ["White", "Black"].map(|side| {
        let rating = known(record.tag(&format!("{side}Elo"))).map_or(String::new(), |rating| format!(" ({rating})"));
        format!("{}{rating}", known(record.tag(side)).unwrap_or(side))
    })
}

/// The event, the site and the date, as far as they are known.
pub fn occasion(record: &Record<'_, impl Read>) -> Vec<String> {
    ["Event", "Site", "Date"].into_iter().filter_map(|name| known(record.tag(name))).map(String::from).collect()
}

/// What a game's rules are called, unless they are the usual ones.
pub fn rules(game: &Game) -> Option<String> {
    let start = game.start_position();
    let is_chess960 = start.is_chess960() || game.tag("Variant").is_some_and(|name| name.ends_with("960"));
    let names = Vec::from_iter(rules::variant_name(start).into_iter().chain(is_chess960.then(|| "Chess960".into())));
    (!names.is_empty()).then(|| names.join(" "))
}

/// Players, ratings, event, round, date and result.
pub fn summary(record: &Record<'_, impl Read>) -> String {
    let tag = |name| known(record.tag(name)).map(String::from);
    let round = tag("Round").map(|round| format!("round {round}"));
    let players = players(record).join(" – ");
    let parts = [Some(players), tag("Event"), round, tag("Date"), Some(record.game_result().to_string())];
    Vec::from_iter(parts.into_iter().flatten()).join(" | ")
}

/// Text as a search compares it: in lower case, and in ASCII letters.
pub fn folded(text: &str) -> String {
    deunicode::deunicode(text).to_lowercase()
}

/// What a search looks through, best first: the players, the summary, and every tag. Each is in lower case, and then folded.
pub fn search_texts(record: &Record<'_, impl Read>) -> [String; 3] {
    let tags = Vec::from_iter(record.tags().map(|(_, value)| value));
    [players(record).join(" "), summary(record), tags.join(" ")].map(|text| match text.is_ascii() {
        true => text.to_lowercase(),
        false => format!("{} {}", text.to_lowercase(), folded(&text)),
    })
}

/// The arrows and the circles of the comments before and after a move.
pub fn marks(node: Node<'_>) -> (Vec<Arrow>, Vec<Circle>) {
    let before = Comment::new(node.comment_before());
    (before.arrows().chain(node.arrows()).collect(), before.circles().chain(node.circles()).collect())
}

pub fn words(game: &Game) -> String {
    game.move_in_words().unwrap_or_else(|| format!("{} to move", game.board().side_to_move()))
}
