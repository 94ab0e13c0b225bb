//! Squares, sets, moves and lists, and the traits that users count on.

use std::fmt::Debug;
use std::hash::Hash;

use proptest::prelude::any;
use rayboard::game::Nag;
use rayboard::rays::Direction;
use rayboard::{Backend, Bitboard, Board, Color, File, Game, Move, Piece, PieceKind, Position, Rank, Setup, Square};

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
        assert!(set.iter().eq(squares.clone()));
        assert!(set.iter().rev().eq(squares.clone().rev()));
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

#[test]
fn a_set_moves_as_its_squares_do() {
    check(200, any::<u64>(), |bits| {
        let set = Bitboard::from(bits);
        assert_eq!(set.flipped_diagonally(), set.iter().map(Square::flipped_diagonally).collect());
        assert_eq!(set.flipped_anti_diagonally(), set.iter().map(Square::flipped_anti_diagonally).collect());
        assert_eq!(set.shift(Direction::SouthEast), set.iter().filter_map(|square| square.offset(1, -1)).collect());
        let mut shifted = set;
        shifted <<= 9;
        shifted >>= 3;
        assert_eq!((u64::from(shifted), set << 9 >> 3, set << 64), (bits << 9 >> 3, shifted, Bitboard::EMPTY));
        assert_eq!(format!("{set:#018x} {set:X} {set:b} {set:o}"), format!("{bits:#018x} {bits:X} {bits:b} {bits:o}"));
    });
    assert_eq!((Square::A2.flipped_diagonally(), Square::A2.flipped_anti_diagonally()), (Square::B1, Square::G8));
}

#[test]
fn a_diagonal_direction_changes_file_and_rank() {
    for direction in Direction::ALL {
        let to = Bitboard::from(Square::D4).shift(direction).single().unwrap();
        assert_eq!(direction.is_diagonal(), to.file() != File::D && to.rank() != Rank::Fourth);
    }
}

#[test]
fn arrays_are_indexed_by_the_small_types() {
    let mut history = [[0; 64]; 12];
    history[Piece::BlackKnight][Square::F6] += 5;
    assert_eq!(history[3][45], 5);
    assert_eq!((["w", "b"][Color::Black], [1, 3, 3, 5, 9, 0][PieceKind::Rook]), ("b", 5));
}

#[test]
fn the_small_types_are_read_from_text() {
    assert_eq!(
        (" White".parse(), "b".parse(), "E".parse(), "4".parse()),
        (Ok(Color::White), Ok(Color::Black), Ok(File::E), Ok(Rank::Fourth))
    );
    assert_eq!(["$5", "5", "!?"].map(str::parse), [Ok(Nag::SPECULATIVE); 3]);
    for text in ["", "e4", "é", "$256", "+5", "9x"] {
        assert!(text.parse::<Color>().is_err());
        assert!(text.parse::<File>().is_err());
        assert!(text.parse::<Rank>().is_err());
        assert!(text.parse::<Nag>().is_err());
    }
    assert_eq!(Move::try_from(0x131C).unwrap().to_string(), "e2e4");
    assert_eq!(Move::try_from(0).unwrap_err().to_string(), "0x0000 is not a valid move");
}
