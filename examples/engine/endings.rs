//! The `SyzygyPath` option. Without the `syzygy` feature, there are never any tables.

#[cfg(feature = "syzygy")]
pub use with_tables::Endings;
#[cfg(not(feature = "syzygy"))]
pub use without_tables::Endings;

#[cfg(feature = "syzygy")]
mod with_tables {
    use anyhow::Result;
    use rayboard::syzygy::{Tablebase, Wdl};
    use rayboard::{Board, Move, Position};

    #[derive(Default)]
    pub struct Endings(Option<Tablebase>);

    impl Endings {
        pub const OPTION: &str = "option name SyzygyPath type string default <empty>\n";

        /// Opens folders, which are separated as in `PATH`. If they are invalid, the old tables stay.
        pub fn open(&mut self, folders: &str) -> Result<()> {
            let paths = std::env::split_paths(folders).filter(|path| !path.as_os_str().is_empty());
            self.0 = (!matches!(folders, "" | "<empty>")).then(|| Tablebase::open_all(paths)).transpose()?;
            Ok(())
        }

        /// Those of the allowed moves that keep the best result, with its sign. Of wins, only the quickest are kept, so
        /// that the game makes progress.
        pub fn root(&self, board: &Board, is_allowed: impl Fn(Move) -> bool) -> Option<(Vec<Move>, i32)> {
            let mut moves = self.0.as_ref()?.moves(board).ok()?;
            moves.retain(|value| is_allowed(value.mv));
            let best = *moves.first()?;
            moves.retain(|value| (value.wdl, value.is_certain, value.dtz) == (best.wdl, best.is_certain, best.dtz));
            Some((moves.iter().map(|value| value.mv).collect(), sign(best.wdl)))
        }

        /// 1, 0 or -1 for the side to move, straight after a capture or a pawn move.
        pub fn probe(&self, position: &Position) -> Option<i32> {
            let tablebase = self.0.as_ref().filter(|_| position.halfmove_clock() == 0)?;
            (position.occupied().len() <= tablebase.max_pieces())
                .then(|| tablebase.wdl_after_zeroing(position))?
                .ok()
                .map(sign)
        }
    }

    fn sign(wdl: Wdl) -> i32 {
        i32::from(wdl == Wdl::Win) - i32::from(wdl == Wdl::Loss)
    }
}

#[cfg(not(feature = "syzygy"))]
mod without_tables {
    use anyhow::{Result, bail};
    use rayboard::{Board, Move, Position};

    #[derive(Default)]
    pub struct Endings {}

    impl Endings {
        pub const OPTION: &str = "";

        pub fn open(&mut self, _: &str) -> Result<()> {
            bail!("SyzygyPath needs a build with --features syzygy")
        }

        pub fn root(&self, _: &Board, _: impl Fn(Move) -> bool) -> Option<(Vec<Move>, i32)> {
            None
        }

        pub fn probe(&self, _: &Position) -> Option<i32> {
            None
        }
    }
}
