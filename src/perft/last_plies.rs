//! The last two plies, where nearly all the time goes.
//!
//! The moves of the first are sorted. Those that cannot change the replies are only counted. The others are made, and
//! the replies to each are counted without a list: several positions at once where the back end has lanes.

use crate::movegen::filter::MoveFilter;
use crate::movegen::generator::{Generator, advance};
use crate::movegen::sinks::Sink;
#[cfg(all(feature = "simd", target_arch = "x86_64"))]
use crate::perft::queue::Queue;
use crate::perft::shortcut::Shortcut;
use crate::position::playable::Position;
use crate::rays::direction::Direction;
use crate::rays::sets::pawn_captures;
use crate::simd::backend::Backend;
use crate::simd::cpu::Cpu;
use crate::simd::dispatch;
use crate::types::bitboard::Bitboard;
use crate::types::color::Color;
use crate::types::move_list::MoveList;
use crate::types::moves::Move;
use crate::types::piece::PieceKind;
use crate::types::square::Square;

pub(super) struct LastPlies {
    backend: Backend,
    shortcut: bool,
    #[cfg(all(feature = "simd", target_arch = "x86_64"))]
    queue: Queue,
}

impl LastPlies {
    /// For the tree below `root`, in which `last_mover` plays the last ply.
    #[allow(unused_variables, reason = "only the queue needs them")]
    pub(super) fn new(backend: Backend, shortcut: bool, root: &Position, last_mover: Color) -> Self {
        Self {
            backend,
            shortcut,
            #[cfg(all(feature = "simd", target_arch = "x86_64"))]
            queue: Queue::new(root, last_mover),
        }
    }

    /// Perft at depth 2 or 3.
    pub(super) fn count(&mut self, position: &Position, depth: u32) -> u64 {
        let nodes = match depth {
            2 => self.two_plies(position),
            _ => position.legal_moves_on(self.backend).iter().map(|&mv| self.two_plies(&position.play_unchecked(mv))).sum(),
        };
        nodes + dispatch!(self.backend, |_cpu| 0, vector: self.queue.finish(_cpu))
    }

    /// The count, less what is left waiting in the queue.
    #[inline]
    fn two_plies(&mut self, position: &Position) -> u64 {
        dispatch!(
            self.backend,
            |cpu| {
                let mut moves = SortedMoves::new(position);
                moves.sort(cpu, self.shortcut);
                let replies = |&mv: &Move| {
                    let mut child = position.play_unchecked(mv);
                    child.state.en_passant = None;
                    Generator::new(cpu, &child, MoveFilter::ALL).count()
                };
                moves.nodes + moves.normal.iter().chain(&moves.special).map(replies).sum::<usize>() as u64
            },
            vector: {
                let mut moves = SortedMoves::new(position);
                moves.sort(cpu, self.shortcut);
                self.queue.push(cpu, position, &mut moves.normal, &moves.special);
                moves.nodes
            }
        )
    }
}

struct SortedMoves<'a> {
    position: &'a Position,
    shortcut: Shortcut,
    /// The moves after which the replies are those after a pass.
    idle: usize,
    /// The double steps, by where they land.
    double_steps: Bitboard,
    /// The other moves, whose replies are yet to be counted, apart from en passant.
    normal: MoveList,
    special: MoveList,
    /// The replies to idle moves, and all en passant replies.
    nodes: u64,
}

impl<'a> SortedMoves<'a> {
    #[inline(always)]
    fn new(position: &'a Position) -> Self {
        Self { position, shortcut: Shortcut::NONE, idle: 0, double_steps: Bitboard::EMPTY, normal: MoveList::new(), special: MoveList::new(), nodes: 0 }
    }

    #[inline(always)]
    fn sort(&mut self, cpu: impl Cpu, shortcut: bool) {
        let position = self.position;
        let generator = Generator::new(cpu, position, MoveFilter::ALL);
        // A side in check cannot pass, and has few moves anyway.
        if shortcut && !generator.safety.in_check() {
            self.shortcut = Shortcut::of(cpu, position);
        }
        generator.generate(self);
        self.nodes = (self.idle * self.shortcut.replies + self.en_passant_replies()) as u64;
    }

    #[inline(always)]
    fn en_passant_replies(&self) -> usize {
        let (position, us) = (self.position, self.position.side_to_move());
        let up = Direction::forward(us).offset();
        let mut replies = 0;
        for passed in advance(self.double_steps, -up) & pawn_captures(!us, position.pieces(!us, PieceKind::Pawn)) {
            let occupied = position.occupied() ^ advance(passed.into(), -up) ^ advance(passed.into(), up);
            replies += position.en_passant_capturers_with(!us, passed, occupied).len();
        }
        replies
    }
}

impl Sink for SortedMoves<'_> {
    #[inline(always)]
    fn piece(&mut self, cpu: impl Cpu, from: Square, targets: Bitboard) {
        let calm = self.shortcut.calm_for(self.position.piece_at(from));
        let idle = (targets & calm).when(calm.contains(from));
        self.idle += idle.len();
        self.normal.piece(cpu, from, targets ^ idle);
    }

    #[inline(always)]
    fn pawns(&mut self, cpu: impl Cpu, offset: i32, targets: Bitboard) {
        let calm = self.shortcut.calm_for_pawns();
        let idle = targets & calm & advance(calm, offset);
        self.idle += idle.len();
        self.double_steps |= targets.when(offset % 16 == 0);
        self.normal.pawns(cpu, offset, targets ^ idle);
    }

    #[inline(always)]
    fn special(&mut self, mv: Move) {
        self.special.push(mv);
    }
}
