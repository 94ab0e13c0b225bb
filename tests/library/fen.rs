//! FEN, and what makes a setup playable.

use std::collections::HashSet;

use proptest::collection::vec;
use proptest::prelude::any;
use proptest::sample::{Index, select};
use rayboard::{CastlingSide, Color, FenError, File, Piece, PieceKind, Position, Problem, Rank, Setup, Square};

use crate::arbitrary::{Pair, check, for_each_position, read, setup};
use crate::position;

#[test]
fn fen_round_trips_in_every_spelling() {
    for_each_position(40, |Pair { naive, board, .. }| {
        assert_eq!(board.fen().shredder().always_en_passant().to_string(), naive.fen());
        assert_eq!(board.en_passant().map(Square::index), naive.identity().3);
        assert_eq!(Position::from_fen(&board.to_string()), Ok(**board));
        assert_eq!(Position::from_fen_chess960(&board.fen().x_fen().to_string()), Ok(**board));
        assert_eq!(Setup::from_fen(&board.to_string()), Ok(board.to_setup()));
        assert_eq!((board.to_setup().problems().next(), board.to_setup().to_position()), (None, Ok(**board)));
    });
}

#[test]
fn fen_as_people_paste_it_reads_like_a_clean_one() {
    let board = "4k3/8/8/8/8/8/8/R3K3";
    let forms = [
        "{} b Q",
        "{} B Q - 0",
        "\t{}\tb\u{A0}Q\r\n-\n0 1\n",
        "\"{} b Q - 0 1\"",
        "“{} b Q — 0 1”",
        "'{}_b_Q_−_0_1'",
        "\u{FEFF}{} b Q - 0 1\0",
        "{} b QQ - 0 1",
    ];
    for form in forms {
        assert_eq!(position(&form.replace("{}", board)).to_string(), format!("{board} b Q - 0 1"), "{form:?}");
    }
    assert_eq!(position(board).to_string(), format!("{board} w - - 0 1"));
}

#[test]
fn an_error_names_the_field_or_the_square() {
    let cases = [
        (" ", "the FEN is empty"),
        ("4k3/8/8/8/8/8/4K3", "the board has 7 ranks instead of 8"),
        ("4k3/8/8/8/8/8/8/4K3/8", "the board has 9 ranks instead of 8"),
        ("4k3/8/8/7/8/8/8/4K4", "rank 5 of the board has 7 squares instead of 8"),
        ("4k3/8/8/8/3é4/8/8/4K3", "rank 4 of the board has 'é'"),
        ("4k3/9/8/8/8/8/8/4K3", "rank 7 of the board has '9'"),
        ("4k3/8/8/8/8/8/8/4K3 x", "the side to move"),
        ("4k3/8/8/8/8/8/8/4K3 w KZ", "the castling field has 'Z'"),
        ("4k3/8/8/8/8/8/8/4K1RR w GH", "gives White two rooks on the kingside"),
        ("4k3/8/8/8/8/8/8/R2K3R w KQ", "remove it if it is stale, or for Chess960"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", "the en passant field"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1", "the halfmove clock"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 4294967296", "the move number"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 e4", "text follows the move number"),
        ("8/8/8/8/8/8/8/4K3", "Black has no king"),
        ("4k3/8/8/8/8/8/8/K3K3", "White has more than one king: on a1, e1"),
        ("P3k3/8/8/8/8/8/8/4K3", "a pawn cannot stand on a back rank: a8"),
        ("4k3/8/8/8/8/8/4R3/4K3 w", "the king on e8 is in check from e2"),
    ];
    for (fen, message) in cases {
        let error = Position::from_fen(fen).unwrap_err().to_string();
        assert!(error.contains(message), "{fen}: {error}");
    }
}

#[test]
fn a_damaged_fen_is_refused_or_reads_as_a_position_that_round_trips() {
    let damage = select(vec!["", "/", "8", "1", " ", "K", "p", "é", "-", "//", "88888888"]);
    check(3000, (setup(), any::<Index>(), 0..3_usize, damage), |(naive, at, len, damage)| {
        let mut fen = read(&naive).to_string();
        let start = at.index(fen.len());
        fen.replace_range(start..fen.len().min(start + len), damage);
        match Position::from_fen(&fen) {
            Ok(found) => assert_eq!(Position::from_fen(&found.to_string()), Ok(found)),
            Err(error) => assert_ne!(error, FenError::RankCount { ranks: 8 }),
        }
    });
}

