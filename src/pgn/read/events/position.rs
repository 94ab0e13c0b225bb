//! What the events need a position for: the start, the reason for a refused move, and text that has two readings.

use crate::fen::reader::FenError;
use crate::game::warning::WarningKind;
use crate::movegen::illegal_move::IllegalMove;
use crate::notation::san::error::SanError;
use crate::pgn::read::error::{Error, ErrorKind};
use crate::pgn::read::events::Events;
use crate::pgn::read::start::{Readable, Start};
use crate::pgn::read::two_readings;
use crate::position::position::Position;

impl Events<'_> {
    /// The position before the first move, or what is wrong with the tags.
    pub(in crate::pgn::read) fn start_position<P: Readable>(&mut self) -> Result<P, Error> {
        self.check_tags()?;
        if !self.frame.tags.has_start_tags {
            return Ok(P::default());
        }
        let Start { position, fen, warning } = P::start(self.frame, self.head, &self.options)?;
        if let Some((rights, at)) = fen {
            let dropped = rights.dropped().map(|(letter, _)| WarningKind::StaleCastling(letter));
            warning.into_iter().chain(dropped).for_each(|kind| self.warn_of_tag(at, kind));
        } else if let Some((_, at)) = self.frame.tags.find(self.head, "SetUp").filter(|(value, _)| value.trim() == "1")
        {
            self.warn_of_tag(at, WarningKind::MissingFen);
        }
        Ok(position)
    }

    /// The error for a word of the main line that is not a legal move.
    #[cold]
    pub(in crate::pgn::read) fn move_error<P: Readable>(&self, word: &str, reason: SanError) -> Error {
        if let SanError::Illegal(IllegalMove::NoCastlingRight { color, side }) = reason
            && let Ok(Start { position, fen, .. }) = P::start(self.frame, self.head, &self.options)
            && let letter = fen.and_then(|(rights, _)| rights.ambiguous(color, side))
            && let ambiguity = letter.map(|letter| ErrorKind::Fen(FenError::AmbiguousCastling { letter }))
            && let Some(kind) = position.castling_error().or(ambiguity)
        {
            return self.error(kind);
        }
        self.error(ErrorKind::Move { word: word.into(), reason })
    }

    /// Warns if the result differs from a checkmate or a stalemate at the end of the main line.
    #[inline]
    pub(in crate::pgn::read) fn check_last_position<P: Readable>(&mut self, position: &P) -> Result<(), Error> {
        if let Some(outcome) = position.outcome().filter(|outcome| outcome.leaves_no_move())
            && ![outcome.score(), "*"].contains(&self.settled_result().score())
        {
            self.warn(WarningKind::ResultAgainstBoard(outcome));
        }
        self.check_warnings()
    }

    /// Ends the movetext before the first text that has two readings, if any. Only the first call looks.
    #[cold]
    #[inline]
    pub(super) fn refuse_two_readings(&mut self) {
        if !std::mem::replace(&mut self.has_looked_for_two_readings, true) {
            let start = Position::start(self.frame, self.head, &self.options).ok().map(|start| start.position);
            if let Some((at, kind)) =
                two_readings::find(self.words.text, start, self.frame.has_loose_brace, &self.options)
            {
                (self.words.text, self.refusal) = (&self.words.text[..at], Some(Box::new(kind)));
                self.words.at = self.words.at.min(at);
            }
        }
    }
}
