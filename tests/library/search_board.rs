//! A search board answers as a board with an analysis does, on every back end.

use proptest::collection::vec;
use proptest::prelude::any;
use proptest::sample::Index;
use rayboard::{
    Analysis, Backend, Board, Color, Move, MoveFilter, MoveList, PieceKind, Position, ScoredMoves, SearchBoard,
};

use crate::arbitrary::{self, Pair, check, for_each_position};
use crate::{board_after, position};

fn findings(analysis: &Analysis) -> impl PartialEq + std::fmt::Debug + use<> {
    let pins = Color::ALL.map(|color| (analysis.pinned(color), analysis.pinners(color)));
    let by_kind = PieceKind::ALL.map(|kind| (analysis.danger_from(kind), analysis.checking_squares(kind)));
    let mut moves = MoveList::new();
    analysis.generate(MoveFilter::ALL, &mut moves);
    (**analysis, analysis.key(), analysis.checkers(), analysis.danger(), pins, by_kind, moves)
}

/// The positions that can recur, latest first, found with no use of the stack's keys.
fn keys_that_count(board: &Board) -> Vec<u64> {
    board.played().rev().take_while(|&(_, mv)| mv != Move::NULL).map(|(before, _)| before.key()).collect()
}

fn is_repetition(board: &Board, search_ply: usize) -> bool {
    let earlier = keys_that_count(board);
    let plies_ago: Vec<_> = (1..).zip(earlier).filter(|&(_, key)| key == board.key()).map(|(plies, _)| plies).collect();
    plies_ago.len() > 1 || plies_ago.first().is_some_and(|&plies| plies < search_ply)
}

fn assert_same(search: &SearchBoard, board: &Board) {
    assert_eq!(findings(search), findings(&board.analyze_on(Backend::PORTABLE)));
    assert_eq!(search.ply(), board.ply());
    assert_eq!(search.piece_keys(), board.piece_keys());
    assert_eq!(search.material(), board.material());
    assert_eq!(search.last_move(), board.last_move());
    assert_eq!(search.last_captured(), board.played().last().and_then(|(before, mv)| before.captured_piece(mv)));
    for (plies, (before, _)) in (1..4).zip(board.played().rev()) {
        assert_eq!(findings(search.earlier(plies).unwrap()), findings(&before.analyze()));
    }
    assert!(search.earlier(board.ply() + 1).is_none());
    for search_ply in [0, 5, 1000] {
        assert_eq!(search.is_search_repetition(search_ply), is_repetition(board, search_ply));
        assert_eq!(board.is_search_repetition(search_ply), is_repetition(board, search_ply));
        assert_eq!(search.has_upcoming_repetition(search_ply), board.has_upcoming_repetition(search_ply));
    }
}

#[test]
fn makes_null_moves_and_unmakes_agree_with_a_board() {
    check(60, (arbitrary::board(), vec((0..12_u8, any::<Index>()), 0..80)), |(start, steps)| {
        for backend in Backend::available() {
            let (mut board, mut search) =
                (start.clone(), SearchBoard::from(start.start_position().analyze_on(backend)));
            start.history().for_each(|mv| search.make(mv).unwrap());
            for (step, index) in &steps {
                let moves = board.legal_moves();
                let back = board.history().nth_back(1).and_then(|mv| board.find_move(mv.to(), mv.from(), None).ok());
                match (step, back) {
                    (0, _) => assert_eq!(search.make_null(), board.make_null()),
                    (1 | 2, _) => assert_eq!(search.unmake(), board.unmake()),
                    (3..=7, Some(mv)) => assert_eq!(search.make(mv), board.make(mv)),
                    _ if moves.is_empty() => {}
                    _ => assert_eq!(search.make(*index.get(&moves)), board.make(*index.get(&moves))),
                }
                assert_same(&search, &board);
            }
        }
    });
}

#[test]
fn every_kind_of_move_updates_the_keys_and_the_material() {
    for_each_position(2, |Pair { board, .. }| {
        let mut search = SearchBoard::from(**board);
        for mv in board.legal_moves() {
            search.make_unchecked(mv);
            let child = board.play_unchecked(mv);
            assert_eq!(
                (search.piece_keys(), search.material()),
                (child.piece_keys(), child.material()),
                "{mv} in {board}"
            );
            search.unmake();
        }
    });
}

#[test]
fn a_board_brings_its_history() {
    let board = board_after("start", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8");
    let search = SearchBoard::from(board.clone());
    assert!(search.is_search_repetition(0));
    assert_same(&search, &board);
}

#[test]
fn a_refused_move_says_why_and_changes_nothing() {
    let checked = position("4r1k1/8/8/8/8/8/8/R3K3 w");
    let (mut search, mv) = (SearchBoard::from(checked), Position::default().parse_san("a3").unwrap());
    assert_eq!(search.make(mv), Err(checked.play(mv).unwrap_err()));
    assert_eq!(search.make_null(), Err(Board::from(checked).make_null().unwrap_err()));
    assert_same(&search, &checked.into());
}

#[test]
fn an_analysis_has_the_same_pieces_and_scored_moves_as_its_position() {
    let score = |mv: Move| i32::from(mv.to_bits() % 5) - 2;
    for_each_position(6, |Pair { board, .. }| {
        for filter in [MoveFilter::ALL, MoveFilter::NOISY, MoveFilter::QUIET] {
            let mut moves = MoveList::new();
            board.generate(filter, &mut moves);
            let mut expected: Vec<_> = moves.iter().map(|&mv| (mv, score(mv))).chain([(Move::NULL, 9)]).collect();
            expected.sort_by_key(|&(mv, score)| std::cmp::Reverse((score, mv.to_bits())));
            for analysis in Backend::available().map(|backend| board.analyze_on(backend)) {
                assert_eq!(
                    Vec::from_iter(analysis.moves_by_piece(filter)),
                    Vec::from_iter(board.moves_by_piece(filter))
                );
                let mut scored = ScoredMoves::new();
                scored.push(Move::NULL, 9);
                analysis.generate_scored(filter, &mut scored, score);
                assert_eq!(Vec::from_iter(std::iter::from_fn(|| scored.pop_best())), expected);
            }
        }
    });
}
