//! `Debug` for the types that read best as FEN.

use core::fmt;

use crate::position::position::Position;
use crate::position::setup::Setup;

impl fmt::Debug for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Setup({self})")
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}

#[cfg(feature = "board")]
impl fmt::Debug for crate::board::board::Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let history = fmt::from_fn(|f| f.debug_list().entries(self.history()).finish());
        f.debug_struct("Board").field("position", self.position()).field("history", &history).finish()
    }
}
