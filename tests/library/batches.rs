//! Batches and rollouts, held against single boards.

use std::collections::HashMap;

use proptest::collection::vec;
use proptest::prelude::any;
use proptest::prop_oneof;
use rayboard::batch::{Error, rollouts};
use rayboard::{Backend, Batch, Bitboard, Board, Color, DrawReason, IllegalMove, Move, Outcome, Position};

use crate::arbitrary::{check, read, setup, start};
use crate::{board_after, position};

/// What a call writes for each game.
pub fn answers<T: Clone>(len: usize, filler: T, ask: impl FnOnce(&mut [T]) -> Result<(), Error>) -> Vec<T> {
    let mut items = vec![filler; len];
    ask(&mut items).unwrap();
    items
}

#[track_caller]
fn assert_agrees(batch: &Batch, boards: &[Board]) {
    fn each<T>(boards: &[Board], ask: impl Fn(&Board) -> T) -> Vec<T> {
        boards.iter().map(ask).collect()
    }
    let (len, none) = (boards.len(), Bitboard::EMPTY);
    assert_eq!(Vec::from_iter((0..).map_while(|index| batch.position(index))), each(boards, |board| **board));
    assert_eq!(answers(len, 0, |out| batch.count_legal_moves(out)), each(boards, |board| board.count_legal_moves()));
    assert_eq!(answers(len, false, |out| batch.in_check(out)), each(boards, |board| board.in_check()));
    assert_eq!(answers(len, none, |out| batch.checkers(out)), each(boards, |board| board.checkers()));
    assert_eq!(answers(len, Color::White, |out| batch.sides_to_move(out)), each(boards, |board| board.side_to_move()));
    assert_eq!(answers(len, None, |out| batch.outcomes(out)), each(boards, Board::outcome));
    for by in Color::ALL {
        assert_eq!(answers(len, none, |out| batch.threats(by, out)), each(boards, |board| board.threats(by)));
    }
    #[cfg(feature = "training")]
    crate::training::assert_agrees(batch, boards);
}

/// Plays random moves on every back end, and the same moves as given ones and on boards.
fn walk(starts: &[Position], seed: u64, plies: usize) -> Vec<Board> {
    let mut boards: Vec<_> = starts.iter().copied().map(Board::from).collect();
    let mut batches: Vec<_> = Backend::available().map(|backend| Batch::from(starts).with_backend(backend)).collect();
    let mut followers = batches.clone();
    batches.iter_mut().for_each(|batch| batch.seed(seed));
    for _ in 0..plies {
        batches.iter().chain(&followers[..1]).for_each(|batch| assert_agrees(batch, &boards));
        let mut played = batches.iter_mut().map(|batch| {
            let mut moves = vec![Move::NULL; starts.len()];
            assert_eq!(batch.play_random(&mut moves), Ok(moves.iter().filter(|mv| !mv.is_null()).count()));
            moves
        });
        let moves = played.next().unwrap();
        assert!(played.all(|others| others == moves));
        followers.iter_mut().for_each(|batch| batch.play(&moves).unwrap());
        for (board, &mv) in boards.iter_mut().zip(&moves) {
            assert_eq!(mv.is_null(), board.outcome().is_some(), "{board:?}");
            assert!(mv.is_null() || board.make(mv).is_ok(), "{mv} in {board:?}");
        }
    }
    followers.iter().for_each(|batch| assert_agrees(batch, &boards));
    boards
}

#[test]
fn every_answer_is_that_of_a_board_at_any_length_and_on_every_back_end() {
    check(120, (vec(prop_oneof![1 => start(), 5 => setup()], 0..20), any::<u64>()), |(starts, seed)| {
        walk(&Vec::from_iter(starts.iter().map(read)), seed, 10);
    });
}

#[test]
fn long_games_end_by_every_rule_as_on_a_board() {
    let caged = position("k1b5/1p1p4/1P1P4/8/8/4p1p1/4P1P1/5B1K w");
    let starts = [
        position("4k3/8/8/1p6/1P6/8/8/4K2R w K"),
        position("4k3/8/8/1p6/1P6/8/8/4K2R w - - 130 90"),
        position("7k/5Q2/8/8/8/8/8/K1Q5 w"),
        caged,
        Position::chess960(7).unwrap(),
        position("7k/8/8/8/8/8/8/1RQQK3 w"),
    ];
    let boards = walk(&starts.repeat(5), 1, 330);
    let reasons = [DrawReason::Stalemate, DrawReason::SeventyFiveMoves, DrawReason::FivefoldRepetition];
    assert!(reasons.iter().all(|&reason| boards.iter().any(|board| board.outcome() == Some(Outcome::Draw(reason)))));
    assert!(boards.iter().any(|board| board.is_checkmate()));
}

#[test]
fn a_replaced_game_remembers_nothing_and_disturbs_no_other() {
    let (mut batch, mut boards) = (Batch::new(3), vec![Board::default(); 3]);
    for (ply, san) in ["Nf3", "Nf6", "Ng1", "Ng8"].into_iter().cycle().take(16).enumerate() {
        if ply == 8 {
            batch.reset(1).unwrap();
            boards[1].reset(Position::default());
        }
        let mv = boards[0].parse_san(san).unwrap();
        batch.play(&[mv; 3]).unwrap();
        boards.iter_mut().for_each(|board| board.make(mv).unwrap());
        assert_agrees(&batch, &boards);
    }
    assert_eq!([0, 1, 2, 3].map(|index| batch.outcome(index).is_some()), [true, false, true, false]);
}

