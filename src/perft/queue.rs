//! The positions one ply from the end, waiting to be counted.
//!
//! They are gathered from many parents, so that the kernel always has full lanes and a loop that is easy to predict.

use crate::backend::cpu::Cpu;
use crate::backend::lanes::{Lanes, MAX_LANES};
use crate::kernel::boards::Boards;
use crate::kernel::kernel::Legal;
use crate::perft::castlings::{Castlings, count};
use crate::perft::rows::Rows;
use crate::rays::Direction;

/// How many positions are gathered before they are counted.
const BATCH: usize = 16 * MAX_LANES;

pub(super) struct Queue {
    rows: Rows<{ BATCH + MAX_LANES }>,
    len: usize,
    nodes: u64,
    pub(super) castlings: Castlings,
}

impl Queue {
    pub(super) fn new(castlings: Castlings) -> Self {
        Self { rows: Rows::EMPTY, len: 0, nodes: 0, castlings }
    }

    /// Adds the positions of the lanes in which `live` has a square.
    #[inline(always)]
    pub(super) fn push<C: Cpu>(&mut self, cpu: C, boards: &Boards<C::Lanes>, live: C::Lanes) {
        self.rows.store(self.len % BATCH, boards, live);
        self.len += live.live();
        if self.len >= BATCH {
            self.count(cpu);
        }
    }

    /// The moves of all the positions added since the last call.
    #[inline(always)]
    pub(super) fn finish(&mut self, cpu: impl Cpu) -> u64 {
        self.rows.pad(cpu.lanes(), self.len);
        self.count(cpu);
        core::mem::take(&mut self.nodes)
    }

    /// Counts up to a batch. It is out of line, so that the kernel is compiled once and has all the registers.
    #[inline(never)]
    fn count<C: Cpu>(&mut self, cpu: C) {
        cpu.enter(
            #[inline(always)]
            || {
                let (len, mut nodes) = (self.len.min(BATCH), cpu.lanes());
                for index in (0..len).step_by(C::Lanes::LEN) {
                    nodes = nodes
                        .plus(count(&Legal::new(&self.rows.load(nodes, index), Direction::North), &self.castlings));
                }
                self.nodes += nodes.sum();
                self.len -= len;
                self.rows.store(0, &self.rows.load(nodes, BATCH), !cpu.lanes());
            },
        );
    }
}
