//! One interface to standard chess and the variants.

use rayboard::game::GameOf;
use rayboard::variant::{self, Variant};
use rayboard::{Bitboard, Board, BoardOf, Color, Game, PieceKind, Position, Rules};

use crate::arbitrary::{self, check};
use crate::variant_rules::{after, for_each_board};

/// What a client sees of a game in which the first move in UCI order is always played.
fn session<P: Rules>(start: P) -> Vec<String> {
    let (mut board, mut seen) = (P::Board::from(start), Vec::new());
    while board.outcome().is_none() && board.ply() < 30 {
        let mv = board.legal_moves().into_iter().min_by_key(ToString::to_string).unwrap();
        let destinations = Vec::from_iter(board.all_destinations());
        seen.push(format!("{} {} {} {destinations:?}", board.fen(), board.side_to_move(), board.move_in_words(mv)));
        board.make(board.parse_san(&board.san(mv)).unwrap()).unwrap();
    }
    seen.push(format!("{:?} {:?} {}", board.outcome(), board.timeout(Color::White), GameOf::new(start)));
    seen
}

#[test]
fn generic_code_gives_the_same_for_both_types() {
    check(50, arbitrary::board(), |board| assert_eq!(session(*board), session(variant::Position::from(*board))));
    assert_ne!(session(Variant::Antichess.start_position()), session(Position::default()));
}

#[test]
fn games_and_boards_convert_and_come_back() {
    check(100, arbitrary::game(), |game| {
        let converted = variant::Game::from(game.clone());
        assert_eq!((converted.to_string(), converted.current().id()), (game.to_string(), game.current().id()));
        assert_eq!(&variant::Board::from(game.board().clone()), converted.board());
        assert_eq!(Board::try_from(converted.board().clone()).as_ref(), Ok(game.board()));
        assert_eq!(Game::try_from(converted), Ok(game));
    });
    let error = Board::try_from(after("atomic", "e4")).unwrap_err();
    assert_eq!(error.to_string(), "the rules are those of Atomic, not of standard chess");
}

#[test]
fn a_mirrored_or_flipped_position_plays_alike() {
    for_each_board(1, |board| {
        let count = board.legal_moves().len();
        assert!(board.color_flipped().is_none_or(|flipped| flipped.legal_moves().len() == count), "{board}");
        assert!(board.color_flipped().is_none_or(|flipped| flipped.color_flipped() == Some(**board)), "{board}");
        assert!(!board.castling_rights().is_empty() || board.mirrored().legal_moves().len() == count, "{board}");
    });
}

#[test]
fn a_drop_is_premoved_from_the_pocket() {
    let board = after("crazyhouse 4k3/8/8/8/8/8/8/4K3[p] w", "");
    assert_eq!(board.drop_premoves(Color::Black, PieceKind::Pawn), !Bitboard::BACK_RANKS);
    assert_eq!(board.drop_premoves(Color::White, PieceKind::Pawn), Bitboard::EMPTY);
}
