//! Damaged files: no game that nobody played, and no text lost.

use std::ops::ControlFlow;

use rayboard::game::{Comment, GameResult, Score};
use rayboard::pgn::{Error, ErrorKind, Reader, Record, WarningKind};
use rayboard::{DrawReason, Game, Outcome, epd};

use crate::game::movetext;

fn games(text: &str) -> Vec<Result<Game, Error>> {
    Reader::new(text.as_bytes()).collect()
}

/// The only game of a text. Written and read again, it is the same.
#[track_caller]
fn game(text: &str) -> Game {
    let [game] = games(text).try_into().unwrap();
    let game = game.unwrap();
    assert_eq!(game.to_string().parse::<Game>().unwrap(), game);
    game
}

/// The error of the first game, which every way to read must give.
#[track_caller]
fn error(text: &str) -> String {
    type Way = fn(Record<'_, &[u8]>) -> Result<(), Error>;
    let ways: [Way; 4] = [
        |record| record.game().map(drop),
        |record| record.main_line(|_, _| {}).map(drop),
        |record| record.annotated_main_line(|_| ControlFlow::Continue(())).map(drop),
        |record| record.events().try_for_each(|event| event.map(drop)),
    ];
    let errors =
        ways.map(|way| way(Reader::new(text.as_bytes()).next_record().unwrap().unwrap()).unwrap_err().to_string());
    assert_eq!(errors[..3], errors[1..]);
    errors[0].clone()
}

const ROSTER: &str =
    "[Event \"?\"]\n[Site \"?\"]\n[Date \"?\"]\n[Round \"?\"]\n[White \"?\"]\n[Black \"?\"]\n[Result \"1-0\"]\n\n";

#[test]
fn a_comment_in_which_the_game_goes_on_has_lost_its_brace() {
    for text in [
        "1. e4 {best by test e5 2. Nf3 {develops} Nc6 1-0",
        "1. e4 {allows c5 e5 2. Nf3! (2. f4) {develops} Nc6 1-0",
        "1. e4 {best e5 {solid} 2. Nf3 1-0",
        "1. e4 {best e5 {solid 2. Nf3 {develops} Nc6 1-0",
        "1. e4 {open e5 1-0\n1. d4 {fine} d5 0-1",
    ] {
        assert_eq!(
            error(text),
            "game 1, line 1, column 7: the comment is never closed: a } is missing before the moves in it"
        );
    }
    assert!(error("1. e4 (1. d4 {solid d5 2. c4 {gambit} e6) e5 *").contains("column 14"));
    let mut reader = Reader::new(&b"1. e4 {a e5 {b} *"[..]);
    assert!(matches!(reader.next_record().unwrap().unwrap().skip().unwrap_err().kind(), ErrorKind::MissingBrace));
}

#[test]
fn an_unclosed_comment_is_not_blamed_on_the_comment_before_it() {
    assert!(
        error("[White \"Tal\"]\n{a {b} c}\n{open 1. e4 *")
            .starts_with("game 1, line 3, column 1: the comment is never")
    );
}

#[test]
fn a_long_escape_line_among_the_tags_does_not_split_the_game() {
    let game = game(&format!("[White \"Tal\"]\n{{a}}\n%{}\n[Black \"Euwe\"]\n1. e4 *", "x".repeat(300)));
    assert_eq!(movetext(&game), "{a} 1. e4 *");
}

#[test]
fn a_brace_after_anything_else_is_text() {
    for comment in [
        "a smile :-{ here",
        "better is d4 { or so",
        "as in 12... e5 { or so",
        "e5 is usual { or so",
        "or e5 { as usual",
    ] {
        let game = game(&format!("1. e4 {{{comment}}} c5 *"));
        assert_eq!(game.root().next().unwrap().comment(), comment);
        assert_eq!(game.warnings()[0].kind, WarningKind::BraceInComment);
    }
}

#[test]
fn a_loose_n_is_refused_where_a_knight_can_move() {
    assert!(error("1. d4 d5 2. c4 N f6 *").starts_with("game 1, line 1, column 16: N f6 may be the knight's move"));
    assert_eq!(movetext(&game("1. d4 d5 2. c4 N e6 *")), "1. d4 d5 2. c4 $146 2... e6 *");
}

#[test]
fn an_indent_does_not_hide_an_unclosed_comment() {
    for tags in [ROSTER, "[Event \"a\"]\n\n"] {
        for second in ["\n\n[Event \"b\"]\n\n", "\n\n", " [Event \"b\"] "] {
            let games = games(&format!("{tags}       1. e4 {{open e5 1-0{second}1. d4 {{fine}} d5 0-1\n"));
            assert!(matches!(games[0].as_ref().unwrap_err().kind(), ErrorKind::UnclosedComment));
            assert_eq!(movetext(games[1].as_ref().unwrap()), "1. d4 {fine} 1... d5 0-1");
        }
    }
}

#[test]
fn what_earlier_releases_wrote_with_a_brace_opens_whole() {
    for start in [format!("{ROSTER}       "), format!("{ROSTER}%braces-in-comments-are-text\n")] {
        let game = game(&format!("{start}1. e4 {{best e5 2. Nf3 {{develops}} 1... Nc6 1-0\n\n"));
        assert_eq!(game.root().next().unwrap().comment(), "best e5 2. Nf3 {develops");
        assert_eq!(game.warnings(), []);
    }
}

#[test]
fn a_line_that_only_looks_like_a_tag_is_passed_once() {
    for line in ["[%a \"b\"]", "[%a\"", "[%a]"] {
        let text = format!("{line}\n[Event \"b\"]\n\n1. d4 *");
        let games: Vec<_> = Reader::new(text.as_bytes()).take(3).collect();
        assert!(games.len() < 3, "{line}");
        assert_eq!(movetext(games.last().unwrap().as_ref().unwrap()), "1. d4 *", "{line}");
    }
}

#[test]
fn the_dots_of_a_move_number_may_follow_any_blanks() {
    for blanks in [" ", "  ", "\n", "\r\n"] {
        assert_eq!(game(&format!("1.{blanks}. e4 e5 2. Nf3 Nc6 *")).warnings(), [], "{blanks:?}");
    }
}

#[test]
fn every_spelling_of_a_result_is_read_and_written_back() {
    use GameResult::{BlackWins, Draw, HalfPointToBlack, HalfPointToWhite, WhiteWins};
    for (spellings, result) in [
        ("1/2-0|0.5-0|½-0", HalfPointToWhite),
        ("0-1/2|0-0.5|0 - ½", HalfPointToBlack),
        ("1-0|1 - 0|1 – 0|1:0", WhiteWins),
        ("0-1|0 - 1", BlackWins),
        ("1/2-1/2|0.5-0.5|½ - ½|0.5 - 0.5|1/2 - 1/2", Draw),
    ] {
        for spelling in spellings.split('|') {
            for (tag, gap) in [("", " "), ("", ""), (spelling, "\n")] {
                let text = format!("[Result \"{tag}\"] 1. e4 e5 2. Nf3 Nf6 3. Be2 Be7{gap}{spelling}\n1. d4 *");
                let games = games(&text);
                let first = games[0].as_ref().unwrap_or_else(|error| panic!("{text}: {error}"));
                assert_eq!((games.len(), first.main_line().count(), first.game_result()), (2, 6, result), "{text}");
                assert_eq!(first.warnings(), [], "{text}");
                assert_eq!(game(&first.to_string()).game_result(), result);
            }
        }
    }
}

#[test]
fn text_that_is_no_move_is_kept_as_a_comment() {
    for (text, written) in [
        ("1. e4 e5 (1... c5 2. Nf6 d6 3. d4 {mine}) 2. Nf3 *", "1. e4 e5 (1... c5 {Nf6 d6 3. d4 (mine)}) 2. Nf3 *"),
        ("1. e4 (1. e5 {[%clk 0:01:00]} (1. d4)) *", "1. e4 {e5 ([ %clk 0:01:00]) (1. d4)} *"),
        ("(1. d4 d5 {mine}) 1. e4 *", "{(1. d4 d5 (mine))} 1. e4 *"),
        ("{intro}\n; more\n\n[Event \"a\"]\n\n1. e4 *", "{intro} {more} 1. e4 *"),
        ("1. e4 1-0\n; resigned\n", "1. e4 {resigned} 1-0"),
    ] {
        assert_eq!(movetext(&game(text)), written);
    }
}

#[test]
fn a_mate_for_black_has_several_spellings() {
    for value in ["#-1", "-#1,20", "-M1", "M-1"] {
        assert_eq!(Comment::new(&format!("[%eval {value}]")).evaluation().unwrap().score, Score::Mate(-1));
    }
    assert_eq!(Comment::new("[%eval +M2]").evaluation().unwrap().score, Score::Mate(2));
    assert_eq!(Comment::new("[%eval -#-1]").evaluation(), None);
}

#[test]
fn the_reason_for_a_draw_has_several_spellings() {
    for (words, reason) in [
        ("3-Fold repetition", DrawReason::ThreefoldRepetition),
        ("Draw by fivefold repetition", DrawReason::FivefoldRepetition),
        ("Fifty moves rule", DrawReason::FiftyMoves),
        ("50-Move Rule.", DrawReason::FiftyMoves),
        ("Stalemate", DrawReason::Stalemate),
        ("Draw by insufficient mating material", DrawReason::InsufficientMaterial),
    ] {
        let game = game(&format!("[TerminationDetails \"{words}\"] 1. e4 1/2-1/2"));
        assert_eq!(game.outcome(), Some(Outcome::Draw(reason)));
    }
}

#[test]
fn a_result_against_the_board_is_a_warning_that_the_game_carries() {
    let doubtful = game("1. f3 e5 2. g4 Qh4# 1-0");
    assert!(doubtful.warnings()[0].to_string().ends_with("does not match the last position: Black wins by checkmate"));
    assert_eq!(game("1. f3 e5 2. g4 Qh4# 0-1").warnings(), []);
    assert_eq!(game("1. e4 , e5 *"), game("1. e4 e5 *"));
}

#[test]
fn en_passant_in_epd_has_several_spellings() {
    for operation in ["pv e5xd6/ep", "pv exd6 ep", "pv exd6 (e.p.)"] {
        let record: epd::Record = format!("4k3/8/8/3pP3/8/8/8/4K3 w - d6 {operation};").parse().unwrap();
        assert_eq!(record.moves("pv").iter().map(|mv| mv.is_en_passant()).collect::<Vec<_>>(), [true]);
    }
}

#[test]
fn input_with_no_game_is_one_error_that_says_why() {
    let page = b"\n<!DOCTYPE html>\n<style>\n* {margin: 0}\n/*\n */\n</style>\n[\"a\", 1]\n1. e4 is a move\n</html>";
    for (input, cause) in [
        (&page[..], "no game"),
        (b"Not found", "no game"),
        (b"7z\xBC\xAF\x27\x1C", "7z"),
        (b"Rar!\x1A\x07\x00", "rar"),
        (b"\x04\x22\x4D\x18\x64", "lz4"),
    ] {
        let chunked = Reader::new(input).chunks(100).flat_map(|chunk| chunk.into_reader());
        for all in [Vec::from_iter(Reader::new(input)), chunked.collect()] {
            let [only] = all.try_into().unwrap();
            assert!(only.unwrap_err().to_string().contains(cause), "{cause}");
        }
    }
    for (input, cause) in [(&b"\x1F\x8B\x08\x00\n\x01\n"[..], "gzip"), (page, "web page")] {
        let [only] = Vec::from_iter(epd::read(input)).try_into().unwrap();
        assert!(only.unwrap_err().to_string().contains(cause), "{cause}");
    }
    assert!(games(" \n\n").is_empty());
    assert_eq!(game("<html><pre>\n[Event \"a\"]\n\n1. e4 *\n</pre></html>").main_line().count(), 1);
}

#[test]
fn an_error_after_a_long_run_of_blanks_has_its_place() {
    for (blank, place) in
        [("\n", "line 600001, column 1"), ("\r", "line 600001, column 1"), (" ", "line 1, column 600006")]
    {
        let run = blank.repeat(600_000);
        for text in [format!("1. e4{run}Ke7 *"), format!("     {run}1. Ke2 *")] {
            let error = games(&text).remove(0).unwrap_err();
            let column = error.location().column - if text.starts_with(' ') { 3 } else { 0 };
            assert_eq!(format!("line {}, column {column}", error.location().line), place);
        }
    }
}
