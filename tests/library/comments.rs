//! Typed commands and tags.

use std::time::Duration;

use rayboard::game::{Arrow, Circle, Comment, Date, Evaluation, GameResult, MarkColor, Nag, Score, TimeControl};
use rayboard::{Color, Game, Square};

#[test]
fn an_evaluation_is_centipawns_or_a_mate_with_an_optional_depth() {
    let cases = [
        ("0.31", Some((Score::Centipawns(31), None))),
        ("-1.5,22", Some((Score::Centipawns(-150), Some(22)))),
        ("+3", Some((Score::Centipawns(300), None))),
        ("-.005", Some((Score::Centipawns(-1), None))),
        ("#-3,40", Some((Score::Mate(-3), Some(40)))),
        ("1e9", None),
        ("99999999999999999999", None),
        ("-", None),
        ("0.3,deep", None),
    ];
    for (value, expected) in cases {
        let found = Comment::new(&format!("[%eval {value}]")).evaluation();
        assert_eq!(found, expected.map(|(score, depth)| Evaluation { score, depth }), "{value}");
        assert!(found.is_none_or(|found| Comment::new(&format!("[%eval {found}]")).evaluation() == Some(found)));
    }
}

#[test]
fn a_time_has_two_fields_or_three_and_may_have_a_fraction() {
    let cases = [("0:04:58", Some(298_000)), ("4:58", Some(298_000)), ("12:00:00.1", Some(43_200_100)), ("a:1", None)];
    for (value, millis) in cases {
        let text = format!("[%clk {value}][%emt\n{value} ]");
        let expected = millis.map(Duration::from_millis);
        assert_eq!((Comment::new(&text).clock(), Comment::new(&text).elapsed()), (expected, expected), "{value}");
    }
    assert_eq!(Comment::new("[%emt 2.5]").elapsed(), Some(Duration::from_millis(2500)));
}

#[test]
fn a_quoted_value_may_hold_a_bracket_and_a_broken_command_costs_only_itself() {
    let comment = Comment::new(r#"a [%tqu "x] [%clk 0:09]",e4] b [%open [%clk 0:01] 5" [%x 6"] c"#);
    assert_eq!(Vec::from_iter(comment.commands()), [("tqu", r#""x] [%clk 0:09]",e4"#), ("clk", "0:01"), ("x", "6\"")]);
    assert_eq!(comment.prose(), "a b [%open 5\" c");
}

#[test]
fn a_node_has_the_commands_of_its_comments() {
    let game: Game = "1. e4 {[%cal Ge2e4, Xa1a2] [%csl Rd5]} {[%cal Bb1c3][%eval #2][%emt 0:00:03]} *".parse().unwrap();
    let node = game.root().next().unwrap();
    let arrows = [(MarkColor::Green, Square::E2, Square::E4), (MarkColor::Blue, Square::B1, Square::C3)];
    assert!(node.arrows().eq(arrows.map(|(color, from, to)| Arrow { color, from, to })));
    assert!(node.circles().eq([Circle { color: MarkColor::Red, square: Square::D5 }]));
    assert_eq!((node.evaluation(), node.elapsed()), (Some(Score::Mate(2).into()), Some(Duration::from_secs(3))));
}

#[test]
fn a_date_may_have_unknown_parts() {
    let cases = [
        ("1992.08.31", "1992.08.31"),
        ("1992-8-3", "1992.08.03"),
        ("1858", "1858.??.??"),
        ("19??.02.29", "????.02.29"),
    ];
    for (text, written) in cases {
        assert_eq!(text.parse::<Date>().unwrap().to_string(), written);
    }
    for text in ["1993.02.29", "31.08.1992", "1992.13.01", "1992.01.01.01", "", "soon"] {
        assert!(text.parse::<Date>().is_err(), "{text}");
    }
}

#[test]
fn a_time_control_is_written_as_it_is_read() {
    for text in ["-", "300", "180+2", "10+0.1", "40/7200:20/3600:900+30", "*180"] {
        assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), text);
    }
    for text in ["?", "", "0/60", "5 min", "1:2:3:4:5"] {
        assert!(text.parse::<TimeControl>().is_err(), "{text}");
    }
}

#[test]
fn a_record_and_its_game_have_the_same_typed_tags() {
    let text = r#"[WhiteElo "2851"][BlackElo "?"][UTCDate "2025.05.01"][TimeControl "60+1"][Result "+/-"] 1-0"#;
    let (game, mut reader) = (text.parse::<Game>().unwrap(), rayboard::pgn::Reader::new(text.as_bytes()));
    let record = reader.next_record().unwrap().unwrap();
    let expected = ([Some(2851), None], "2025.05.01".parse().ok(), "60+1".parse().ok(), GameResult::WhiteWinsByForfeit);
    assert_eq!(
        (Color::ALL.map(|color| game.rating(color)), game.date(), game.time_control(), game.game_result()),
        expected
    );
    assert_eq!(
        (Color::ALL.map(|color| record.rating(color)), record.date(), record.time_control(), record.game_result()),
        expected
    );
}

#[test]
fn commands_are_read_as_other_programs_write_them() {
    let node = |comment: &str, read: fn(rayboard::game::Node<'_>) -> String| {
        let game: rayboard::Game = format!("1. e4 {{{comment}}} *").parse().unwrap();
        read(game.root().next().unwrap())
    };
    for (text, read) in
        [("27,22", "0.27,22"), ("-3,9", "-0.03,9"), ("0.21/14", "0.21,14"), ("2", "2.00"), ("#3,9", "#3,9")]
    {
        assert_eq!(node(&format!("[%eval {text}]"), |node| node.evaluation().unwrap().to_string()), read);
    }
    assert_eq!(node("[%emt 0:\r\n00:05]", |node| format!("{:?}", node.elapsed())), "Some(5s)");
    assert_eq!(node("[%calRc2c4]", |node| node.arrows().map(|arrow| arrow.to_string()).collect()), "Rc2c4");
}

#[test]
fn a_time_is_rounded_to_milliseconds() {
    let mut game = rayboard::Game::default();
    for (nanos, text) in [(59_123_456_789, "[%clk 0:00:59.123]"), (59_999_600_000, "[%clk 0:01:00]")] {
        game.set_clock(Some(std::time::Duration::from_nanos(nanos))).unwrap();
        assert_eq!(game.current().comment(), text);
    }
}

#[test]
fn the_named_glyphs_have_their_symbols() {
    let glyphs = [Nag::GOOD, Nag::MISTAKE, Nag::BRILLIANT, Nag::BLUNDER, Nag::SPECULATIVE, Nag::DUBIOUS];
    assert_eq!(glyphs.map(|nag| nag.symbol().unwrap()), ["!", "?", "!!", "??", "!?", "?!"]);
}
