//! The geometry of the board: rays, lines, and what each piece attacks. The `_of` functions take a whole set of pieces.
//!
//! Everything here is a `const fn` over tables that the compiler builds, so there is no start-up work.
//!
//! ```
//! use rayboard::rays::{self, Direction};
//! use rayboard::{Bitboard, Square};
//!
//! const LONG_DIAGONAL: Bitboard = rays::ray(Square::A1, Direction::NorthEast);
//! assert_eq!(rays::bishop_attacks(Square::A1, Bitboard::EMPTY), LONG_DIAGONAL);
//! assert_eq!(rays::between(Square::A1, Square::D4).to_string(), "b2, c3");
//! ```

pub(crate) mod army;
pub(crate) mod attacks;
pub(crate) mod direction;
pub(crate) mod lines;
pub(crate) mod places;
pub(crate) mod sets;
pub(crate) mod sliders;
pub(crate) mod star;
pub(crate) mod surroundings;

pub(crate) use army::Army;
pub use attacks::{attacks, king_attacks, knight_attacks, pawn_attacks};
pub use direction::Direction;
pub use lines::{between, line, ray};
pub(crate) use lines::{between_first, beyond};
pub(crate) use places::{Lines, top_byte};
pub(crate) use sets::{advance, beside};
pub use sets::{king_attacks_of, knight_attacks_of, pawn_attacks_of};
pub(crate) use sliders::rank_attacks;
pub use sliders::{bishop_attacks, bishop_attacks_of, queen_attacks, queen_attacks_of, rook_attacks, rook_attacks_of};
pub(crate) use star::{LANES, Star, star};
pub(crate) use surroundings::surroundings;

/// Whether the largest tables are left out, and their entries worked out when needed. WebAssembly is downloaded, so a
/// build for it that asks for neither `std` nor vectors is taken to want few bytes.
pub(crate) const FEW_TABLES: bool =
    cfg!(all(target_arch = "wasm32", not(any(feature = "std", feature = "backends", target_feature = "simd128"))));

/// Builds an array in a `const` context, where closures cannot be called.
macro_rules! table {
    ($len:expr, $zero:expr, |$index:ident| $entry:expr) => {{
        let mut table = [$zero; $len];
        let mut $index = 0;
        while $index < $len {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}

pub(crate) use table;
