//! gigachess's jobs. Where it has two ways, both run, and the faster counts.

use gigachess::fen::parse_fen;
use gigachess::movegen::MoveList;
use gigachess::san::{move_to_san, san_to_move};
use gigachess::{Board, Color, Move, Undo};

use crate::jobs::{Jobs, Sample, board_byte, keep, touch};

fn read(fen: &str) -> Board {
    parse_fen(fen).unwrap()
}

fn for_each_child<const COPY: bool>(
    board: &mut Board,
    make: impl Fn(&mut Board, Move) -> Undo,
    visit: impl Fn(&mut Board) -> u64,
) -> u64 {
    let (mut moves, mut nodes) = (MoveList::new(), 0);
    board.generate_moves_into(&mut moves);
    for &mv in moves.as_slice() {
        if COPY {
            let mut child = *board;
            make(&mut child, mv);
            nodes += visit(&mut child);
        } else {
            let undo = make(board, mv);
            nodes += visit(board);
            board.unmake_move(mv, undo);
        }
    }
    nodes
}

/// The cheaper make leaves the checkers stale, which only a leaf can afford.
fn leaves<const COPY: bool>(board: &mut Board, depth: u32) -> u64 {
    match depth {
        1 => for_each_child::<COPY>(board, Board::make_move_hashed, |child| touch(child.zobrist(), child)),
        _ => for_each_child::<COPY>(board, Board::make_move_unchecked, |child| leaves::<COPY>(child, depth - 1)),
    }
}

pub fn add(jobs: &mut Jobs) {
    let name = "gigachess";
    jobs.perft(name, read, |board, depth| board.perft(depth));
    jobs.perft(name, read, |board, depth| board.perft_visitor(depth));
    jobs.leaves(name, read, leaves::<true>);
    jobs.leaves(name, read, leaves::<false>);
    jobs.each("moves", name, |sample| read(sample.fen), |board| keep(&board.legal_moves()).len());
    jobs.each(
        "moves",
        name,
        |sample| read(sample.fen),
        |board| {
            let mut moves = MoveList::new();
            board.generate_moves_into(&mut moves);
            keep(&moves).len()
        },
    );
    let ask = |(square, white): (u8, bool)| (square, if white { Color::White } else { Color::Black });
    jobs.each(
        "threatened",
        name,
        |sample| (read(sample.fen), sample.questions.map(ask)),
        |(board, questions)| questions.iter().filter(|&&(square, by)| keep(board).square_attacked(square, by)).count(),
    );
    jobs.each("fen-read", name, |sample| sample.fen, |fen| usize::from(keep(&parse_fen(fen)).is_ok()));
    jobs.each("fen-write", name, |sample| read(sample.fen), |board| board_byte(&board.to_fen()));
    jobs.each(
        "san-read",
        name,
        |sample| (read(sample.fen), sample.san),
        |(board, san)| {
            let mut child = *board;
            child.make_move_hashed(san_to_move(board, san).unwrap());
            keep(&child);
            1
        },
    );
    let with_move = |sample: Sample| (read(sample.fen), san_to_move(&read(sample.fen), sample.san).unwrap());
    jobs.each("san-write", name, with_move, |(board, mv)| keep(&move_to_san(board, *mv)).map_or(0, |san| san.len()));
}
