//! The fast path reads what the events alone read. A tab between the words turns it off.

use std::ops::ControlFlow;

use proptest::collection::vec;
use proptest::prelude::any;
use proptest::sample::{Index, select};
use rayboard::Board;
use rayboard::pgn::{Reader, Record};

use crate::arbitrary::{self, check};

/// All that the three ways to read give: moves, positions, comments, errors and warnings.
fn readings(text: &str) -> Vec<String> {
    type Way = fn(Record<'_, &[u8]>, &mut Vec<String>) -> String;
    let ways: [Way; 3] = [
        |record, _| format!("{:?}", record.game().map(|game| game.to_string())),
        |record, seen| {
            format!("{:?}", record.main_line(|position, mv| seen.push(format!("{position} {} {mv}", position.key()))))
        },
        |record, seen| {
            let end = record.annotated_main_line(|step| {
                seen.push(format!("{step:?}"));
                if seen.len() % 41 == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            format!("{end:?}")
        },
    ];
    let mut seen = Vec::new();
    for way in ways {
        let mut reader = Reader::new(text.as_bytes());
        while let Ok(Some(record)) = reader.next_record() {
            let end = way(record, &mut seen);
            seen.push(format!("{end} {:?}", reader.warnings()));
        }
    }
    seen
}

/// A plain game in one of the layouts that programs write.
fn lay_out(board: &Board, choices: &[Index]) -> String {
    let mut choices = choices.iter().cycle();
    let mut pick = |options: &[&'static str]| *choices.next().unwrap().get(options);
    let mut text = String::from(pick(&["", "{intro} "]));
    for (before, mv) in board.played() {
        let dots = [".", "..."][before.side_to_move().index()];
        if pick(&["", "number", "number"]) == "number" {
            text += &format!("{}{dots}{}", before.fullmove_number(), pick(&["", " ", "\r\n"]));
        }
        text += &format!("{}{}", before.san(mv), pick(&[" ", " ", "\n", " { [%clk 0:01:00] } ", " {é 1. e4}{}"]));
    }
    text + pick(&["*", "1-0", "1/2-1/2 {drawn}", ""])
}

#[test]
fn clean_and_damaged_games_read_the_same_with_and_without_it() {
    const DAMAGE: &str = "| |.|1|9|x|+|#|=|Q|N|N |a|e4 |-|O-O |!|?|$1|{|}|(|)|;|%|\n%|\t|\0|é|1. |*|1-0 |--";
    let damage = vec((any::<Index>(), 0..3_usize, select(Vec::from_iter(DAMAGE.split('|')))), 0..3);
    check(2500, (arbitrary::board(), vec(any::<Index>(), 1..9), damage), |(board, choices, damage)| {
        let mut text = lay_out(&board, &choices);

        for (place, lost, added) in damage {
            let at = text.floor_char_boundary(place.index(text.len() + 1));
            text.replace_range(at..text.ceil_char_boundary(at + lost), added);
        }
        let [fast, events_only] =
            [' ', '\t'].map(|blank| format!("[FEN \"{}\"]\n\n{{}}{blank}{text}", board.start_position()));
        assert_eq!(readings(&fast), readings(&events_only), "{fast:?}");
    });
}

#[test]
fn a_game_that_is_too_long_for_it_is_read_whole() {
    for (repeats, padding) in [(255, 0), (256, 0), (257, 0), (1, 16_360), (1, 16_361), (1, 16_362), (1, 70_000)] {
        let text = format!("{{{}}} {} *", "x".repeat(padding), "Nf3 Nf6 Ng1 Ng8 ".repeat(repeats));
        assert_eq!(text.parse::<rayboard::Game>().unwrap().main_line().count(), 4 * repeats);
    }
}