#[test]
fn a_refused_call_names_its_cause_and_changes_nothing() {
    let boards = [Board::default(), board_after("start", "e4"), board_after("start", "f3 e5 g4 Qh4")]
        .map(|board| Board::from(*board));
    let mut batch: Batch = boards.iter().map(|board| **board).collect();
    let (e4, e5, pass) = (boards[0].parse_san("e4").unwrap(), boards[1].parse_san("e5").unwrap(), Move::NULL);
    let empty = IllegalMove::NoPiece { square: e4.from() };
    assert_eq!(batch.play(&[e4, e4, pass]), Err(Error::Illegal { index: 1, reason: empty }));
    assert_eq!(batch.play(&[pass, e5, pass]), Err(Error::Illegal { index: 0, reason: IllegalMove::NullMove }));
    assert_eq!(batch.play(&[e4, e5, e4]).unwrap_err().to_string(), "game 2 is over: Black wins by checkmate");
    assert_eq!(batch.play(&[e4, e5]), Err(Error::Length { expected: 3, found: 2 }));
    assert!(batch.play_random(&mut [pass; 4]).is_err());
    assert!(batch.count_legal_moves(&mut []).is_err());
    assert_eq!((batch.reset(3), batch.seed_game(3, 0, 0).is_err()), (Err(Error::Index { index: 3, len: 3 }), true));
    assert_agrees(&batch, &boards);
    assert!(Batch::new(0).is_empty());
    assert!(!batch.is_empty());
}

#[test]
fn a_given_move_is_taken_exactly_if_it_is_legal() {
    let all: Vec<_> = (0..=u16::MAX).filter_map(Move::from_bits).collect();
    check(40, setup(), |naive| {
        let position = read(&naive);
        let mut batch = Batch::from(&[position][..]);
        for &mv in &all {
            let is_taken = batch.play(&[mv]).is_ok();
            assert_eq!(is_taken, if position.outcome().is_some() { mv.is_null() } else { position.is_legal(mv) });
            batch.set(0, &position).unwrap();
        }
    });
}

#[test]
fn sampling_is_uniform_over_promotions_castling_and_en_passant() {
    let position = position("1n1r1k2/2P5/8/3pP3/8/2N5/8/R3K2R w KQ d6");
    for position in [position, position.color_flipped()] {
        let legal = position.legal_moves();
        let mut batch: Batch = std::iter::repeat_n(position, 200 * legal.len()).collect();
        let mut counts = HashMap::<_, f64>::new();
        for mv in answers(batch.len(), Move::NULL, |moves| batch.play_random(moves).map(drop)) {
            *counts.entry(mv).or_default() += 1.0;
        }
        assert_eq!(counts.len(), legal.len());
        assert!(legal.iter().all(|mv| counts.contains_key(mv)));
        let chi_square: f64 = counts.values().map(|count| (count - 200.0).powi(2) / 200.0).sum();
        assert!(chi_square < 2.0 * legal.len() as f64, "{chi_square}");
    }
}

#[test]
fn random_games_end_as_they_do_in_other_libraries() {
    let result = rollouts(&Position::default(), 3000, u32::MAX, 1);
    assert!((400..525).contains(&(result.wins + result.losses)), "{result:?}");
    assert!((349..366).contains(&(result.plies / 3000)), "{result:?}");
    assert_eq!((result.wins + result.draws + result.losses, result.capped), (3000, 0));
}

#[test]
fn a_seed_gives_the_games_that_it_gave_in_the_first_release_with_batches() {
    for backend in Backend::available() {
        let (mut batch, mut moves, mut digest) = (Batch::new(16).with_backend(backend), [Move::NULL; 16], 0u64);
        batch.seed(7);
        for _ in 0..600 {
            batch.play_random(&mut moves).unwrap();
            digest = moves.iter().fold(digest, |digest, mv| digest.wrapping_mul(31).wrapping_add(mv.to_bits().into()));
        }
        assert_eq!(digest, 0x6C18_E069_B8F7_92E4, "{backend}");
    }
}

#[test]
fn rollouts_depend_on_their_arguments_alone_and_are_the_movers() {
    let position = position("7k/8/8/8/8/8/8/qqq1K3 w");
    let expected = rollouts(&position, 100, 30, 5);
    assert!(expected.losses > 0);
    assert_eq!(expected.wins, 0);
    assert!(expected.capped > 0);
    assert_ne!(expected, rollouts(&position, 100, 30, 6));
    for (backend, len) in Backend::available().flat_map(|backend| [1, 13, 300].map(|len| (backend, len))) {
        assert_eq!(Batch::new(len).with_backend(backend).rollouts(&position, 100, 30, 5), Some(expected));
    }
    let (mated, idle) = (rollouts(&board_after("start", "f3 e5 g4 Qh4"), 9, 1, 0), rollouts(&position, 9, 0, 0));
    assert_eq!((mated.losses, mated.plies, idle.capped, idle.plies), (9, 0, 9, 0));
    assert_eq!((rollouts(&position, 0, 9, 0), Batch::new(0).rollouts(&position, 1, 1, 1)), (Default::default(), None));
}

#[test]
fn forgetting_history_changes_no_repetition_within_what_is_kept() {
    check(200, (crate::arbitrary::board(), 0..9_usize), |(mut board, keep)| {
        let mut lean = board.clone();
        lean.forget_history(keep);
        assert!(lean.ply() <= keep + 60);
        assert!(lean.history().rev().eq(board.history().rev().take(lean.ply())));
        for _ in 0..=keep.min(board.ply()) {
            assert_eq!((*lean, lean.repetitions(), lean.outcome()), (*board, board.repetitions(), board.outcome()));
            (_, _) = (lean.unmake(), board.unmake());
        }
    });
    let mut board = board_after("start", "e4 d5 exd5 Nf6 Nf3 Ng8 Ng1");
    board.forget_history(0);
    assert_eq!((board.ply(), board.repetitions(), board.captured().count()), (4, 2, 0));
}
