//! A window on the input, as UTF-8 or Windows-1252, that knows its line and column.

use std::io::{self, Read};

use crate::notation::encoding::{Utf16, windows_1252};
use crate::pgn::read::error::{Error, ErrorKind, Location, Warning, WarningKind};

const CHUNK: usize = 1 << 16;
/// How far a token other than a comment or a tag can reach.
pub(super) const LOOKAHEAD: usize = 64;
const MAX_WARNINGS: usize = 100;

pub(super) struct Source<R> {
    input: R,
    utf16: Option<Utf16>,
    /// Text up to `end`, then room for more.
    buffer: Vec<u8>,
    end: usize,
    position: usize,
    /// Where the latest token starts. Reports point here, and nothing after it is dropped.
    token: usize,
    /// The bytes dropped from the front so far.
    dropped: u64,
    /// Lines are counted only when asked for: `location` is that of `counted`, which follows the byte `previous`.
    counted: usize,
    previous: u8,
    pub(super) location: Location,
    exhausted: bool,
    pub(super) failure: Option<io::Error>,
    pub(super) warnings: Vec<Warning>,
}

impl<R: Read> Source<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            input,
            utf16: None,
            buffer: Vec::new(),
            end: 0,
            position: 0,
            token: 0,
            dropped: 0,
            counted: 0,
            previous: b'\n',
            location: Location { game: 0, line: 1, column: 1 },
            exhausted: false,
            failure: None,
            warnings: Vec::new(),
        }
    }

    /// What has arrived and is not yet consumed.
    #[inline]
    pub(super) fn rest(&self) -> &[u8] {
        &self.buffer[self.position..self.end]
    }

    /// Starts a token, and returns text that holds at least [`LOOKAHEAD`] bytes or the rest of the line.
    #[inline]
    pub(super) fn start_token(&mut self) -> &[u8] {
        self.token = self.position;
        if self.end - self.position < LOOKAHEAD {
            self.fill_line();
        }
        self.rest()
    }

    /// Waits for no more than the line, so that a game from a live stream is handed over when it ends.
    #[cold]
    fn fill_line(&mut self) {
        while self.rest().len() < LOOKAHEAD && !self.rest().contains(&b'\n') && self.refill() {}
    }

    /// The latest token, as far as it is consumed.
    #[inline]
    pub(super) fn token(&self) -> &[u8] {
        &self.buffer[self.token..self.position]
    }

    #[inline]
    pub(super) fn consume(&mut self, bytes: usize) {
        self.position += bytes;
    }

    /// The byte so far ahead, or `None` past the end of the input.
    #[inline]
    pub(super) fn peek(&mut self, ahead: usize) -> Option<u8> {
        while self.position + ahead >= self.end {
            if !self.refill() {
                return None;
            }
        }
        Some(self.buffer[self.position + ahead])
    }

    /// How far ahead the first byte from `ahead` on is that fails `test`. It looks no further than `limit`.
    #[inline]
    pub(super) fn span(&mut self, mut ahead: usize, limit: usize, test: impl Fn(u8) -> bool) -> usize {
        while ahead < limit && self.peek(ahead).is_some_and(&test) {
            let arrived = &self.rest()[ahead + 1..limit.min(self.rest().len())];
            ahead += 1 + arrived.iter().position(|&byte| !test(byte)).unwrap_or(arrived.len());
        }
        ahead
    }

    /// Consumes the bytes that pass `test`, however many.
    pub(super) fn skip_while(&mut self, test: impl Fn(u8) -> bool) {
        while self.start_token().first().is_some_and(|&byte| test(byte)) {
            self.consume(self.rest().iter().take_while(|&&byte| test(byte)).count());
        }
    }

    /// The bytes consumed so far.
    #[inline]
    pub(super) fn offset(&self) -> u64 {
        self.dropped + self.position as u64
    }

    /// Where the latest token starts.
    pub(super) fn locate(&mut self) -> Location {
        let text = &self.buffer[self.counted..self.token];
        if let Some(&last) = text.last() {
            let line_start = memchr::memrchr2(b'\n', b'\r', text).map(|index| index + 1);
            let lone_returns =
                memchr::memchr_iter(b'\r', text).filter(|&index| text.get(index + 1) != Some(&b'\n')).count();
            let split_pair = usize::from(self.previous == b'\r' && text[0] == b'\n');
            self.location.line += (memchr::memchr_iter(b'\n', text).count() + lone_returns - split_pair) as u64;
            let chunks = text[line_start.unwrap_or(0)..].utf8_chunks();
            let width: usize = chunks
                .map(|chunk| chunk.valid().chars().filter(|&c| c != '\u{FEFF}').count() + chunk.invalid().len())
                .sum();
            self.location.column = line_start.map_or(self.location.column, |_| 1) + width as u64;
            (self.counted, self.previous) = (self.token, last);
        }
        self.location
    }

    #[cold]
    pub(super) fn error(&mut self, kind: impl Into<ErrorKind>) -> Error {
        Error::new(self.locate(), kind)
    }

    #[cold]
    pub(super) fn warn(&mut self, kind: WarningKind) {
        // A cut variation loses moves, so a flood of lesser warnings must not hide it.
        let room = if matches!(kind, WarningKind::VariationCut { .. }) { 2 * MAX_WARNINGS } else { MAX_WARNINGS };
        if self.warnings.len() < room {
            let location = self.locate();
            self.warnings.push(Warning { location, kind });
        }
    }

    /// Reads more. False at the end of the input.
    #[cold]
    fn refill(&mut self) -> bool {
        if self.exhausted {
            return false;
        }
        if self.token >= CHUNK / 2 {
            self.locate();
            self.buffer.copy_within(self.token..self.end, 0);
            self.dropped += self.token as u64;
            (self.end, self.position) = (self.end - self.token, self.position - self.token);
            (self.token, self.counted) = (0, 0);
        }
        let start = self.end;
        self.read_chunk();
        if self.dropped == 0 && start == 0 && self.utf16.is_none() {
            while self.end < 4 && !self.exhausted {
                self.read_chunk();
            }
            self.utf16 = Utf16::detect(&self.buffer[..self.end]);
        }
        if let Some(utf16) = &mut self.utf16 {
            let chunk = self.buffer[start..self.end].to_vec();
            self.buffer.truncate(start);
            utf16.transcode(&chunk, &mut self.buffer);
            self.end = self.buffer.len();
        }
        true
    }

    fn read_chunk(&mut self) {
        // A short text needs no more than a short buffer.
        let room = self.end + (self.offset() as usize).saturating_add(self.end).clamp(1024, CHUNK);
        if self.buffer.len() < room {
            self.buffer.resize(room, 0);
        }
        loop {
            match self.input.read(&mut self.buffer[self.end..room]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => (self.failure, self.exhausted) = (Some(error), true),
                Ok(0) => self.exhausted = true,
                Ok(bytes) => self.end += bytes,
            }
            return;
        }
    }
}

/// The first character and its length in bytes: UTF-8 if it is that, else Windows-1252.
#[inline]
pub(super) fn first_char(text: &[u8]) -> Option<(char, usize)> {
    let &byte = text.first()?;
    if byte.is_ascii() {
        return Some((byte.into(), 1));
    }
    let utf8 = text[..text.len().min(4)].utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
    Some(utf8.map_or((windows_1252(byte), 1), |c| (c, c.len_utf8())))
}

#[inline]
pub(super) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}
