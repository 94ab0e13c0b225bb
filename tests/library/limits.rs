//! The limits of `docs/limits.md`: at one, all is read; past it, the refusal names it and the next game is still read.

use rayboard::Game;
use rayboard::pgn::{MAX_COMMENT_BYTES, MAX_GAME_BYTES, MAX_GAME_MOVES, MAX_NESTING, MAX_TAG_BYTES, MAX_TAGS, Reader};

use crate::pgn_reading::summary;

const NEXT: &str = "\n\n[Event \"next\"]\n\n1. d4 *\n";

#[track_caller]
fn assert_costs_one_game(text: &str, message: &str) {
    let text = format!("{text}{NEXT}");
    let found = summary(text.as_bytes());
    let (first, rest) = found.split_once(" | ").unwrap_or_default();
    assert!(first.contains(message), "{found:.300}");
    assert_eq!(rest, "1. d4 *", "{found:.300}");

    let mut reader = Reader::new(text.as_bytes());
    let error = reader.next_record().unwrap().unwrap().main_line(|_, _| {}).unwrap_err();
    assert!(error.to_string().contains(message), "{error}");
    assert_eq!(reader.next_record().unwrap().unwrap().tag("Event"), Some("next"));
}

#[track_caller]
fn assert_limit(limit: usize, text: impl Fn(usize) -> String) {
    let game: Game = text(limit).parse().unwrap();
    assert!(game.to_string().parse::<Game>().unwrap() == game);
    assert_costs_one_game(&text(limit + 1), &limit.to_string());
    assert_costs_one_game(&text(limit * 3), &limit.to_string());
}

#[test]
fn variations_nest_up_to_the_limit() {
    assert_limit(MAX_NESTING, |depth| format!("1. e4 {}{} *", "(1. d4 ".repeat(depth), ")".repeat(depth)));
}

#[test]
fn a_comment_is_read_up_to_the_limit() {
    assert_limit(MAX_COMMENT_BYTES, |bytes| format!("1. e4 {{{}}} *", "a".repeat(bytes)));
    assert_limit(MAX_COMMENT_BYTES, |bytes| format!("1. e4 ;{}\n*", "a".repeat(bytes)));
}

#[test]
fn a_tag_is_read_up_to_the_limit() {
    assert_limit(MAX_TAG_BYTES, |bytes| format!("[Event \"{}\"]\n1. e4 *", "a".repeat(bytes - "Event \"\"".len())));
}

#[test]
fn tags_are_read_up_to_the_limit() {
    let roster = ["Event", "Site", "Date", "Round", "White", "Black", "Result"].map(String::from);
    let names = || roster.clone().into_iter().chain((0..).map(|number| format!("T{number}")));
    assert_limit(MAX_TAGS, |tags| {
        names().take(tags).map(|name| format!("[{name} \"*\"]\n")).collect::<String>() + "1. e4 *"
    });
}

#[test]
fn moves_are_read_up_to_the_limit() {
    let moves = || ["Nf3 ", "Nf6 ", "Ng1 ", "Ng8 "].into_iter().cycle();
    assert_limit(MAX_GAME_MOVES, |plies| moves().take(plies).collect::<String>() + "*");
}

#[test]
fn a_game_past_the_limit_in_bytes_is_refused() {
    let variation = format!("(1. d4 {{{}}}) ", "a".repeat(MAX_COMMENT_BYTES));
    assert_costs_one_game(&format!("1. e4 {} *", variation.repeat(17)), &MAX_GAME_BYTES.to_string());
}

#[test]
fn what_is_never_closed_costs_one_game() {
    assert_costs_one_game("[Event \"a\"]\n1. e4 {unclosed e5 1-0", "the comment is never closed");
    assert_costs_one_game("[Event \"a\"]\n1. e4 {unclosed", "the comment is never closed");
    assert_costs_one_game("[Event \"a\"]\n{unclosed", "the comment is never closed");
    assert_costs_one_game("[Event \"a\n[Site \"b\"]\n1. e4 *", "a tag is a name and a quoted value");
    assert_costs_one_game("[Event \"a", "a tag is a name and a quoted value");
    assert_costs_one_game("[Event \"a\"]\n1. e4 (1. d4 *", "the game ends inside a variation");
    let closed_later = summary(&b"[Event \"a\"]\n1. e4 {oops\n\n[Event \"b\"]\n1. d4 {fine} *"[..]);
    assert!(closed_later.ends_with("never closed | 1. d4 {fine} *"), "{closed_later}");
}
