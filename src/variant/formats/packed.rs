//! Lichess's binary FEN, with what the variants add. `docs/formats.md` specifies it.

use alloc::vec::Vec;

use crate::packed::position::{STANDARD_BYTES, UnpackError, check_padding, unpack_setup};
use crate::types::{Bitboard, Color, Piece};
use crate::variant::position::Position;
use crate::variant::setup::{CHECKS, Setup};
use crate::variant::variant::Variant;

/// The pieces of the pockets' nibbles, in their order.
const POCKET_PIECES: &[Piece] = Piece::ALL.split_at(10).0;

/// # The packed form
impl Position {
    /// The position with its variant, in about 30 bytes. Standard chess has [its usual bytes](crate::Position::pack).
    ///
    /// ```
    /// use rayboard::variant::{Position, Variant};
    ///
    /// let position = Variant::Horde.start_position();
    /// assert_eq!(Position::unpack(&position.pack()), Ok(position));
    /// ```
    #[must_use]
    pub fn pack(&self) -> Vec<u8> {
        if let Some(standard) = self.to_standard() {
            return standard.pack().to_vec();
        }
        let mut bytes = Vec::new();
        self.base.pack_into(Some(self.variant.number()), &mut bytes);
        if self.variant.counts_checks() {
            let given = |color| CHECKS - self.remaining_checks[color];
            bytes.push(given(Color::Black) | given(Color::White) << 4);
        }
        if self.variant.has_pockets() {
            let nibbles = |shift: u32| {
                let nibble = move |piece| self.pockets.count(piece) >> shift & 15;
                POCKET_PIECES.chunks(2).map(move |pair| nibble(pair[0]) | nibble(pair[1]) << 4)
            };
            // A pocket can hold sixteen pawns, which Lichess's nibbles cannot say.
            let overflows = nibbles(4).any(|byte| byte != 0);
            bytes.extend(nibbles(0));
            if overflows || !self.promoted.is_empty() {
                bytes.extend(self.promoted.0.to_be_bytes());
            }
            bytes.extend(nibbles(4).filter(|_| overflows));
        }
        bytes
    }

    /// Reads a packed position of any variant. Zeros may follow it, as in a column of fixed width.
    ///
    /// # Errors
    ///
    /// If the bytes are malformed, of an unknown variant, or of a position that cannot be played.
    pub fn unpack(bytes: &[u8]) -> Result<Self, UnpackError> {
        let (standard, number, mut rest) = unpack_setup(bytes)?;
        let variant =
            if STANDARD_BYTES.contains(&number) { Some(Variant::Standard) } else { Variant::from_number(number) };
        let mut setup = Setup::new(variant.ok_or(UnpackError::UnsupportedVariant(number))?, standard);
        if setup.variant.counts_checks() {
            let [given] = take(&mut rest);
            setup.remaining_checks = [given >> 4, given & 15].map(|given| CHECKS.wrapping_sub(given));
        }
        if setup.variant.has_pockets() {
            let (low, promoted, high) = (take::<5>(&mut rest), take(&mut rest), take::<5>(&mut rest));
            for (index, &piece) in POCKET_PIECES.iter().enumerate() {
                let nibble = |bytes: [u8; 5]| bytes[index / 2] >> (index % 2 * 4) & 15;
                setup.pockets.set(piece, nibble(low) | nibble(high) << 4);
            }
            setup.promoted = Bitboard(u64::from_be_bytes(promoted));
        }
        check_padding(rest)?;
        setup.to_position().map_err(|error| UnpackError::Unplayable(error.problem))
    }
}

/// Bytes that are left out are zero, since some writers drop the zeros at the end.
fn take<const N: usize>(bytes: &mut &[u8]) -> [u8; N] {
    core::array::from_fn(|_| bytes.split_off_first().map_or(0, |&byte| byte))
}
