//! What can be wrong with a line of EPD.

use alloc::string::String;
use core::fmt;

use crate::fen::reader::FenError;
use crate::fen::stale_rights::Rights;
use crate::notation::san::error::SanError;

/// A line that cannot be read, or an operation that cannot be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{kind}", fmt::from_fn(|f| line.map_or(Ok(()), |line| write!(f, "line {line}: "))))]
#[non_exhaustive]
pub struct Error {
    /// The line's number, from 1, if it came from a file.
    pub line: Option<usize>,
    /// What is wrong.
    pub kind: ErrorKind,
}

/// What is wrong with a line of EPD.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message explains its fields")]
pub enum ErrorKind {
    /// The position is malformed or cannot be played.
    #[error(transparent)]
    Position(FenError),
    /// An operation does not start with an opcode.
    #[error("{0:?} is not a valid opcode: an opcode is a letter followed by letters, digits or underscores")]
    Opcode(String),
    /// An opcode appears twice with different operands.
    #[error("the operation {0} is given twice")]
    Repeated(String),
    /// A quoted operand does not end.
    #[error("a quote in the operation {0} is never closed")]
    UnclosedQuote(String),
    /// An operand is not a legal move.
    #[error("{opcode} {text}: {reason}")]
    Move { opcode: String, text: String, reason: SanError },
    /// The file is compressed in this format. It is the only error, and no line is read.
    #[error("the input is compressed with {0}, and must be unpacked first")]
    Compressed(&'static str),
    /// The file is HTML or XML. It is the only error, and no line is read.
    #[error("the input is a web page, not EPD")]
    WebPage,
    /// The operands do not suit the opcode.
    #[error("the operation {opcode} takes {expected}")]
    Operands { opcode: String, expected: &'static str },
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Self {
        Self { line: None, kind }
    }
}

/// Something in a line that the reader repaired, or could not read as an operation.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// This castling right lacks its king or its rook, and is dropped.
    #[error("dropped the castling right {0}, which cannot apply")]
    UnusableCastling(char),
    /// This castling right could apply only in Chess960, and is dropped.
    #[error("dropped the castling right {0}, which could apply only in Chess960")]
    AmbiguousCastling(char),
    /// `KQkq` is read as Chess960, since the board is a start position of that.
    #[error("read the castling rights as Chess960, since the board is a Chess960 start")]
    Chess960Start,
    /// This text is not an operation. It is kept among the record's [`notes`](crate::epd::Record::notes).
    #[error("kept {0:?} as a note, since it is not a valid operation")]
    Note(String),
}

impl Warning {
    /// What happened to a line's castling rights.
    pub(crate) fn of_rights(rights: Rights) -> impl Iterator<Item = Self> {
        let dropped = rights.dropped().map(|(letter, is_ambiguous)| {
            if is_ambiguous { Self::AmbiguousCastling(letter) } else { Self::UnusableCastling(letter) }
        });
        rights.is_chess960_start.then_some(Self::Chess960Start).into_iter().chain(dropped)
    }
}
