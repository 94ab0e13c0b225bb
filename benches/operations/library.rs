//! `cargo bench`: each operation on its own. `benches/peers` compares with other crates.

#[path = "../shared/positions.rs"]
mod positions;

use std::fmt::Write;
use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput};
use rayboard::perft::Counter;
use rayboard::pgn::Reader;
use rayboard::{Backend, Board, Game, Move, MoveFilter, MoveList, Outcome, Position};

use crate::positions::STANDARD;

const VALUES: [i32; 5] = [100, 300, 300, 500, 900];

/// Games in which each position's key chooses the move.
fn games() -> Vec<Board> {
    let play = |number: usize| {
        let mut board = Board::default();
        while board.ply() < 80 && board.outcome().is_none() {
            let moves = board.legal_moves();
            board.make_unchecked(moves[(board.key() as usize / 64 + number) % moves.len()]);
        }
        board
    };
    (0..56).map(play).collect()
}

/// Each position of those games with its move, shuffled, so that no branch predictor learns them.
fn samples() -> Vec<(Position, Move)> {
    let games = games();
    let mut samples: Vec<_> = games.iter().flat_map(Board::played).map(|(position, mv)| (*position, mv)).collect();
    samples.sort_by_key(|(position, mv)| position.key_after(*mv));
    samples
}

/// Measures `work` on each input, and reports the rate of inputs.
fn each<T, R>(criterion: &mut Criterion, name: &str, inputs: &mut [T], mut work: impl FnMut(&mut T) -> R) {
    let (group, name) = name.split_once('/').unwrap();
    let mut group = criterion.benchmark_group(group);
    group.throughput(Throughput::Elements(inputs.len() as u64)).bench_function(name, |bencher| {
        bencher.iter(|| {
            for input in black_box(&mut *inputs) {
                black_box(&work(input));
            }
        });
    });
}

fn perft(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("perft");
    for (name, fen, counts) in STANDARD {
        let (position, depth): (Position, _) = (fen.parse().unwrap(), counts.len() - 1);
        group.throughput(Throughput::Elements(counts[depth - 1]));
        for backend in Backend::available() {
            let count = || Counter::new().backend(backend).count(black_box(&position), depth as u32);
            group.bench_function(format!("{name}/{backend}"), |bencher| bencher.iter(count));
        }
    }
}

fn moves(c: &mut Criterion) {
    let (all, mut list) = (&mut samples(), MoveList::new());
    for backend in Backend::available() {
        each(c, &format!("moves/list/{backend}"), all, |(position, _)| position.legal_moves_on(backend));
    }
    let restricted = MoveFilter::ALL.origins(rayboard::Bitboard::BACK_RANKS).targets(rayboard::Bitboard::LIGHT);
    for (name, filter) in [("noisy", MoveFilter::NOISY), ("quiet", MoveFilter::QUIET), ("restricted", restricted)] {
        each(c, &format!("moves/{name}"), all, |(position, _)| {
            list.clear();
            position.generate(filter, &mut list);
            list.len()
        });
    }
    each(c, "moves/count", all, |(position, _)| position.count_legal_moves());
    each(c, "moves/any", all, |(position, _)| position.has_legal_moves());
    each(c, "moves/is_legal", all, |(position, mv)| position.is_legal(*mv));
}

fn board(c: &mut Criterion) {
    let boards: &mut Vec<_> = &mut samples().into_iter().map(|(position, mv)| (Board::from(position), mv)).collect();
    each(c, "board/make_unmake", boards, |(board, mv)| {
        board.make_unchecked(*mv);
        (black_box(&*board).key(), board.unmake())
    });
    each(c, "board/null_move", boards, |(board, _)| {
        board.make_null().map(|()| (black_box(&*board).key(), board.unmake()))
    });
    each(c, "board/search_repetition", &mut games(), |board| board.is_search_repetition(8));
}

