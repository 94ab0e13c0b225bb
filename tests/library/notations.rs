//! Other languages and notations, plain UCI, and the squares for a board widget.

use rayboard::pgn::{Options, Reader};
use rayboard::{LettersError, Notation, PieceKind, PieceLetters, SanError, Square, UciMove};

use crate::positions::STANDARD;
use crate::{board_after, position};

fn letters(name: &str) -> PieceLetters {
    name.parse().unwrap()
}

#[test]
fn every_move_reads_back_in_every_language_and_notation() {
    let starts =
        STANDARD.map(|(_, fen, _)| position(fen)).into_iter().chain([position("960:4k3/8/8/8/8/8/8/RK5R w KQ")]);
    for parent in starts.flat_map(|start| start.legal_moves().into_iter().map(move |mv| start.play_unchecked(mv))) {
        for mv in parent.legal_moves() {
            assert_eq!(parent.format_move(mv, Notation::SAN).to_string(), *parent.san(mv));
            assert_eq!(parent.resolve_uci(mv.to_string().parse().unwrap()), Ok(mv));
            assert_eq!(UciMove::from(mv).to_string(), mv.to_string());
            assert!(parent.destinations(mv.from()).contains(UciMove::from(mv).to));
            assert!(parent.premoves(mv.from()).contains(UciMove::from(mv).to));
        }
    }
    for parent in STANDARD.map(|(_, fen, _)| position(fen)) {
        for letters in PieceLetters::languages().map(|(code, _)| letters(code)).chain([PieceLetters::FIGURINES]) {
            for mv in parent.legal_moves() {
                for notation in [Notation::SAN, Notation::LONG] {
                    let text = parent.format_move(mv, notation.letters(letters)).to_string();
                    assert_eq!(parent.parse_san_with(&text, letters), Ok(mv), "{text}");
                }
            }
        }
    }
}

#[test]
fn a_language_is_never_guessed() {
    let ending = position("7k/1P6/8/8/8/8/R7/K7 w");
    assert_eq!(ending.parse_san_with("Rb2", letters("French")).unwrap().to_string(), "a1b2");
    assert_eq!(ending.parse_san("Rb2").unwrap().to_string(), "a2b2");
    assert_eq!(ending.parse_san_with("b7b8r", letters("fr")).unwrap().promotion(), Some(PieceKind::Rook));
    for foreign in ["Kb2", "b8=Q", "b8=r", "b8=r+", "b8q"] {
        assert_eq!(ending.parse_san_with(foreign, letters("fr")), Err(SanError::Letters), "{foreign}");
    }
    assert_eq!(letters("KDTLS"), letters("de"));
    assert_eq!("Swiss".parse::<PieceLetters>(), Err(LettersError::Unknown));
    assert_eq!("K K T L S".parse::<PieceLetters>(), Err(LettersError::Repeated(PieceKind::Queen)));
    assert_eq!("K D T b S".parse::<PieceLetters>(), Err(LettersError::Malformed(PieceKind::Bishop)));
}

#[test]
fn the_reader_takes_the_letters_that_it_is_told() {
    let read =
        |text: &str, name| Reader::with_options(text.as_bytes(), Options::new().letters(letters(name))).next().unwrap();
    let english = "1. e4 e5 2. Nf3 Ke7 3. Bc4 *".parse().unwrap();
    assert_eq!(read("1. e4 e5 2. Cf3 Re7 3. Fc4 *", "fr").unwrap(), english);
    assert_eq!(read("1. e4 e5 2. Кf3 Крe7 3. Сc4 *", "ru").unwrap(), english);
    assert!(read("1. e4 e5 2. Nf3 Nc6 3. d4 d5 *", "de").is_err());
    assert!(read("1. e4 e5 2. D f3 *", "de").is_err());
}

#[test]
fn a_line_is_numbered_from_its_position() {
    let board = board_after("start", "e4 d5 exd5 -- Bb5+");
    let (after_e4, _) = board.played().nth(1).unwrap();
    assert_eq!(after_e4.san_line(board.history().skip(1)).unwrap(), "1... d5 2. exd5 -- 3. Bb5+");
    assert_eq!(
        after_e4.format_line(board.history().skip(1), Notation::LONG).unwrap(),
        "1... d7-d5 2. e4xd5 -- 3. Bf1-b5+"
    );
    assert_eq!(
        after_e4.san_line(board.history()).unwrap_err().to_string(),
        "move 1 of the line: there is no piece on e2"
    );
}

#[test]
fn premoves_ignore_other_pieces_and_destinations_do_not() {
    let start = position("r3k2r/8/8/8/8/8/P7/R3K2R w Kq");
    assert_eq!(start.premoves(Square::E8).to_string(), "d7, e7, f7, a8, c8, d8, f8");
    assert_eq!((start.premoves(Square::A1).len(), start.premoves(Square::E4).len()), (14, 0));
    assert_eq!(start.destinations(Square::E1).to_string(), "d1, f1, g1, h1, d2, e2, f2");
    assert_eq!((start.destinations(Square::A1).len(), start.all_destinations().count()), (3, 4));
}

#[test]
fn a_drop_parses_in_every_build_and_a_standard_position_refuses_it() {
    let drop: rayboard::UciMove = "N@f3".parse().unwrap();
    assert_eq!(drop.to_string(), "N@f3");
    assert_eq!(rayboard::Position::default().resolve_uci(drop), Err(rayboard::IllegalMove::NoDrops));
}

#[test]
fn estonian_has_the_letters_of_the_standard() {
    let knight = rayboard::Position::default().parse_san_with("Rf3", "et".parse().unwrap());
    assert_eq!(knight.unwrap().to_string(), "g1f3");
}

#[test]
fn a_piece_is_read_from_its_letter_or_its_words() {
    for piece in rayboard::Piece::ALL {
        assert_eq!([piece.to_string().parse(), piece.to_char().to_string().parse()], [Ok(piece); 2]);
    }
    assert!("knight".parse::<rayboard::Piece>().is_err());
}
