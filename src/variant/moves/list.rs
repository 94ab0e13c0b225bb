//! A list that holds the moves of any variant.

use crate::types::move_list::{MoveListIterOf, MoveListOf};
use crate::variant::moves::variant_move::Move;

// Why no position has more than 988 moves, whatever stands on the board:
//
// - A move along a line, by a slider, a king or a pawn, enters its target from a neighbouring square. Only the nearest
//   piece on that line can make it. So there are at most as many as ordered pairs of neighbours: 420.
// - Two squares that are a knight's jump apart give at most one move, since a side cannot capture its own piece: 168.
// - At most 22 pawn moves reach the last rank, each with up to four more promotions than were counted: 88.
// - Castling: 2. Drops: five kinds of piece on at most 62 squares, 310.
//
// Rows are written whole. The last ones are 64 drops, which start after at most 926 moves.
/// The moves of a position of any variant, held in place. It derefs to a slice, so it can be indexed and sorted.
///
/// It has room for 992, and no position has more than 988. The methods are those of [`MoveListOf`].
pub type MoveList = MoveListOf<Move, 992>;

/// The moves of a [`MoveList`], by value.
pub type MoveListIter = MoveListIterOf<Move, { MoveList::CAPACITY }>;
