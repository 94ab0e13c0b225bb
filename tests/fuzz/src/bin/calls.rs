//! Sequences of calls. Checked ones keep a board and a game sound. After a wrong unchecked move anything may panic or
//! give nonsense, but the process must live, and `unmake` must bring the board back.
#![no_main]

use std::hint::black_box;
use std::panic::{self, AssertUnwindSafe};

use rayboard::{Backend, Board, Color, Game, Move, PieceKind, Square};

fn misuse(board: &mut Board, mv: Move) {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let _ = panic::catch_unwind(AssertUnwindSafe(|| {
        black_box((board.san(mv), board.gives_check(mv), board.key_after(mv), board.see(mv, &[1, 3, 3, 5, 9])));
        board.make_unchecked(mv);
        Backend::available().for_each(|backend| drop(black_box(board.legal_moves_on(backend))));
        black_box((board.to_string(), board.pack(), board.outcome(), rayboard::perft(board, 2)));
    }));
    panic::set_hook(hook);
}

libfuzzer_sys::fuzz_target!(|input: (u8, Vec<(u8, u16)>)| {
    let mut game = Game::new(rayboard_fuzz::position(input.0));
    let mut wild = game.board().clone();
    for (call, number) in input.1 {
        let (board, index) = (game.board().clone(), usize::from(number));
        let (legal, any) = (board.legal_moves(), Move::from_bits(number));
        let [from, to] = [index % 64, index / 64 % 64].map(|index| Square::ALL[index]);
        let accepted = match call % 16 {
            0..=3 => !legal.is_empty() && game.play(legal[index % legal.len()]).is_ok(),
            4 => any.is_some_and(|mv| game.play(mv).is_ok()),
            5 => board
                .find_move(from, to, PieceKind::from_index((number >> 12) as u8))
                .is_ok_and(|mv| game.play(mv).is_ok()),
            6 => game.play_null().is_ok(),
            7 => game.back().is_some(),
            8 => game.go_to_ply(index).is_ok(),
            9 => game.go_to_move(number.into(), Color::ALL[usize::from(call / 128)]).is_ok(),
            10 => game.enter_variation(index % 3).is_ok(),
            11 => game.promote_variation(),
            12 => game.delete_variation(),
            13 => game.delete_move().is_some(),
            _ => {
                any.into_iter().for_each(|mv| misuse(&mut wild, mv));
                false
            }
        };
        assert!(accepted || *game.board() == board, "a refusal changes nothing");
    }
    rayboard_fuzz::exercise(game.board());
    assert_eq!(game.to_string().parse::<Game>().unwrap(), game);
    while wild.unmake().is_some() {}
    assert_eq!(*wild, *game.start_position());
});
