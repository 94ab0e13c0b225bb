//! `cargo bench --bench games`: every call of `Game`, repeated over a game of two sizes. Linear work takes about as long
//! for each item at both. The two rows that reorder variations grow, since each of their calls replaces the main line.

use std::hint::black_box;
use std::time::{Duration, Instant};

use rayboard::game::{Evaluation, Nag, NodeId, Score};
use rayboard::{Color, Game, Outcome, book};

/// Does `n` items of work on a game of `n` plies, and is given the ids of its main line.
type Work = fn(&mut Game, &[NodeId]);

/// Each move of the main line has a comment, and every fourth an alternative.
fn game(plies: usize) -> Game {
    ("Nf3 {a} (Nh3 Nh6) Nf6 {b} Ng1 {c} Ng8 {d} ".repeat(plies / 4) + "*").parse().unwrap()
}

fn at_each_ply<T>(game: &mut Game, mut call: impl FnMut(&mut Game) -> T) {
    game.go_to_start();
    while game.forward().is_some() {
        black_box(call(game));
    }
}

fn in_each_variation<T>(game: &mut Game, mut call: impl FnMut(&mut Game) -> T) {
    at_each_ply(game, |game| {
        if let Ok(mv) = game.enter_variation(1) {
            black_box((mv, call(game)));
            game.leave_variation();
        }
    });
}

fn one_move(annotations: impl Iterator<Item = String>) -> Game {
    format!("1. e4 {} *", annotations.collect::<String>()).parse().unwrap()
}

#[rustfmt::skip]
const CALLS: &[(&str, Work)] = &[
    ("read, write, clone, compare", |game, _| assert!(game.to_string().parse::<Game>().unwrap() == game.clone())),
    ("main_line, final_board", |game, _| assert_eq!(game.main_line().count(), game.final_board().ply())),
    ("forward, back", |game, _| at_each_ply(game, |game| (game.back(), game.forward()))),
    ("go_to_start, go_to_end", |game, _| _ = (game.go_to_end(), game.go_to_start())),
    ("go_to_ply", |game, ids| (0..ids.len()).for_each(|ply| _ = game.go_to_ply(ply))),
    ("go_to_move", |game, ids| (1..ids.len() as u32 / 2).for_each(|number| _ = game.go_to_move(number, Color::White))),
    ("go_to", |game, ids| ids.iter().for_each(|&id| _ = game.go_to(id))),
    ("node", |game, ids| ids.iter().for_each(|&id| _ = black_box(game.node(id)))),
    ("path, node_at, go_to_path", |game, ids| {
        let path = game.node(ids[ids.len() - 1]).unwrap().path();
        assert!(game.node_at(&path).is_some() && game.go_to_path(&path).is_ok());
    }),
    ("walk, with SAN", |game, _| game.walk().for_each(|(position, node)| _ = black_box(node.mv().map(|mv| position.san(mv))))),
    ("line_len, is_on_main_line", |game, _| at_each_ply(game, |game| (game.line_len(), game.is_on_main_line()))),
    ("latest_move, move_in_words", |game, _| at_each_ply(game, |game| (game.latest_move(Color::White).is_some(), game.move_in_words()))),
    ("outcome, result", |game, _| at_each_ply(game, |game| (game.outcome(), game.game_result()))),
    ("outcome_at_cursor", |game, _| at_each_ply(game, |game| game.outcome_at_cursor())),
    ("set_outcome", |game, _| at_each_ply(game, |game| game.set_outcome(Some(Outcome::resignation(game.board(), Color::White))))),
    ("set_tag, tag, remove_tag", |game, _| at_each_ply(game, |game| (game.set_tag("A", "b"), game.tag("A").is_some(), game.remove_tag("A")))),
    ("set_comment, set_nags", |game, _| at_each_ply(game, |game| (game.set_comment("x"), game.set_comment_before("y"), game.set_comments(["z"]), game.set_nags(&[Nag::GOOD])))),
    ("set_prose and commands", |game, _| at_each_ply(game, |game| {
        let (time, evaluation) = (Some(Duration::from_secs(1)), Some(Evaluation::from(Score::Mate(1))));
        [game.set_prose("x"), game.set_clock(time), game.set_elapsed(time), game.set_evaluation(evaluation), game.set_arrows(&[]), game.set_circles(&[])]
    })),
    ("enter_variation, leave_variation", |game, _| in_each_variation(game, |game| game.line_len())),
    ("play, graft, delete_move", |game, _| at_each_ply(game, |game| {
        let mv = game.board().legal_moves().into_iter().find(|mv| mv.to().index() % 8 == 4).unwrap();
        let (played, grafted) = ((game.play(mv), game.delete_move()), game.graft([mv]).unwrap());
        (played, game.go_to(grafted), game.delete_move(), game.play_null(), game.delete_move())
    })),
    ("move_variation_up and down", |game, _| in_each_variation(game, |game| (game.move_variation_up(), game.move_variation_down()))),
    ("promote_variation, promote_to_main_line", |game, _| in_each_variation(game, |game| (game.promote_variation(), game.promote_to_main_line(), game.move_variation_down()))),
    ("merge", |game, _| game.merge(&game.clone()).unwrap()),
    ("merge_at_cursor", |game, _| Game::default().merge_at_cursor(game.root()).unwrap()),
    ("merge many comments and NAGs", |_, ids| {
        let numbered = |mark| one_move((0..ids.len()).map(|number| format!("{{{mark}{number}}} ${} ", number % 256)));
        numbered('a').merge(&numbered('b')).unwrap();
    }),
    ("merge many games", |game, ids| {
        let comment = |number| one_move([format!("{{{number}}}")].into_iter());
        (0..ids.len()).for_each(|number| game.merge(&comment(number)).unwrap());
    }),
    ("delete equal siblings", |_, ids| {
        let mut game = one_move(ids.iter().map(|_| "(1. d4) ".into()));
        game.go_to_start();
        while game.enter_variation(1).is_ok() && game.delete_variation() {}
    }),
    ("add to a book", |game, _| book::Builder::new().add_repertoire(game, usize::MAX)),
];

fn nanoseconds_each(work: Work, plies: usize) -> f64 {
    let mut original = game(plies);
    let mut ids = Vec::new();
    at_each_ply(&mut original, |game| ids.push(game.current().id()));
    original.go_to_start();
    let time = |_| {
        let (mut game, start) = (original.clone(), Instant::now());
        work(&mut game, &ids);
        start.elapsed()
    };
    (0..5).map(time).min().unwrap().as_nanos() as f64 / plies as f64
}

fn main() {
    println!("| calls | ns each, of 2,000 | of 20,000 | ratio |\n|---|---|---|---|");
    for &(name, work) in CALLS {
        let [small, large] = [2_000, 20_000].map(|plies| nanoseconds_each(work, plies));
        println!("| {name} | {small:.0} | {large:.0} | {:.1} |", large / small);
    }
}
