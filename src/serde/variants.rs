//! The forms of the variants' types. `Setup` derives its own, and a game has the standard form.

use alloc::string::{String, ToString};

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::notation::uci::uci_move::UciMove;
use crate::serde::values::{self, FenOrPacked, Text, text_or_number};
use crate::types::{Piece, PieceKind};
use crate::variant::moves::variant_move::Move;
use crate::variant::pockets::Pockets;
use crate::variant::position::Position;
use crate::variant::variant::Variant;

text_or_number!(
    Variant,
    "the name of a variant",
    Variant::name,
    |text| text.parse().ok(),
    u8,
    Variant::number,
    Variant::from_number
);
text_or_number!(
    Move,
    "a move like e2e4, e7e8k, N@f3, \"e5d6 e.p.\" or \"e1h1 castling\"",
    show_move,
    parse_move,
    u16,
    Move::to_bits,
    Move::from_bits
);

fn show_move(mv: Move) -> String {
    mv.to_standard().map_or_else(|| mv.to_string(), |mv| values::show_move(mv).to_string())
}

fn parse_move(text: &str) -> Option<Move> {
    let extra = match text.parse::<UciMove>().map(|uci| (uci, uci.dropped())) {
        Ok((uci, Some(kind))) => Move::drop(kind, uci.to),
        Ok((UciMove { from, to, promotion: Some(PieceKind::King) }, _)) => {
            Some(Move::promoting(from, to, PieceKind::King)).filter(|mv| mv.from() == Some(from))?
        }
        _ => return values::parse_move(text).map(Into::into),
    };
    Move::from_bits(extra.to_bits())
}

/// The letters of FEN, in every format.
impl Serialize for Pockets {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Pockets {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let parse = |text: &str| text.chars().map(Piece::from_char).collect();
        deserializer.deserialize_str(Text { expected: "piece letters like QPn", parse })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Position")]
struct ReadableForm {
    variant: Variant,
    fen: String,
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            ReadableForm { variant: self.variant(), fen: self.to_string() }.serialize(serializer)
        } else {
            serializer.serialize_bytes(&self.pack())
        }
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return deserializer.deserialize_bytes(FenOrPacked { from_fen: None, unpack: Self::unpack });
        }
        let ReadableForm { variant, fen } = ReadableForm::deserialize(deserializer)?;
        Position::from_fen(variant, &fen).map_err(D::Error::custom)
    }
}
