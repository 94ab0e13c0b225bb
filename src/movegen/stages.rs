//! Generating for a filter. Each stage has its own code, which does no work for the other.

use crate::backend::backend::Backend;
use crate::backend::dispatch;
use crate::movegen::generator::{Generator, for_either_side};
use crate::movegen::move_filter::MoveFilter;
use crate::position::king_lines::KingLines;
use crate::position::position::Position;
use crate::types::{Color, MoveList};

/// No position has more: fifteen queens with 27 moves each, and a king with ten.
const MOST_MOVES: usize = 15 * 27 + 10;

/// A position, with what is already known about it.
pub(crate) trait Source {
    fn side_to_move(&self) -> Color;

    /// `us` is the side to move. Where it is a constant, all that depends on it folds away.
    fn generator(&self, us: Color, filter: MoveFilter) -> Generator<'_>;
}

impl Source for Position {
    #[inline(always)]
    fn side_to_move(&self) -> Color {
        self.side_to_move()
    }

    #[inline(always)]
    fn generator(&self, us: Color, filter: MoveFilter) -> Generator<'_> {
        // Captures are asked for where checks are common.
        let lines = if filter.quiet { KingLines::for_list(self, us) } else { KingLines::of(self, us) };
        Generator::given(self, us, filter, lines, None)
    }
}

#[inline(always)]
pub(crate) fn generate(source: &impl Source, backend: Backend, filter: MoveFilter, moves: &mut MoveList) {
    if moves.len() > MoveList::CAPACITY - MOST_MOVES {
        generate_into_long_list(source, backend, filter, moves);
    } else {
        generate_into_short_list(source, backend, filter, moves);
    }
}

#[inline(always)]
fn generate_into_short_list(source: &impl Source, backend: Backend, filter: MoveFilter, moves: &mut MoveList) {
    match (filter.noisy, filter.quiet) {
        (_, false) => dispatch!(backend, |cpu| {
            let filter = MoveFilter { noisy: true, quiet: false, ..filter };
            source.generator(source.side_to_move(), filter).list_noisy(cpu, moves);
        }),
        (false, true) => dispatch!(backend, |cpu| {
            let filter = MoveFilter { noisy: false, quiet: true, queen_pushes: false, ..filter };
            for_either_side!(source, |us| source.generator(us, filter).list(cpu, moves));
        }),
        (true, true) => dispatch!(backend, |cpu| {
            let filter = MoveFilter { origins: filter.origins, targets: filter.targets, ..MoveFilter::ALL };
            for_either_side!(source, |us| source.generator(us, filter).list(cpu, moves));
        }),
    }
}

#[cold]
fn generate_into_long_list(source: &impl Source, backend: Backend, filter: MoveFilter, moves: &mut MoveList) {
    let mut more = MoveList::new();
    generate_into_short_list(source, backend, filter, &mut more);
    let fits = moves.0.try_extend_from_slice(&more).is_ok();
    assert!(fits, "a move list holds at most {} moves", MoveList::CAPACITY);
}