fn threats(c: &mut Criterion) {
    let all = &mut samples();
    each(c, "threats/square", all, |(position, mv)| position.is_square_threatened(mv.to(), !position.side_to_move()));
    each(c, "threats/map", all, |(position, _)| position.threats(position.side_to_move()));
    each(c, "threats/pinned", all, |(position, _)| position.pinned(position.side_to_move()));
    each(c, "paths/is_clear", all, |(position, mv)| position.is_path_clear(mv.from(), mv.from().flipped()));
    each(c, "paths/first_blocker", all, |(position, mv)| position.first_blocker(mv.from(), mv.from().flipped()));
}

fn search(c: &mut Criterion) {
    let all = &mut samples();
    each(c, "search/gives_check", all, |(position, mv)| position.gives_check(*mv));
    each(c, "search/moved_and_captured", all, |(position, mv)| {
        (position.moved_piece(*mv), position.captured_piece(*mv))
    });
    each(c, "search/key_after", all, |(position, mv)| position.key_after(*mv));
    each(c, "search/see", all, |(position, mv)| position.see(*mv, &VALUES));
    each(c, "search/see_at_least", all, |(position, mv)| position.see_at_least(*mv, &VALUES, 0));
    each(c, "search/piece_changes", all, |(position, mv)| position.piece_changes(*mv));
    each(c, "search/piece_keys", all, |(position, _)| position.piece_keys());
    let keys = Position::default().piece_keys();
    each(c, "search/piece_keys_after", all, |(position, mv)| keys.after(&position.piece_changes(*mv)));
    each(c, "search/mirrored", all, |(position, _)| position.mirrored());
    each(c, "search/color_flipped", all, |(position, _)| position.color_flipped());
}

/// On the positions of the file that `RAYBOARD_FENS` names, a FEN a line, or else on the samples.
fn endgame(c: &mut Criterion) {
    let all: &mut Vec<Position> = &mut match std::env::var_os("RAYBOARD_FENS") {
        Some(path) => std::fs::read_to_string(path).unwrap().lines().map(|fen| fen.parse().unwrap()).collect(),
        None => samples().into_iter().map(|(position, _)| position).collect(),
    };
    each(c, "endgame/timeout", all, |position| Outcome::timeout(position, position.side_to_move()));
    each(c, "endgame/unmoves", all, |position| position.unmoves().len());
}

fn notation(c: &mut Criterion) {
    let (all, mut text) = (&mut samples(), String::new());
    let written: &mut Vec<_> =
        &mut all.iter().map(|&(position, mv)| (position, position.to_string(), position.san(mv))).collect();
    each(c, "fen/read", written, |(_, fen, _)| Position::from_fen(fen));
    each(c, "fen/write", all, |(position, _)| {
        text.clear();
        write!(text, "{position}")
    });
    each(c, "san/read", written, |(position, _, san)| position.parse_san(san));
    each(c, "san/write", all, |(position, mv)| position.san(*mv));
}

fn pgn(criterion: &mut Criterion) {
    let games: Vec<_> = games().iter().map(Game::from).collect();
    let write = || games.iter().map(Game::to_string).collect::<String>();
    let (file, mut group) = (write(), criterion.benchmark_group("pgn"));
    let records = |with_moves: bool| {
        let mut reader = Reader::new(black_box(file.as_bytes()));
        while let Some(record) = reader.next_record().unwrap() {
            black_box(with_moves.then(|| record.main_line(|_, _| {}).unwrap()));
        }
    };
    group.throughput(Throughput::Bytes(file.len() as u64));
    group.bench_function("tags", |bencher| bencher.iter(|| records(false)));
    group.bench_function("main_lines", |bencher| bencher.iter(|| records(true)));
    group.bench_function("games", |bencher| {
        bencher.iter(|| Reader::new(black_box(file.as_bytes())).collect::<Vec<_>>())
    });
    group.bench_function("write", |bencher| bencher.iter(write));
}

fn main() {
    let brief = Criterion::default().warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    let mut criterion = brief.sample_size(20).configure_from_args();
    for group in [perft, moves, board, threats, search, endgame, notation, pgn] {
        group(&mut criterion);
    }
    criterion.final_summary();
}
