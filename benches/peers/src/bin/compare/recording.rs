//! A real search, written down so that every library can replay its nodes.

use std::collections::HashMap;

use rayboard::{Board, Color, Move, MoveFilter, MoveList, Position};

const VALUES: [i32; 5] = [100, 300, 300, 500, 900];
const MATE: i32 = 30_000;
/// How many nodes are searched from each root.
const NODES: usize = 2000;
const MOST_DEPTH: usize = 32;

struct Visit {
    mv: Move,
    /// Only a node above the horizon has one.
    killer: Option<Move>,
    children: usize,
}

struct Search {
    board: Board,
    killers: [Option<Move>; MOST_DEPTH],
    best_moves: HashMap<u64, Move>,
    visits: Vec<Visit>,
}

/// The nodes of an iterative search, each before its children, as `children,bits:uci` and then `,bits:uci` for a killer.
/// The root comes first, with a move that is never played.
pub fn record(root: &Position) -> String {
    let visits = vec![Visit { mv: root.legal_moves()[0], killer: None, children: 0 }];
    let mut search = Search { board: (*root).into(), killers: [None; MOST_DEPTH], best_moves: HashMap::new(), visits };
    for depth in 1..MOST_DEPTH {
        search.alpha_beta(0, depth, -MATE, MATE);
    }
    let spell = |mv: Move| format!(",{}:{}", mv.to_bits(), mv.uci_chess960());
    let words = search
        .visits
        .iter()
        .map(|visit| format!("{}{}{}", visit.children, spell(visit.mv), visit.killer.map_or(String::new(), spell)));
    words.collect::<Vec<_>>().join(" ")
}

impl Search {
    /// A principal variation search. At depth 0 it goes on with the noisy moves that may reach alpha.
    fn alpha_beta(&mut self, visit: usize, depth: usize, mut alpha: i32, beta: i32) -> i32 {
        let (position, mut moves) = (*self.board, MoveList::new());
        position.generate(if depth > 0 { MoveFilter::ALL } else { MoveFilter::NOISY }, &mut moves);
        if depth == 0 {
            let standing = evaluate(&position);
            alpha = alpha.max(standing);
            moves.retain(|&mv| position.see_at_least(mv, &VALUES, (alpha - standing - 150).max(0)));
        } else if moves.is_empty() {
            return if position.in_check() { -MATE } else { 0 };
        }
        let (best, killer) = (self.best_moves.get(&position.key()).copied(), self.killers[depth]);
        moves.sort_by_key(|&mv| (Some(mv) != best, -position.see(mv, &VALUES), Some(mv) != killer, mv));
        if depth > 0 {
            // Other crates' moves are only squares, so a killer that would be another kind of move here is left out.
            let is_plain = |mv: &Move| position.is_legal(*mv) == position.parse_uci(&mv.to_string()).is_ok();
            self.visits[visit].killer =
                killer.filter(|mv| !mv.is_castling()).filter(is_plain).or(moves.last().copied());
        }
        for (index, mv) in moves.into_iter().enumerate() {
            for scouts in [true, false].into_iter().skip(usize::from(index == 0 || depth == 0)) {
                if alpha >= beta || self.visits.len() >= NODES {
                    return alpha;
                }
                self.visits[visit].children += 1;
                self.visits.push(Visit { mv, killer: None, children: 0 });
                self.board.make_unchecked(mv);
                let limit = if scouts { alpha + 1 } else { beta };
                let score = -self.alpha_beta(self.visits.len() - 1, depth.saturating_sub(1), -limit, -alpha);
                self.board.unmake();
                if score <= alpha {
                    break;
                } else if limit == beta {
                    alpha = score;
                    self.best_moves.insert(position.key(), mv);
                    self.killers[depth] = if position.is_noisy(mv) { self.killers[depth] } else { Some(mv) };
                }
            }
        }
        alpha
    }
}

/// Material and threatened squares.
fn evaluate(position: &Position) -> i32 {
    let score = |color: Color| {
        let pieces = position.iter().filter(|(_, piece)| piece.color() == color);
        let material: i32 = pieces.filter_map(|(_, piece)| VALUES.get(piece.kind().index())).sum();
        material + 3 * position.threats(color).len() as i32
    };
    score(position.side_to_move()) - score(!position.side_to_move())
}
