//! [`Tablebase`]: opening tables, and asking them.

use std::cmp::Reverse;
use std::fmt;
use std::path::Path;

use crate::position::position::Position;
use crate::syzygy::error::{OpenError, ProbeError};
use crate::syzygy::files::{Files, TableFile};
use crate::syzygy::layout::Kind;
use crate::syzygy::source::Access;
use crate::syzygy::value::{MoveValue, Wdl};
use crate::types::Move;

/// A collection of Syzygy tables. Threads can share it. The [module](crate::syzygy) says how it uses memory and files.
#[derive(Default)]
pub struct Tablebase(Files);

/// # Opening
impl Tablebase {
    /// Opens the `.rtbw` and `.rtbz` files of a folder. Only their headers are read.
    ///
    /// # Errors
    ///
    /// If the folder cannot be read or holds no table, or a file is cut off, damaged or misnamed.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, OpenError> {
        Self::open_all([folder])
    }

    /// Opens the tables of several folders. Of two files with the same name, the first is used.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open), or if there is no folder.
    pub fn open_all(folders: impl IntoIterator<Item: AsRef<Path>>) -> Result<Self, OpenError> {
        let mut files = Files::default();
        for folder in folders {
            TableFile::open_folder(folder.as_ref())?.into_iter().for_each(|file| files.add(file));
        }
        if files.len() == 0 { Err(OpenError::NoFolder) } else { Ok(Self(files)) }
    }

    /// A tablebase with no tables yet, for [`add_bytes`](Self::add_bytes).
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file that is already in memory, unless the tablebase has one of that name.
    ///
    /// The bytes can be a `Vec`, an `Arc<[u8]>`, the result of `include_bytes!`, or your own memory map. They are not
    /// copied, and do not count against the memory budget.
    ///
    /// ```no_run
    /// let mut tablebase = rayboard::syzygy::Tablebase::new();
    /// tablebase.add_bytes("KRvK.rtbw", std::fs::read("downloads/rook")?)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `name` is not a table's, or the bytes are cut off, damaged or those of another table. Then nothing changes.
    pub fn add_bytes(
        &mut self,
        name: impl AsRef<Path>,
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> Result<(), OpenError> {
        let file = TableFile::open(name.as_ref().into(), Some(Access::memory(bytes)));
        file.unwrap_or_else(|| Err(OpenError::UnknownName { path: name.as_ref().into() })).map(|file| self.0.add(file))
    }

    /// Sets how many bytes of files may be loaded into memory. The default is 256 MiB, and with 0 nothing is loaded.
    ///
    /// Set it before the first probe: a file that has been used stays as it is.
    #[must_use]
    pub fn with_memory_budget(mut self, bytes: usize) -> Self {
        self.0.resources.memory.limit = bytes as u64;
        self
    }

    /// How many bytes of files have been loaded so far.
    #[must_use]
    pub fn memory_used(&self) -> usize {
        self.0.resources.memory.used() as usize
    }

    /// The number of pieces of the largest table, kings included.
    #[must_use]
    pub const fn max_pieces(&self) -> usize {
        self.0.max_pieces
    }
}

/// # Probing
///
/// All of these fail if the position has castling rights or too many pieces, or is not playable after an unchecked
/// move, or if a table that it needs is missing, damaged or cannot be read.
///
/// To save space, some tables round a distance down by one ply. So a win or a loss that takes until exactly the fiftieth
/// move may be a draw, unless the halfmove clock was 0 when the tablebase began to choose the moves.
#[allow(clippy::missing_errors_doc, reason = "the section's heading gives them")]
impl Tablebase {
    /// The result with best play, counting the position's halfmove clock. Unless that is 0, it may need the `.rtbz` file.
    pub fn wdl(&self, position: &Position) -> Result<Wdl, ProbeError> {
        match self.wdl_after_zeroing(position)? {
            Wdl::Win | Wdl::Loss if position.halfmove_clock() > 0 && position.has_legal_moves() => {
                Ok(Wdl::of(self.dtz(position)?, position.halfmove_clock()))
            }
            wdl => Ok(wdl),
        }
    }

    /// The result with best play if the halfmove clock were 0.
    ///
    /// This is the call for a search, after a capture or a pawn move. It needs only the `.rtbw` files, and allocates
    /// nothing for a table in memory.
    pub fn wdl_after_zeroing(&self, position: &Position) -> Result<Wdl, ProbeError> {
        self.check(position).and_then(|()| self.0.true_wdl(position))
    }

    /// The distance to zeroing: the plies with best play until a capture, a pawn move or checkmate, that move included.
    ///
    /// It is positive if the side to move wins, negative if it loses, -1 if it is checkmated, and 0 for a draw. Beyond 100,
    /// the fifty-move rule makes it a draw. The halfmove clock is not counted.
    pub fn dtz(&self, position: &Position) -> Result<i32, ProbeError> {
        self.check_for_distances(position).and_then(|()| self.0.dtz(position))
    }

    /// Each legal move with its value, best first: the quickest wins, then draws, then the slowest losses.
    pub fn moves(&self, position: &Position) -> Result<Vec<MoveValue>, ProbeError> {
        self.check_for_distances(position)?;
        let value = |mv: Move| {
            let (dtz, is_zeroing) =
                (self.0.dtz_of_move(position, mv)?, position.play_unchecked(mv).halfmove_clock() == 0);
            Ok(MoveValue { mv, wdl: Wdl::of(dtz, if is_zeroing { 0 } else { position.halfmove_clock() }), dtz })
        };
        let mut moves = position.legal_moves().into_iter().map(value).collect::<Result<Vec<_>, ProbeError>>()?;
        moves.sort_by_cached_key(|value| (rank(position, value), value.mv));
        Ok(moves)
    }

    /// The first of [`moves`](Self::moves), and all that are as good. Playing one each time wins every position that is won.
    pub fn best_moves(&self, position: &Position) -> Result<Vec<Move>, ProbeError> {
        let moves = self.moves(position)?;
        Ok(moves
            .iter()
            .take_while(|value| rank(position, value) == rank(position, &moves[0]))
            .map(|value| value.mv)
            .collect())
    }

    fn check(&self, position: &Position) -> Result<(), ProbeError> {
        let (pieces, most) = (position.occupied().len(), self.max_pieces());
        if !position.is_playable() {
            Err(ProbeError::NotPlayable)
        } else if !position.state.castling_pieces.is_empty() {
            Err(ProbeError::CastlingRights)
        } else if pieces > most.max(2) {
            Err(ProbeError::TooManyPieces { pieces, most })
        } else {
            Ok(())
        }
    }

    /// Both files are asked for first, so that it does not depend on the position whether one is missed.
    fn check_for_distances(&self, position: &Position) -> Result<(), ProbeError> {
        self.check(position)?;
        let mut kinds = [Kind::Wdl, Kind::Dtz].into_iter().filter(|_| position.occupied().len() > 2);
        kinds.try_for_each(|kind| self.0.find(position.material(), kind).map(drop))
    }
}

/// Lower is better.
fn rank(position: &Position, value: &MoveValue) -> (Reverse<Wdl>, i32, bool) {
    (Reverse(value.wdl), value.dtz, !position.play_unchecked(value.mv).is_checkmate())
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebase")
            .field("files", &self.0.len())
            .field("max_pieces", &self.max_pieces())
            .finish_non_exhaustive()
    }
}
