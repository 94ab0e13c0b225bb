//! The form of [`Setup`]. It goes field by field, because FEN cannot spell every right that an editor may hold.

use core::fmt::Write;

use arrayvec::ArrayString;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::position::placement::Placement;
use crate::position::setup::Setup;
use crate::serde::values::Text;
use crate::types::{CastlingRights, Color, Square};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Setup", rename = "Setup")]
struct Form {
    #[serde(rename = "pieces")]
    placement: Placement,
    side_to_move: Color,
    castling_rights: CastlingRights,
    en_passant: Option<Square>,
    halfmove_clock: u32,
    fullmove_number: u32,
}

impl Serialize for Setup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Form::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Setup {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Form::deserialize(deserializer)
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
