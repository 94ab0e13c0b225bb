//! Reading tags.

use std::io::Read;
use std::ops::Range;

use crate::game::error::EditError;
use crate::game::limits::{MAX_GAME_BYTES, MAX_TAG_BYTES, MAX_TAGS};
use crate::game::tags::{DECIDING, canonical_name, is_chess960, is_name_byte};
use crate::notation::encoding::decode;
use crate::notation::fen_reader::read_position;
use crate::pgn::read::error::{Error, ErrorKind, Location, WarningKind};
use crate::pgn::read::source::{Source, first_char, is_line_end};
use crate::position::playable::Position;
use crate::rays::table;

/// The tags of one game, in buffers that serve game after game.
#[derive(Default)]
pub(super) struct Header {
    /// UTF-8, but checked only when it is asked for.
    text: Vec<u8>,
    /// Where each name and each value lies in `text`.
    tags: Vec<(Range<usize>, Range<usize>)>,
    /// A bit for each name's hash, which saves most searches for a repeated name.
    names: u64,
    fen_at: Option<Location>,
    chess960: bool,
    /// Whether a tag could not be read.
    is_broken: bool,
}

/// The quotes and brackets of a tag, as distances from its `[`.
struct Shape {
    value: Range<usize>,
    len: usize,
    /// Whether the quotes are as the standard wants them.
    is_exact: bool,
}

impl Header {
    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.tags.clear();
        (self.names, self.fen_at, self.chess960, self.is_broken) = (0, None, false, false);
    }

    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = (&str, &str)> + Clone {
        let text = |range: &Range<usize>| str::from_utf8(&self.text[range.clone()]).unwrap_or_default();
        self.tags.iter().map(move |(name, value)| (text(name), text(value)))
    }

    pub(super) fn get(&self, name: &str) -> Option<&str> {
        let name = canonical_name(name);
        self.iter().rfind(|&(other, _)| other == name).map(|(_, value)| value)
    }

    /// The index of the first tag of this name.
    #[inline]
    fn find(&self, name: &[u8]) -> Option<usize> {
        let candidates = if self.names & name_bit(name) == 0 { &[][..] } else { &self.tags };
        candidates.iter().position(|(other, _)| self.text[other.clone()] == *name)
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.tags.len() >= MAX_TAGS || self.text.len() > MAX_GAME_BYTES
    }

    pub(super) fn start_position(&self) -> Result<Position, Error> {
        match self.fen_at.and_then(|location| Some((location, self.get("FEN").filter(|fen| !fen.trim().is_empty())?))) {
            Some((location, fen)) => {
                read_position(fen, self.chess960).map_err(|error| Error::new(location, ErrorKind::Fen(error)))
            }
            None => Ok(Position::default()),
        }
    }

    /// Reads the tag at a `[`. False, with nothing consumed, if it belongs to the next game.
    ///
    /// A game may lack moves and result. So a name that comes again starts the next game if it was this one's first, or
    /// follows a blank line. After a broken tag, whose name is unknown, so does `Event` after a blank line.
    pub(super) fn read_tag<R: Read>(&mut self, source: &mut Source<R>, after_blank_line: bool) -> Result<bool, Error> {
        if !self.is_broken && self.read_plain_tag(source) {
            return Ok(true);
        }
        let name_start = source.span(1, MAX_TAG_BYTES, |byte| byte.is_ascii_whitespace());
        let name_end = source.span(name_start, MAX_TAG_BYTES, is_name_byte);
        let shape = measure(source, name_end).filter(|shape| name_start < name_end && shape.len <= MAX_TAG_BYTES + 2);
        let name = canonical_name(str::from_utf8(&source.rest()[name_start..name_end]).unwrap_or_default());

        let earlier = self.find(name.as_bytes());
        let is_new_game = after_blank_line && (earlier.is_some() || self.is_broken && name == "Event");
        if is_new_game || earlier == Some(0) {
            return Ok(false);
        }
        let Some(shape) = shape.filter(|_| !self.is_full()) else {
            let kind = if self.tags.len() >= MAX_TAGS {
                ErrorKind::Refused(EditError::TooManyTags)
            } else if self.is_full() {
                ErrorKind::TooLong
            } else if source.span(0, MAX_TAG_BYTES + 1, |byte| !is_line_end(byte)) > MAX_TAG_BYTES {
                ErrorKind::Refused(EditError::TagTooLong)
            } else {
                ErrorKind::Tag
            };
            let error = source.error(kind);
            self.is_broken = true;
            source.skip_while(|byte| !is_line_end(byte));
            return Err(error);
        };

        let start = self.text.len();
        let (name, (value, is_clean)) = (name.to_owned(), unescape(&decode(&source.rest()[shape.value])));
        let middle = start + name.len();
        self.text.extend(name.bytes().chain(value.bytes()));
        self.tags.push((start..middle, middle..self.text.len()));
        self.names |= name_bit(name.as_bytes());
        source.consume(shape.len);
        if !(is_clean && shape.is_exact) {
            source.warn(WarningKind::MendedTag(name));
        }
        self.take_note(source, earlier).map(|()| true)
    }

    /// The quick way for a tag in export format and printable ASCII, whose name is new and decides nothing.
    #[inline]
    fn read_plain_tag<R: Read>(&mut self, source: &mut Source<R>) -> bool {
        let text = &source.rest()[..source.rest().len().min(MAX_TAG_BYTES)];
        let name_end = 1 + text[1..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        let Some(value) = text[name_end..].strip_prefix(b" \"") else { return false };
        let value_len = value.iter().take_while(|&&byte| IS_PLAIN[usize::from(byte)]).count();
        let (name, len) = (&text[1..name_end], name_end + value_len + 4);
        let decides = name.is_empty() || DECIDING.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(name));
        if decides || !value[value_len..].starts_with(b"\"]") || self.is_full() || self.find(name).is_some() {
            return false;
        }
        let start = self.text.len();
        self.names |= name_bit(name);
        self.text.extend_from_slice(&text[..len]);
        self.tags.push((start + 1..start + name_end, start + name_end + 2..start + len - 2));
        source.consume(len);
        true
    }

    /// Acts on the latest tag, which may repeat the name of the one at `earlier`.
    fn take_note<R: Read>(&mut self, source: &mut Source<R>, earlier: Option<usize>) -> Result<(), Error> {
        let Some((name, value)) = self.iter().next_back() else { return Ok(()) };
        if earlier.and_then(|index| self.iter().nth(index)).is_some_and(|(_, other)| other != value) {
            if matches!(name, "FEN" | "Variant") {
                return Err(source.error(ErrorKind::ConflictingTags(name.into())));
            }
            source.warn(WarningKind::RepeatedTag(name.into()));
        }
        match name {
            "FEN" => self.fen_at = Some(source.locate()),
            "Variant" => self.chess960 = is_chess960(value).map_err(|error| source.error(error))?,
            _ => {}
        }
        Ok(())
    }
}

