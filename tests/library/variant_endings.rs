//! When a variant's game is drawn, and how its ends are told.

use std::collections::HashSet;

use proptest::collection::vec;
use proptest::prelude::any;
use proptest::prop_oneof;
use proptest::sample::select;
use rayboard::variant::{self, Game, Position, Setup, Variant};
use rayboard::{Color, Outcome, Piece, Square};

use crate::arbitrary::check;
use crate::variant_rules::{after, for_each_board};

#[test]
fn bishops_that_can_checkmate_play_on_in_atomic() {
    let mut game = Game::from(&after("atomic 6bk/7b/8/8/8/8/1K6/4B3 w", ""));
    game.live().play_uci("e1c3".parse().unwrap()).unwrap();
    assert_eq!(game.outcome().unwrap().to_string(), "White wins by checkmate");
}

#[test]
fn a_locked_position_is_a_draw_on_the_board_and_on_time() {
    for start in [
        "atomic 8/2k5/8/4p3/4P3/8/2K5/8 w",
        "atomic 8/2k5/8/4p3/4P3/8/2K1B3/8 w",
        "atomic 4k3/8/8/8/8/8/2B1B3/4K3 w",
        "antichess 8/2b5/8/4p3/4P3/8/2B5/8 w",
        "horde 8/p7/P7/8/8/8/8/k7 b",
    ] {
        let board = after(start, "");
        assert!(matches!(board.outcome(), Some(Outcome::Draw(_))), "{start}");
        assert!(Color::ALL.iter().all(|&side| Outcome::variant_timeout(&board, side).winner().is_none()), "{start}");
    }
}

/// Whether a breadth-first search over some thousand positions finds a win. It trusts no rule about material.
fn finds_win(start: Position, color: Color) -> bool {
    let (mut seen, mut queue) = (HashSet::from([start.key()]), vec![start]);
    for index in 0..1500 {
        let Some(&position) = queue.get(index) else { break };
        let moves = position.legal_moves();
        if moves.is_empty() && variant::Board::from(position).outcome().and_then(Outcome::winner) == Some(color) {
            return true;
        }
        queue.extend(moves.iter().map(|&mv| position.play_unchecked(mv)).filter(|next| seen.insert(next.key())));
    }
    false
}

#[test]
fn a_side_that_is_said_to_be_unable_to_win_cannot() {
    let corner = || select(vec![63_usize, 62, 55, 54, 61, 47, 53, 46, 45]);
    let square = move || prop_oneof![corner(), 0..64_usize];
    let pieces = vec((square(), select(b"BBBbbbNnRrP".as_slice())), 0..4);
    let variants = select(vec![Variant::Atomic, Variant::Antichess, Variant::Horde]);
    let tried = std::cell::Cell::new(0);
    let values = (variants, (square(), corner()), pieces, vec(8..48_usize, 0..3), any::<bool>());
    check(1500, values, |(variant, kings, pieces, rams, white)| {
        let mut setup = Setup::empty(variant);
        setup.standard.side_to_move = if white { Color::White } else { Color::Black };
        let kings = [kings.0, kings.1].into_iter().zip(*b"Kk").skip(match variant {
            Variant::Atomic => 0,
            Variant::Horde => 1,
            _ => 2,
        });
        let rams = rams.iter().flat_map(|&square| [(square, b'P'), (square + 8, b'p')]);
        for (square, letter) in pieces.into_iter().chain(rams).chain(kings) {
            setup.standard.put(Square::ALL[square], Piece::from_char(letter.into()).unwrap());
        }
        let Ok(position) = Position::try_from(setup) else { return };
        for color in Color::ALL.into_iter().filter(|&color| position.has_insufficient_material(color)) {
            tried.set(tried.get() + 1);
            assert!(!position.has_legal_moves() || !finds_win(position, color), "{variant} {position}: {color} wins");
        }
    });
    assert!(tried.get() > 200, "{}", tried.get());
}

#[test]
fn the_drop_of_a_pawn_resets_the_halfmove_clock() {
    let start = "crazyhouse 4k3/8/8/8/8/8/8/4K3[PN] w - - 7 20";
    assert_eq!([after(start, "@e4").halfmove_clock(), after(start, "N@e4").halfmove_clock()], [0, 8]);
}

