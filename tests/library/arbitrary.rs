//! Seeded random games and playable setups, which the reference and the crate walk through side by side.

use std::fmt::Debug;

use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any};
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use proptest::{option, prop_oneof};
use rayboard::{Bitboard, Board, Color, Move, Position, Square};

use crate::reference::{EMPTY, Kind, Mailbox, Step, letter};

/// Runs a property on the same cases every time. `PROPTEST_CASES` asks for more.
#[track_caller]
pub fn check<T: Debug>(cases: u32, values: impl Strategy<Value = T>, property: impl Fn(T)) {
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { Config::default().cases } else { cases };
    let config = Config { cases, rng_seed: RngSeed::Fixed(64), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&values, |value| {
        property(value);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

/// A position as both know it, with the reference's legal moves.
pub struct Pair<'a> {
    pub naive: &'a Mailbox,
    pub legal: &'a [Step],
    pub board: &'a Board,
}

/// Visits each position of `games` random games, and of short games from twenty times as many random setups.
#[track_caller]
pub fn for_each_position(games: u32, visit: impl Fn(Pair<'_>)) {
    check(games, (start(), vec(any::<Index>(), 0..200)), |(start, choices)| walk(start, &choices, &visit));
    check(20 * games, (setup(), vec(any::<Index>(), 0..5)), |(start, choices)| walk(start, &choices, &visit));
}

/// Plays the chosen moves. Castling, en passant and promotions count several times, to come up often.
pub fn walk(mut naive: Mailbox, choices: &[Index], mut visit: impl FnMut(Pair<'_>)) {
    let mut board = Board::from(read(&naive));
    for ply in 0.. {
        let legal = naive.legal();
        visit(Pair { naive: &naive, legal: &legal, board: &board });
        let Some(choice) = choices.get(ply).filter(|_| !legal.is_empty()) else { return };
        let weight = |step: &Step| if step.kind == Kind::Plain { 1 } else { 8 };
        let weighted: Vec<_> = legal.iter().flat_map(|step| std::iter::repeat_n(*step, weight(step))).collect();
        let step = *choice.get(&weighted);
        board.make(to_move(step)).unwrap();
        naive = naive.play(step);
    }
}

pub fn read(naive: &Mailbox) -> Position {
    Position::from_fen(&naive.fen()).unwrap()
}

pub fn to_move(step: Step) -> Move {
    Move::from_bits(step.bits()).unwrap()
}

pub fn to_set(squares: impl IntoIterator<Item = usize>) -> Bitboard {
    squares.into_iter().map(|square| Square::ALL[square]).collect()
}

pub fn is_white(color: Color) -> bool {
    color == Color::White
}

pub fn sorted(moves: impl IntoIterator<Item = Move>) -> Vec<Move> {
    let mut moves = Vec::from_iter(moves);
    moves.sort();
    moves
}

/// The standard start position, or a back rank of Chess960 for each side.
pub fn start() -> impl Strategy<Value = Mailbox> {
    let shuffled = || {
        Just(*b"RNBQKBNR").prop_shuffle().prop_map(|mut rank| {
            let royal = rank.iter_mut().filter(|cell| matches!(cell, b'R' | b'K'));
            royal.zip(*b"RKR").for_each(|(cell, piece)| *cell = piece);
            rank
        })
    };
    prop_oneof![Just((*b"RNBQKBNR", *b"RNBQKBNR")), (shuffled(), shuffled())].prop_map(|(white, black)| {
        let rows: [&[u8]; 5] = [&white, b"PPPPPPPP", &[EMPTY; 32], b"pppppppp", &black.to_ascii_lowercase()];
        let cells: [u8; 64] = rows.concat().try_into().unwrap();
        let rights = (0..64).filter(|&square| cells[square].eq_ignore_ascii_case(&b'R')).collect();
        Mailbox { cells, white: true, rights, passed: None, clock: 0, number: 1 }
    })
}

/// Any playable arrangement, whether or not a game reaches it.
pub fn setup() -> impl Strategy<Value = Mailbox> {
    let piece = || (0..64_usize, select(b"PPPPNNBBRRQppppnnbbrrq".as_slice()));
    let pieces = prop_oneof![vec(piece(), 0..8), vec(piece(), 0..40)];
    let kings = [prop_oneof![0..8_usize, 0..64_usize], prop_oneof![56..64_usize, 0..64_usize]];
    let rooks = std::array::from_fn::<_, 4, _>(|_| option::weighted(0.7, 0..8_usize));
    let double_step = option::of((0..8_usize, any::<[bool; 2]>()));
    (pieces, kings, rooks, double_step, any::<bool>(), (0..160_u32, 1..300_u32)).prop_filter_map(
        "kings side by side",
        |(pieces, kings, rooks, double_step, white, (clock, number))| {
            let mut naive = Mailbox { cells: [EMPTY; 64], white, rights: Vec::new(), passed: None, clock, number };
            let (files, ranks) = ((kings[0] % 8).abs_diff(kings[1] % 8), (kings[0] / 8).abs_diff(kings[1] / 8));
            (files.max(ranks) > 1).then_some(())?;
            (naive.cells[kings[0]], naive.cells[kings[1]]) = (b'K', b'k');
            for (index, file) in rooks.into_iter().enumerate() {
                let (white, kingside) = (index < 2, index % 2 == 0);
                let Some(rook) = file.map(|file| if white { file } else { 56 + file }) else { continue };
                let king = naive.king(white);
                if king / 8 == rook / 8 && (rook > king) == kingside && place(&mut naive, rook, letter(b'R', white)) {
                    naive.rights.push(rook);
                }
            }
            let kept_clear = double_step.map_or(Vec::new(), |(file, beside)| step_twice(&mut naive, file, beside));
            for (square, piece) in pieces.into_iter().filter(|(square, _)| !kept_clear.contains(square)) {
                place(&mut naive, square, piece);
            }
            while let Some(&checker) = naive.attackers(naive.king(!white), white).first() {
                naive.cells[checker] = EMPTY;
                naive.rights.retain(|&rook| rook != checker);
            }
            Some(naive)
        },
    )
}

fn place(naive: &mut Mailbox, square: usize, piece: u8) -> bool {
    let allies = (0..64).filter(|&other| naive.holds(other, piece.is_ascii_uppercase())).count();
    let is_stranded = piece.eq_ignore_ascii_case(&b'P') && matches!(square / 8, 0 | 7);
    let fits = naive.cells[square] == EMPTY && allies < 16 && !is_stranded;
    if fits {
        naive.cells[square] = piece;
    }
    fits
}

/// Adds a pawn that has just made a double step, and capturers beside it. Returns the squares that it crossed.
fn step_twice(naive: &mut Mailbox, file: usize, beside: [bool; 2]) -> Vec<usize> {
    let [from, passed, to] = if naive.white { [48, 40, 32] } else { [8, 16, 24] }.map(|corner| corner + file);
    if naive.cells[from] == EMPTY && naive.cells[passed] == EMPTY && place(naive, to, letter(b'P', !naive.white)) {
        naive.passed = Some(passed);
        for (square, _) in [to - 1, to + 1].into_iter().zip(beside).filter(|&(_, wanted)| wanted) {
            place(naive, square, letter(b'P', naive.white));
        }
    }
    vec![from, passed]
}

/// A board with a history.
pub fn board() -> impl Strategy<Value = Board> {
    (prop_oneof![start(), setup()], vec(any::<Index>(), 0..60)).prop_map(|(start, choices)| {
        let mut board = Board::from(read(&start));
        for choice in choices {
            if board.has_legal_moves() {
                board.make_unchecked(*choice.get(&board.legal_moves()));
            }
        }
        board
    })
}

/// Text made of what could break out of a tag, a comment or an operand.
pub fn hostile_text() -> impl Strategy<Value = String> {
    const PARTS: &str = "a| |  |\"|\\|{|}|[|]|(|)|;|%|\n|\r\n|\t|\0|\u{1A}|\u{FEFF}|\u{A0}|“|”|é|♞|𝄞|1-0|*|e4|1.|$1|\
                         [Event \"x\"]|[%clk 0:01:00]|a-word-that-fills-much-of-a-line-of-seventy-nine-columns";
    vec(select(Vec::from_iter(PARTS.split('|'))), 0..12).prop_map(|parts| parts.concat())
}

/// A game with variations, null moves, comments, glyphs and tags, made by random edits.
pub fn game() -> impl Strategy<Value = rayboard::Game> {
    use rayboard::game::Nag;

    let edits = vec((0..24_u8, any::<Index>(), hostile_text()), 0..60);
    (prop_oneof![start(), setup()], edits).prop_map(|(start, edits)| {
        let mut game = rayboard::Game::new(read(&start));
        for (edit, index, text) in edits {
            // An edit that is refused changes nothing, which is as good a case as any.
            let _ = match edit {
                0..=3 => game.back().is_some(),
                4 => game.set_comment(&text).is_ok(),
                5 => game.set_comment_before(&text).is_ok(),
                6 => game.set_nags(&[Nag(index.index(256) as u8), Nag::GOOD][..index.index(3)]).is_ok(),
                7 => game.set_tag(["White", "Event", "Annotator", "x_1"][index.index(4)], &text).is_ok(),
                8 => game.play_null().is_ok(),
                9 => game.promote_variation(),
                10 => game.delete_move().is_some(),
                11 => game.set_tag("Result", ["1-0", "0-1", "1/2-1/2", "*"][index.index(4)]).is_ok(),
                _ => game.board().has_legal_moves() && game.play(*index.get(&game.board().legal_moves())).is_ok(),
            };
        }
        game
    })
}
