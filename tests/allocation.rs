//! What must not allocate. A binary of its own, since it replaces the allocator.

use std::hint::black_box;
use std::io::{self, Read};

use allocation_counter::measure;
use rayboard::pgn::Reader;
use rayboard::{Board, MoveFilter, MoveList, Position, ScoredMoves, SearchBoard};

fn search(board: &mut Board, depth: u32) {
    let (node, mut moves) = (board.analyze(), MoveList::new());
    node.generate(MoveFilter::NOISY, &mut moves);
    board.generate(MoveFilter::QUIET, &mut moves);
    for mv in moves.into_iter().filter(|_| depth > 0) {
        black_box((board.gives_check(mv), board.key_after(mv), board.see(mv, &[1, 3, 3, 5, 9]), board.is_legal(mv)));
        black_box((board.piece_keys().after(&board.piece_changes(mv)), board.is_search_repetition(2), board.outcome()));
        black_box((node.pinned_see_at_least(mv, &[1, 3, 3, 5, 9], 0), board.has_upcoming_repetition(2)));
        board.make(mv).unwrap();
        if board.make_null().is_ok() {
            board.unmake();
        }
        search(board, depth - 1);
        board.unmake();
    }
}

#[test]
fn a_search_allocates_nothing_once_it_has_reserved_its_depth() {
    let mut board = Board::default();
    assert!(measure(|| board.reserve(4)).count_total > 0);
    assert_eq!(measure(|| search(&mut board, 3)).count_total, 0);
}

#[test]
fn a_search_board_allocates_nothing_once_it_has_reserved_its_depth() {
    fn search(board: &mut SearchBoard, depth: u32) {
        let mut moves = ScoredMoves::new();
        board.generate_scored(MoveFilter::ALL, &mut moves, |mv| mv.to_bits().into());
        while let Some((mv, _)) = moves.pop_best().filter(|_| depth > 0 && !board.is_search_repetition(board.ply())) {
            board.make(mv).unwrap();
            search(board, depth - 1);
            board.unmake();
        }
    }
    let mut board = SearchBoard::default();
    assert!(measure(|| board.reserve(3)).count_total > 0);
    assert_eq!(measure(|| search(&mut board, 3)).count_total, 0);
}

#[test]
fn a_position_never_allocates() {
    let counts = measure(|| {
        let position = Position::from_fen("r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6").unwrap();
        for mv in position.legal_moves() {
            assert_eq!(position.parse_san(&position.san(mv)), Ok(mv));
            position.threat_changes(mv, black_box(&mut rayboard::ThreatChanges::new()));
        }
        black_box((position.threat_list().count(), position.hanging(rayboard::Color::White, &[1, 3, 3, 5, 9])));
        _ = black_box((rayboard::perft(&position, 4), Position::unpack(&position.pack()).unwrap()));
    });
    assert_eq!(counts.count_total, 0);
}

#[test]
fn packed_moves_are_visited_without_allocation() {
    let game: rayboard::Game = "1. e4 d5 2. exd5 c5 3. dxc6 a6 4. cxb7 a5 5. bxa8=Q *".parse().unwrap();
    let (board, visit) = (game.final_board(), |_: &Position, _| std::ops::ControlFlow::Continue(()));
    let bytes = board.pack_moves();
    assert_eq!(
        measure(|| assert_eq!(Position::default().visit_packed_moves(&bytes, visit), Ok(*board))).count_total,
        0
    );
}

#[test]
fn chunks_take_no_more_memory_for_a_longer_stream() {
    let text = "1. e4 *\n".repeat(100_000);
    assert!(measure(|| Reader::new(text.as_bytes()).chunks(1 << 16).for_each(drop)).bytes_max < 1 << 20);
}

/// The allocations and the peak memory of reading main lines.
fn stream(input: impl Read) -> (u64, u64) {
    let counts = measure(|| {
        let mut reader = Reader::new(input);
        while let Some(record) = reader.next_record().unwrap() {
            black_box(record.main_line(|_, _| {}).is_ok());
        }
    });
    (counts.count_total, counts.bytes_max)
}

#[test]
fn streaming_main_lines_takes_no_more_memory_for_a_longer_file() {
    let game =
        "[White \"a\"]\n\n1. e4 {x} d5 2. exd5! (2. e5) c5 3. dxc6 a6 4. cxb7 a5 5. bxa8=Q Nf6 6. Ng1-f3 1-0\n\n";
    let (short, long) = (game.repeat(4_000), game.repeat(16_000));
    let ((count, peak), (long_count, long_peak)) = (stream(short.as_bytes()), stream(long.as_bytes()));
    // The buffer may double once more, when a token happens to lie across its end.
    assert!(long_count <= count + 1, "{count} and {long_count}, {long_peak} bytes");
    assert!(peak.max(long_peak) < 400_000, "{count} and {long_count}, {long_peak} bytes");
}

#[test]
fn the_tags_of_a_game_that_is_too_long_are_not_kept() {
    let tags: String = (0..999).map(|number| format!("[T{number} \"{}\"]\n", "a".repeat(60_000))).collect();
    assert!(stream(tags.as_bytes()).1 < 3 * rayboard::pgn::MAX_GAME_BYTES as u64);
}

#[test]
fn an_endless_token_takes_bounded_memory() {
    for (start, filler) in [("1. e4 {", b'a'), ("1. e4 ;", b'a'), ("[Event \"", b'a'), ("1. e4 ", b' '), ("%", b'a')] {
        let (_, peak) = stream(start.as_bytes().chain(io::repeat(filler).take(12 << 20)));
        assert!(peak < 5 << 20, "{start:?} takes {peak} bytes");
    }
}

#[test]
fn the_annotated_main_line_allocates_nothing_for_a_move() {
    let count = |moves: usize| {
        let game = format!("{}*", "Nf3 $1 {[%clk 0:01:00]} Nf6 {a} {b} Ng1 Ng8 ".repeat(moves));
        let mut reader = Reader::new(game.as_bytes());
        let record = reader.next_record().unwrap().unwrap();
        let visit = |step: rayboard::pgn::AnnotatedMove<'_>| {
            black_box((step.clock(), step.evaluation()));
            std::ops::ControlFlow::Continue(())
        };
        measure(|| _ = record.annotated_main_line(visit).unwrap()).count_total
    };
    assert_eq!(count(10), count(1000));
}

#[test]
fn a_batch_of_4096_games_takes_under_8_mb_and_then_nothing() {
    let mut batch = None;
    assert!(measure(|| batch = Some(rayboard::Batch::new(4096))).bytes_max < 8_000_000);
    let (mut batch, mut moves, mut outcomes) = (batch.unwrap(), vec![rayboard::Move::NULL; 4096], vec![None; 4096]);
    let mut follower = batch.clone();
    let counts = measure(|| {
        for _ in 0..10 {
            batch.play_random(&mut moves).unwrap();
            follower.play(&moves).and(follower.outcomes(&mut outcomes)).unwrap();
        }
        black_box((batch.reset(7).ok(), batch.rollouts(&Position::default(), 9, 9, 9)));
    });
    assert_eq!(counts.count_total, 0);
}

#[test]
fn deleted_moves_give_their_memory_back() {
    let peak = |rounds: usize| {
        let mut game = rayboard::Game::default();
        let mv = game.board().parse_san("e4").unwrap();
        let edit = |_| {
            game.play(mv).unwrap();
            game.set_comment("soon gone").unwrap();
            game.delete_move();
        };
        measure(|| (0..rounds).for_each(edit)).bytes_max
    };
    assert_eq!(peak(10_000), peak(10));
}
