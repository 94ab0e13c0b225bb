//! rayboard in a recorded search: with plain calls, and in the strong form with an `Analysis`.

use rayboard::{Backend, Board, Color, Move, MoveFilter, MoveList, PieceKind};

use crate::jobs::{Jobs, keep};
use crate::ours::{Best, Choice};
use crate::search::{Node, VALUES, facts_sum, noisy_sum, quiet_sum};

pub struct Searched<C>(C, Board);

/// The same questions for a position and for an analysis.
macro_rules! ask {
    ($node:ident, $killer:ident, |$filter:ident, $moves:ident| $generate:expr) => {{
        let generate = |$filter, $moves: &mut MoveList| $generate;
        let (mut moves, mut sum) = (MoveList::new(), 0);
        generate(MoveFilter::NOISY, &mut moves);
        for &mv in &moves {
            sum += noisy_sum($node.see_at_least(mv, &VALUES, 0), $node.gives_check(mv));
        }
        if let Some(killer) = $killer {
            moves.clear();
            generate(MoveFilter::QUIET, &mut moves);
            sum += quiet_sum($node.is_legal(killer), keep(&moves).len());
        }
        sum
    }};
}

impl<C: Choice> Node for Searched<C> {
    type Move = Move;

    fn read_move(bits: u16, _: &str) -> Move {
        Move::from_bits(bits).unwrap()
    }

    fn after(&mut self, mv: Move, search: impl FnOnce(&mut Self) -> u64) -> u64 {
        self.1.make_unchecked(mv);
        let sum = search(self);
        self.1.unmake();
        sum
    }

    fn ask<const STRONG: bool>(&self, killer: Option<Move>) -> u64 {
        let position = self.1.position();
        if !STRONG {
            return ask!(position, killer, |filter, moves| position.generate_on(self.0.backend(), filter, moves));
        }
        let node = position.analyze_on(self.0.backend());
        let pins = Color::ALL.map(|color| [node.pinned(color).0, node.pinners(color).0]);
        facts_sum(node.checkers().0, pins, PieceKind::ALL.map(|kind| node.danger_from(kind).0))
            + ask!(node, killer, |filter, moves| node.generate(filter, moves))
    }
}

pub fn add(jobs: &mut Jobs) {
    jobs.search(&format!("rayboard/{}", Backend::best()), |fen| Searched(Best, fen.parse().unwrap()));
    for backend in Backend::available().skip(1) {
        jobs.search(&format!("rayboard/{backend}"), |fen| Searched(backend, fen.parse().unwrap()));
    }
}
