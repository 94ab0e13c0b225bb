//! rayboard's jobs.

use std::fmt::Write;

use rayboard::perft::Counter;
use rayboard::{Backend, Board, Color, Position, Square};

use crate::jobs::{Jobs, Sample, board_byte, keep, touch, writing};

fn read(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn leaves(board: &mut Board, depth: u32) -> u64 {
    let moves = board.legal_moves();
    if depth == 1 {
        for &mv in &moves {
            board.make_unchecked(mv);
            touch(board.key(), board.position());
            board.unmake();
        }
        return moves.len() as u64;
    }
    let mut nodes = 0;
    for &mv in &moves {
        board.make_unchecked(mv);
        nodes += leaves(board, depth - 1);
        board.unmake();
    }
    nodes
}

fn copied_leaves(position: &Position, depth: u32) -> u64 {
    let moves = position.legal_moves();
    let mut nodes = 0;
    for &mv in &moves {
        let child = position.play_unchecked(mv);
        nodes += if depth > 1 { copied_leaves(&child, depth - 1) } else { touch(child.key(), &child) };
    }
    nodes
}

pub fn add(jobs: &mut Jobs) {
    for backend in Backend::available() {
        for (suffix, shortcut) in [("", true), ("/no-shortcut", false)] {
            let counter = Counter::new().backend(backend).shortcut(shortcut);
            jobs.perft(&format!("rayboard/{backend}{suffix}"), read, move |position, depth| {
                counter.count(position, depth).unwrap() as u64
            });
        }
        let (name, prepare) = (format!("rayboard/{backend}"), |sample: Sample| read(sample.fen));
        if backend == Backend::best() {
            jobs.each("moves", &name, prepare, |position| keep(&position.legal_moves()).len());
        } else {
            jobs.each("moves", &name, prepare, move |position| keep(&position.legal_moves_on(backend)).len());
        }
    }
    let name = "rayboard";
    jobs.leaves(name, |fen| Board::from(read(fen)), leaves);
    jobs.leaves("rayboard/copy-and-play", read, |position, depth| copied_leaves(position, depth));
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
            keep(&position.play_unchecked(position.parse_san(san).unwrap()));
            1
        },
    );
    let with_move = |sample: Sample| (read(sample.fen), read(sample.fen).parse_san(sample.san).unwrap());
    jobs.each("san-write", name, with_move, |(position, mv)| keep(&position.san(*mv)).len());
}
