//! The forms of the vocabulary types and of [`Position`].

use core::fmt;

use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::fen::reader::FenError;
use crate::notation::san::writer::San;
use crate::notation::uci::uci_move::UciMove;
use crate::packed::position::UnpackError;
use crate::position::position::Position;
use crate::types::{Bitboard, CastlingRights, CastlingSide, Color, File, Move, Piece, PieceKind, Rank, Square};

/// Reads a string with a function.
pub(super) struct Text<T> {
    pub(super) expected: &'static str,
    pub(super) parse: fn(&str) -> Option<T>,
}

impl<T> Visitor<'_> for Text<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.expected)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        (self.parse)(text).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }
}

type ReadFen<P> = fn(&str) -> Result<P, FenError>;

/// Reads a position of either type: from its packed bytes, or from a FEN if that is all that it needs.
pub(super) struct FenOrPacked<P> {
    pub(super) from_fen: Option<ReadFen<P>>,
    pub(super) unpack: fn(&[u8]) -> Result<P, UnpackError>,
}

impl<P> Visitor<'_> for FenOrPacked<P> {
    type Value = P;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.from_fen.is_some() { "a FEN or a packed position" } else { "a packed position" })
    }

    fn visit_str<E: Error>(self, fen: &str) -> Result<P, E> {
        self.from_fen.ok_or_else(|| E::invalid_type(Unexpected::Str(fen), &self))?(fen).map_err(E::custom)
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<P, E> {
        (self.unpack)(bytes).map_err(E::custom)
    }
}

/// A type that is a string in readable formats and a number in binary ones.
macro_rules! text_or_number {
    ($name:ident, $expected:literal, $show:expr, $parse:expr) => {
        text_or_number!($name, $expected, $show, $parse, u8, |value: $name| value as u8, $name::from_index);
    };
    ($name:ident, $expected:literal, $show:expr, $parse:expr, $number:ty, $to_number:expr, $from_number:expr) => {
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                if serializer.is_human_readable() {
                    serializer.collect_str(&$show(*self))
                } else {
                    $to_number(*self).serialize(serializer)
                }
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                if deserializer.is_human_readable() {
                    return deserializer.deserialize_str(Text { expected: $expected, parse: $parse });
                }
                let number = <$number>::deserialize(deserializer)?;
                $from_number(number)
                    .ok_or_else(|| D::Error::invalid_value(Unexpected::Unsigned(number.into()), &$expected))
            }
        }
    };
}

#[cfg(feature = "variants")]
pub(super) use text_or_number;

fn color_name(color: Color) -> &'static str {
    color.pick("white", "black")
}

fn side_name(side: CastlingSide) -> &'static str {
    side.pick("kingside", "queenside")
}

text_or_number!(Color, "white or black", color_name, |text| Color::ALL
    .into_iter()
    .find(|&color| color_name(color) == text));
text_or_number!(CastlingSide, "kingside or queenside", side_name, |text| CastlingSide::ALL
    .into_iter()
    .find(|&side| side_name(side) == text));
text_or_number!(File, "a file from a to h", File::to_char, |text| File::from_char(text.parse().ok()?));
text_or_number!(Rank, "a rank from 1 to 8", Rank::to_char, |text| Rank::from_char(text.parse().ok()?));
text_or_number!(Square, "a square from a1 to h8", core::convert::identity, |text| text.parse().ok());
text_or_number!(PieceKind, "one of PNBRQK", PieceKind::to_char, |text| PieceKind::from_char(text.parse().ok()?));
text_or_number!(Piece, "a piece letter of FEN", Piece::to_char, |text| Piece::from_char(text.parse().ok()?));
// Not a number in readable formats, since JavaScript would round it.
text_or_number!(
    Bitboard,
    "squares with commas between",
    core::convert::identity,
    parse_squares,
    u64,
    |set: Bitboard| set.0,
    |bits| Some(Bitboard(bits))
);
text_or_number!(
    Move,
    "a move like e2e4, e7e8q, \"e5d6 e.p.\" or \"e1h1 castling\"",
    show_move,
    parse_move,
    u16,
    Move::to_bits,
    Move::from_bits
);
text_or_number!(
    UciMove,
    "a UCI move like e2e4 or e7e8q",
    core::convert::identity,
    |text| text.parse().ok(),
    u16,
    UciMove::to_bits,
    UciMove::from_bits
);

fn parse_squares(text: &str) -> Option<Bitboard> {
    text.split_terminator(',').map(|square| square.parse::<Square>().ok()).collect()
}

/// UCI, with a word after it where only the position could tell the kind of move.
pub(super) fn show_move(mv: Move) -> impl fmt::Display {
    let kind = if mv.is_castling() {
        " castling"
    } else if mv.is_en_passant() {
        " e.p."
    } else {
        ""
    };
    fmt::from_fn(move |f| write!(f, "{}{kind}", mv.uci_chess960()))
}

pub(super) fn parse_move(text: &str) -> Option<Move> {
    if text == "0000" {
        return Some(Move::NULL);
    }
    let (from, to): (Square, Square) = (text.get(..2)?.parse().ok()?, text.get(2..4)?.parse().ok()?);
    let mv = match text.get(4..)? {
        "" => Move::normal(from, to),
        " e.p." => Move::en_passant(from, to),
        " castling" if from.rank() == to.rank() => {
            Move::castling(if from < Square::A2 { Color::White } else { Color::Black }, from, to.file())
        }
        letter => Move::promoting(
            from,
            to,
            PieceKind::from_char(letter.parse().ok()?).filter(|kind| PieceKind::PROMOTIONS.contains(kind))?,
        ),
    };
    Move::from_bits(mv.to_bits())
}

/// It cannot be read back, since only a position can check SAN.
impl Serialize for San {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl Serialize for CastlingRights {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Color::ALL
            .map(|color| CastlingSide::ALL.map(|side| self.rook(color, side).map(Square::file)))
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for CastlingRights {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (files, mut rights) = (<[[Option<File>; 2]; 2]>::deserialize(deserializer)?, Self::NONE);
        for color in Color::ALL {
            CastlingSide::ALL.into_iter().for_each(|side| rights.set(color, side, files[color.index()][side.index()]));
        }
        Ok(rights)
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            serializer.serialize_bytes(&self.pack())
        }
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let visitor = FenOrPacked { from_fen: Some(Self::from_fen), unpack: Self::unpack };
        if deserializer.is_human_readable() {
            deserializer.deserialize_str(visitor)
        } else {
            deserializer.deserialize_bytes(visitor)
        }
    }
}
