//! The game tree and its cursor.

use rayboard::game::{EditError, Jump, Nag, OutOfRange};
use rayboard::{Color, DrawReason, Game, Outcome, Piece};

use crate::arbitrary::{self, check};
use crate::{board_after, position};

fn game(text: &str) -> Game {
    text.parse().unwrap()
}

fn play(game: &mut Game, moves: &str) {
    for san in moves.split(' ') {
        game.play(game.board().parse_san(san).unwrap()).unwrap();
    }
}

pub fn movetext(game: &Game) -> String {
    game.to_string().split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

#[test]
fn the_cursor_steps_and_tells_already_there_from_moved() {
    let mut game = game("1. e4 e5 2. Nf3 *");
    assert_eq!((game.back(), game.go_to_start()), (None, Jump::AlreadyThere));
    assert_eq!(game.forward().unwrap().to_string(), "e2e4");
    assert_eq!((game.go_to_end(), game.go_to_end(), game.forward()), (Jump::Moved, Jump::AlreadyThere, None));
    assert_eq!((game.go_to_ply(2), game.go_to_ply(2)), (Ok(Jump::Moved), Ok(Jump::AlreadyThere)));
    assert_eq!(game.board(), &board_after("start", "e4 e5"));
}

#[test]
fn a_jump_out_of_range_moves_nothing() {
    let mut game = game("[FEN \"4k3/8/8/8/8/8/8/R3K3 b - - 0 40\"] 40... Kd7 41. Ra7+ Kc6 *");
    assert_eq!((game.go_to_move(41, Color::White), game.board().ply()), (Ok(Jump::Moved), 2));
    for (number, color) in [(0, Color::White), (40, Color::White), (42, Color::White), (u32::MAX, Color::Black)] {
        assert_eq!(game.go_to_move(number, color), Err(OutOfRange::Move { number, color }));
    }
    assert_eq!(game.go_to_ply(usize::MAX), Err(OutOfRange::Ply { ply: usize::MAX, plies: 3 }));
    assert_eq!(game.enter_variation(1), Err(OutOfRange::Variation { index: 1, count: 1 }));
    assert_eq!(game.board().ply(), 2);
    assert_eq!((game.go_to_move(40, Color::Black), game.board().ply()), (Ok(Jump::Moved), 1));
}

#[test]
fn a_new_move_makes_a_variation_that_can_be_entered_promoted_and_deleted() {
    let mut game = game("1. e4 e5 2. Nf3 *");
    play(&mut game, "e4 c5 c3");
    assert_eq!((movetext(&game).as_str(), game.is_on_main_line()), ("1. e4 e5 (1... c5 2. c3) 2. Nf3 *", false));
    assert_eq!((game.leave_variation(), game.board().ply()), (Jump::Moved, 1));
    assert!(game.enter_variation(1).is_ok());
    assert!(game.promote_variation());
    assert!(!game.promote_variation());
    assert_eq!(movetext(&game), "1. e4 c5 (1... e5 2. Nf3) 2. c3 *");

    game.back();
    play(&mut game, "e5 Nf3");
    let doomed = game.current().id();
    assert!(game.delete_variation());
    assert!(!game.delete_variation());
    assert_eq!((movetext(&game).as_str(), game.go_to(doomed)), ("1. e4 c5 2. c3 *", Err(OutOfRange::Node)));
}

#[test]
fn a_nested_variation_can_become_the_main_line() {
    let mut game = game("1. e4 (1. d4 d5 (1... Nf6 2. c4)) *");
    play(&mut game, "d4 Nf6");
    game.promote_to_main_line();
    assert_eq!(movetext(&game), "1. d4 (1. e4) 1... Nf6 (1... d5) 2. c4 *");
}

#[test]
fn the_board_is_always_that_of_the_moves_up_to_the_cursor() {
    check(200, arbitrary::game(), |mut game| {
        let mut waiting = vec![(game.root().id(), rayboard::Board::from(*game.start_position()))];
        while let Some((id, board)) = waiting.pop() {
            game.go_to(id).unwrap();
            assert_eq!(game.board(), &board);
            for child in game.current().children() {
                let mut next = board.clone();
                next.make_unchecked(child.mv().unwrap());
                waiting.insert(waiting.len() / 2, (child.id(), next));
            }
        }
    });
}

#[test]
fn the_cursor_shows_the_tray_the_latest_moves_and_the_words() {
    let mut game = game("1. e4 Nf6 2. e5 d5 3. exd6 Be6 4. dxc7 Nc6 5. cxd8=Q+ Rxd8 6. a3 -- *");
    let words: Vec<_> = std::iter::from_fn(|| game.forward().and_then(|_| game.move_in_words())).collect();
    assert_eq!(words[1], "Black moves the knight from g8 to f6");
    assert_eq!(words[4], "White takes the pawn on d5 en passant");
    assert_eq!(words[8], "White takes the queen on d8 with the pawn from c7 and promotes to a queen, check");
    assert_eq!(words[11], "Black passes");
    game.go_to_move(5, Color::Black).unwrap();
    assert!(game.board().captured().eq([Piece::BlackPawn, Piece::BlackPawn, Piece::BlackQueen, Piece::WhiteQueen]));
    let latest = Color::ALL.map(|color| game.latest_move(color).map(|(before, mv)| before.san(mv).to_string()));
    assert_eq!(latest, [Some("cxd8=Q+".into()), Some("Rxd8".into())]);
    let castler = position("r3k3/8/8/8/8/8/8/4K3 b q");
    assert_eq!(castler.move_in_words(castler.parse_san("O-O-O").unwrap()), "Black castles queenside");
}

#[test]
fn the_result_follows_a_mate_and_goes_with_it() {
    let mut game = Game::default();
    play(&mut game, "f3 e5 g4 Qh4");
    assert_eq!((game.result(), game.outcome().unwrap().to_string().as_str()), ("0-1", "Black wins by checkmate"));
    game.delete_move();
    assert_eq!((game.result(), game.outcome()), ("*", None));
}

#[test]
fn a_recorded_outcome_survives_pgn() {
    let draws = [DrawReason::Agreement, DrawReason::FiftyMoves, DrawReason::ThreefoldRepetition, DrawReason::Timeout];
    let wins =
        [Outcome::resignation(&position("start"), Color::White), Outcome::timeout(&position("start"), Color::Black)];
    for outcome in
        draws.into_iter().chain([DrawReason::Resignation]).map(Outcome::Draw).chain(wins).map(Some).chain([None])
    {
        let mut played = game("1. e4 1-0");
        played.set_outcome(outcome);
        assert_eq!(game(&played.to_string()).outcome(), outcome);
    }
}

#[test]
fn an_edit_that_pgn_cannot_hold_is_refused_and_changes_nothing() {
    let mut game = Game::default();
    assert_eq!(game.set_tag("two words", "x"), Err(EditError::TagName("two words".into())));
    assert_eq!(game.set_tag("White", "a\"]\n1. e4"), Err(EditError::ControlCharacter('\n')));
    assert_eq!(game.set_tag("fen", "8/8"), Err(EditError::DerivedTag("FEN")));
    assert_eq!(game.set_tag("Result", "2-0"), Err(EditError::Result("2-0".into())));
    assert_eq!(game.set_tag("Variant", "Atomic"), Err(EditError::UnsupportedVariant("Atomic".into())));
    assert_eq!(game.set_nags(&[Nag::GOOD]), Err(EditError::NoMove));
    assert_eq!(game, Game::default());
}

#[test]
fn a_very_long_or_deep_game_needs_little_stack() {
    let long = Game::from(&board_after("start", &"Nf3 Nf6 Ng1 Ng8 ".repeat(20_000)));
    let mut deep = Game::default();
    for mv in long.main_line().take(20_000) {
        let other = deep.board().legal_moves().into_iter().find(|&other| other != mv).unwrap();
        deep.play(other).unwrap();
        deep.back();
        deep.play(mv).unwrap();
    }
    let work = move || {
        for game in [long, deep] {
            assert_eq!(game.clone(), game);
            assert!(game.to_string().len() > 100_000);
            assert!(!format!("{game:?}").is_empty());
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_refused_live_call_leaves_the_cursor() {
    let mut game: Game = "1. e4 e5 (1... c5) *".parse().unwrap();
    game.go_to_ply(1).unwrap();
    assert!(game.live().play_uci("c7c5".parse().unwrap()).is_err());
    assert!(game.live().claim_draw().is_err());
    assert_eq!(game.live().board().ply(), 2);
    assert_eq!(game.board().ply(), 1);
    game.live().play_uci("g1f3".parse().unwrap()).unwrap();
    assert_eq!(game.board().history_san(), "1. e4 e5 2. Nf3");
}

#[test]
fn a_node_far_from_the_cursor_has_its_san_and_its_depth() {
    let text = format!("{} e4 (d4 d5 (f5 c4)) f5 Qh5+ *", "Nf3 Nf6 Ng1 Ng8 ".repeat(40));
    let mut game: Game = text.parse().unwrap();
    for _ in 0..2 {
        for (before, node) in game.walk() {
            assert_eq!(node.san(), Some(before.san(node.mv().unwrap())));
            assert_eq!(node.depth(), game.node(node.id()).unwrap().depth());
            assert_eq!(node.parent().unwrap().depth() + usize::from(node.starts_variation()), node.depth());
        }
        game.go_to_ply(161).unwrap();
        game.delete_move();
        game.play(game.board().parse_san("h4").unwrap()).unwrap();
        game.go_to_start();
    }
}