static IS_PLAIN: [bool; 256] = table!(256, false, |byte| matches!(byte as u8, b' ' | b'!' | b'#'..=b'[' | b']'..=b'~'));

#[inline]
fn name_bit(name: &[u8]) -> u64 {
    let [first, last] = [name.first(), name.last()].map(|byte| usize::from(byte.copied().unwrap_or(0)));
    1 << ((name.len() * 7 + first * 3 + last) % 64)
}

/// Whether a `[`, a name and a quote lie so far ahead.
pub(super) fn starts_tag<R: Read>(source: &mut Source<R>, ahead: usize) -> bool {
    const REACH: usize = 256;
    let is_space = |byte| matches!(byte, b' ' | b'\t');
    let is_mark =
        |source: &mut Source<R>| (0..3).all(|index| source.peek(ahead + index) == Some("\u{FEFF}".as_bytes()[index]));
    let bracket = if is_mark(source) { ahead + 3 } else { source.span(ahead, ahead + REACH, is_space) };
    if source.peek(bracket) != Some(b'[') {
        return false;
    }
    let name = source.span(bracket + 1, bracket + REACH, is_space);
    let name_end = source.span(name, name + REACH, is_name_byte);
    let quote = source.span(name_end, name_end + REACH, is_space);
    name < name_end && quote_len(source, quote).is_some()
}

/// The length in bytes of the straight or curly quote that lies so far ahead.
#[inline]
fn quote_len<R: Read>(source: &mut Source<R>, ahead: usize) -> Option<usize> {
    if source.peek(ahead)? == b'"' {
        return Some(1);
    }
    source.peek(ahead + 2);
    first_char(&source.rest()[ahead..]).filter(|(c, _)| matches!(c, '“' | '”' | '„')).map(|(_, len)| len)
}

/// Finds the value after a tag's name. It ends at the first quote that is not escaped and that a `]` follows.
#[inline]
fn measure<R: Read>(source: &mut Source<R>, name_end: usize) -> Option<Shape> {
    const LIMIT: usize = MAX_TAG_BYTES + 1;
    let quote = source.span(name_end, LIMIT, |byte| byte.is_ascii_whitespace());
    let start = quote + quote_len(source, quote)?;
    let (mut ahead, mut is_exact, mut bracket) = (start, start == quote + 1 && source.rest()[quote] == b'"', None);
    while ahead < LIMIT {
        ahead = source.span(ahead, LIMIT, |byte| !matches!(byte, b'"' | b'\\' | b']' | b'\n' | b'\r'));
        match source.peek(ahead) {
            Some(b'"') => {
                let end = source.span(ahead + 1, LIMIT, |byte| byte.is_ascii_whitespace());
                if source.peek(end) == Some(b']') {
                    return Some(Shape { value: start..ahead, len: end + 1, is_exact });
                }
                is_exact = false;
            }
            Some(b'\\') if matches!(source.peek(ahead + 1), Some(b'"' | b'\\')) => ahead += 1,
            Some(b']') => bracket = Some(ahead),
            Some(b'\n' | b'\r') | None => {
                // No proper end on this line: take its last bracket, less a quote of any kind before it.
                let value = source.rest()[start..bracket?].trim_ascii_end();
                let closers: [&[u8]; 5] = [b"\"", "”".as_bytes(), "“".as_bytes(), b"\x94", b"\x93"];
                let value = closers.iter().find_map(|closer| value.strip_suffix(*closer)).unwrap_or(value);
                return Some(Shape { value: start..start + value.len(), len: bracket? + 1, is_exact: false });
            }
            Some(_) => {}
        }
        ahead += 1;
    }
    None
}

/// A value without its escapes, and whether it was free of control characters, which become spaces.
fn unescape(value: &str) -> (String, bool) {
    let (mut chars, mut text) = (value.chars().peekable(), String::new());
    while let Some(c) = chars.next() {
        let escaped = chars.next_if(|next| c == '\\' && matches!(next, '"' | '\\'));
        text.push(escaped.unwrap_or(if c.is_ascii_control() { ' ' } else { c }));
    }
    (text, !value.contains(|c: char| c.is_ascii_control()))
}
