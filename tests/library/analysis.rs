//! An analysis answers as its position does, on every back end.

use rayboard::{Backend, Bitboard, Color, Move, MoveFilter, MoveList, Piece, PieceKind, Square, rays};

use crate::arbitrary::{Pair, for_each_position};

#[test]
fn checks_pins_and_danger_are_the_positions() {
    for_each_position(30, |Pair { legal, board, .. }| {
        let us = board.side_to_move();
        let without_king = board.occupied() ^ board.king(us);
        for analysis in Backend::available().map(|backend| board.analyze_on(backend)) {
            assert_eq!(*analysis, **board);
            assert_eq!((analysis.checkers(), analysis.in_check()), (board.checkers(), board.in_check()));
            assert_eq!(analysis.has_legal_moves(), !legal.is_empty());
            assert_eq!(analysis.danger(), board.threats_with(!us, without_king));
            for color in Color::ALL {
                assert_eq!(analysis.pinned(color), board.pins(color).map(|pin| pin.pinned).collect());
                assert_eq!(analysis.pinners(color), board.pins(color).map(|pin| pin.pinner).collect());
            }
            for kind in PieceKind::ALL {
                let attacks = |from| rays::attacks(Piece::new(!us, kind), from, without_king);
                assert_eq!(analysis.danger_from(kind), board.pieces(!us, kind).iter().flat_map(attacks).collect());
                let checks = |&from: &Square| {
                    kind != PieceKind::King
                        && rays::attacks(Piece::new(us, kind), from, board.occupied()).contains(board.king(!us))
                };
                assert_eq!(analysis.checking_squares(kind), Square::ALL.into_iter().filter(checks).collect());
            }
        }
    });
}

#[test]
fn lists_are_the_positions_in_the_same_order() {
    for_each_position(30, |Pair { board, .. }| {
        for stage in [MoveFilter::ALL, MoveFilter::NOISY, MoveFilter::QUIET] {
            let narrow = stage.origins(Bitboard(board.key())).targets(Bitboard(board.key().rotate_left(29)));
            for filter in [stage, stage.quiet_underpromotions(), narrow] {
                let mut expected = MoveList::new();
                board.generate_on(Backend::PORTABLE, filter, &mut expected);
                for backend in Backend::available() {
                    let mut moves = MoveList::new();
                    board.analyze_on(backend).generate(filter, &mut moves);
                    assert_eq!(moves, expected, "{filter:?} on {backend} in {board:?}");
                }
            }
        }
    });
}

#[test]
fn any_move_is_judged_as_the_position_judges_it() {
    let moves: Vec<_> = (0..=u16::MAX).filter_map(Move::from_bits).collect();
    for_each_position(10, |Pair { board, .. }| {
        let (analysis, legal) = (board.analyze(), board.legal_moves());
        for &mv in &moves {
            assert_eq!(analysis.is_legal(mv), legal.contains(&mv), "{mv} in {board:?}");
        }
        for mv in legal {
            assert_eq!(analysis.gives_check(mv), board.play_unchecked(mv).in_check(), "{mv} in {board:?}");
        }
    });
}

#[test]
fn a_set_attacks_what_its_pieces_do() {
    for_each_position(10, |Pair { board, .. }| {
        let (set, occupied) = (Bitboard(board.key() & board.key().rotate_left(17)), board.occupied());
        for piece in Piece::ALL {
            let attacked = match piece.kind() {
                PieceKind::Pawn => rays::pawn_attacks_of(piece.color(), set),
                PieceKind::Knight => rays::knight_attacks_of(set),
                PieceKind::Bishop => rays::bishop_attacks_of(set, occupied),
                PieceKind::Rook => rays::rook_attacks_of(set, occupied),
                PieceKind::Queen => rays::queen_attacks_of(set, occupied),
                PieceKind::King => rays::king_attacks_of(set),
            };
            assert_eq!(attacked, set.iter().flat_map(|from| rays::attacks(piece, from, occupied)).collect());
        }
    });
}
