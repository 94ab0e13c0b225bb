//! EPD.

use proptest::collection::vec;
use proptest::sample::select;
use rayboard::epd::{self, Operands, Record};

use crate::arbitrary::{self, check, hostile_text};

const BOARD: &str = "4k3/8/8/8/8/8/8/R3K3 w Q -";

fn record(operations: &str) -> Result<Record, epd::Error> {
    format!("{BOARD} {operations}").parse()
}

#[test]
fn operations_are_written_in_order_with_exact_san() {
    let record = record(r#"pv Ra8 Kd7 Ra7;id "a; \"b\"";  bm a1a8 +, 0-0-0; sv Kd1 Kd8; am Kd1;noop;acd 12"#).unwrap();
    assert_eq!((record.text("id"), record.moves("pv").len(), record.moves("sm")), (Some("a; \"b\""), 3, &[][..]));
    let expected = r#"acd 12; am Kd1; bm O-O-O Ra8+; id "a; \"b\""; noop; pv Ra8+ Kd7 Ra7+; sv Kd1 Kd8;"#;
    assert_eq!(record.to_string(), format!("{BOARD} {expected}"));
}

#[test]
fn counters_after_the_position_are_counters() {
    for operations in ["7 31 bm Ra8;", "hmvc 7; fmvn 31; bm Ra8", "7 31; bm Ra8;;"] {
        assert_eq!(record(operations).unwrap().to_string(), format!("{BOARD} bm Ra8+; fmvn 31; hmvc 7;"));
    }
}

#[test]
fn a_broken_line_is_an_error_with_its_number_and_the_rest_is_read() {
    let cases = [
        ("bm Rb2;", "bm Rb2: the rook on a1 does not move to b2 that way"),
        ("id \"open;", "a quote in the operation id is never closed"),
        ("id \"a\"; id \"b\";", "the operation id is given twice"),
        ("hmvc many;", "the operation hmvc takes one whole number"),
        ("?? 1;", "\"??\" is not a valid opcode"),
    ];
    for (operations, message) in cases {
        let file = format!("# suite\r\n\r\n{BOARD} {operations}\r\n{BOARD}\0\r\n\u{1A}");
        let utf16: Vec<_> = file.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [file.as_bytes(), &utf16] {
            let [Err(error), Ok((4, _))] = &Vec::from_iter(epd::read(bytes))[..] else { panic!("{file}") };
            assert!(error.to_string().starts_with(&format!("line 3: {message}")), "{error}");
        }
    }
}

#[test]
fn a_record_reads_back_the_same_whatever_its_text_holds() {
    check(500, (arbitrary::board(), vec(hostile_text(), 0..3)), |(board, texts)| {
        let mut record = Record::new(*board.start_position());
        record.set("pv", Operands::Moves(board.history().collect())).unwrap();
        record.set("bm", Operands::Moves(board.start_position().legal_moves().to_vec())).unwrap();
        let is_printable = !texts.concat().contains(|c: char| c.is_ascii_control() && c != '\t');
        for opcode in ["c0", "zz"] {
            assert_eq!(record.set(opcode, Operands::Texts(texts.clone())).is_ok(), is_printable);
        }
        assert_eq!(Vec::from_iter(epd::read(record.to_string().as_bytes())), [Ok((1, record))]);
    });
}

#[test]
fn a_note_or_a_mate_distance_costs_nothing_and_is_kept() {
    for (operations, note, moves) in
        [("bm Ra8; v=-40", "v=-40", 1), ("bm #15;", "bm #15", 0), ("bm Ra8 #2", "bm #2", 1)]
    {
        let record = record(operations).unwrap();
        assert_eq!((record.notes(), record.moves("bm").len()), (&[note.to_owned()][..], moves));
        assert_eq!(record.warnings(), [epd::Warning::Note(note.into())]);
        assert_eq!(record.to_string().parse(), Ok(record));
    }
}

#[test]
fn quotes_in_a_note_do_not_change_how_the_strings_read_back() {
    let record = record(r#"noop; 5"; c0 "a\"; hmvc 3;"#).unwrap();
    assert_eq!((record.text("c0"), record.notes()), (Some(r"a\"), &["5'".to_owned()][..]));
    assert_eq!(record.to_string().parse(), Ok(record));
}

#[test]
fn whatever_is_read_reads_back_the_same() {
    let words = select(&["c0 ", "zz ", "5 ", "; ", " ", "\"", "\" ", r#""a\""#, r#""a\" ""#, "\\", "“"][..]);
    check(5000, vec(words, 0..12), |words| {
        if let Ok(record) = record(&format!("noop; {}", words.concat())) {
            assert_eq!(record.to_string().parse(), Ok(record));
        }
    });
}

#[test]
fn strings_have_no_escapes_and_keep_their_quotes() {
    let operations = r#"c0 "C:\dir\"; c1 "a\\b"; tcri "a@b" "c";"#;
    let record = record(operations).unwrap();
    assert_eq!((record.text("c0"), record.text("c1")), (Some(r"C:\dir\"), Some(r"a\\b")));
    assert_eq!(record.to_string(), format!("{BOARD} {operations}"));
}

#[test]
fn stale_castling_rights_are_dropped_with_a_warning() {
    let record: Record = "2r1k2r/8/8/8/8/8/8/6K1 w Kkq - bm Kg2;".parse().unwrap();
    assert_eq!(record.to_string(), "2r1k2r/8/8/8/8/8/8/6K1 w k - bm Kg2;");
    assert_eq!(record.warnings(), [epd::Warning::UnusableCastling('K'), epd::Warning::AmbiguousCastling('q')]);
}
