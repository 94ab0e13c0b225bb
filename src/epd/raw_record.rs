//! [`RawRecord`]: what the reader finds in a line, under any rules.

use alloc::string::String;
use alloc::vec::Vec;

use crate::epd::error::{Error, ErrorKind, Warning};
use crate::epd::syntax::{has_tidy_quotes, operations};
use crate::fen::stale_rights::Rights;
use crate::position::position::Position;

/// One line of EPD, with a position of the type `P` and all operands as text. A [`Record`](super::Record) is made from it by
/// checking its moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RawRecord<P> {
    /// The position, with the counters that `hmvc` and `fmvn` give.
    pub position: P,
    /// Each opcode with its operands, in the order of the line.
    pub operations: Vec<(String, Vec<String>)>,
    /// What the reader repaired in the line, or could not read as an operation.
    pub warnings: Vec<Warning>,
}

/// Reads the text after a position, and hands the record to `finish`. `base` gives the part that holds the counters.
pub(crate) fn read_operations<P: Copy, T>(
    (position, rights): (P, Rights),
    text: &str,
    base: fn(&mut P) -> &mut Position,
    finish: impl Fn(RawRecord<P>) -> Result<T, Error>,
) -> Result<T, Error> {
    let read = |escapes| {
        let (mut position, mut warnings) = (position, Warning::of_rights(rights).collect());
        let operations = operations(text, escapes, &mut warnings)?;
        operations.iter().try_for_each(|(opcode, texts)| set_counter(base(&mut position), opcode, texts))?;
        finish(RawRecord { position, operations, warnings })
    };
    // Strings have no escapes. But where the quotes make sense only with them, the writer meant them.
    if text.contains("\\\"") && !has_tidy_quotes(text) { read(true).or_else(|_| read(false)) } else { read(false) }
}

/// Applies `hmvc` or `fmvn`.
#[inline]
fn set_counter(position: &mut Position, opcode: &str, texts: &[String]) -> Result<(), Error> {
    let value = || {
        let value = texts.first().filter(|_| texts.len() == 1).and_then(|text| text.parse::<u32>().ok());
        value.ok_or_else(|| ErrorKind::Operands { opcode: opcode.into(), expected: "one whole number" })
    };
    match opcode {
        "hmvc" => position.set_counters(value()?, position.fullmove_number()),
        "fmvn" => position.set_counters(position.halfmove_clock(), value()?),
        _ => {}
    }
    Ok(())
}
