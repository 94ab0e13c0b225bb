//! The positions one ply from the end, waiting to be counted.
//!
//! They are gathered from many parents, so that the kernel always has full lanes and a loop that is easy to predict.

use arrayvec::ArrayVec;

use crate::movegen::castling::CastlingPath;
use crate::perft::kernel::{Boards, Castling, count_moves};
use crate::position::playable::Position;
use crate::simd::lanes::{Lanes, Wide};
use crate::types::bitboard::Bitboard;
use crate::types::color::Color;
use crate::types::move_list::MoveList;
use crate::types::moves::Move;
use crate::types::piece::PieceKind;

/// How many positions are gathered before they are counted. A multiple of every number of lanes.
const BATCH: usize = 128;

#[repr(align(64))]
pub(super) struct Queue {
    /// A row for each of the [`Boards`], with room for one more vector.
    rows: [[u64; BATCH + 8]; 8],
    len: usize,
    nodes: u64,
    last_mover: Color,
    /// Rights are only ever lost, so the root's kings and rooks serve the whole tree.
    castlings: ArrayVec<Castling, 2>,
}

impl Queue {
    pub(super) fn new(root: &Position, last_mover: Color) -> Self {
        let king = root.king(last_mover).relative_to(last_mover);
        let rooks = root.castling_rooks(last_mover).relative_to(last_mover).iter().take(2);
        let castlings = rooks.map(|rook| Castling { rook: rook.into(), path: CastlingPath::new(Color::White, king, rook) }).collect();
        Self { rows: [[0; BATCH + 8]; 8], len: 0, nodes: 0, last_mover, castlings }
    }

    /// Adds the positions after these moves.
    #[inline(always)]
    pub(super) fn push<W: Wide>(&mut self, cpu: W, parent: &Position, normal: &mut MoveList, special: &[Move]) {
        let boards = self.boards(parent);
        for &mv in special {
            let child = self.after_special(boards, parent, mv);
            for (row, board) in self.rows.iter_mut().zip(child.to_array()) {
                row[self.len] = board.0;
            }
            self.advance(cpu, 1);
        }

        let count = normal.len();
        normal.push_prefix(&[Move::NULL; 8], 8);
        let flip = self.last_mover.pick(0, 56);
        for start in (0..count).step_by(W::LANES) {
            let (from, to) = cpu.load_moves(&normal[start..]).move_squares(flip);
            let (children, len) = (after_normal(cpu, &boards, from, to), self.len);
            for (row, board) in self.rows.iter_mut().zip(children.to_array()) {
                board.store(&mut row[len..]);
            }
            self.advance(cpu, W::LANES.min(count - start));
        }
    }

    /// The moves of all the positions added since the last call.
    #[inline(always)]
    pub(super) fn finish<W: Wide>(&mut self, cpu: W) -> u64 {
        // An empty board has no moves.
        for row in &mut self.rows {
            Lanes::splat(cpu, Bitboard::EMPTY).store(&mut row[self.len..]);
        }
        self.count(cpu, self.len);
        self.len = 0;
        core::mem::take(&mut self.nodes)
    }

    #[inline(always)]
    fn advance<W: Wide>(&mut self, cpu: W, added: usize) {
        self.len += added;
        if self.len >= BATCH {
            self.count(cpu, BATCH);
            self.len -= BATCH;
            for row in &mut self.rows {
                row.copy_within(BATCH.., 0);
            }
        }
    }

    /// Kept out of line, so that the kernel is compiled once and has all the registers.
    #[inline(never)]
    fn count<W: Wide>(&mut self, cpu: W, len: usize) {
        self.nodes += cpu.enter(
            #[inline(always)]
            || {
                let mut nodes = Lanes::splat(cpu, Bitboard::EMPTY);
                for start in (0..len.min(BATCH)).step_by(W::LANES) {
                    let mut boards = [nodes; 8];
                    for (board, row) in boards.iter_mut().zip(&self.rows) {
                        *board = Lanes::load(cpu, &row[start..]);
                    }
                    nodes = nodes + count_moves(cpu, &Boards::from_array(boards), &self.castlings);
                }
                nodes.sum()
            },
        );
    }

    #[inline(always)]
    fn boards(&self, position: &Position) -> Boards<Bitboard> {
        let seen = |squares: Bitboard| squares.relative_to(self.last_mover);
        Boards {
            ours: seen(position.by_color(self.last_mover)),
            theirs: seen(position.by_color(!self.last_mover)),
            pawns: seen(position.by_kind(PieceKind::Pawn)),
            knights: seen(position.by_kind(PieceKind::Knight)),
            diagonal: seen(position.placement.diagonal()),
            straight: seen(position.placement.straight()),
            kings: seen(position.by_kind(PieceKind::King)),
            castlers: seen(position.castling_rooks(self.last_mover)),
        }
    }

    /// The boards after their castling, en passant or promotion.
    #[inline(always)]
    fn after_special(&self, boards: Boards<Bitboard>, parent: &Position, mv: Move) -> Boards<Bitboard> {
        let changes = parent.piece_changes(mv);
        let removed: Bitboard = changes.removed().iter().map(|&(square, _)| square.relative_to(self.last_mover)).collect();
        let mut child = Boards::from_array(boards.to_array().map(|board| board & !removed));
        for &(square, piece) in changes.added() {
            let (square, kind) = (Bitboard::from(square.relative_to(self.last_mover)), piece.kind());
            child.theirs |= square;
            child.pawns |= square.when(kind == PieceKind::Pawn);
            child.knights |= square.when(kind == PieceKind::Knight);
            child.diagonal |= square.when(matches!(kind, PieceKind::Bishop | PieceKind::Queen));
            child.straight |= square.when(matches!(kind, PieceKind::Rook | PieceKind::Queen));
            child.kings |= square.when(kind == PieceKind::King);
        }
        child
    }
}

/// The boards after a normal move of theirs in each lane.
#[inline(always)]
fn after_normal<W: Wide>(cpu: W, parent: &Boards<Bitboard>, from: Lanes<W>, to: Lanes<W>) -> Boards<Lanes<W>> {
    #[inline(always)]
    fn carry<W: Wide>(board: Bitboard, from: Lanes<W>, to: Lanes<W>) -> Lanes<W> {
        !(from | to) & board | to.if_any(from & board)
    }
    Boards {
        ours: !to & parent.ours,
        theirs: Lanes::splat(cpu, parent.theirs) ^ from ^ to,
        pawns: carry(parent.pawns, from, to),
        knights: carry(parent.knights, from, to),
        diagonal: carry(parent.diagonal, from, to),
        straight: carry(parent.straight, from, to),
        kings: carry(parent.kings, from, to),
        castlers: !to & parent.castlers,
    }
}
