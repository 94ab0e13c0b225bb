//! Planes, move indices and masks. `tests/examples/test_training.py` holds them against python-chess too.

use rayboard::training::{History, PLANES, Policy, expand};
use rayboard::{Batch, Board, Color, Move};

use crate::arbitrary::{self, Pair, check, for_each_position};
use crate::batches::answers;
use crate::{board_after, position};

const POLICIES: [Policy; 2] = [Policy::Compact, Policy::Spatial];

#[track_caller]
pub fn assert_agrees(batch: &Batch, boards: &[Board]) {
    let planes: Vec<_> = boards.iter().flat_map(Board::planes).collect();
    assert_eq!(answers(planes.len(), 1, |out| batch.planes(out)), planes);
    for policy in POLICIES {
        let size = policy.packed_size();
        let masks = boards.iter().flat_map(|board| answers(size, 1, |out| policy.packed_legal_mask(board, out)));
        assert_eq!(answers(boards.len() * size, 1, |out| batch.packed_legal_masks(policy, out)), Vec::from_iter(masks));
    }
}

#[test]
fn the_planes_are_the_movers_with_the_newest_position_first() {
    let planes = board_after("r3k3/8/8/8/8/8/P7/4K2R w Kq - 3 1", "a3 Rb8 Rg1 Ra8 Rh1 Rb8 Rg1").planes();
    // Black is to move, so its rook on b8 is on b1, and White's pawn on a3 is on a6.
    assert_eq!(planes[..13], [0, 0, 0, 1 << 1, 0, 1 << 4, 1 << 40, 0, 0, 1 << 62, 0, 1 << 60, u64::MAX]);
    assert_eq!((planes[13 + 9], planes[13 + 12], planes[7 * 13 + 6]), (1 << 63, 0, 1 << 48));
    assert_eq!(planes[104..], [0, 0, 0, 0, u64::MAX, 6, 0, u64::MAX]);
    let start = Board::from(position("r3k3/8/8/8/8/8/P7/4K2R b Kq - 3 1")).planes();
    assert_eq!((&start[13..104], &start[104..108]), (&[0; 91][..], &[u64::MAX, 0, 0, u64::MAX][..]));
}

#[test]
fn a_history_gives_the_planes_of_a_board() {
    let shuffle = board_after("start", "Nf3 Nf6 Ng1 Ng8 Nf3 -- Ng1 -- e4 Nf6 Nf3 Ng8 Ng1 Nf6");
    check(100, arbitrary::board(), |random| {
        let mut history = History::default();
        for game in [&random, &shuffle] {
            let mut board = Board::from(*game.start_position());
            history.clear();
            for mv in game.history() {
                assert_eq!(*history.push(&board), board.planes());
                board.make_unchecked(mv);
            }
        }
    });
}

#[test]
fn expanding_gives_a_number_for_each_square() {
    let board = Board::from(position("4k3/8/8/8/8/8/P7/4K3 w - - 300 1"));
    let (planes, batch) = (board.planes(), Batch::from(&[*board][..]));
    let floats = answers(PLANES * 64, 9.0_f32, |out| expand(&planes, out));
    for (index, &cell) in floats.iter().enumerate() {
        assert_eq!(cell, if index / 64 == 109 { 300.0 } else { (planes[index / 64] >> (index % 64) & 1) as f32 });
    }
    assert_eq!(
        answers(PLANES * 64, 9_u8, |out| batch.expanded_planes(out)),
        Vec::from_iter(floats.iter().map(|&cell| cell as u8))
    );
    assert!(expand(&planes[1..], &mut [0_u8; 111 * 64]).is_err());
    assert!(expand(&planes, &mut [0_u8; 64]).is_err());
}

#[test]
fn exactly_the_indices_of_the_legal_moves_are_in_the_masks_and_lead_back() {
    for_each_position(5, |Pair { board, .. }| {
        for policy in POLICIES {
            let mask = answers(policy.size(), 9_u8, |out| policy.legal_mask(board, out));
            let packed = answers(policy.packed_size(), 9, |out| policy.packed_legal_mask(board, out));
            assert_eq!(answers(policy.size(), 9_u8, |out| Batch::from(&[**board][..]).legal_masks(policy, out)), mask);
            assert_eq!(mask.iter().filter(|&&cell| cell == 1).count(), board.count_legal_moves());
            for index in 0..policy.size() + 200 {
                let (mv, is_set) = (policy.to_move(board, index as u16), mask.get(index) == Some(&1));
                assert_eq!(
                    (mv.is_some(), packed.get(index / 8).is_some_and(|byte| byte >> (index % 8) & 1 != 0)),
                    (is_set, is_set)
                );
                assert!(mv.is_none_or(
                    |mv| board.is_legal(mv) && policy.index(board.side_to_move(), mv) == Some(index as u16)
                ));
            }
        }
    });
}

#[test]
fn any_move_has_an_index_in_range_or_none() {
    for (policy, mv) in
        POLICIES.into_iter().flat_map(|policy| (0..=u16::MAX).filter_map(Move::from_bits).map(move |mv| (policy, mv)))
    {
        let indices = Color::ALL.map(|color| policy.index(color, mv));
        assert!(indices.iter().flatten().all(|&index| usize::from(index) < policy.size() && !mv.is_null()));
    }
}

#[test]
fn a_start_with_en_passant_shows_the_position_before_the_double_step() {
    let mut played = board_after("4k3/3p4/8/4P3/8/8/8/4K3 b", "d5");
    let (mut board, mut history, mut batch) = (Board::from(*played), History::new(), Batch::from(&[*played][..]));
    for _ in 0..9 {
        assert_eq!([board.planes(), *history.push(&board)], [played.planes(); 2]);
        assert_agrees(&batch, std::slice::from_ref(&played));
        let mv = *board.legal_moves().iter().min().unwrap();
        batch.play(&[mv]).unwrap();
        [&mut board, &mut played].into_iter().for_each(|board| board.make_unchecked(mv));
    }
}

#[test]
fn a_stream_finds_a_repetition_after_hundreds_of_quiet_moves() {
    let mut board = crate::board_after("r3k3/8/8/8/8/8/8/4K2R w", "");
    let mut history = rayboard::training::History::new();
    for _ in 0..2000 {
        assert_eq!(*history.push(&board), board.planes());
        let mut moves = board.legal_moves();
        moves.retain(|&mv| !board.is_capture(mv) && !board.gives_check(mv));
        board.make_unchecked(moves[(board.key() as usize ^ board.ply()) % moves.len()]);
    }
}
