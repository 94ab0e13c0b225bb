//! Parsing text that holds one game.

use std::str::FromStr;

use crate::game::game::Game;
use crate::game::warning::{Warning, WarningKind};
use crate::pgn::read::error::{Error, ErrorKind};
use crate::pgn::read::reader::Reader;
use crate::pgn::read::record::Record;

/// Reads text that holds exactly one game. A variation that would be cut is an error here,
/// and so is text that would be ignored.
impl FromStr for Game {
    type Err = Error;

    #[inline]
    fn from_str(text: &str) -> Result<Self, Error> {
        read_only_game(text, |record| record.game())
    }
}

pub(super) fn read_only_game<G>(text: &str, read: fn(Record<'_, &[u8]>) -> Result<G, Error>) -> Result<G, Error> {
    let loss = |warnings: &[Warning]| {
        warnings.iter().try_for_each(|Warning { location, kind }| match kind {
            WarningKind::VariationCut { word, reason } => {
                Err(Error::new(*location, ErrorKind::Move { word: word.clone(), reason: *reason }))
            }
            WarningKind::IgnoredText(text) if text.contains(char::is_alphanumeric) => {
                Err(Error::new(*location, ErrorKind::NotOneGame))
            }
            _ => Ok(()),
        })
    };
    let mut reader = Reader::new(text.as_bytes());
    let first = match reader.next_record() {
        Err(error) if matches!(error.kind(), ErrorKind::NoGame) => None,
        first => first?,
    };
    let Some(record) = first else {
        return Err(Error::new(reader.source.place.location, ErrorKind::NotOneGame));
    };
    let game = read(record)?;
    loss(reader.warnings())?;
    if reader.next_record()?.is_some() {
        return Err(Error::new(reader.frame.start.location, ErrorKind::NotOneGame));
    }
    loss(reader.warnings()).map(|()| game)
}
