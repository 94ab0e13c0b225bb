//! The public ways to ask for legal moves.

use crate::movegen::filter::MoveFilter;
use crate::movegen::generator::Generator;
use crate::position::playable::Position;
use crate::simd::backend::Backend;
use crate::simd::dispatch;
use crate::types::move_list::MoveList;
use crate::types::square::Square;

/// # Legal moves
///
/// Nothing here allocates. The order of the moves is unspecified, but the same on every back end.
impl Position {
    /// All legal moves.
    ///
    /// ```
    /// let position = rayboard::Position::default();
    /// for &mv in &position.legal_moves() {
    ///     assert!(position.is_legal(mv));
    /// }
    /// ```
    #[inline]
    #[must_use]
    pub fn legal_moves(&self) -> MoveList {
        self.legal_moves_on(Backend::best())
    }

    /// [`legal_moves`](Self::legal_moves) on a back end of the caller's choice.
    #[inline]
    #[must_use]
    pub fn legal_moves_on(&self, backend: Backend) -> MoveList {
        MoveList::filled(|moves| self.list_all(backend, moves))
    }

    /// The legal moves of the piece on one square. Castling belongs to the king.
    #[inline]
    #[must_use]
    pub fn legal_moves_from(&self, square: Square) -> MoveList {
        MoveList::filled(|moves| self.generate(MoveFilter::ALL.origins(square), moves))
    }

    /// Adds the legal moves that pass the filter to the end of a list.
    ///
    /// # Panics
    ///
    /// If the list would hold more than 432 moves. One position's moves, in any number of stages, always fit.
    #[inline]
    pub fn generate(&self, filter: MoveFilter, moves: &mut MoveList) {
        self.generate_on(Backend::best(), filter, moves);
    }

    /// [`generate`](Self::generate) on a back end of the caller's choice.
    pub fn generate_on(&self, backend: Backend, filter: MoveFilter, moves: &mut MoveList) {
        dispatch!(backend, |cpu| Generator::new(cpu, self, filter).generate(moves));
    }

    /// The number of legal moves, without a list.
    #[must_use]
    pub fn count_legal_moves(&self) -> usize {
        dispatch!(Backend::best(), |cpu| Generator::new(cpu, self, MoveFilter::ALL).count())
    }

    /// Whether there is any legal move.
    #[must_use]
    pub fn has_legal_moves(&self) -> bool {
        dispatch!(Backend::best(), |cpu| Generator::new(cpu, self, MoveFilter::ALL).any())
    }

    /// Whether the side to move is mated.
    #[inline]
    #[must_use]
    pub fn is_checkmate(&self) -> bool {
        self.in_check() && !self.has_legal_moves()
    }

    /// Whether the side to move has no move and is not in check.
    #[inline]
    #[must_use]
    pub fn is_stalemate(&self) -> bool {
        !self.has_legal_moves() && !self.in_check()
    }

    /// Whether the fifty-move rule lets a draw be claimed. Mate outranks it.
    #[inline]
    #[must_use]
    pub fn is_fifty_moves(&self) -> bool {
        self.halfmove_clock() >= 100 && !self.is_checkmate()
    }

    /// Compiled apart from `generate_on`, so that the filter folds away.
    fn list_all(&self, backend: Backend, moves: &mut MoveList) {
        dispatch!(backend, |cpu| {
            moves.clear();
            Generator::new(cpu, self, MoveFilter::ALL).generate(moves);
        });
    }
}
