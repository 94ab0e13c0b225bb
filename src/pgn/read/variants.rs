//! Reading games of any variant, with the standard reader's consumers.

use std::io::Read;
use std::ops::ControlFlow;
use std::str::FromStr;

use crate::game::warning::WarningKind;
use crate::pgn::read::builder;
use crate::pgn::read::error::{Error, ErrorKind};
use crate::pgn::read::frame::Frame;
use crate::pgn::read::main_line::{self, AnnotatedMove};
use crate::pgn::read::one_game::read_only_game;
use crate::pgn::read::options::Options;
use crate::pgn::read::reader::Reader;
use crate::pgn::read::record::Record;
use crate::pgn::read::start::{Readable, Start, read_fen};
use crate::variant::formats::fen_reader::{playable, read_with_stale_rights};
use crate::variant::game::Game;
use crate::variant::moves::variant_move::Move;
use crate::variant::position::Position;
use crate::variant::variant::Variant;

/// # Games of any variant
///
/// These read standard games too, so one loop reads a mixed file. The `Variant` tag gives the rules. A standard game whose
/// `FEN` tag has the wrong number of kings, too many pieces or a pawn on a back rank is read as a
/// [lesson](Variant::Lesson), with a warning.
impl<R: Read> Record<'_, R> {
    /// The position before the first move, which knows its variant. `None` if the tags are invalid.
    #[must_use]
    pub fn variant_start_position(&self) -> Option<Position> {
        self.start()
    }

    /// [`game`](Self::game) for any variant.
    ///
    /// # Errors
    ///
    /// If the game cannot be read. The error holds [the moves before it](Error::partial_variant_game).
    pub fn variant_game(self) -> Result<Game, Error> {
        builder::build(self.events())
    }

    /// [`main_line`](Self::main_line) for any variant.
    ///
    /// # Errors
    ///
    /// If the game cannot be read. The moves before the error have been visited.
    pub fn variant_main_line(self, mut visit: impl FnMut(&Position, Move)) -> Result<Position, Error> {
        main_line::plain(self.events(), &mut visit)
    }

    /// [`annotated_main_line`](Self::annotated_main_line) for any variant.
    ///
    /// # Errors
    ///
    /// If the game cannot be read. The moves before the error have been visited.
    pub fn variant_annotated_main_line(
        self,
        mut visit: impl FnMut(AnnotatedMove<'_, Position>) -> ControlFlow<()>,
    ) -> Result<Position, Error> {
        main_line::annotated(self.events(), &mut visit)
    }
}

/// # Games of any variant
impl<R: Read> Reader<R> {
    /// The games that are left, each read by [`Record::variant_game`].
    ///
    /// ```
    /// use rayboard::pgn::Reader;
    ///
    /// let file = "1. e4 e5 *\n\n[Variant \"Racing Kings\"]\n\n1. Kh3 Ka3 *";
    /// let mut names = Vec::new();
    /// for game in Reader::new(file.as_bytes()).variant_games() {
    ///     names.push(game?.board().variant().name());
    /// }
    /// assert_eq!(names, ["standard", "racing-kings"]);
    /// # Ok::<(), rayboard::pgn::Error>(())
    /// ```
    pub fn variant_games(&mut self) -> impl Iterator<Item = Result<Game, Error>> {
        std::iter::from_fn(|| Some(self.next_record().transpose()?.and_then(Record::variant_game)))
    }
}

/// Reads text that holds exactly one game, as for [a standard game](crate::Game).
impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        read_only_game(text, |record| record.variant_game())
    }
}

impl Readable for Position {
    #[inline]
    fn start(frame: &Frame, text: &[u8], options: &Options) -> Result<Start<Self>, Error> {
        let (name, at) = frame.tags.find(text, "Variant").unwrap_or_default();
        let (variant, chess960) =
            Variant::read(name).map_err(|error| Error::new(frame.location_after(&[&text[..at]]), error))?;
        let read = |fen: &str| {
            let (mut setup, rights) = read_with_stale_rights(variant, fen, chess960 || options.chess960)?;
            let problem = setup.lesson_problem().filter(|_| variant == Variant::Standard);
            setup.variant = problem.map_or(variant, |_| Variant::Lesson);
            Ok((playable(&setup)?, rights, problem.map(WarningKind::Lesson)))
        };
        Ok(match read_fen(frame, text, read)? {
            Some(((position, rights, warning), at)) => Start { position, fen: Some((rights, at)), warning },
            None => Start { position: variant.start_position(), fen: None, warning: None },
        })
    }

    fn castling_error(&self) -> Option<ErrorKind> {
        (!self.variant().has_castling()).then(|| ErrorKind::NoCastling(self.variant()))
    }
}
