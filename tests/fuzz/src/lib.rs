//! What the fuzz targets share.

use rayboard::{Backend, Position};

/// Between them they have castling of both kinds, en passant, promotions, pins and rival pieces.
const FENS: [&str; 4] = [
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "1r2k1r1/8/8/8/2pPp3/8/1p5p/R1N2KR1 b GAgb d3 0 1",
    "4r1k1/2P5/8/1N1pP3/8/1N3N2/4N3/R3K2R w KQ d6 0 1",
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
];

pub fn position(choice: u8) -> Position {
    FENS[usize::from(choice) % FENS.len()].parse().unwrap()
}

/// Whatever position a reader accepts must play correctly and be stored faithfully.
pub fn exercise(position: &Position) {
    assert_eq!(Position::from_fen(&position.to_string()), Ok(*position));
    assert_eq!(Position::from_fen_chess960(&position.fen().x_fen().to_string()), Ok(*position));
    assert_eq!(Position::unpack(&position.pack()), Ok(*position));
    let (moves, mut replies) = (position.legal_moves(), 0);
    for &mv in &moves {
        assert_eq!(position.parse_san(&position.san(mv)), Ok(mv));
        replies += position.play(mv).unwrap().count_legal_moves() as u128;
    }
    for backend in Backend::available() {
        assert_eq!(position.legal_moves_on(backend), moves);
        assert_eq!(rayboard::perft::Counter::new().backend(backend).count(position, 2), Ok(replies));
    }
}
