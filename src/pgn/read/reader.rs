//! The public face of the reader.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use crate::game::record::Game;
use crate::pgn::read::builder::Builder;
use crate::pgn::read::error::{Error, ErrorKind, Warning, WarningKind};
use crate::pgn::read::lexer::{Lexer, Token};
use crate::position::playable::Position;
use crate::types::moves::Move;

/// Reads games one by one, with memory that does not grow with the input. It does its own buffering.
///
/// As an iterator it builds [`Game`]s. [`next_record`](Self::next_record) is the faster way: it reads the tags, and
/// leaves it to the caller what becomes of the moves.
///
/// ```
/// use rayboard::pgn::Reader;
///
/// let mut reader = Reader::new(&b"[White \"Tal\"] 1. e4 c5 2. Nf3 1-0 [White \"Euwe\"] 1. d4 *"[..]);
/// let mut keys = Vec::new();
/// while let Some(record) = reader.next_record()? {
///     if record.tag("White") == Some("Tal") {
///         record.main_line(|position, _| keys.push(position.key()))?;
///     }
/// }
/// assert_eq!(keys.len(), 3);
/// # Ok::<(), rayboard::pgn::Error>(())
/// ```
pub struct Reader<R> {
    lexer: Lexer<R>,
}

impl<R: Read> Reader<R> {
    /// A reader of UTF-8, Windows-1252 or UTF-16, with any line ends.
    pub fn new(input: R) -> Self {
        Self { lexer: Lexer::new(input) }
    }

    /// Reads the next game's tags, or returns `None` at the end. The unread moves of the game before are passed over.
    ///
    /// # Errors
    ///
    /// Only if the input fails. A game's own faults are reported by its [`Record`].
    pub fn next_record(&mut self) -> Result<Option<Record<'_, R>>, Error> {
        self.skip_faults()?;
        let header = self.lexer.read_header();
        if let Some(failure) = self.lexer.source.failure.take_if(|_| !self.lexer.in_game) {
            return Err(self.lexer.source.error(failure));
        }
        Ok(self.lexer.in_game.then_some(Record { reader: self, header }))
    }

    /// What was passed over or mended in the latest game, as far as it was read. At most 200 are kept.
    #[must_use]
    pub fn warnings(&self) -> &[Warning] {
        &self.lexer.source.warnings
    }

    /// Passes over the rest of the game, minding only a failure of the input.
    fn skip_faults(&mut self) -> Result<(), Error> {
        while self.lexer.in_game {
            match self.lexer.next() {
                Err(error) if matches!(error.kind(), ErrorKind::Io(_)) => return Err(error),
                _ => {}
            }
        }
        Ok(())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Game, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_record().transpose()?.and_then(Record::game))
    }
}

impl<R: Read> std::iter::FusedIterator for Reader<R> {}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

/// A game whose tags have been read, and whose moves have not. Dropping it skips them.
pub struct Record<'a, R> {
    reader: &'a mut Reader<R>,
    header: Result<(), Error>,
}

impl<R: Read> Record<'_, R> {
    /// The game's number in the input, from 1.
    #[must_use]
    pub fn number(&self) -> u64 {
        self.reader.lexer.source.location.game
    }

    /// The value of a tag.
    #[must_use]
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.reader.lexer.header.get(name)
    }

    /// Each name with its value, as in the input.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> + Clone {
        self.reader.lexer.header.iter()
    }

    /// The position before the first move, unless the tags are faulty. Reading the moves then says how.
    #[must_use]
    pub fn start_position(&self) -> Option<Position> {
        self.header.as_ref().ok().and(self.reader.lexer.header.start_position().ok())
    }

    /// Builds the whole game, with the cursor at its start.
    ///
    /// # Errors
    ///
    /// If the game cannot be read. The error holds [the moves before it](Error::partial_game).
    pub fn game(self) -> Result<Game, Error> {
        self.header?;
        let start = self.reader.lexer.header.start_position()?;
        let mut builder = Builder::new(&mut self.reader.lexer, start);
        match builder.build() {
            Ok(()) => Ok(builder.game),
            Err(mut error) => {
                error.partial = Some(Box::new(builder.game));
                Err(error)
            }
        }
    }

    /// Hands each move of the main line to `visit`, with the position before it, and returns the last position.
    ///
    /// Nothing is allocated for a move. A null move comes as [`Move::NULL`]. The moves of variations are not checked.
    ///
    /// # Errors
    ///
    /// If the game cannot be read. The moves before the error have been handed over.
    pub fn main_line(self, mut visit: impl FnMut(&Position, Move)) -> Result<Position, Error> {
        self.header?;
        let lexer = &mut self.reader.lexer;
        let [current, spare] = &mut [lexer.header.start_position()?; 2];
        let mut line = Turns { current, spare };
        loop {
            match lexer.next()? {
                Token::End => return Ok(*line.current),
                _ if lexer.depth > 0 => continue,
                Token::Move => match lexer.read_move(line.current) {
                    Ok(mv) => line.play(mv, &mut visit),
                    Err(reason) => return Err(lexer.source.error(ErrorKind::Move { word: lexer.word(), reason })),
                },
                Token::Number(number) => lexer.check_number(number, line.current),
                _ => {}
            }
            lexer.run_plain(line.current.fullmove_number(), |text| {
                line.play(line.current.read_usual_san(text)?, &mut visit);
                Some(line.current.fullmove_number())
            });
        }
    }

    /// Passes over the moves without checking them, as dropping does, but reports what else is wrong.
    ///
    /// # Errors
    ///
    /// If a tag is broken, the variant is unsupported, a comment or a variation is not closed, or a limit is passed.
    pub fn skip(self) -> Result<(), Error> {
        self.header?;
        self.reader.lexer.skip_game()
    }
}

/// Two positions that take turns as parent and child, so that a move costs one copy.
struct Turns<'a> {
    current: &'a mut Position,
    spare: &'a mut Position,
}

impl Turns<'_> {
    #[inline(always)]
    fn play(&mut self, mv: Move, visit: &mut impl FnMut(&Position, Move)) {
        visit(self.current, mv);
        self.current.play_into(mv, self.spare);
        std::mem::swap(&mut self.current, &mut self.spare);
    }
}

impl<R: Read> fmt::Debug for Record<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.tags()).finish()
    }
}

/// Reads text that holds exactly one game. No warning could be seen here, so a variation that would be cut is an error.
impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut reader = Reader::new(text.as_bytes());
        let game = reader.next().unwrap_or_else(|| Err(reader.lexer.source.error(ErrorKind::NotOneGame)))?;
        for Warning { location, kind } in reader.warnings() {
            if let WarningKind::VariationCut { word, reason } = kind {
                return Err(Error::new(*location, ErrorKind::Move { word: word.clone(), reason: *reason }));
            }
        }
        if reader.next_record()?.is_some() { Err(reader.lexer.source.error(ErrorKind::NotOneGame)) } else { Ok(game) }
    }
}
