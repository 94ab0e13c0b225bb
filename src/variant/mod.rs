//! Lichess's seven variants, and lesson positions, chosen at run time by a [`Variant`].
//!
//! The types here have the names and the methods of the standard ones. [`Variant::Standard`] is one of the choices, so a
//! program that serves several variants needs only these types. The [manual](crate::manual::variants) has the rules.
//!
//! This module needs the `variants` feature.
//!
//! ```
//! use rayboard::variant::{Board, Variant};
//!
//! let variant: Variant = "atomic".parse()?;
//! let mut board = Board::new(variant);
//! for san in ["Nf3", "a6", "Ne5", "a5", "Nxf7"] {
//!     board.make(board.parse_san(san)?)?;
//! }
//! assert_eq!(board.outcome().unwrap().to_string(), "White wins by exploding the king");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod board;
mod checks;
mod conversion;
pub(crate) mod formats;
pub(crate) mod game;
mod interface;
pub(crate) mod moves;
pub(crate) mod names;
mod outcome;
pub(crate) mod pockets;
pub(crate) mod position;
mod rules;
pub(crate) mod setup;
mod start;
mod symmetry;
mod validation;
pub(crate) mod variant;

pub use board::Board;
pub use conversion::NotStandardError;
pub use formats::epd::{EpdRecord, read_epd, read_epd_chess960};
pub use formats::fen_writer::Fen;
pub use game::Game;
pub use moves::list::{MoveList, MoveListIter};
pub use moves::perft::{divide, perft};
pub use moves::variant_move::Move;
pub use names::VariantError;
pub use pockets::Pockets;
pub use position::Position;
pub use setup::Setup;
pub use variant::Variant;
