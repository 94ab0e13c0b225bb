//! Moves backward, and whether a side can still checkmate.

use std::collections::HashSet;

use rayboard::{Color, DrawReason, Game, MatingLine, Outcome, Position, Unmove, UnmoveFilter};

use crate::arbitrary::{check, for_each_position, read, setup};
use crate::position;

fn unmoves(fen: &str) -> String {
    let mut texts: Vec<_> =
        position(fen).unmoves_with(UnmoveFilter::ALL.without_uncaptures()).map(|unmove| unmove.to_string()).collect();
    texts.sort();
    texts.join(" ")
}

#[test]
fn each_move_is_undone_by_an_unmove() {
    for_each_position(6, |pair| {
        for mv in pair.board.legal_moves() {
            let (after, captured) =
                (pair.board.play_unchecked(mv), pair.board.captured_piece(mv).map(|piece| piece.kind()));
            let unmove = after.unmoves().find(|unmove| (unmove.mv(), unmove.captured()) == (mv, captured));
            let before = after.unplay(unmove.unwrap_or_else(|| panic!("{} {mv}", pair.board)));
            assert!(before.iter().eq(pair.board.iter()));
            assert_eq!(before.fullmove_number(), pair.board.fullmove_number());
        }
    });
}

#[test]
fn each_unmove_is_redone_by_a_move() {
    for_each_position(6, |pair| {
        let (mut all, mut seen) = (pair.board.unmoves(), HashSet::new());
        for left in (0..all.len()).rev() {
            let unmove = all.next().unwrap();
            let before = pair.board.unplay(unmove);
            assert_eq!(before.to_setup().to_position(), Ok(before), "{} {unmove}", pair.board);
            let again = before.play(unmove.mv()).unwrap();
            assert_eq!(
                (again.key(), again.en_passant()),
                (pair.board.key(), pair.board.en_passant()),
                "{} {unmove}",
                pair.board
            );
            assert!(seen.insert(unmove));
            assert_eq!(all.len(), left);
        }
        assert_eq!(all.next(), None);
    });
}

#[test]
fn filters_leave_out_exactly_their_kind() {
    for_each_position(2, |pair| {
        let agrees = |filter, keep: fn(&Unmove) -> bool| {
            HashSet::<Unmove>::from_iter(pair.board.unmoves_with(filter)) == pair.board.unmoves().filter(keep).collect()
        };
        assert!(agrees(UnmoveFilter::default().without_uncaptures(), |unmove| unmove.captured().is_none()));
        assert!(agrees(UnmoveFilter::ALL.without_unpromotions(), |unmove| unmove.mv().promotion().is_none()));
        assert!(agrees(UnmoveFilter::ALL.without_uncastling(), |unmove| !unmove.mv().is_castling()));
    });
}

#[test]
fn rights_tell_what_cannot_have_moved() {
    assert_eq!(unmoves("7k/8/8/8/8/8/8/R3K3 b Q"), "");
    assert_eq!(unmoves("7k/8/8/8/3pP3/8/8/K7 b - e3"), "e2e4");
    assert_eq!(unmoves("7k/8/8/8/3pP3/8/8/K7 b - -"), "a2a1 b1a1 b2a1 e3e4");
    let passant = position("7k/8/4P3/8/8/8/8/K7 b - - 0 1");
    let unmove =
        passant.unmoves().find(|unmove| unmove.to_string() == "d5e6xP" && unmove.mv().is_en_passant()).unwrap();
    assert_eq!(passant.unplay(unmove).to_string(), "7k/8/8/3Pp3/8/8/8/K7 w - e6 0 1");
}

#[test]
fn a_side_that_cannot_checkmate_is_proved_so() {
    let cases = [
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w", [false, false]),
        ("4k3/8/8/1p2p2p/1P2P2P/8/8/3BK3 w", [true, true]),
        ("k7/Pp6/1P6/8/8/8/8/4K3 w", [false, false]),
        ("7k/8/8/8/8/8/6q1/7K w", [false, false]),
        ("4k3/8/8/8/8/8/8/R3K3 w", [true, false]),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/1P6/4K3 w", [true, true]),
        ("4k3/8/8/2p1p1p1/pPP1P1P1/P7/8/4K3 b - b3", [true, true]),
    ];
    for (fen, can) in cases {
        let start = position(fen);
        assert_eq!(Color::ALL.map(|color| start.can_checkmate(color, 100_000)), can.map(Some), "{fen}");
        assert_eq!(start.is_dead(100_000), Some(can == [false; 2]));
    }
    assert_eq!((Position::default().can_checkmate(Color::White, 10), Position::default().is_dead(0)), (None, None));
}

#[test]
fn a_line_that_is_found_checkmates_and_a_proof_survives_every_move() {
    check(150, setup(), |naive| {
        let start = read(&naive);
        for color in Color::ALL {
            match start.mating_line(color, 300) {
                MatingLine::Found(moves) => {
                    let end = moves.iter().fold(start, |position, &mv| position.play(mv).unwrap());
                    assert!(end.is_checkmate());
                    assert_ne!(end.side_to_move(), color);
                }
                MatingLine::Impossible => {
                    assert!(
                        start
                            .legal_moves()
                            .iter()
                            .all(|&mv| start.play_unchecked(mv).can_checkmate(color, 300) != Some(true))
                    );
                }
                MatingLine::Unknown => {}
            }
        }
    });
}

#[test]
fn a_flag_that_falls_against_a_side_that_cannot_checkmate_draws() {
    let locked = position("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w");
    assert_eq!(Outcome::timeout(&locked, Color::White), Outcome::Draw(DrawReason::Timeout));
    assert_eq!(Outcome::resignation(&locked, Color::Black), Outcome::Draw(DrawReason::Resignation));
    assert_eq!(Outcome::timeout(&position("7k/8/8/8/8/8/6q1/7K w"), Color::White), Outcome::Draw(DrawReason::Timeout));

    let mut game = Game::new(locked);
    assert_eq!(game.outcome(), None);
    game.set_outcome(Some(Outcome::Draw(DrawReason::DeadPosition)));
    assert_eq!(game.to_string().parse::<Game>().unwrap().outcome(), Some(Outcome::Draw(DrawReason::DeadPosition)));
}