#[test]
fn words_name_what_the_variant_does() {
    for (start, moves, end) in [
        ("three-check", "e4 e5 Bc4 Nc6 Bxf7+ Kxf7 Qh5+ g6 Qxg6+", ", the third check"),
        ("atomic", "Nf3 a6 Ne5 a5 Nxf7", "the king on e8, the bishop on f8 and the knight on g8"),
        ("koth 4k3/8/8/8/8/4K3/8/8 w", "Ke4", ", reaching the hill"),
        ("racing-kings 8/K7/8/8/8/8/8/7k w", "Ka8", ", reaching the eighth rank"),
        ("antichess 8/8/8/8/8/8/n7/R7 w", "Rxa2", ", and Black has lost its last piece"),
        ("horde 8/8/8/8/8/8/P7/k7 b", "Kxa2", ", and White has lost its last piece"),
    ] {
        let words = Game::from(&after(start, moves)).move_in_words().unwrap();
        assert!(words.ends_with(end), "{words}");
        assert!(!words.contains("checkmate"), "{words}");
    }
}

#[test]
fn a_draw_by_locked_pawns_does_not_blame_the_material() {
    let mut game = Game::from(&after("standard 4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w", ""));
    let outcome = game.live().time_out(Color::White).unwrap();
    assert!(outcome.to_string().contains("cannot win"), "{game}");
    assert!(!game.to_string().contains("material"), "{game}");
    assert_eq!(game.to_string().parse::<Game>().unwrap().outcome(), Some(outcome));
}

#[test]
fn repetitions_are_the_equal_positions_of_the_history() {
    let assert_counted = |board: &variant::Board| {
        let equal = board.played().filter(|(position, _)| position.key() == board.key());
        assert_eq!(board.repetitions(), 1 + equal.count(), "{board:?}");
    };
    for_each_board(3, assert_counted);
    let mut board = after("crazyhouse", "Nf3 Nf6 Ng1 Ng8 e3 e6 Ke2 Ke7 Ke1 Ke8 Ke2 Ke7 Ke1 Ke8");
    while board.ply() > 0 {
        assert_counted(&board);
        board.unmake();
    }
    // Captures and drops lead back to the start.
    let back = after("crazyhouse 7k/8/8/2n5/8/1N6/8/K7[Nn] w", "Nxc5 N@d7 Nb3 Nc5 N@a4 Nxa4 Kb1 Nc5 Ka2 Kg8 Ka1 Kh8");
    assert_eq!(back.repetitions(), 2);
}

#[test]
fn counters_of_a_variants_epd_are_read() {
    let record = variant::read_epd(Variant::Atomic, b"4k3/8/8/8/8/8/8/Q3K3 w - - hmvc 2; fmvn 8;").next().unwrap();
    assert!(record.unwrap().1.position.to_string().ends_with(" 2 8"));
}

#[test]
fn castling_in_giveaway_is_explained() {
    let error = "[Variant \"Giveaway\"] 1. Nh3 a6 2. e3 a5 3. Be2 h6 4. O-O *".parse::<Game>().unwrap_err();
    assert!(error.to_string().contains("read as Antichess, which has no castling"), "{error}");
    let mut reader =
        rayboard::pgn::Reader::new(&b"[Variant \"Giveaway\"] [FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\"] *"[..]);
    assert!(reader.variant_games().next().unwrap().is_ok());
    assert_eq!(reader.warnings().len(), 1);
}

#[test]
fn bishops_that_cannot_win_draw_on_time() {
    for (variant, fen) in
        [(Variant::Atomic, "2b1k3/8/8/8/8/B7/8/2B1K3 w"), (Variant::Antichess, "5b2/8/8/8/8/8/8/2B2B2 b")]
    {
        let position = Position::from_fen(variant, fen).unwrap();
        assert_eq!(position.outcome(), None);
        assert_eq!(
            Color::ALL.map(|side| Outcome::variant_timeout(&position, side).winner()),
            [Some(Color::Black), None]
        );
    }
}
