//! The form of [`Setup`]. It goes field by field, because FEN cannot spell every right that an editor may hold.

use core::fmt::Write;

use arrayvec::ArrayString;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::position::placement::Placement;
use crate::position::setup::Setup;
use crate::serde::values::Text;
use crate::types::{CastlingRights, CastlingSide, Color, File, Square};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Setup")]
struct Form {
    #[serde(rename = "pieces")]
    placement: Placement,
    side_to_move: Color,
    castling_rights: [[Option<Right>; 2]; 2],
    en_passant: Option<Square>,
    halfmove_clock: u32,
    fullmove_number: u32,
}

impl Serialize for Setup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { placement, side_to_move, castling_rights: rights, en_passant, halfmove_clock, fullmove_number } =
            *self;
        let right = |color, side| {
            rights
                .rook(color, side)
                .map(|rook| if self.is_displaced(color, side) { Right::Displaced } else { Right::Rook(rook.file()) })
        };
        let castling_rights = Color::ALL.map(|color| CastlingSide::ALL.map(|side| right(color, side)));
        Form { placement, side_to_move, castling_rights, en_passant, halfmove_clock, fullmove_number }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Setup {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Form { placement, side_to_move, castling_rights: rights, en_passant, halfmove_clock, fullmove_number } =
            Form::deserialize(deserializer)?;
        let mut setup = Self {
            placement,
            side_to_move,
            castling_rights: CastlingRights::NONE,
            en_passant,
            halfmove_clock,
            fullmove_number,
        };
        for (color, side, corner) in CastlingRights::STANDARD.iter() {
            let Some(right) = rights[color.index()][side.index()] else { continue };
            setup.castling_rights.set_standard(color, side);
            // A rook in its corner has the standard right, unless it holds only as one of Chess960.
            if let Right::Rook(file) = right
                && (file != corner.file() || setup.is_displaced(color, side))
            {
                setup.castling_rights.set(color, side, Some(file));
            }
        }
        Ok(setup)
    }
}

#[derive(Clone, Copy)]
enum Right {
    Rook(File),
    /// A right of standard chess whose king is off the e-file. By its rook's file, it would be one of Chess960.
    Displaced,
}

const DISPLACED: (&str, u8) = ("standard", 8);

impl Serialize for Right {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Rook(file) => file.serialize(serializer),
            Self::Displaced if serializer.is_human_readable() => serializer.serialize_str(DISPLACED.0),
            Self::Displaced => serializer.serialize_u8(DISPLACED.1),
        }
    }
}

impl<'de> Deserialize<'de> for Right {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            let parse = |text: &str| {
                if text == DISPLACED.0 {
                    Some(Self::Displaced)
                } else {
                    File::from_char(text.parse().ok()?).map(Self::Rook)
                }
            };
            return deserializer.deserialize_str(Text { expected: "a file from a to h", parse });
        }
        match u8::deserialize(deserializer)? {
            number if number == DISPLACED.1 => Ok(Self::Displaced),
            number => File::from_index(number)
                .map(Self::Rook)
                .ok_or_else(|| serde::de::Error::custom("a castling right is a number from 0 to 8")),
        }
    }
}

/// The first field of FEN.
impl Serialize for Placement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fen = ArrayString::<128>::new();
        write!(fen, "{}", Setup { placement: *self, ..Setup::empty() }).map_err(serde::ser::Error::custom)?;
        serializer.serialize_str(fen.split(' ').next().unwrap_or_default())
    }
}

impl<'de> Deserialize<'de> for Placement {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let parse =
            |text: &str| Setup::from_fen(text).ok().filter(|_| !text.contains(' ')).map(|setup| setup.placement);
        deserializer.deserialize_str(Text { expected: "the first field of a FEN", parse })
    }
}
