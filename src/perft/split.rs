//! Cutting a count into jobs.

use alloc::vec::Vec;

use crate::perft::counter::{Error, check_depth};
use crate::position::position::Position;

/// The distinct positions after exactly `plies` plies, each with the number of move sequences that reach it.
///
/// Perft at depth `d` is the sum of each multiplicity times that position's perft at `d - plies`. The counters are
/// reset to `0 1`, and the order is that of the [packed](Position::pack) bytes, so every machine makes the same list.
///
/// ```
/// let jobs = rayboard::perft::split(&rayboard::Position::default(), 3)?;
/// assert_eq!(jobs.len(), 5362);
/// assert_eq!(jobs.iter().map(|(_, paths)| paths).sum::<u128>(), 8902);
/// # Ok::<(), rayboard::perft::Error>(())
/// ```
///
/// # Errors
///
/// If `plies` is over [`MAX_DEPTH`](crate::perft::MAX_DEPTH), a multiplicity does not fit, or memory runs out.
#[inline]
pub fn split(position: &Position, plies: u32) -> Result<Vec<(Position, u128)>, Error> {
    check_depth(plies)?;
    let mut level = Vec::from([(without_counters(*position), 1)]);
    for _ in 0..plies {
        let mut children = Vec::new();
        let moves = level.iter().map(|(parent, _)| parent.count_legal_moves()).sum();
        children.try_reserve_exact(moves).map_err(|_| Error::OutOfMemory)?;
        for (index, (parent, _)) in level.iter().enumerate() {
            children.extend(
                parent.legal_moves().iter().map(|&mv| (without_counters(parent.play_unchecked(mv)).pack(), index, mv)),
            );
        }
        children.sort_unstable();

        let mut next = Vec::new();
        for ways in children.chunk_by(|a, b| a.0 == b.0) {
            let paths = ways.iter().try_fold(0, |paths: u128, &(_, index, _)| paths.checked_add(level[index].1));
            let (_, index, mv) = ways[0];
            next.try_reserve(1).map_err(|_| Error::OutOfMemory)?;
            next.push((without_counters(level[index].0.play_unchecked(mv)), paths.ok_or(Error::Overflow)?));
        }
        level = next;
    }
    Ok(level)
}

fn without_counters(mut position: Position) -> Position {
    position.set_counters(0, 1);
    position
}
