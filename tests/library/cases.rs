//! The rows of `cases.tsv`: small inputs of the kinds that have broken other chess libraries.
//!
//! `\n`, `\r`, `\t` and `\uFEFF` are escapes, `-` is no input, and `error` is a refusal.

use std::error::Error;

use rayboard::Board;
use rayboard::pgn::Reader;

use crate::try_position;

fn answer(check: &str, position: &str, input: &str) -> Result<String, Box<dyn Error>> {
    if check == "pgn" {
        let end = |game: Result<rayboard::Game, _>| game.map_or("error".into(), |game| game.final_board().to_string());
        return Ok(Reader::new(input.as_bytes()).map(end).collect::<Vec<_>>().join(" | "));
    }
    let mut board = Board::from(try_position(position)?);
    if check == "write" {
        return Ok(board.san(board.parse_uci(input)?).to_string());
    }
    for text in input.split(' ').filter(|&text| text != "-") {
        board.make(if check == "san" { board.parse_san(text)? } else { board.parse_uci(text)? })?;
    }
    Ok(match check {
        "fen" | "uci" | "san" => board.to_string(),
        "count" => board.legal_moves().len().to_string(),
        "polyglot" => format!("{:016x}", board.polyglot_key()),
        "repetitions" => board.repetitions().to_string(),
        "insufficient" => board.is_insufficient_material().to_string(),
        _ => panic!("there is no check {check}"),
    })
}

#[test]
fn every_row_has_its_expected_answer() {
    let unescape =
        |text: &str| text.replace("\\n", "\n").replace("\\r", "\r").replace("\\t", "\t").replace("\\uFEFF", "\u{FEFF}");
    for row in include_str!("cases.tsv").lines().skip(1) {
        let [check, position, input, expected, about] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let found = answer(check, &unescape(position), &unescape(input));
        assert_eq!(found.as_deref().unwrap_or("error"), expected, "{about}: {found:?}");
    }
}
