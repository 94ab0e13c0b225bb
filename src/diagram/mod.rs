//! Pictures of a position: [`Text`] for a terminal, and `Svg` for everything else.

#[cfg(feature = "alloc")]
mod shapes;
#[cfg(feature = "alloc")]
mod svg;
mod text;
#[cfg(feature = "variants")]
mod variants;

#[cfg(feature = "alloc")]
pub use shapes::piece_svg;
#[cfg(feature = "alloc")]
pub use svg::{Svg, Tint};
pub use text::Text;

use crate::types::{Color, Square};

/// The column from the left and the row from the top of a square, with `bottom`'s side at the bottom. Its own inverse.
fn on_screen(square: Square, bottom: Color) -> Square {
    bottom.pick(square.flipped(), square.mirrored())
}
