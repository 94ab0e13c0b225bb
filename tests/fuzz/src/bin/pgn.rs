//! The first byte of an input picks one property, so that each run reads the text only a few times.

#![no_main]

use std::io::{Cursor, Read};
use std::ops::{ControlFlow, Range};

use rayboard::Game;
use rayboard::pgn::{Error, Limit, Location, Options, Reader};

/// Each game's place, with its last position or its error, and its number of warnings.
fn outline(mut reader: Reader<impl Read>) -> Vec<(Range<u64>, Result<u64, Location>, usize)> {
    let mut games = Vec::new();
    while let Ok(Some(record)) = reader.next_record() {
        let (range, end) = (record.byte_range(), record.main_line(|_, _| {}));
        assert!(!range.is_empty());
        games.push((range, end.map(|end| end.key()).map_err(|error| error.location()), reader.warnings().len()));
    }
    games
}

/// Building a game is the dear part, so only the first few are built.
fn check_games(file: &[u8], check: impl Fn(Result<Game, Error>, rayboard::pgn::Record<'_, &[u8]>)) {
    let mut other = Reader::new(file);
    for game in Reader::new(file).take(2) {
        match other.next_record() {
            Ok(record) => check(game, record.unwrap()),
            Err(_) => assert!(game.is_err()),
        }
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, file)) = input.split_first() else { return };
    let size = usize::from(choice / 8);
    match choice % 8 {
        0 | 1 => {
            let (head, tail) = file.split_at(file.len() * size / 32);
            assert_eq!(outline(Reader::new(head.chain(tail))), outline(Reader::new(file)));
        }
        2 => {
            let parts = Reader::new(file).split(8 * size as u64).filter_map(Result::ok);
            let games: Vec<_> = parts.flat_map(|part| outline(part.reader(Cursor::new(file)).unwrap())).collect();
            assert_eq!(games, outline(Reader::new(file)));
        }
        3 => check_games(file, |game, record| {
            let end = record.annotated_main_line(|step| {
                std::hint::black_box((step.clock(), step.elapsed(), step.evaluation()));
                step.comments.iter().for_each(|comment| drop((comment.prose(), comment.arrows().count())));
                ControlFlow::Continue(())
            });
            assert_eq!(end.ok(), game.ok().map(|game| *game.final_board()));
        }),
        4 => check_games(file, |game, record| {
            std::hint::black_box((record.date(), record.time_control(), record.game_result()));
            assert!(record.skip().is_ok() || game.is_err());
        }),
        5 => {
            let limits =
                [Limit::CommentBytes, Limit::TagBytes, Limit::Tags, Limit::Nesting, Limit::GameMoves, Limit::GameBytes];
            let mut limited = Reader::with_options(file, Options::new().limit(limits[size % 6], size));
            let mut free = Reader::new(file);
            while let Ok(Some(record)) = limited.next_record() {
                assert_eq!(record.byte_range(), free.next_record().unwrap().unwrap().byte_range());
                record.events().for_each(drop);
            }
        }
        _ => check_games(file, |game, _| {
            if let Some(game) = game.as_ref().map_or_else(Error::partial_game, Some) {
                assert_eq!(&game.to_string().parse::<Game>().unwrap(), game);
            }
        }),
    }
});
