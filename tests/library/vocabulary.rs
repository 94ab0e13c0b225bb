//! Squares, sets, moves and lists, and the traits that users count on.

use std::fmt::Debug;
use std::hash::Hash;

use proptest::prelude::any;
use rayboard::{Backend, BackendError, Bitboard, Board, Game, Move, Piece, Position, Setup, Square};

use crate::arbitrary::check;

#[test]
fn squares_and_pieces_round_trip_through_index_and_text() {
    for index in 0..=255 {
        assert_eq!(Square::from_index(index), Square::ALL.get(usize::from(index)).copied());
    }
    for square in Square::ALL {
        assert_eq!((square.to_string().parse(), Square::new(square.file(), square.rank())), (Ok(square), square));
        assert_eq!(square.is_light(), Bitboard::LIGHT.contains(square));
    }
    assert_eq!(format!("{:>3}{:2}{:2}", Square::E4, Square::E4.file(), Square::E4.rank()), " e4e 4 ");
    for piece in Piece::ALL {
        assert_eq!((Piece::from_char(piece.to_char()), Piece::new(piece.color(), piece.kind())), (Some(piece), piece));
    }
    assert_eq!(
        (Square::H1.offset(1, 0), Square::A1.offset(i8::MIN, 0), Square::B1.offset(1, 2)),
        (None, None, Some(Square::C3))
    );
}

#[test]
fn a_set_is_its_squares_from_either_end() {
    check(200, any::<u64>(), |bits| {
        let (set, squares) = (Bitboard(bits), Square::ALL.into_iter().filter(|square| bits >> square.index() & 1 == 1));
        assert!(set.iter().eq(squares.clone()) && set.iter().rev().eq(squares.clone().rev()));
        assert_eq!(set.iter().len(), squares.clone().count());
        assert_eq!(set.mirrored(), squares.clone().map(Square::mirrored).collect());
        assert_eq!(set.flipped(), squares.map(Square::flipped).collect());
    });
}

#[test]
fn a_move_and_an_optional_move_are_16_bits() {
    assert_eq!((size_of::<Move>(), size_of::<Option<Move>>()), (2, 2));
    assert!((0..=u16::MAX).all(|bits| Move::from_bits(bits).is_none_or(|mv| mv.to_bits() == bits)));
}

#[test]
fn a_list_iterates_by_value_from_both_ends() {
    let moves = Position::default().legal_moves();
    let mut owned = moves.clone().into_iter();
    assert_eq!((owned.next(), owned.next_back(), owned.len()), (Some(moves[0]), Some(moves[19]), 18));
}

#[test]
fn back_ends_are_found_by_name() {
    assert!(Backend::available().all(|backend| backend.name().to_uppercase().parse() == Ok(backend)));
    assert_eq!(Backend::available().next(), Some(Backend::best()));
    assert_eq!("neon".parse::<Backend>(), Err(BackendError::Unknown));
    assert!(cfg!(feature = "simd") || Backend::best() == Backend::PORTABLE);
}

#[test]
fn a_refused_back_end_says_what_is_missing() {
    for name in ["avx512", "avx512-skylake", "avx2", "arm-neon", "wasm-simd"] {
        let Err(error) = name.parse::<Backend>() else { continue };
        let cause = match (name.starts_with("avx"), cfg!(target_arch = "x86_64")) {
            _ if name == "wasm-simd" => "a build for wasm32",
            (true, false) => "a build for x86-64",
            (false, true) => "a build for aarch64",
            _ if cfg!(feature = "simd") => "a processor with the feature avx",
            _ => "the crate's `simd` feature",
        };
        assert_eq!(error, BackendError::Unavailable(name));
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn material_is_counted_and_reads_back_from_its_text() {
    crate::arbitrary::for_each_position(20, |crate::arbitrary::Pair { board, .. }| {
        let material = board.material();
        for piece in rayboard::Piece::ALL {
            assert_eq!(material.count(piece), board.pieces(piece.color(), piece.kind()).len());
        }
        assert_eq!((material.piece_count(), material.to_string().parse()), (board.occupied().len(), Ok(material)));
        assert_eq!(board.color_flipped().material(), material.color_flipped());
        assert_eq!(material.color_flipped().balance(&[1, 3, 3, 5, 9]), -material.balance(&[1, 3, 3, 5, 9]));
        assert_eq!(material.color_flipped().normalized(), material.normalized());
    });
    let read = |text: &str| {
        text.parse::<rayboard::Material>().map_or_else(|error| error.to_string(), |read| read.normalized().to_string())
    };
    assert_eq!(["kq v pnk", "KBBvKRN", "KRNvKRB"].map(read), ["KNPvKQ", "KRNvKBB", "KRBvKRN"]);
    for (text, cause) in
        [("KRK", "needs a v"), ("KXvK", "'X'"), ("KvR", "Black must have one king"), ("KPPPPPPPPPPPPPPPPvK", "16")]
    {
        assert!(read(text).contains(cause), "{}", read(text));
    }
}

/// Its output tells the reader of a log what the other tests ran on.
#[test]
fn the_portable_back_end_is_always_there() {
    println!("back ends: {:?}, of which the plain calls use {}", Vec::from_iter(Backend::available()), Backend::best());
    assert_eq!(Backend::available().filter(|&backend| backend == Backend::PORTABLE).count(), 1);
}

// These hold if the file compiles.
const _: () = {
    const fn value<T: Clone + Debug + Default + Eq + Send + Sync + 'static>() {}
    const fn key<T: Hash>() {}
    const fn error<T: std::error::Error + Send + Sync + 'static>() {}
    value::<(Setup, Position, Board, Game, rayboard::MoveList, rayboard::MoveFilter, Backend)>();
    const fn shared<T: Clone + Debug + Send + Sync + 'static>() {}
    shared::<(rayboard::Batch, rayboard::pgn::Part)>();
    key::<(Setup, Position, Board, Move, rayboard::PackedPosition, rayboard::Outcome, rayboard::epd::Record)>();
    error::<rayboard::pgn::Error>();
    error::<rayboard::epd::Error>();
};
