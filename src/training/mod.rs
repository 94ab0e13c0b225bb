//! Positions and moves as a neural network takes them, in the classical layout of Leela Chess Zero.
//!
//! With Black to move, the ranks are mirrored and the colours swapped. The [manual](crate::manual::batches) has
//! the layout. This module needs the `training` feature.
//!
//! ```
//! use rayboard::training::{self, Policy};
//! use rayboard::{Board, Color};
//!
//! let board = Board::default();
//! let mut input = vec![0.0_f32; training::PLANES * 64];
//! training::expand(&board.planes(), &mut input)?;
//! assert_eq!(input[8..16], [1.0; 8]);
//!
//! let mv = board.parse_san("e4")?;
//! assert_eq!(Policy::Compact.index(Color::White, mv), Some(322));
//! assert_eq!(Policy::Compact.to_move(&board, 322), Some(mv));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batches;
mod cell;
mod planes;
mod policy;
mod spatial;

pub use cell::Cell;
pub use planes::{History, PLANES, expand};
pub use policy::Policy;
