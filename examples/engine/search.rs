//! Iterative deepening, alpha-beta and quiescence. Nothing is allocated below the root.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayboard::{Board, Move, PieceKind};

use crate::evaluation::Evaluation;
use crate::limits::Limits;
use crate::ordering::{History, Picker};
use crate::table::{Bound, Entry, Table};
use crate::uci::{say, spell};

const MAX_PLY: usize = 120;
const MATE: i32 = 30_000;
/// Scores beyond this are mates.
const WON: i32 = MATE - 2 * MAX_PLY as i32;

pub struct Search<'a> {
    board: Board,
    /// The board's ply at the root.
    root: usize,
    table: &'a mut Table,
    limits: &'a Limits,
    stop: &'a AtomicBool,
    history: History,
    killers: [Option<Move>; MAX_PLY],
    nodes: u64,
    best: Option<Move>,
}

impl<'a> Search<'a> {
    pub fn new(mut board: Board, table: &'a mut Table, limits: &'a Limits, stop: &'a AtomicBool) -> Self {
        board.reserve(MAX_PLY);
        let best = limits.moves.first().copied().or(board.legal_moves().first().copied());
        Self {
            root: board.ply(),
            board,
            table,
            limits,
            stop,
            history: History::new(),
            killers: [None; MAX_PLY],
            nodes: 0,
            best,
        }
    }

    /// The best move, or `None` if there is no legal one.
    pub fn run(mut self, chess960: bool) -> Option<Move> {
        let evaluation = Evaluation::of(&self.board);
        for depth in 1..=self.limits.depth.unwrap_or(u64::MAX).clamp(1, MAX_PLY as u64) as i32 {
            let Some(score) = self.alpha_beta(depth, -MATE, MATE, evaluation) else { break };
            self.report(depth, score, chess960);
            if self.best.is_none() || self.limits.time.is_some_and(|(soft, _)| self.limits.start.elapsed() >= soft) {
                break;
            }
        }
        self.best
    }

