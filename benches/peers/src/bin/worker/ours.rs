//! rayboard's jobs.

use std::fmt::Write;

use rayboard::perft::Counter;
use rayboard::{Backend, Board, Color, Move, MoveFilter, Position, Square};

use crate::jobs::{Jobs, Sample, board_byte, keep, move_sum, san_sum, touch, writing};

fn read(fen: &str) -> Position {
    fen.parse().unwrap()
}

/// The back end of the plain calls, as users write them, or a named one.
pub trait Choice: Copy + 'static {
    fn backend(self) -> Backend;
}

#[derive(Clone, Copy)]
pub struct Best;

impl Choice for Best {
    fn backend(self) -> Backend {
        Backend::best()
    }
}

impl Choice for Backend {
    fn backend(self) -> Backend {
        self
    }
}

fn leaves(on: impl Choice, board: &mut Board, depth: u32) -> u64 {
    let mut nodes = 0;
    for mv in board.legal_moves_on(on.backend()) {
        board.make_unchecked(mv);
        nodes += if depth > 1 { leaves(on, board, depth - 1) } else { touch(board.key(), board.position()) };
        board.unmake();
    }
    nodes
}

fn copied_leaves(position: &Position, depth: u32) -> u64 {
    let mut nodes = 0;
    for mv in position.legal_moves() {
        let child = position.play_unchecked(mv);
        nodes += if depth > 1 { copied_leaves(&child, depth - 1) } else { touch(child.key(), &child) };
    }
    nodes
}

fn perft(on: impl Choice, position: &Position, depth: u32) -> u64 {
    let mut nodes = 0;
    for mv in position.legal_moves_on(on.backend()) {
        let child = position.play_unchecked(mv);
        nodes += if depth > 2 { perft(on, &child, depth - 1) } else { child.count_legal_moves_on(on.backend()) as u64 };
    }
    nodes
}

/// The jobs that depend on the back end.
fn add_on(jobs: &mut Jobs, on: impl Choice) {
    let (name, prepare) = (&format!("rayboard/{}", on.backend()), |sample: Sample| read(sample.fen));
    for (suffix, shortcut) in [("", true), ("/no-shortcut", false)] {
        let counter = Counter::new().backend(on.backend()).shortcut(shortcut);
        jobs.perft(&format!("{name}{suffix}"), read, move |position, depth| {
            counter.count(position, depth).unwrap() as u64
        });
    }
    jobs.each("moves", name, prepare, move |position| keep(&position.legal_moves_on(on.backend())).len());
    jobs.each("count", name, prepare, move |position| position.count_legal_moves_on(on.backend()));
    jobs.calls(name, read, move |position, depth| perft(on, position, depth));
    jobs.leaves(name, |fen| Board::from(read(fen)), move |board, depth| leaves(on, board, depth));
    jobs.playouts(name, Position::default(), move |position, random| {
        let moves = position.legal_moves_on(on.backend());
        random.choice(&moves).map(|&mv| *position = position.play_unchecked(mv)).is_some()
    });
}

pub fn add(jobs: &mut Jobs) {
    add_on(jobs, Best);
    Backend::available().skip(1).for_each(|backend| add_on(jobs, backend));
    let name = "rayboard";
    jobs.leaves("rayboard/copy-and-play", read, |position, depth| copied_leaves(position, depth));
    jobs.each(
        "sets",
        name,
        |sample| read(sample.fen),
        |position| position.moves_by_piece(MoveFilter::ALL).map(|moves| moves.len()).sum(),
    );
    jobs.each(
        "legal",
        name,
        |sample| (read(sample.fen), sample.candidates.map(|(bits, _)| Move::from_bits(bits).unwrap())),
        |(position, moves)| moves.iter().filter(|&&mv| keep(position).is_legal(mv)).count(),
    );
    let ask = |(square, white): (u8, bool)| {
        (Square::ALL[usize::from(square)], if white { Color::White } else { Color::Black })
    };
    jobs.each(
        "threatened",
        name,
        |sample| (read(sample.fen), sample.questions.map(ask)),
        |(position, questions)| {
            questions.iter().filter(|&&(square, by)| keep(position).is_square_threatened(square, by)).count()
        },
    );
    jobs.each("fen-read", name, |sample| sample.fen, |fen| usize::from(keep(&Position::from_fen(fen)).is_ok()));
    jobs.each(
        "fen-write",
        name,
        |sample| read(sample.fen),
        writing(|position, text| write!(text, "{position}").unwrap(), board_byte),
    );
    jobs.each(
        "san-read",
        name,
        |sample| (read(sample.fen), sample.san),
        |(position, san)| {
            let mv = position.parse_san(san).unwrap();
            move_sum(&position.play_unchecked(mv), mv.from().index(), mv.to().index())
        },
    );
    let with_move = |sample: Sample| (read(sample.fen), read(sample.fen).parse_san(sample.san).unwrap());
    jobs.each("san-write", name, with_move, |(position, mv)| san_sum(&position.san(*mv)));
}
