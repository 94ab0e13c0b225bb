//! SAN and UCI.

use rayboard::{Bitboard, PieceKind, SanError, Square, UciError};

use crate::arbitrary::{Pair, for_each_position, to_move};
use crate::position;
use crate::reference::{Kind, name};

#[test]
fn every_move_is_written_as_the_reference_writes_it_and_read_back() {
    for_each_position(25, |Pair { naive, legal, board }| {
        for &step in legal {
            let (mv, san) = (to_move(step), naive.san(step, legal));
            assert_eq!(*board.san(mv), san, "{board:?}");
            for text in [format!("{san}!?"), san.replace(['x', '+', '#', '='], ""), san, mv.to_string()] {
                assert_eq!(board.parse_san(&text), Ok(mv), "{text} in {board:?}");
            }
            assert_eq!(board.parse_uci(&mv.to_string()), Ok(mv));
            assert_eq!(board.parse_uci(&mv.uci_chess960().to_string()), Ok(mv));
        }
    });
}

#[test]
fn short_san_is_read_exactly_when_one_legal_move_fits() {
    for_each_position(6, |Pair { naive, legal, board }| {
        for (to, piece) in (0..64).flat_map(|to| b"PNBRQK".map(|piece| (to, piece))) {
            for hint in ["", "a", "d", "e", "2", "8"] {
                let file = if piece == b'P' && hint.is_empty() { &name(to)[..1] } else { hint };
                let is_malformed = piece == b'P' && !hint.is_empty() && (hint < "a" || name(to).contains(hint));
                let fitting: Vec<_> = legal
                    .iter()
                    .filter(|step| matches!(step.kind, Kind::Plain | Kind::EnPassant) && step.to == to && !is_malformed)
                    .filter(|step| {
                        naive.cells[step.from].eq_ignore_ascii_case(&piece) && name(step.from).contains(file)
                    })
                    .collect();
                let expected = if let [&step] = fitting[..] { Some(to_move(step)) } else { None };
                for x in ["", "x"] {
                    let text = format!("{}{hint}{x}{}", char::from(piece), name(to)).replace('P', "");
                    assert_eq!(board.parse_san(&text).ok(), expected, "{text} in {board:?}");
                }
            }
        }
    });
}

#[test]
fn san_is_read_as_people_write_it() {
    let position = position("4k3/1P6/8/3pP3/8/8/8/RN2K2R w KQ d6");
    let cases: [(&str, &[&str]); 5] = [
        ("e1g1", &["O-O", "0-0", "o-o", "OO", "O–O", "O-O+", "e1g1", "e1h1"]),
        (
            "b1c3",
            &["Nc3", "♘c3", "♞c3", "Nb1-c3", "Nb1c3", "b1-c3", "Nbc3", "N1c3", "Nxc3", "Nc3++", " Nc3?! ", "B1C3"],
        ),
        ("e5d6", &["exd6", "ed6", "exd6ep", "exd6 e.p.", "exd6e.p.+", "e5xd6", "e:d6", "e×d6"]),
        ("b7b8q", &["b8=Q+", "b8Q", "b8q", "b8(Q)", "b8/Q", "b7b8q", "b7-b8=♕", "b8=Q#"]),
        ("e5e6", &["e6", "Pe6", "e5-e6", "e6!!"]),
    ];
    for (uci, texts) in cases {
        for text in texts {
            assert_eq!(position.parse_san(text).map(|mv| mv.to_string()).as_deref(), Ok(uci), "{text}");
        }
    }
}

#[test]
fn what_is_no_move_is_refused() {
    for text in ["", " ", "e", "e9", "Sf3", "nf3", "e4e5e6", "é4", "Nf3 Nf6", "O-O-O-O", "1.e4", "♘", "e4=", "\0"] {
        assert_eq!(position("start").parse_san(text), Err(SanError::Syntax), "{text:?}");
        assert_eq!(position("start").parse_uci(text), Err(UciError::Syntax), "{text:?}");
    }
}

#[test]
fn an_ambiguous_move_is_refused_with_its_candidates() {
    let error = position("7k/8/8/1N6/8/1N3N2/8/K7 w").parse_san("Nbd4").unwrap_err();
    let candidates = Bitboard::from(Square::B3) | Square::B5;
    assert_eq!(error, SanError::Ambiguous { kind: PieceKind::Knight, candidates, to: Square::D4 });
    assert_eq!(error.to_string(), "ambiguous: the knights on b3, b5 can each go to d4");
}

#[test]
fn an_illegal_move_never_gets_the_text_of_another() {
    let board = crate::board_after("start", "e4 e5 Nf3");
    for mv in (0..=u16::MAX).filter_map(rayboard::Move::from_bits).filter(|&mv| !board.is_legal(mv) && !mv.is_null()) {
        assert_eq!(&*board.san(mv), "illegal");
        assert_eq!(board.format_move(mv, rayboard::Notation::LONG).to_string(), "illegal");
    }
    assert_eq!(board.move_in_words(board.last_move().unwrap()), "g1f3 is not a legal move");
    assert!(board.parse_san("illegal").is_err());
    assert!("1. e4 illegal *".parse::<rayboard::Game>().is_err());
}
