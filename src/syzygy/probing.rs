//! From stored values to true ones. A table stores anything that compresses well wherever a short search can replace it.

use crate::movegen::move_filter::MoveFilter;
use crate::position::position::Position;
use crate::syzygy::error::ProbeError;
use crate::syzygy::files::Files;
use crate::syzygy::layout::Kind;
use crate::syzygy::source::Fault;
use crate::syzygy::value::Wdl;
use crate::types::{Move, MoveList, PieceKind};

/// The distance of a position with this result, if its best move is a capture or a pawn move.
const fn shortest_distance(wdl: Wdl) -> i32 {
    [-1, -101, 0, 101, 1][(wdl as i32 + 2) as usize]
}

fn moves(position: &Position, filter: MoveFilter) -> MoveList {
    let mut moves = MoveList::new();
    position.generate(filter, &mut moves);
    moves
}

fn has_only_en_passant(position: &Position) -> bool {
    position.has_en_passant() && position.legal_moves().iter().all(|mv| mv.is_en_passant())
}

/// Each takes a playable position with no castling right, and ignores its halfmove clock.
impl Files {
    pub(super) fn true_wdl(&self, position: &Position) -> Result<Wdl, ProbeError> {
        self.wdl_within(position, Wdl::Loss, Wdl::Win, true)
    }

    /// The better of the stored result and that of each capture, kept between `alpha` and `beta`.
    fn wdl_within(&self, position: &Position, mut alpha: Wdl, beta: Wdl, en_passant: bool) -> Result<Wdl, ProbeError> {
        let mut noisy = MoveList::new();
        position.generate(MoveFilter::NOISY, &mut noisy);
        for &mv in noisy.iter().filter(|&&mv| position.is_capture(mv) && (en_passant || !mv.is_en_passant())) {
            alpha = -self.wdl_within(&position.play_unchecked(mv), -beta, -alpha, true)?;
            if alpha == beta {
                return Ok(beta);
            }
        }
        // What is stored is for the position without the right, which would be stalemate.
        if has_only_en_passant(position) { Ok(alpha) } else { Ok(self.wdl(position)?.clamp(alpha, beta)) }
    }

    pub(super) fn dtz(&self, position: &Position) -> Result<i32, ProbeError> {
        let wdl = self.true_wdl(position)?;
        if let Some(distance) = self.dtz_without_search(position, wdl)? {
            return Ok(distance);
        }
        // Only the other side to move is stored. The best move is no capture or pawn move, unless all moves lose.
        let mut best = (wdl < Wdl::Draw).then_some(shortest_distance(wdl));
        for mv in moves(position, MoveFilter::QUIET.origins(!position.by_kind(PieceKind::Pawn))) {
            let child = position.play_unchecked(mv);
            let reply = self.true_wdl(&child)?;
            if wdl < Wdl::Draw || reply < Wdl::Draw {
                let distance = self.dtz_without_search(&child, reply)?.ok_or_else(|| self.contradiction(position))?;
                best = best.into_iter().chain([distance_before(&child, distance)]).min();
            }
        }
        best.ok_or_else(|| self.contradiction(position))
    }

    /// The distance if a legal move is played, that move included.
    pub(super) fn dtz_of_move(&self, position: &Position, mv: Move) -> Result<i32, ProbeError> {
        let child = position.play_unchecked(mv);
        if child.halfmove_clock() == 0 {
            Ok(shortest_distance(-self.true_wdl(&child)?))
        } else {
            Ok(distance_before(&child, self.dtz(&child)?))
        }
    }

    fn dtz_without_search(&self, position: &Position, wdl: Wdl) -> Result<Option<i32>, ProbeError> {
        if wdl == Wdl::Draw || self.is_zeroing_best(position, wdl)? {
            return Ok(Some(shortest_distance(wdl)));
        }
        Ok(self.extra_plies(position, wdl)?.map(|plies| shortest_distance(wdl) + (wdl as i32).signum() * plies))
    }

    /// Whether a capture or a pawn move decides the distance, so that nothing is stored for it.
    fn is_zeroing_best(&self, position: &Position, wdl: Wdl) -> Result<bool, ProbeError> {
        if wdl < Wdl::Draw {
            return Ok(position.has_en_passant()
                && (has_only_en_passant(position) || self.wdl_within(position, Wdl::Loss, Wdl::Win, false)? < wdl));
        }
        let mut zeroing = moves(position, MoveFilter::NOISY);
        let pawns = position.pieces(position.side_to_move(), PieceKind::Pawn);
        if !pawns.is_empty() {
            position.generate(MoveFilter::QUIET.origins(pawns), &mut zeroing);
        }
        for &mv in &zeroing {
            if -self.true_wdl(&position.play_unchecked(mv))? >= wdl {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The error for values that cannot all be true.
    fn contradiction(&self, position: &Position) -> ProbeError {
        self.find(position.material(), Kind::Dtz).map_or_else(|error| error, |file| file.error(Fault::Damaged))
    }
}

/// The distance before the move that led to `child`, which was no capture or pawn move.
fn distance_before(child: &Position, distance: i32) -> i32 {
    if distance == -1 && child.is_checkmate() { 1 } else { -distance - distance.signum() }
}
