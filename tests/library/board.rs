//! Making and unmaking, and the keys that are kept up meanwhile.

use std::collections::HashMap;

use proptest::collection::vec;
use proptest::prelude::any;
use rayboard::{Board, Move, Piece, Position};

use crate::arbitrary::{self, Pair, check, for_each_position, read, to_move};
use crate::reference::EMPTY;
use crate::{board_after, position};

#[test]
fn unmake_undoes_make() {
    for_each_position(20, |Pair { naive, legal, board }| {
        let mut copy = board.clone();
        for &step in legal {
            copy.make(to_move(step)).unwrap();
            let captured = copy.captured().skip(board.captured().count()).map(|piece| piece.to_char() as u8);
            assert!(captured.eq(Some(naive.captures(step)).filter(|&letter| letter != EMPTY)));
            assert_eq!(copy.unmake(), Some(to_move(step)));
            assert_eq!(copy.fen().shredder().always_en_passant().to_string(), naive.fen());
            assert_eq!((&copy, copy.key(), copy.polyglot_key()), (board, board.key(), board.polyglot_key()));
            assert!(copy.captured().eq(board.captured()));
        }
    });
}

#[test]
fn the_incremental_keys_equal_fresh_ones() {
    for_each_position(50, |Pair { naive, board, .. }| {
        assert_eq!((board.key(), board.polyglot_key()), (read(naive).key(), read(naive).polyglot_key()));
        assert_eq!(board.key(), position(&board.to_string()).key());
    });
}

#[test]
fn keys_differ_exactly_where_the_repetition_rule_sees_a_difference() {
    let (by_key, by_identity) = (std::cell::RefCell::new(HashMap::new()), std::cell::RefCell::new(HashMap::new()));
    for_each_position(30, |Pair { naive, .. }| {
        let mut variants = vec![naive.clone(); 3];
        (variants[1].passed, variants[2].clock) = (None, 7);
        variants[2].rights.pop();
        for variant in variants {
            let (key, identity) = (read(&variant).key(), variant.identity());
            assert_eq!(*by_key.borrow_mut().entry(key).or_insert(identity.clone()), identity);
            assert_eq!(*by_identity.borrow_mut().entry(identity).or_insert(key), key);
        }
    });
}

#[test]
fn chess960_rights_of_different_rooks_have_different_keys_but_one_polyglot_key() {
    let [outer, inner] = ["H", "G"].map(|right| position(&format!("4k3/8/8/8/8/8/8/4K1RR w {right}")));
    assert_ne!(outer.key(), inner.key());
    assert_eq!(outer.polyglot_key(), inner.polyglot_key());
}

#[test]
fn the_history_and_the_captured_pieces_are_read_oldest_first() {
    let mut board = board_after("start", "e4 d5 exd5 c5 dxc6 Nf6 cxb7 e6 bxa8=Q Bb7 a3 Bxa8");
    let tray = [Piece::BlackPawn, Piece::BlackPawn, Piece::BlackPawn, Piece::BlackRook, Piece::WhiteQueen];
    assert_eq!(Vec::from_iter(board.captured()), tray);
    assert_eq!(Vec::from_iter(board.history().take(2).map(|mv| mv.to_string())), ["e2e4", "d7d5"]);
    assert_eq!((board.ply(), board.last_move()), (12, board.history().next_back()));
    assert_eq!(std::iter::from_fn(|| board.unmake()).count(), 12);
    assert_eq!((board.unmake(), board.last_move(), board.captured().count()), (None, None, 0));
    assert_eq!(board, Board::default());
}

#[test]
fn a_board_is_read_from_fen_and_displays_its_current_position() {
    let mut board: Board = "4k3/8/8/8/8/8/8/4K3".parse().unwrap();
    board.make_null().unwrap();
    assert_eq!(format!("{board}"), "4k3/8/8/8/8/8/8/4K3 b - - 1 1");
}

#[test]
fn a_game_has_no_limit_on_its_length() {
    let mut board = board_after("start", &"Nf3 Nf6 Ng1 Ng8 ".repeat(20_000));
    assert_eq!((board.halfmove_clock(), board.fullmove_number(), board.repetitions()), (80_000, 40_001, 20_001));
    while board.unmake().is_some() {}
    assert_eq!(*board, Position::default());
}

#[test]
fn counters_never_wrap_and_come_back_exactly() {
    let fen = "k7/8/8/8/8/8/8/K6R b - - 4294967295 4294967295";
    let mut board = board_after(fen, "Kb8 Rh2 Ka8 Rh1");
    assert_eq!(board.to_string(), fen);
    while board.unmake().is_some() {}
    assert_eq!(board.to_string(), fen);
}

#[test]
fn unmake_restores_the_board_even_after_a_wrong_unchecked_move() {
    check(200, (arbitrary::board(), vec(any::<u16>(), 50)), |(mut board, bits)| {
        let before = *board;
        for mv in bits.into_iter().filter_map(Move::from_bits) {
            board.make_unchecked(mv);
            assert_eq!((board.unmake(), *board), (Some(mv), before));
        }
    });
}

#[test]
fn checked_forms_refuse_and_change_nothing() {
    let mut board = board_after("start", "e4");
    assert_eq!(board.checked_san(board.last_move().unwrap()).unwrap_err().to_string(), "there is no piece on e2");
    assert!(board.try_reserve(usize::MAX).is_err());
    assert_eq!((board.unmake().is_some(), board), (true, Board::new()));
}

#[test]
fn a_history_with_a_null_move_is_written_and_played_again() {
    let board = crate::board_after("start", "e4 -- d4 Nf6");
    assert_eq!(board.history_san(), "1. e4 -- 2. d4 Nf6");
    assert_eq!(board.last_san().as_deref(), Some("Nf6"));
    let mut copy = Board::new();
    assert_eq!(copy.make_line(board.history().chain(board.history())).unwrap_err().index, 4);
    assert_eq!(copy, Board::new());
    copy.make_line(board.history()).unwrap();
    assert_eq!(copy, board);
}
