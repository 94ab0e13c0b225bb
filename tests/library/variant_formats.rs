//! The variants as text, bytes and pictures.

use rayboard::variant::{self, Move, Position, Setup, Variant};
use rayboard::{FenError, Notation, PieceKind, Square, UciMove, UnpackError};

use crate::variant_rules::{after, for_each_board};

#[test]
fn every_form_reads_back() {
    let german = "de".parse().unwrap();
    for_each_board(3, |board| {
        let (position, variant) = (**board, board.variant());
        assert_eq!(Position::from_fen(variant, &position.to_string()), Ok(position));
        assert_eq!(
            Position::from_fen_chess960(variant, &position.fen().x_fen().always_en_passant().to_string()),
            Ok(position)
        );
        assert_eq!(Position::from_fen(variant, &position.fen().shredder().to_string()), Ok(position));
        assert_eq!(Position::unpack(&[position.pack(), vec![0; 3]].concat()), Ok(position));
        assert_eq!(Setup::from_fen(variant, &position.to_setup().to_string()), Ok(position.to_setup()));
        for &mv in position.legal_moves().iter().step_by(5) {
            assert_eq!(position.parse_san(&position.san(mv)), Ok(mv), "{position}");
            assert_eq!(position.parse_uci(&mv.uci_chess960().to_string()), Ok(mv));
            assert_eq!(position.resolve_uci(mv.to_string().parse().unwrap()), Ok(mv));
            assert_eq!(UciMove::from(mv).to_string(), mv.to_string());
            assert_eq!(
                position.parse_san_with(&position.format_move(mv, Notation::LONG.letters(german)).to_string(), german),
                Ok(mv)
            );
            assert_eq!(Move::from_bits(mv.into()), Some(mv));
        }
    });
}

#[test]
fn names_are_read_in_their_usual_spellings() {
    for &variant in Variant::ALL {
        assert_eq!((variant.name().parse(), variant.to_string().parse()), (Ok(variant), Ok(variant)));
    }
    for (name, expected) in [
        ("3check", "three-check"),
        ("Three Check Chess", "three-check"),
        ("giveaway", "antichess"),
        ("zh", "crazyhouse"),
        ("From Position", "standard"),
    ] {
        assert_eq!(name.parse::<Variant>().unwrap().name(), expected);
    }
    // Suicide chess scores stalemate in another way.
    for name in ["", "suicide", "bughouse"] {
        assert!(name.parse::<Variant>().unwrap_err().to_string().contains("king-of-the-hill, racing-kings"));
    }
}

#[test]
fn fen_is_read_in_both_dialects_and_written_in_one() {
    let cases = [
        ("crazyhouse 4k3/1Q~6/8/8/8/8/8/4K3/nPQ b", "4k3/1Q~6/8/8/8/8/8/4K3[QPn] b - - 0 1"),
        ("crazyhouse 4k3/8/8/8/8/8/8/4K3[-]", "4k3/8/8/8/8/8/8/4K3[] w - - 0 1"),
        ("crazyhouse 4k3/8/8/8/8/8/P~7/4K3/ w", "4k3/8/8/8/8/8/P7/4K3[] w - - 0 1"),
        ("three-check 4k3/8/8/8/8/8/8/4K3_w_-_-_5_9_+1+0", "4k3/8/8/8/8/8/8/4K3 w - - 2+3 5 9"),
        ("antichess 4k3/8/8/8/8/8/8/4K2R w K", "4k3/8/8/8/8/8/8/4K2R w - - 0 1"),
    ];
    for (start, written) in cases {
        assert_eq!(after(start, "").to_string(), written);
    }
    assert!(after("three-check", "").fen().without_counters().to_string().ends_with("KQkq - 3+3"));
    let board = "4k3/8/8/8/8/8/8/4K3";
    let faults = [
        ("[Q", FenError::Pockets),
        ("[é]", FenError::Pockets),
        ("~", FenError::PromotedMark),
        (" w - - 4+3", FenError::Checks),
        (" w - - 3+3 0 1 +0+0", FenError::Checks),
    ];
    for (end, error) in faults {
        assert_eq!(Position::from_fen(Variant::Crazyhouse, &format!("{board}{end}")), Err(error));
    }
}

#[test]
fn packed_positions_have_lichesss_bytes() {
    const START: &str = "ffff00000000ffff2d844ad200000000111111113e955be3";
    let hex = |start: &str| after(start, "").pack().iter().map(|byte| format!("{byte:02x}")).collect::<String>();
    let pieces = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    assert_eq!(hex("koth"), format!("{START}000004"));
    assert_eq!(hex(&format!("three-check {pieces} w KQkq - 99 1 +0+1")), format!("{START}63000501"));
    assert_eq!(hex("crazyhouse"), format!("{START}0000010000000000"));
    assert_eq!(
        hex(&format!("crazyhouse {}[QPPn] w KQkq", pieces.replace("RN", "RN~"))),
        format!("{START}00000102100000010000000000000002")
    );
    assert_eq!(hex("racing-kings"), "000000000000ffff793542867b3542a6000009");
    assert_eq!(hex("lesson 8/8/8/8/8/8/8/8 b"), "0000000000000000000180");
    assert_eq!(hex("standard"), START);

    let pawns = after(&format!("crazyhouse k7/8/8/8/8/8/8/K7[{}] w", "P".repeat(16)), "");
    assert_eq!(Position::unpack(&pawns.pack()), Ok(*pawns));
    assert_eq!(Position::unpack(&[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 10]), Err(UnpackError::UnsupportedVariant(10)));
    assert_eq!(Position::unpack(&[after("koth", "").pack(), vec![1]].concat()), Err(UnpackError::TrailingBytes));
}

