//! Games of the variants, as trees and as PGN.

use std::ops::ControlFlow;

use rayboard::Color;
use rayboard::game::EditError;
use rayboard::pgn::{Options, Reader};
use rayboard::variant::{Game, Variant};

use crate::variant_rules::{after, for_each_board};

const MIXED: &str = r#"[White "a"]

1. e4 e5 *

[Variant "crazy house"]

1. e4 d5 2. exd5 Qxd5 3. @e4 (3. P@c4 {[%clk 0:00:05]} p@e2) 3... P@h3! {[%clk 0:00:07]} *

[Variant "Bughouse"]

1. e4 *

[FEN "8/8/8/8/8/8/n7/R7 w - - 0 1"]

{Take the knight.} 1. Rxa2 *

[Variant "Atomic960"] [FEN "1r2k3/8/8/8/8/8/8/1R2K3 w Qq - 0 1"]

1. O-O-O Kf8 2. Kb1 *
"#;

#[test]
fn one_loop_reads_a_mixed_file() {
    let mut reader = Reader::new(MIXED.as_bytes());
    let games: Vec<_> = reader.variant_games().collect();
    let name = |game: &Game| game.start_position().variant().name();
    let names: Vec<_> = games.iter().map(|game| game.as_ref().map_or("error", name)).collect();
    assert_eq!(names, ["standard", "crazyhouse", "error", "lesson", "error"]);
    assert!(
        games[2]
            .as_ref()
            .unwrap_err()
            .to_string()
            .starts_with("game 3, line 9, column 1: the variant \"Bughouse\" is not supported")
    );

    let written = games[1].as_ref().unwrap().to_string();
    assert!(written.contains("[Variant \"Crazyhouse\"]"));
    assert!(!written.contains("FEN"));
    assert!(written.contains("3. @e4 (3. @c4"));
    assert_eq!(games[3].as_ref().unwrap().root().comment(), "Take the knight.");
    let error = games.into_iter().last().unwrap().unwrap_err();
    assert!(error.partial_game().is_none());
    assert!(error.partial_variant_game().is_some());
    assert_eq!(error.into_partial_variant_game().unwrap().main_line().count(), 2);
}

#[test]
fn the_main_line_calls_agree_with_the_tree() {
    let mut readers = [(); 3].map(|()| Reader::new(MIXED.as_bytes()));
    let [trees, plain, annotated] = &mut readers;
    let mut clocks = Vec::new();
    for game in trees.variant_games() {
        let record = plain.next_record().unwrap().unwrap();
        assert!(game.iter().all(|game| record.variant_start_position() == Some(*game.start_position())));
        let end = game.ok().map(|game| *game.final_board());
        assert_eq!(record.variant_main_line(|_, _| {}).ok(), end);
        let visited = annotated.next_record().unwrap().unwrap().variant_annotated_main_line(|step| {
            clocks.extend(step.clock().map(|clock| (step.mv.to_string(), clock.as_secs())));
            ControlFlow::Continue(())
        });
        assert_eq!(visited.ok(), end);
    }
    assert_eq!(clocks, [("P@h3".into(), 7)]);
}

#[test]
fn the_standard_calls_name_the_call_that_reads_a_variant() {
    let error = Reader::new(MIXED.as_bytes()).nth(1).unwrap().unwrap_err();
    assert!(error.to_string().contains("Record::variant_game"), "{error}");
}

#[test]
fn a_lesson_is_read_with_a_warning_and_written_as_it_came() {
    let text = "[FEN \"8/8/8/8/8/8/n7/R7 w - - 0 1\"] [Variant \"From Position\"] 1. Rxa2 *";
    let mut reader = Reader::new(text.as_bytes());
    let game = reader.variant_games().next().unwrap().unwrap();
    assert_eq!(reader.warnings()[0].kind.to_string(), "read the game as a lesson, since White has no king");
    assert_eq!(game.tag("Variant"), Some("From Position"));
    assert!(
        Reader::with_options(text.as_bytes(), Options::new().strict(true)).variant_games().next().unwrap().is_err()
    );
    assert!("[FEN \"k7/8/8/8/8/8/8/R6K w\"] *".parse::<Game>().is_err());
    assert_eq!(Game::new(*after("lesson k7/8/8/8/8/8/8/R6K w", "")).tag("Variant"), Some("Lesson"));
}

#[test]
fn every_game_reads_back() {
    for_each_board(2, |board| {
        if board.ply() % 25 == 0 || board.outcome().is_some() {
            let game = Game::from(board);
            let read: Game = game.to_string().parse().unwrap();
            assert_eq!((&read, &read.final_board()), (&game, board));
        }
    });
}

#[test]
fn a_variants_tree_is_edited_like_any_other() {
    let mut game: Game = "[Variant \"Crazyhouse\"] 1. e4 d5 2. exd5 Qxd5 3. Nc3 *".parse().unwrap();
    game.merge(&"[Variant \"Crazyhouse\"] 1. e4 d5 2. exd5 Qxd5 3. @c4 {a drop} *".parse().unwrap()).unwrap();
    game.go_to_path(&"e2e4 d7d5 e4d5 d8d5 P@c4".parse().unwrap()).unwrap();
    assert_eq!(game.move_in_words().unwrap(), "White drops a pawn on c4");
    assert!(game.promote_variation());
    assert_eq!(game.start_position().san_line(game.main_line()).unwrap(), "1. e4 d5 2. exd5 Qxd5 3. @c4");
    assert_eq!(game.live().resign(Color::Black).unwrap().to_string(), "Black resigns");

    assert_eq!(game.merge(&Game::default()), Err(EditError::OtherPosition));
    assert_eq!(game.set_tag("Variant", "Atomic"), Err(EditError::OtherVariant("Atomic".into())));
    assert_eq!((game.remove_tag("Variant").as_deref(), game.tag("Variant")), (Some("Crazyhouse"), Some("Crazyhouse")));

    let mut race = Game::new(Variant::Antichess.start_position());
    race.play(race.board().parse_san("e3").unwrap()).unwrap();
    assert!(race.to_string().contains("[Variant \"Antichess\"]\n\n1. e3 *"));
    let promotion = after("antichess 8/P7/8/8/8/8/p7/8 w", "a8=K");
    assert_eq!(
        Game::from(&promotion).move_in_words().unwrap(),
        "White moves the pawn from a7 to a8 and promotes to a king"
    );
}
