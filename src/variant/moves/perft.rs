//! Counting move sequences in a variant.

use crate::perft::counter::MAX_DEPTH;
use crate::variant::moves::variant_move::Move;
use crate::variant::position::Position;

/// The number of legal move sequences of exactly `depth` plies. A line ends where the variant's goal is reached.
///
/// It is `u64::MAX` if the count does not fit, or the depth is over [`MAX_DEPTH`].
///
/// ```
/// use rayboard::variant::{self, Variant};
///
/// assert_eq!(variant::perft(&Variant::Atomic.start_position(), 4), 197_326);
/// ```
#[must_use]
pub fn perft(position: &Position, depth: u32) -> u64 {
    match position.to_standard() {
        Some(standard) => crate::perft::counter::perft(&standard, depth),
        None if depth > MAX_DEPTH => u64::MAX,
        None if depth == 0 => 1,
        None if depth == 1 => position.count_legal_moves() as u64,
        None => count(position, depth),
    }
}

/// Each legal move with its share of [`perft`], counted as the iterator advances. Depth 0 has none.
pub fn divide(position: &Position, depth: u32) -> impl Iterator<Item = (Move, u64)> + use<> {
    let position = *position;
    let share = move |mv| Some((mv, perft(&position.play_unchecked(mv), depth.checked_sub(1)?)));
    position.legal_moves().into_iter().filter_map(share)
}

/// `depth` is at least 2.
fn count(position: &Position, depth: u32) -> u64 {
    let (mut child, mut nodes) = (*position, 0_u64);
    for &mv in &position.legal_moves() {
        position.play_into(mv, &mut child);
        nodes =
            nodes.saturating_add(if depth > 2 { count(&child, depth - 1) } else { child.count_legal_moves() as u64 });
    }
    nodes
}