#[test]
fn a_setup_lists_all_its_problems_and_a_position_drops_the_harmless_ones() {
    let mut setup = Setup::from_fen("P7/8/8/8/8/8/8/4K3 w K e6").unwrap();
    let harmless = [
        Problem::UnusableCastlingRight { color: Color::White, side: CastlingSide::Kingside, rook: Square::H1 },
        Problem::UnusableEnPassant { square: Square::E6 },
    ];
    let fatal = [Problem::NoKing { color: Color::Black }, Problem::PawnsOnBackRank { squares: Square::A8.into() }];
    assert_eq!(Vec::from_iter(setup.problems()), [fatal, harmless].concat());
    assert_eq!(setup.to_position().unwrap_err().problem, fatal[0]);
    assert_eq!(setup.put(Square::A8, Piece::BlackKing), Some(Piece::WhitePawn));
    assert_eq!(Vec::from_iter(setup.problems()), harmless);
    assert_eq!(setup.to_position().unwrap().to_string(), "k7/8/8/8/8/8/8/4K3 w - - 0 1");
}

#[test]
fn the_960_start_positions_are_distinct_and_follow_the_rules() {
    let starts: HashSet<_> = (0..1000).filter_map(Position::chess960).collect();
    assert_eq!(starts.len(), 960);
    for start in starts {
        let bishops = start.pieces(Color::White, PieceKind::Bishop);
        assert_eq!(bishops.iter().filter(|square| square.is_light()).count(), 1);
        assert_eq!((start.castling_rights().iter().count(), start.color_flipped().to_setup().iter().count()), (4, 32));
        assert!(start.color_flipped().iter().eq(start.iter()));
    }
    let double = Position::double_chess960(0, 959).unwrap();
    assert_eq!(double.to_string(), "rkrnnqbb/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFca - 0 1");
}

#[test]
fn x_fen_keeps_the_square_that_only_a_pinned_pawn_attacks() {
    let pinned = position("4r1k1/8/8/3pP3/8/8/8/4K3 w - d6 0 2");
    assert_eq!(pinned.fen().x_fen().to_string(), "4r1k1/8/8/3pP3/8/8/8/4K3 w - d6 0 2");
    assert_eq!(pinned.fen().legal_en_passant().x_fen().to_string(), pinned.to_string());
    assert_eq!(Position::from_fen(&pinned.fen().x_fen().to_string()).unwrap().polyglot_key(), pinned.polyglot_key());
    assert!(crate::board_after("start", "e4").fen().x_fen().to_string().ends_with("KQkq - 0 1"));
}

#[test]
fn an_editors_fen_reads_back_with_the_same_rights_in_play() {
    let files = || select(File::ALL.to_vec());
    let rights = vec((0..3, files()), 4);
    check(5000, (vec(files(), 6), rights), |(places, rights)| {
        let mut setup = Setup::empty();
        let kinds = [PieceKind::Rook, PieceKind::Rook, PieceKind::King];
        for (index, file) in places.into_iter().enumerate() {
            let color = Color::ALL[index / 3];
            setup.put(Square::new(file, Rank::First).relative_to(color), Piece::new(color, kinds[index % 3]));
            setup.put(Square::new(file, Rank::Second).relative_to(color), Piece::new(color, PieceKind::Pawn));
        }
        for (index, (way, file)) in rights.into_iter().enumerate() {
            let (color, side) = (Color::ALL[index / 2], CastlingSide::ALL[index % 2]);
            match way {
                0 => setup.castling_rights.set_standard(color, side),
                _ => setup.castling_rights.set(color, side, Some(file).filter(|_| way == 1)),
            }
        }
        let read = Setup::from_fen(&setup.to_string()).unwrap();
        assert_eq!(read.to_position().unwrap(), setup.to_position().unwrap());
        assert_eq!(Setup::from_fen(&read.to_string()), Ok(read));
    });
}
