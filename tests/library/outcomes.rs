//! How a game ends.

use rayboard::{Color, DrawReason, Game, Outcome, WinReason};

use crate::arbitrary::{Pair, for_each_position};
use crate::{board_after, position};

const SHUFFLE: &str = "Nf3 Nf6 Ng1 Ng8 ";

#[test]
fn mate_and_stalemate_are_those_of_the_reference() {
    for_each_position(50, |Pair { naive, legal, board }| {
        let (is_stuck, in_check) = (legal.is_empty(), naive.in_check(naive.white));
        assert_eq!((board.is_checkmate(), board.is_stalemate()), (is_stuck && in_check, is_stuck && !in_check));
    });
    assert_eq!(board_after("7k/8/6Q1/8/8/8/8/K7 b", "").outcome(), Some(Outcome::Draw(DrawReason::Stalemate)));
}

#[test]
fn three_occurrences_can_be_claimed_and_five_end_the_game() {
    let after = |times: usize| board_after("start", &SHUFFLE.repeat(times));
    assert_eq!((after(1).claimable_draw(), after(1).outcome()), (None, None));
    assert_eq!((after(2).claimable_draw(), after(3).outcome()), (Some(DrawReason::ThreefoldRepetition), None));
    assert_eq!(after(4).outcome(), Some(Outcome::Draw(DrawReason::FivefoldRepetition)));
}

#[test]
fn a_draw_can_be_claimed_by_announcing_the_move() {
    let claim = |start, moves, san| {
        let board = board_after(start, moves);
        assert_eq!(board.claimable_draw(), None);
        board.claimable_draw_after(board.parse_san(san).unwrap()).unwrap()
    };
    assert_eq!(claim("start", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1", "Ng8"), Some(DrawReason::ThreefoldRepetition));
    assert_eq!(claim("start", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1", "Nh5"), None);
    let late = "7k/8/6K1/8/8/8/P7/1R6 w - - 99 80";
    assert_eq!(claim(late, "", "Rb2"), Some(DrawReason::FiftyMoves));
    assert_eq!((claim(late, "", "a3"), claim(late, "", "Rb8")), (None, None));
}

#[test]
fn a_lost_castling_right_makes_another_position() {
    let board = board_after("4k3/8/8/8/8/8/8/4K2R w K", "Rh2 Kd8 Rh1 Ke8 Rh2 Kd8 Rh1 Ke8");
    assert_eq!(board.repetitions(), 2);
}

#[test]
fn seventy_five_moves_end_the_game_unless_the_last_one_mates() {
    let after = |san| board_after("7k/8/6K1/8/8/8/8/1R6 w - - 149 90", san).outcome();
    assert_eq!((after(""), after("Rb2")), (None, Some(Outcome::Draw(DrawReason::SeventyFiveMoves))));
    assert_eq!(after("Rb8"), Some(Outcome::Win { winner: Color::White, reason: WinReason::Checkmate }));
}

#[test]
fn a_side_has_insufficient_material_only_if_no_help_lets_it_mate() {
    // White's pieces, Black's pieces, and whether White could not mate.
    let cases = [
        ("K7", "kq6", true),
        ("KN6", "k7", true),
        ("KN6", "kq6", true),
        ("KN6", "kr6", false),
        ("KN6", "kb6", false),
        ("KNN5", "k7", false),
        ("KB1B4", "k7", true),
        ("KBB5", "k7", false),
        ("KB6", "krq5", true),
        ("KB6", "k1b5", true),
        ("KB6", "kb6", false),
        ("KB6", "kn6", false),
        ("KR6", "k7", false),
    ];
    for (white, black, expected) in cases {
        let position = position(&format!("{black}/8/8/8/8/8/8/{white} w"));
        assert_eq!(position.has_insufficient_material(Color::White), expected, "{position}");
        assert_eq!(position.color_flipped().has_insufficient_material(Color::Black), expected);
        let scores = [Outcome::timeout, Outcome::resignation].map(|end| end(&position, Color::Black).score());
        assert_eq!(scores, [if expected { "1/2-1/2" } else { "1-0" }; 2]);
    }
    let dead = board_after("k7/8/8/8/8/8/1q6/KN6 w", "Kxb2");
    assert_eq!(dead.outcome(), Some(Outcome::Draw(DrawReason::InsufficientMaterial)));
}

#[test]
fn a_side_that_only_a_search_shows_to_be_harmless_does_not_win_on_time() {
    let locked = position("1kb4K/1p1p4/1P1P4/8/8/8/8/8 w");
    for side in Color::ALL.into_iter().filter(|&side| locked.can_checkmate(!side, 100_000) == Some(false)) {
        assert_eq!(Outcome::timeout(&locked, side), Outcome::Draw(DrawReason::Timeout));
        assert_eq!(Game::new(locked).live().resign(side), Ok(Outcome::Draw(DrawReason::Resignation)));
    }
    assert_eq!(locked.can_checkmate(Color::Black, 100_000), Some(false));
}

#[test]
fn checkmate_and_stalemate_overrule_the_result_tag() {
    let mated: Game = "1. f3 e5 2. g4 Qh4# 1-0".parse().unwrap();
    assert_eq!(mated.outcome(), Some(Outcome::Win { winner: Color::Black, reason: WinReason::Checkmate }));
    assert!(mated.to_string().contains("[Result \"1-0\"]"));
    let stalemated: Game = "[FEN \"7k/8/6K1/8/8/8/8/5Q2 w\"] 1. Qf7 1-0".parse().unwrap();
    assert_eq!(stalemated.outcome(), Some(Outcome::Draw(DrawReason::Stalemate)));
}

#[test]
fn a_claim_in_a_very_long_game_looks_at_its_end() {
    let board = board_after("start", &"Nf3 Nf6 Ng1 Ng8 ".repeat(1000));
    assert_eq!(board.repetitions(), 1001);
    assert_eq!(board.claimable_draw(), Some(DrawReason::ThreefoldRepetition));
}
