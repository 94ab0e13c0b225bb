//! The standard rights never turn into those of Chess960.

use rayboard::{
    CastlingRights, CastlingSide, Color, FenError, File, Piece, PieceKind, Position, Problem, Setup, Square,
};

use crate::arbitrary::{Pair, for_each_position};
use crate::position;

/// With the white king on d1, and nothing between it and the rooks.
fn edited(mut setup: Setup) -> Setup {
    [Square::B1, Square::C1, Square::E1].into_iter().for_each(|square| _ = setup.remove(square));
    setup.put(Square::D1, Piece::WhiteKing);
    setup
}

fn standard_setups() -> [Setup; 4] {
    let mut assigned = Setup::from_fen("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR").unwrap();
    assigned.castling_rights = CastlingRights::STANDARD;
    [Setup::default(), Position::default().to_setup(), Setup::default().to_string().parse().unwrap(), assigned]
}

#[test]
fn moving_the_king_in_an_editor_ends_the_standard_rights() {
    for setup in standard_setups().map(edited) {
        assert_eq!(setup.to_position().unwrap().to_string(), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R2K1BNR w kq - 0 1");
        assert_eq!(setup.problems().map(Problem::squares).collect::<Vec<_>>(), [Square::H1.into(), Square::A1.into()]);
        assert_eq!(setup.to_string(), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R2K1BNR w KQkq - 0 1");
        assert_eq!(setup.to_string().parse(), Ok(setup));
    }
}

#[test]
fn a_right_that_names_its_rook_holds_as_in_chess960() {
    let mut setup = edited(Setup::default());
    setup.castling_rights.set(Color::White, CastlingSide::Queenside, Some(File::A));
    assert_ne!(setup, edited(Setup::default()));
    assert!(setup.to_position().unwrap().parse_san("O-O-O").is_ok());
    assert_eq!(setup.to_string().parse::<Position>(), Ok(setup.to_position().unwrap()));

    let mut setup = position("4k3/8/8/8/8/8/8/R1K5 w A").to_setup();
    setup.remove(Square::C1);
    setup.put(Square::D1, Piece::WhiteKing);
    assert!(setup.to_position().unwrap().is_chess960());
}

#[test]
fn an_editor_loads_a_fen_with_stale_rights() {
    let setup = Setup::from_fen("8/8/8/8/8/8/8/R4RK1 w KQkq - 0 1").unwrap();
    assert_eq!(setup.problems().filter(|problem| matches!(problem, Problem::UnusableCastlingRight { .. })).count(), 4);
    assert_eq!(setup.to_string(), "8/8/8/8/8/8/8/R4RK1 w KQkq - 0 1");
    assert_eq!(Position::from_fen("k7/8/8/8/8/8/8/R4RK1 w KQ"), Err(FenError::AmbiguousCastling { letter: 'Q' }));
}

#[test]
fn a_fen_has_letters_of_one_standard() {
    let mixed = position("3rk2r/8/8/8/8/8/8/3RK2R w KDkd - 0 1");
    assert_eq!(mixed.to_string(), "3rk2r/8/8/8/8/8/8/3RK2R w HDhd - 0 1");
    assert_eq!(mixed.to_setup().to_string(), mixed.to_string());
}

#[cfg(feature = "serde")]
#[test]
fn a_stored_setup_keeps_its_meaning() {
    let stored = r#"{"pieces":"4k3/8/8/8/8/8/8/R2K4","side_to_move":"white","castling_rights":[[null,"a"],[null,null]],
        "en_passant":null,"halfmove_clock":0,"fullmove_number":1}"#;
    let chess960: Setup = serde_json::from_str(stored).unwrap();
    assert!(chess960.to_position().unwrap().is_chess960());
    for setup in [chess960, Setup::default(), edited(Setup::default())] {
        let from_text: Setup = serde_json::from_str(&serde_json::to_string(&setup).unwrap()).unwrap();
        let from_bytes: Setup = postcard::from_bytes(&postcard::to_allocvec(&setup).unwrap()).unwrap();
        assert_eq!([from_text, from_bytes], [setup; 2]);
        assert_eq!([from_text, from_bytes].map(edited), [edited(setup); 2]);
    }
}

#[test]
fn a_setup_has_the_sets_and_the_attackers_of_its_position() {
    for_each_position(1, |Pair { board, .. }| {
        let setup = board.to_setup();
        for color in Color::ALL {
            assert_eq!(setup.by_color(color), board.by_color(color));
            assert_eq!(PieceKind::ALL.map(|kind| setup.by_kind(kind)), PieceKind::ALL.map(|kind| board.by_kind(kind)));
            assert_eq!(setup.pieces(color, PieceKind::Rook), board.pieces(color, PieceKind::Rook));
            assert_eq!(
                Square::ALL.map(|square| setup.attackers(square, color)),
                Square::ALL.map(|square| board.attackers(square, color))
            );
        }
    });
}

#[test]
fn a_chess960_start_gives_its_number() {
    for number in 0..960 {
        assert_eq!(Position::chess960(number).unwrap().chess960_number(), Some(number));
    }
    assert_eq!(position("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq").chess960_number(), None);
    assert_eq!(position("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w Kkq").chess960_number(), None);
}
