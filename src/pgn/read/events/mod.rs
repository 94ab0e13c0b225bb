//! A game's movetext as events.  No move is checked here.

pub(super) mod ending;
mod position;
mod unusual;
mod usual;

use std::borrow::Cow;
use std::iter::FusedIterator;
use std::{fmt, io};

use crate::game::annotation::comment::Comment;
use crate::game::annotation::nag::Nag;
use crate::game::location::Location;
use crate::game::tags::values::GameResult;
use crate::game::warning::{Warning, WarningKind};
use crate::pgn::read::error::{Error, ErrorKind};
use crate::pgn::read::frame::Frame;
use crate::pgn::read::options::{Limit, Options};
use crate::pgn::read::plain::Buffers;
use crate::pgn::read::warnings::Warnings;
use crate::pgn::read::word::Words;

/// One piece of a game's movetext, borrowed from the reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A move number, for either side.
    MoveNumber(u32),
    /// A word that stands for a move, as it is written, with its `+` or `#`. It may be illegal, or not a move at all.
    Move(&'a str),
    /// A comment, without its braces and the blanks at its ends.
    Comment(Comment<'a>),
    /// A glyph, whether it is written `$1` or `!`.
    Nag(Nag),
    /// A `(`: an alternative to the move before.
    VariationStart,
    /// A `)`.
    VariationEnd,
    /// The result after the moves. Comments may still follow it.
    Result(GameResult),
}

/// The events of one game, from [`Record::events`](crate::pgn::Record::events). An error is the last item.
#[must_use = "iterators are lazy"]
pub struct Events<'a> {
    words: Words<'a>,
    /// The game's text before its movetext.
    pub(super) head: &'a [u8],
    pub(super) frame: &'a Frame,
    pub(super) options: Options,
    warnings: &'a mut Warnings,
    failure: &'a mut Option<io::Error>,
    /// The fast path's room, until that takes it.
    plain: Option<&'a mut Option<Box<Buffers>>>,
    /// How many of the comments between the tags have been given.
    tag_comments: usize,
    /// Where the latest word starts.
    word_start: usize,
    /// The number of open variations.
    pub(super) depth: usize,
    moves: usize,
    /// Up to this number of moves, the fast path may read them.
    quick_moves: usize,
    /// Whether a glyph here would belong to a move, and not to a move number or a bracket.
    follows_move: bool,
    result: Option<GameResult>,
    is_misnumbered: bool,
    is_done: bool,
    has_looked_for_two_readings: bool,
    /// The error at the end of the words, if they were cut before text that has two readings.
    refusal: Option<Box<ErrorKind>>,
}

/// Room that serves game after game.
#[derive(Default)]
pub(super) struct Scratch {
    /// The movetext of a game that cannot be read where it lies.
    text: String,
    plain: Option<Box<Buffers>>,
}

/// An event, or a move that its consumer has read on the spot.
pub(super) enum Item<'a, M> {
    Read(M),
    Event(Event<'a>),
    End,
}

impl<'a> Events<'a> {
    #[inline]
    pub(super) fn new(
        text: &'a [u8],
        frame: &'a Frame,
        options: Options,
        Scratch { text: scratch, plain }: &'a mut Scratch,
        warnings: &'a mut Warnings,
        failure: &'a mut Option<io::Error>,
    ) -> Self {
        let movetext = if frame.has_faulty_tags() { "" } else { movetext(text, frame, failure.is_some(), scratch) };
        let mut events = Self {
            words: Words::new(movetext),
            head: &text[..frame.movetext.start.min(text.len())],
            frame,
            options,
            warnings,
            failure,
            plain: Some(plain),
            tag_comments: 0,
            word_start: 0,
            depth: 0,
            moves: 0,
            quick_moves: if options.letters.is_none() { options.most(Limit::GameMoves) } else { 0 },
            follows_move: false,
            result: None,
            is_misnumbered: false,
            is_done: false,
            has_looked_for_two_readings: false,
            refusal: None,
        };
        if frame.has_loose_brace {
            events.refuse_two_readings();
        }
        events
    }

    /// Passes the rest of the innermost open variation, up to and including its end. Outside one it does nothing.
    ///
    /// # Errors
    ///
    /// If the game cannot be read that far.
    #[inline]
    pub fn skip_variation(&mut self) -> Result<(), Error> {
        let depth = self.depth;
        while depth > 0 && self.depth >= depth && self.next().transpose()?.is_some() {}
        Ok(())
    }

