//! Reading EPD of a variant, with the standard reader's lines and operations.

use crate::epd::error::{Error, ErrorKind};
use crate::epd::raw_record::{RawRecord, read_operations};
use crate::epd::syntax::{read_lines, split_position};
use crate::variant::formats::fen_reader::{playable, read_with_stale_rights};
use crate::variant::position::Position;
use crate::variant::variant::Variant;

/// One line of a variant's EPD, from [`read_epd`]. All operands are text: [`Position::parse_san`] reads a move.
pub type EpdRecord = RawRecord<Position>;

/// Reads a whole file as [`epd::read`](crate::epd::read) does: each record with its line number, or that line's error.
///
/// ```
/// use rayboard::variant::{self, Variant};
///
/// let (_, record) = variant::read_epd(Variant::Crazyhouse, b"2k5/8/8/8/8/8/8/4K3[Qn] w - - ;D1 67").next().unwrap()?;
/// assert_eq!(record.operations, [("D1".into(), vec![record.position.count_legal_moves().to_string()])]);
/// # Ok::<(), rayboard::epd::Error>(())
/// ```
pub fn read_epd(variant: Variant, file: &[u8]) -> impl Iterator<Item = Result<(usize, EpdRecord), Error>> {
    read_lines(file, move |line| read_line(variant, line, false))
}

/// [`read_epd`], with `KQkq` meaning the outermost rooks, as in X-FEN.
pub fn read_epd_chess960(variant: Variant, file: &[u8]) -> impl Iterator<Item = Result<(usize, EpdRecord), Error>> {
    read_lines(file, move |line| read_line(variant, line, true))
}

fn read_line(variant: Variant, line: &str, chess960: bool) -> Result<EpdRecord, Error> {
    // Three-check has a seventh field, which may start with a plus.
    let (fen, rest) = split_position(line, 7, |c| c.is_ascii_digit() || c == '+');
    let (setup, rights) = read_with_stale_rights(variant, fen, chess960).map_err(ErrorKind::Position)?;
    let position = playable(&setup).map_err(ErrorKind::Position)?;
    read_operations((position, rights), rest, |position| &mut position.base, Ok)
}
