//! Packed moves, against a decoder that follows `docs/formats.md`.

use std::ops::ControlFlow;

use proptest::collection::vec;
use proptest::prelude::any;
use rayboard::{Board, Move, PieceKind, Position};

use crate::arbitrary::{self, check};
use crate::{board_after, position};

#[rustfmt::skip]
const WAYS: [(i32, i32); 16] = [
    (0, 1), (1, 0), (1, 1), (-1, 1), (0, -1), (-1, 0), (-1, -1), (1, -1),
    (1, 2), (2, 1), (-1, 2), (-2, 1), (-1, -2), (-2, -1), (1, -2), (2, -1),
];

fn numbered(position: &Position) -> Vec<Move> {
    let mut moves = position.legal_moves().to_vec();
    moves.sort_by_key(|mv| {
        let (from, to) = (mv.from().index() as i32, mv.to().index() as i32);
        let step = (to % 8 - from % 8, to / 8 - from / 8);
        let way = |step| (WAYS.iter().position(|&way| way == step).unwrap(), to);
        match position.moved_piece(*mv).unwrap().kind() {
            _ if mv.to_bits() >> 12 != 1 => (17, mv.to_bits().into()),
            PieceKind::King => (16, to),
            PieceKind::Knight => way(step),
            _ => way((step.0.signum(), step.1.signum())),
        }
    });
    moves
}

fn decode(start: Position, mut bytes: &[u8]) -> Option<Board> {
    let (mut board, mut state) = (Board::from(start), 0);
    while state != 0 || !bytes.is_empty() {
        let moves = numbered(&board);
        let radix = moves.len().max(1) + 1;
        while state <= 4096 * radix && !bytes.is_empty() {
            (state, bytes) = (state * 256 + usize::from(bytes[0]), &bytes[1..]);
        }
        let digit = state.checked_sub(1)? % radix;
        state = (state - 1) / radix;
        if digit == moves.len() { board.make_null() } else { board.make(*moves.get(digit)?) }.ok()?;
    }
    Some(board)
}

#[test]
fn the_bytes_of_version_1_stay() {
    for (start, moves, bytes) in [
        ("start", "", &[][..]),
        ("start", "e4 e5 Nf3", &[46, 249]),
        (
            "start",
            "e4 d5 exd5 c5 dxc6 -- cxb7 Nf6 bxa8=N e6 Nf3 Be7 Be2 O-O O-O",
            &[5, 167, 0, 92, 132, 159, 249, 91, 87, 140],
        ),
        ("960:1r1k4/8/8/8/8/8/8/4K1R1 b Kq - 0 7", "O-O-O O-O Rd1 Kg2", &[75, 63]),
    ] {
        let board = board_after(start, moves);
        assert_eq!(board.pack_moves(), bytes, "{moves}");
        assert_eq!(Board::unpack_moves(position(start), bytes), Ok(board));
    }
}

#[test]
fn any_history_comes_back_equal() {
    check(1000, (arbitrary::board(), arbitrary::game()), |(board, game)| {
        for board in [board, game.final_board()] {
            let (start, bytes) = (*board.start_position(), board.pack_moves());
            assert_eq!(decode(start, &bytes).as_ref(), Some(&board));
            let mut visited = Vec::new();
            let end = start.visit_packed_moves(&bytes, |position, mv| {
                visited.push((*position, mv));
                ControlFlow::Continue(())
            });
            assert_eq!(end, Ok(*board));
            assert!(visited.iter().map(|(position, mv)| (position, *mv)).eq(board.played()));
            assert_eq!(Board::unpack_moves(start, &bytes), Ok(board));
        }
    });
}

#[test]
fn a_history_longer_than_any_legal_game_comes_back() {
    let board = board_after("start", &"Nf3 Nf6 Ng1 Ng8 ".repeat(5000));
    assert!(Board::unpack_moves(Position::default(), &board.pack_moves()) == Ok(board));
}

#[test]
fn any_bytes_give_an_error_or_at_most_eight_plies_each() {
    check(2000, (arbitrary::board(), vec(any::<u8>(), 0..40)), |(board, bytes)| {
        let unpacked = Board::unpack_moves(*board, &bytes).ok();
        assert!(unpacked.iter().all(|board| board.ply() <= 8 * bytes.len()));
        assert_eq!(unpacked, decode(*board, &bytes));
    });
    let mated = *board_after("start", "f3 e5 g4 Qh4");
    assert_eq!(Board::unpack_moves(mated, &[1]).unwrap_err().ply, 0);
}

#[test]
fn a_visit_can_stop_early() {
    let bytes = board_after("start", "e4 e5 Nf3").pack_moves();
    let stop = |position: &Position, _| match position.fullmove_number() {
        1 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    assert_eq!(Position::default().visit_packed_moves(&bytes, stop), Ok(*board_after("start", "e4 e5")));
}
