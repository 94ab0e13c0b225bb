#![no_main]

use std::io::Read;

use rayboard::Game;
use rayboard::pgn::{Error, Reader};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let games: Vec<_> = Reader::new(file).collect();
    let describe = |game: &Result<Game, Error>| game.as_ref().map_err(Error::to_string).cloned();
    let (head, tail) = file.split_at(file.len() / 3);
    assert_eq!(
        Vec::from_iter(Reader::new(head.chain(tail)).map(|game| describe(&game))),
        Vec::from_iter(games.iter().map(describe))
    );

    let mut quick = Reader::new(file);
    for game in &games {
        let mut moves = Vec::new();
        let end = quick.next_record().unwrap().unwrap().main_line(|_, mv| moves.push(mv));
        if let Ok(game) = game {
            assert_eq!((end.unwrap(), moves), (*game.final_board(), game.main_line().collect()));
        }
        if let Some(game) = game.as_ref().map_or_else(Error::partial_game, Some) {
            assert_eq!(&game.to_string().parse::<Game>().unwrap(), game);
        }
    }
    assert!(quick.next_record().unwrap().is_none());
});
