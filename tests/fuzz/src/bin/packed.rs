#![no_main]

use rayboard::{Board, Game, Position};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(position) = Position::unpack(bytes) {
        rayboard_fuzz::exercise(&position);
    }
    if let Ok(board) = Board::unpack_moves(Position::default(), bytes) {
        assert_eq!(Board::unpack_moves(Position::default(), &board.pack_moves()), Ok(board));
    }
    if let Ok(board) = postcard::from_bytes::<Board>(bytes) {
        rayboard_fuzz::exercise(&board);
    }
    if let Ok(game) = postcard::from_bytes::<Game>(bytes) {
        assert_eq!(game.to_string().parse::<Game>().unwrap(), game);
    }
});