    /// The score for the side to move, or `None` once the search must end.
    fn alpha_beta(&mut self, depth: i32, mut alpha: i32, beta: i32, evaluation: Evaluation) -> Option<i32> {
        let ply = self.board.ply() - self.root;
        if ply > 0 && self.is_draw(ply) {
            return Some(0);
        }
        let in_check = self.board.in_check();
        let depth = depth.max(0) + i32::from(in_check);
        if depth == 0 || ply >= MAX_PLY {
            return self.quiesce(alpha, beta, evaluation);
        }
        self.visit()?;

        let (key, standing) = (self.board.key(), evaluation.score(self.board.side_to_move()));
        let entry = self.table.get(key);
        let may_prune = beta - alpha == 1;
        if let Some(entry) = entry.filter(|entry| may_prune && i32::from(entry.depth) >= depth) {
            let score = shift_mate(entry.score.into(), -(ply as i32));
            if entry.bound == Bound::Exact || (entry.bound == Bound::Lower) == (score >= beta) {
                return Some(score);
            }
        }
        if may_prune && !in_check && beta.abs() < WON && standing >= beta {
            if depth <= 2 && standing - 250 * depth >= beta {
                return Some(standing);
            }
            if depth >= 3 && self.passing_is_telling() && self.board.make_null().is_ok() {
                let score = self.alpha_beta(depth - 3 - depth / 5, -beta, 1 - beta, evaluation);
                self.board.unmake();
                if -score? >= beta {
                    return Some(beta);
                }
            }
        }

        let remembered = entry.and_then(|entry| entry.best).filter(|&mv| self.board.is_legal(mv));
        let mut picker = Picker::all(remembered, self.killers[ply]);
        let (mut best, mut best_score, mut bound, mut tried) = (remembered, -MATE, Bound::Upper, 0);
        while let Some(mv) = picker.next(&self.board, &self.history) {
            if ply == 0 && !self.limits.moves.is_empty() && !self.limits.moves.contains(&mv) {
                continue;
            }
            tried += 1;
            let is_quiet = !self.board.is_noisy(mv);
            let is_dull = is_quiet && !in_check && tried > 1 && !self.board.gives_check(mv);
            if is_dull && may_prune && depth == 1 && standing + 150 <= alpha && best_score > -WON {
                continue;
            }
            let reduction = if is_dull && depth >= 3 && tried > 4 {
                1 + i32::from(may_prune && depth >= 6 && tried > 12)
            } else {
                0
            };
            let score = self.try_move(mv, depth, (tried > 1).then_some(reduction), (alpha, beta), evaluation)?;
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, best, bound) = (score, Some(mv), if score >= beta { Bound::Lower } else { Bound::Exact });
                self.best = if ply == 0 { best } else { self.best };
            }
            if is_quiet {
                self.history.reward(
                    &self.board,
                    mv,
                    if score >= beta { (16 * depth * depth).min(2000) } else { -2 * depth },
                );
            }
            if score >= beta {
                self.killers[ply] = if is_quiet { best } else { self.killers[ply] };
                break;
            }
        }
        if tried == 0 {
            return Some(if in_check { ply as i32 - MATE } else { 0 });
        }
        self.table.put(Entry {
            key,
            best,
            score: shift_mate(best_score, ply as i32) as i16,
            depth: depth as i16,
            bound,
        });
        Some(best_score)
    }

    /// With `scout`, the move is first only asked whether it beats alpha, at a depth reduced by so much.
    fn try_move(
        &mut self,
        mv: Move,
        depth: i32,
        scout: Option<i32>,
        (alpha, beta): (i32, i32),
        evaluation: Evaluation,
    ) -> Option<i32> {
        let evaluation = evaluation.after(&self.board.piece_changes(mv));
        self.board.make_unchecked(mv);
        let scouted = scout.map(|reduction| self.alpha_beta(depth - 1 - reduction, -alpha - 1, -alpha, evaluation));
        let reply = match scouted {
            Some(Some(reply)) if -reply <= alpha || beta - alpha == 1 && scout == Some(0) => Some(reply),
            Some(None) => None,
            _ => self.alpha_beta(depth - 1, -beta, -alpha, evaluation),
        };
        self.board.unmake();
        reply.map(|reply| -reply)
    }

    /// Plays out the captures that lose nothing, and every answer to a check.
    fn quiesce(&mut self, mut alpha: i32, beta: i32, evaluation: Evaluation) -> Option<i32> {
        self.visit()?;
        let (ply, standing) = (self.board.ply() - self.root, evaluation.score(self.board.side_to_move()));
        if ply >= MAX_PLY {
            return Some(standing);
        }
        let (mut best, mut picker) = if self.board.in_check() {
            (ply as i32 - MATE, Picker::all(None, None))
        } else {
            (standing, Picker::sound_noisy())
        };
        while best < beta
            && let Some(mv) = picker.next(&self.board, &self.history)
        {
            alpha = alpha.max(best);
            let after = evaluation.after(&self.board.piece_changes(mv));
            self.board.make_unchecked(mv);
            let reply = self.quiesce(-beta, -alpha, after);
            self.board.unmake();
            best = best.max(-reply?);
        }
        Some(best)
    }

    fn is_draw(&self, ply: usize) -> bool {
        self.board.is_search_repetition(ply) || self.board.is_fifty_moves() || self.board.is_insufficient_material()
    }

    /// With only pawns, a pass may be better than any move, and two passes in a row tell nothing.
    fn passing_is_telling(&self) -> bool {
        let officers = !(self.board.by_kind(PieceKind::Pawn) | self.board.by_kind(PieceKind::King));
        self.board.by_color(self.board.side_to_move()).intersects(officers)
            && self.board.last_move() != Some(Move::NULL)
    }

    fn visit(&mut self) -> Option<()> {
        let out_of_time = || self.limits.time.is_some_and(|(_, hard)| self.limits.start.elapsed() >= hard);
        let must_end = self.limits.nodes.is_some_and(|nodes| self.nodes >= nodes)
            || self.nodes % 1024 == 1023 && (self.stop.load(Relaxed) || out_of_time());
        (!must_end).then(|| self.nodes += 1)
    }

    fn report(&self, depth: i32, score: i32, chess960: bool) {
        let (mut position, mut next, mut line) = (*self.board, self.best, String::new());
        for _ in 0..depth {
            let Some(mv) = next.filter(|&mv| position.is_legal(mv)) else { break };
            line += &format!("{} {}", if line.is_empty() { " pv" } else { "" }, spell(mv, chess960));
            position = position.play_unchecked(mv);
            next = self.table.get(position.key()).and_then(|entry| entry.best);
        }
        let score = if score.abs() > WON {
            format!("mate {}", score.signum() * (MATE - score.abs() + 1) / 2)
        } else {
            format!("cp {score}")
        };
        let (nodes, time) = (self.nodes, self.limits.start.elapsed());
        say(format_args!(
            "info depth {depth} score {score} nodes {nodes} nps {:.0} time {}{line}",
            nodes as f64 / time.as_secs_f64().max(1e-6),
            time.as_millis()
        ));
    }
}

/// The table holds a mate's distance from its own position, and the search counts it from the root.
fn shift_mate(score: i32, plies: i32) -> i32 {
    if score.abs() > WON { score + score.signum() * plies } else { score }
}