    /// [`skip_variation`](Self::skip_variation), which returns the text from the latest event on. It stays text in a comment.
    #[inline]
    pub(super) fn take_variation(&mut self) -> Result<String, Error> {
        let start = self.word_start;
        self.skip_variation()?;
        Ok(self.words.text[start..self.word_start].replace('{', "(").replace("[%", "[ %"))
    }

    pub(super) fn warnings(&self) -> &[Warning] {
        self.warnings.as_slice()
    }

    /// Where the latest event starts.
    #[inline]
    #[must_use]
    pub fn location(&self) -> Location {
        self.frame.location_after(&[self.head, &self.words.text.as_bytes()[..self.word_start]])
    }

    /// The comments between the tags, which come before all of the movetext.
    #[inline]
    pub(super) fn next_tag_comment(&mut self) -> Option<Comment<'a>> {
        let comment = self.frame.tags.comments.get(self.tag_comments)?;
        self.tag_comments += 1;
        Some(Comment::new(comment.trim_ascii()))
    }

    #[inline]
    pub(super) fn tag(&self, name: &str) -> Option<&'a str> {
        Some(self.frame.tags.find(self.head, name)?.0)
    }

    /// Warns of a game's first wrong move number.
    #[inline]
    pub(super) fn check_number(&mut self, found: u32, expected: u32) {
        if found != expected && !std::mem::replace(&mut self.is_misnumbered, true) {
            self.warn(WarningKind::MoveNumber { found, expected });
        }
    }

    #[cold]
    #[inline]
    pub(super) fn warn(&mut self, kind: WarningKind) {
        if self.warnings.has_room_for(&kind) {
            let location = self.location();
            self.warnings.push(kind, || location);
        }
    }

    /// Warns of the tag that starts at an index of the game.
    #[cold]
    #[inline]
    pub(super) fn warn_of_tag(&mut self, at: usize, kind: WarningKind) {
        self.warnings.push(kind, || self.frame.location_after(&[&self.head[..at]]));
    }

    #[cold]
    pub(super) fn error(&self, kind: impl Into<ErrorKind>) -> Error {
        Error::new(self.location(), kind)
    }

    #[cold]
    #[inline]
    fn past(&self, limit: Limit) -> Error {
        self.error(ErrorKind::Limit { limit, most: self.options.most(limit) })
    }
}

/// The movetext as UTF-8 in which every comment ends at its first `}`. That is nearly always the game's own text.
#[inline]
fn movetext<'a>(text: &'a [u8], frame: &Frame, has_failed: bool, scratch: &'a mut String) -> &'a str {
    let mut bytes = Cow::Borrowed(&text[frame.movetext.clone()]);
    if has_failed && frame.reaches_end {
        // The last word may have lost its end.
        let end = bytes.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0);
        bytes = Cow::Borrowed(&text[frame.movetext.start..][..end]);
    }
    for comment in &frame.nested {
        let inside = bytes.to_mut().iter_mut().skip(comment.start - frame.movetext.start).take(comment.len());
        inside
            .filter(|byte| matches!(byte, b'{' | b'}'))
            .for_each(|byte| *byte = if *byte == b'{' { b'(' } else { b')' });
    }
    if let Cow::Borrowed(bytes) = bytes
        && let Ok(text) = str::from_utf8(bytes)
    {
        return text;
    }
    *scratch = crate::text::encoding::decode(&bytes).into_owned();
    scratch
}

impl<'a> Iterator for Events<'a> {
    type Item = Result<Event<'a>, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if let Some(comment) = self.next_tag_comment() {
            return Some(Ok(Event::Comment(comment)));
        }
        let plain = |word: &[u8]| {
            let bare = word.strip_suffix(b"+").unwrap_or(word);
            (matches!(bare, [.., b'a'..=b'h', b'1'..=b'8']) && bare.iter().all(u8::is_ascii_alphanumeric)).then_some(())
        };
        match self.next_item(plain) {
            Ok(Item::Read(())) => Some(Ok(Event::Move(&self.words.text[self.word_start..self.words.at]))),
            Ok(Item::Event(event)) => Some(Ok(event)),
            Ok(Item::End) => None,
            Err(error) => {
                (self.words.at, self.is_done) = (self.words.text.len(), true);
                Some(Err(error))
            }
        }
    }
}

impl FusedIterator for Events<'_> {}

impl fmt::Debug for Events<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Events").field("location", &self.location()).finish_non_exhaustive()
    }
}
