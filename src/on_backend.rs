//! The calls that take a [`Backend`].

use crate::backend::backend::Backend;
use crate::movegen::move_filter::MoveFilter;
use crate::position::position::Position;
use crate::search::analysis::Analysis;
use crate::types::bitboard::Bitboard;
use crate::types::color::Color;
use crate::types::move_list::MoveList;

/// # Choosing a back end
///
/// For tests and benchmarks. The plain calls choose the fastest [`Backend`] by themselves.
impl Position {
    /// [`legal_moves`](Self::legal_moves) on a back end of the caller's choice.
    ///
    /// ```
    /// # use rayboard::{Backend, Position};
    /// assert_eq!(Position::default().legal_moves_on(Backend::PORTABLE).len(), 20);
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn legal_moves_on(&self, backend: Backend) -> MoveList {
        self.list_moves(backend)
    }

    /// [`generate`](Self::generate) on a back end of the caller's choice.
    ///
    /// ```
    /// # use rayboard::{Backend, MoveFilter, MoveList, Position};
    /// let mut moves = MoveList::new();
    /// Position::default().generate_on(Backend::PORTABLE, MoveFilter::QUIET, &mut moves);
    /// assert_eq!(moves.len(), 20);
    /// ```
    #[inline(always)]
    pub fn generate_on(&self, backend: Backend, filter: MoveFilter, moves: &mut MoveList) {
        self.add_moves(backend, filter, moves);
    }

    /// [`count_legal_moves`](Self::count_legal_moves) on a back end of the caller's choice.
    ///
    /// ```
    /// # use rayboard::{Backend, Position};
    /// assert_eq!(Position::default().count_legal_moves_on(Backend::PORTABLE), 20);
    /// ```
    #[inline]
    #[must_use]
    pub fn count_legal_moves_on(&self, backend: Backend) -> usize {
        self.count_moves(backend)
    }

    /// [`analyze`](Self::analyze) on a back end of the caller's choice, which the analysis also uses for its lists.
    ///
    /// ```
    /// # use rayboard::{Backend, Position};
    /// assert!(!Position::default().analyze_on(Backend::PORTABLE).in_check());
    /// ```
    #[inline(always)]
    pub fn analyze_on(&self, backend: Backend) -> Analysis {
        self.analysis(backend)
    }

    /// [`threats_with`](Self::threats_with) on a back end of the caller's choice.
    ///
    /// ```
    /// # use rayboard::{Backend, Color, Position};
    /// let position = Position::default();
    /// assert_eq!(position.threats_on(Backend::PORTABLE, Color::White, position.occupied()), position.threats(Color::White));
    /// ```
    #[inline]
    #[must_use]
    pub fn threats_on(&self, backend: Backend, by: Color, occupied: Bitboard) -> Bitboard {
        self.threat_map(backend, by, occupied)
    }
}