#[test]
fn move_bits_and_keys_are_pinned() {
    let bits = |start, san| after(start, san).last_move().unwrap().to_bits();
    assert_eq!(bits("crazyhouse k7/8/8/8/8/8/8/K7[N] w", "N@f3"), 0x3095);
    assert_eq!(bits("antichess 8/P7/8/8/8/8/p7/8 w", "a8=K"), 0x3C38);
    let extra = (0..=u16::MAX).filter_map(Move::from_bits).filter(|mv| mv.to_standard().is_none());
    assert_eq!(extra.count(), 4 * 64 + 48 + 2 * 22);
    assert_eq!(after("crazyhouse", "").key(), rayboard::Position::default().key());
    assert_eq!(after("crazyhouse k7/8/8/8/8/8/8/KN~6[Pq] w", "").key(), 3_257_111_418_418_971_320);
}

#[test]
fn a_drop_is_no_move_of_standard_chess() {
    let drop = UciMove::drop(PieceKind::Knight, Square::F3);
    assert_eq!(("n@F3".parse(), drop.dropped()), (Ok(drop), Some(PieceKind::Knight)));
    assert!("f3f3n".parse::<UciMove>().is_err());
    assert_eq!(rayboard::Position::default().resolve_uci(drop), Err(rayboard::IllegalMove::NoDrops));
    assert_eq!(rayboard::Position::default().parse_san("N@f3"), Err(rayboard::IllegalMove::NoDrops.into()));
}

#[test]
fn diagrams_show_the_pockets() {
    let board = after("crazyhouse k7/8/8/8/8/8/8/K7[QPPn] w", "");
    assert!(board.diagram().to_string().ends_with("h\nWhite's pocket: Q P P\nBlack's pocket: n"));
    let svg = board.svg().size(872).to_string();
    assert!(svg.contains(r#"height="1080" viewBox="-36 -140 872 1080""#));
    assert_eq!(svg.matches("scale(2.5)").count(), 3);
    assert_eq!(after("atomic", "").svg().to_string(), rayboard::Position::default().svg().to_string());
    assert_eq!(
        board.svg().last_variant_move(board.parse_san("Q@e4").unwrap()).to_string().matches("M400 400h100").count(),
        1
    );
}

#[test]
fn epd_gives_each_line_or_its_error() {
    let file = "\u{FEFF}# suite\r\nr3k2r/8/8/8/8/8/8/R3K2R w KQkq - 1+1 ;D1 26; bm Rxa8+\r\n8/8 w - -\r\n";
    let entries: Vec<_> = variant::read_epd_chess960(Variant::ThreeCheck, file.as_bytes()).collect();
    let (line, record) = entries[0].as_ref().unwrap();
    assert_eq!((*line, record.position.count_legal_moves(), &record.operations[1].1[0]), (2, 26, &"Rxa8+".into()));
    assert_eq!(entries[1].as_ref().unwrap_err().to_string(), "line 3: the board has 2 ranks instead of 8");
}

#[test]
#[cfg(feature = "serde")]
fn serde_forms_are_pinned_and_read_back() {
    fn round_trip<T: serde::Serialize + serde::de::DeserializeOwned + PartialEq + std::fmt::Debug>(
        value: &T,
    ) -> String {
        assert_eq!(&postcard::from_bytes::<T>(&postcard::to_allocvec(value).unwrap()).unwrap(), value);
        let json = serde_json::to_string(value).unwrap();
        assert_eq!(&serde_json::from_str::<T>(&json).unwrap(), value);
        json
    }
    let board = after("crazyhouse k7/8/8/8/8/8/8/K7[Q] w", "Q@e5");
    assert_eq!(
        round_trip(&board),
        r#"{"start":{"variant":"crazyhouse","fen":"k7/8/8/8/8/8/8/K7[Q] w - - 0 1"},"moves":["Q@e5"]}"#
    );
    assert_eq!(postcard::to_allocvec(&Variant::Horde).unwrap(), [8]);
    assert_eq!(
        round_trip(&after("koth 7k/8/8/8/4K3/8/8/8 b", "").outcome()),
        r#"{"win":{"winner":"white","reason":"king_on_hill"}}"#
    );
    assert!(round_trip(&after("antichess 8/P7/8/8/8/8/p7/8 w", "").legal_moves()).contains("a7a8k"));
    assert!(serde_json::from_str::<Move>(r#""b1a1k""#).is_err());
    for_each_board(1, |board| {
        round_trip(&(board.to_setup(), board.legal_moves()));
        if board.ply() % 20 == 0 {
            round_trip(&(board.clone(), variant::Game::from(board)));
        }
    });
}
