//! The serde forms of `docs/formats.md`. A value pinned here never changes.

use std::fmt::Debug;

use rayboard::game::Nag;
use rayboard::{
    Bitboard, Board, CastlingRights, CastlingSide, Color, File, Game, Move, MoveList, Piece, PieceKind, Position, Rank,
    Square,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::arbitrary::{self, check};
use crate::formats::bytes;
use crate::{board_after, position};

#[track_caller]
fn assert_pinned<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, json: &str, hex: &str) {
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    assert_eq!(postcard::to_allocvec(&value).unwrap(), bytes(hex));
    assert_eq!(postcard::from_bytes::<T>(&bytes(hex)).unwrap(), value);
    assert_eq!(serde_json::from_str::<T>(json).unwrap(), value);
}

fn through_both<T: Serialize + DeserializeOwned>(value: &T) -> [T; 2] {
    let (json, binary) = (serde_json::to_string(value).unwrap(), postcard::to_allocvec(value).unwrap());
    [serde_json::from_str(&json).unwrap(), postcard::from_bytes(&binary).unwrap()]
}

#[test]
fn the_vocabulary_is_pinned() {
    let small =
        (Color::Black, File::C, Rank::Eighth, Square::E4, PieceKind::Rook, Piece::BlackKnight, CastlingSide::Queenside);
    assert_pinned(small, r#"["black","c","8","e4","R","n","queenside"]"#, "01 02 07 1c 03 03 01");
    assert_pinned([Bitboard(0x81), Bitboard::EMPTY], r#"["a1, h1",""]"#, "8101 00");
    assert_pinned(CastlingRights::STANDARD, r#"[["h","a"],["h","a"]]"#, "0107 0100 0107 0100");
    let position = position("4k3/1P6/8/3pP3/8/8/8/R3K2R w KQ d6");
    let moves = MoveList::from_iter(["e6", "exd6", "b8=Q", "O-O"].map(|san| position.parse_san(san).unwrap()));
    assert_pinned(moves, r#"["e5e6","e5d6 e.p.","b7b8q","e1h1 castling"]"#, "04 ac32 ab52 f9f801 86e203");
}

#[test]
fn a_position_a_board_and_a_game_are_pinned() {
    const FEN: &str = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";
    const PACKED: &str = "0a 1000000000000090 da0b";
    assert_pinned(position(FEN), &format!("\"{FEN}\""), PACKED);
    let board = format!(r#"{{"start":"{FEN}","moves":["e1g1","0000"]}}"#);
    assert_pinned(board_after(FEN, "O-O --"), &board, &format!("{PACKED} 02 86e203 8060"));

    let mut game: Game = format!("[FEN \"{FEN}\"] 1. O-O! {{a}} ({{b}} 1. Rh2) *").parse().unwrap();
    game.enter_variation(1).unwrap();
    let tags = [
        ("Black", "?"),
        ("Date", "????.??.??"),
        ("Event", "?"),
        ("Result", "*"),
        ("Round", "?"),
        ("Site", "?"),
        ("White", "?"),
    ];
    let json = format!(
        r#"{{"tags":{{{}}},"start":"{FEN}","moves":["e1g1","h1h2"],"branches":[[2,0]],"notes":[{},{}],"cursor":2}}"#,
        tags.map(|(name, value)| format!("{name:?}:{value:?}")).join(","),
        r#"{"node":1,"before":"","after":"a","nags":[1]}"#,
        r#"{"node":2,"before":"b","after":"","nags":[]}"#,
    );
    let hex = |text: &str| {
        [text.len() as u8].into_iter().chain(text.bytes()).map(|byte| format!("{byte:02x}")).collect::<String>()
    };
    let tags = tags.map(|(name, value)| hex(name) + &hex(value)).concat();
    assert_pinned(
        game,
        &json,
        &format!("07 {tags} {PACKED} 02 86e203 cf23 01 0200 02 01 00 0161 0101 02 0162 00 00 02"),
    );
}

#[test]
fn a_setup_is_pinned_with_whatever_it_holds() {
    let mut setup = rayboard::Setup::from_fen("8/8/8/8/8/8/8/P7 b - a1 2 0").unwrap();
    setup.castling_rights.set(Color::White, CastlingSide::Kingside, Some(File::A));
    let json = concat!(
        r#"{"pieces":"8/8/8/8/8/8/8/P7","side_to_move":"black","castling_rights":[["a",null],[null,null]],"#,
        r#""en_passant":"a1","halfmove_clock":2,"fullmove_number":0}"#
    );
    assert_pinned(setup, json, &format!("10 {} 5037 01 0100 00 00 00 0100 02 00", "382f".repeat(7)));
}

#[test]
fn outcomes_are_pinned() {
    let wins = "checkmate resignation timeout unspecified all_pieces_lost stalemate explosion horde_captured \
                king_on_hill race third_check";
    let wins = wins.split(' ').map(|name| format!(r#"{{"win":{{"winner":"black","reason":"{name}"}}}}"#));
    let draws = "stalemate insufficient_material fivefold_repetition seventy_five_moves threefold_repetition \
                 fifty_moves agreement resignation timeout unspecified race dead_position";
    let draws =
        draws.split(' ').zip(0..).map(|(name, index)| (format!(r#"{{"draw":"{name}"}}"#), format!("010{index:x}")));
    for (json, hex) in wins.zip(0..).map(|(json, index)| (json, format!("00010{index:x}"))).chain(draws) {
        assert_pinned(serde_json::from_str::<rayboard::Outcome>(&json).unwrap(), &json, &hex);
    }
}

#[test]
fn every_move_round_trips() {
    for mv in (0..=u16::MAX).filter_map(Move::from_bits) {
        assert_eq!(through_both(&mv), [mv; 2]);
    }
}

#[test]
fn boards_and_games_round_trip_with_history_and_cursor() {
    check(200, (arbitrary::board(), arbitrary::game()), |(board, game)| {
        assert_eq!(through_both(&board), [board.clone(), board]);
        for copy in through_both(&game) {
            assert_eq!((&copy, copy.board(), copy.outcome()), (&game, game.board(), game.outcome()));
        }
    });
}

#[test]
fn deserialising_validates() {
    fn refusal<T: DeserializeOwned + Debug>(json: &str) -> String {
        serde_json::from_str::<T>(json).unwrap_err().to_string()
    }
    assert!(refusal::<Square>("\"i9\"").contains("a square from a1 to h8"));
    assert!(refusal::<Move>("\"e2e4q\"").contains("a move like"));
    assert!(refusal::<Position>("\"8/8/8/8/8/8/8/4K3\"").contains("Black has no king"));
    assert!(refusal::<MoveList>(&format!("[{}\"0000\"]", "\"0000\",".repeat(448))).contains("no more than 448 items"));
    let start = format!("\"start\":\"{}\"", Position::default());
    assert!(refusal::<Board>(&format!(r#"{{{start},"moves":["e2e4","e2e4"]}}"#)).contains("move 2 of the list"));
    let game = |branches, cursor| {
        format!(r#"{{"tags":{{}},{start},"moves":["e2e4","e7e5"],"branches":{branches},"notes":[],"cursor":{cursor}}}"#)
    };
    assert!(refusal::<Game>(&game("[]", 3)).contains("no node 3"));
    assert!(refusal::<Game>(&game("[[2,9]]", 0)).contains("cannot branch off"));
    assert!(refusal::<Game>(&game("[[2,0]]", 0)).contains("it is White's turn"));
    assert!(postcard::from_bytes::<Square>(&[64]).is_err());
    assert!(postcard::from_bytes::<Move>(&[0]).is_err());
}

#[test]
fn plain_uci_and_paths_have_fixed_forms() {
    use rayboard::UciMove;
    use rayboard::game::Path;

    let sent: UciMove = serde_json::from_str("\"e7e8q\"").unwrap();
    assert_eq!(serde_json::to_string(&sent).unwrap(), "\"e7e8q\"");
    assert_eq!(postcard::to_allocvec(&sent).unwrap(), postcard::to_allocvec(&0x4D3C_u16).unwrap());
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&sent).unwrap()), Ok(sent));

    let castles = crate::position("4k3/8/8/8/8/8/8/4K2R w K");
    let refusal = castles.play(serde_json::from_str("\"e1g1\"").unwrap()).unwrap_err();
    assert!(refusal.to_string().contains("UciMove"));
    assert!(castles.resolve_uci(serde_json::from_str("\"e1g1\"").unwrap()).unwrap().is_castling());

    let path: Path = serde_json::from_str("\"e2e4 e7e5:2\"").unwrap();
    assert_eq!(serde_json::to_string(&path).unwrap(), "\"e2e4 e7e5:2\"");
}

#[test]
fn ids_and_separate_comments_survive_storage() {
    let mut game: rayboard::Game = "1. e4 {a\n\nb} {c} (1. d4) *".parse().unwrap();
    game.enter_variation(1).unwrap();
    let variation = game.current().id();
    game.go_to_start();
    game.forward();
    game.play(game.board().parse_san("e5").unwrap()).unwrap();
    let stored: rayboard::Game = postcard::from_bytes(&postcard::to_allocvec(&game).unwrap()).unwrap();
    assert_eq!(&*stored.node(variation).unwrap().san().unwrap(), "d4");
    assert_eq!(stored.root().next().unwrap().comments(), ["a\n\nb", "c"]);
}

#[test]
fn marks_and_evaluations_are_pinned() {
    use rayboard::game::{Arrow, Circle, Evaluation, MarkColor, Score};

    let arrow = Arrow { color: MarkColor::Red, from: Square::E2, to: Square::E4 };
    assert_pinned(arrow, r#"{"color":"red","from":"e2","to":"e4"}"#, "01 0c 1c");
    assert_pinned(Circle { color: MarkColor::Cyan, square: Square::A1 }, r#"{"color":"cyan","square":"a1"}"#, "05 00");
    let evaluation = Evaluation { score: Score::Centipawns(-3), depth: Some(9) };
    assert_pinned(evaluation, r#"{"score":{"centipawns":-3},"depth":9}"#, "00 05 01 09");
    assert_pinned(Evaluation::from(Score::Mate(2)), r#"{"score":{"mate":2},"depth":null}"#, "01 04 00");
}

#[test]
fn san_glyphs_and_reasons_are_serialised() {
    let start = Position::default();
    let reply = (
        start.san(start.parse_uci("g1f3").unwrap()),
        Nag::GOOD,
        start.find_move(Square::E4, Square::E5, None).unwrap_err(),
    );
    assert_eq!(serde_json::to_string(&reply).unwrap(), r#"["Nf3",1,{"no_piece":{"square":"e4"}}]"#);
}
