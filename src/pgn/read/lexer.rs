//! Cutting the input into games, and movetext into tokens.

use std::io::Read;

use crate::game::annotation::{Nag, append_comment};
use crate::game::limits::{MAX_GAME_BYTES, MAX_GAME_MOVES, MAX_NESTING};
use crate::movegen::illegal::IllegalMove;
use crate::notation::encoding::decode;
use crate::notation::san_reader::SanError;
use crate::notation::typography::is_blank;
use crate::pgn::read::comment;
use crate::pgn::read::error::{Error, ErrorKind, WarningKind};
use crate::pgn::read::header::{Header, starts_tag};
use crate::pgn::read::source::{LOOKAHEAD, Source, first_char, is_line_end};
use crate::pgn::read::word::{Word, classify, en_passant_mark, plain_move, plain_number, short_word};
use crate::position::playable::Position;
use crate::types::moves::Move;

/// The text of a move or a comment is the source's latest token.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token {
    Move,
    Number(u32),
    Comment,
    Nag(Nag),
    Open,
    Close,
    End,
}

pub(super) struct Lexer<R> {
    pub(super) source: Source<R>,
    pub(super) header: Header,
    /// The comments between the tags and the first move.
    pub(super) intro: String,
    /// The result after the moves.
    pub(super) result: Option<&'static str>,
    /// The number of open variations.
    pub(super) depth: usize,
    pub(super) in_game: bool,
    moves: usize,
    start: u64,
    /// Where the latest move ended, and where the latest line began.
    move_end: u64,
    line_start: u64,
    /// Line ends since the latest token.
    line_ends: usize,
    no_brace_left: bool,
    misnumbered: bool,
}

impl<R: Read> Lexer<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            source: Source::new(input),
            header: Header::default(),
            intro: String::new(),
            result: None,
            depth: 0,
            in_game: false,
            moves: 0,
            start: 0,
            move_end: 0,
            line_start: 0,
            line_ends: 0,
            no_brace_left: false,
            misnumbered: false,
        }
    }

    /// Reads up to the next game's movetext. `in_game` is false afterwards if there is no game. Of several errors, the
    /// first is returned.
    pub(super) fn read_header(&mut self) -> Result<(), Error> {
        self.header.clear();
        self.intro.clear();
        self.source.warnings.clear();
        self.source.location.game += 1;
        (self.result, self.depth, self.moves, self.misnumbered, self.start) = (None, 0, 0, false, self.source.offset());
        let mut outcome = Ok(());
        loop {
            let step = match self.skip_blanks() {
                Some(b'[') => {
                    self.drop_intro_of_no_game();
                    self.in_game = true;
                    match self.header.read_tag(&mut self.source, self.line_ends > 1) {
                        Ok(false) => return outcome,
                        read => read.map(drop),
                    }
                }
                Some(mark @ (b'{' | b';')) => self.comment(mark).and_then(|_| {
                    append_comment(&mut self.intro, &decode(comment::text(self.source.token())))
                        .map_err(|error| self.source.error(error))
                }),
                Some(_) => match classify(self.source.rest(), false) {
                    (Word::Stray(c), len) if c != '(' => {
                        self.source.consume(len);
                        self.source.warn(WarningKind::Stray(c));
                        continue;
                    }
                    _ => {
                        self.in_game = true;
                        return outcome;
                    }
                },
                None => {
                    self.drop_intro_of_no_game();
                    return outcome;
                }
            };
            self.line_ends = 0;
            // What follows a broken comment is the next game, or no tag of this one.
            let broke_comment = step.as_ref().is_err_and(|error| matches!(error.kind(), ErrorKind::UnclosedComment));
            outcome = outcome.and(step).and_then(|()| self.check_size());
            self.in_game |= outcome.is_err();
            if broke_comment {
                return outcome;
            }
        }
    }

    fn drop_intro_of_no_game(&mut self) {
        if !self.in_game && !std::mem::take(&mut self.intro).is_empty() {
            self.source.warn(WarningKind::Unattached);
        }
    }

    /// The next token of the game. After an error it can go on, and it always comes to an end.
    pub(super) fn next(&mut self) -> Result<Token, Error> {
        loop {
            let Some(first) = self.skip_blanks() else { return self.end() };
            let line_ends = std::mem::take(&mut self.line_ends);
            let text = self.source.rest();
            let (word, len) = match first {
                b'{' | b';' => return self.comment(first),
                _ => match plain_number(text)
                    .map(|(number, len)| (Word::Number(number), len))
                    .or_else(|| plain_move(text))
                {
                    Some(plain) => plain,
                    None => match self.structure(first) {
                        Some(token) => return token,
                        None => classify(self.source.rest(), self.move_end == self.source.offset()),
                    },
                },
            };
            // With no tags and no result, only its numbers tell a game from the one before.
            if matches!(word, Word::Number(1)) && line_ends > 1 && self.depth == 0 && self.moves > 1 {
                return self.end();
            }
            self.source.consume(len);
            match word {
                Word::Move => {
                    self.moves += 1;
                    self.move_end = self.source.offset();
                    return self.check_size().map(|()| Token::Move);
                }
                Word::Number(number) => return Ok(Token::Number(number)),
                Word::Nag(nag) => return self.check_size().map(|()| Token::Nag(nag)),
                Word::Result(_) if self.depth > 0 && self.variation_goes_on() => {
                    self.source.warn(WarningKind::ResultInVariation)
                }
                Word::Result(result) => {
                    self.result = Some(result);
                    return self.end();
                }
                Word::Filler => {}
                Word::Stray(c) => self.source.warn(WarningKind::Stray(c)),
            }
        }
    }

    /// Passes over the rest of the game, and returns its first error.
    pub(super) fn skip_game(&mut self) -> Result<(), Error> {
        let mut outcome = Ok(());
        while self.in_game {
            outcome = outcome.and(self.next().map(drop));
        }
        outcome
    }

    /// The latest token as a move in this position.
    pub(super) fn read_move(&self, position: &Position) -> Result<Move, SanError> {
        match position
            .read_usual_san(self.source.token())
            .map_or_else(|| position.parse_san(&decode(self.source.token())), Ok)
        {
            Err(SanError::Illegal(IllegalMove::NullMove)) => Ok(position.validate_null().map(|()| Move::NULL)?),
            result => result,
        }
    }

    /// Runs through movetext for as long as it is plain moves, their right numbers, and plain comments.
    ///
    /// It does what [`next`](Self::next) would, without the bookkeeping for each token. `play` takes a move's text and
    /// returns the next move number, or `None` to leave that move to `next`.
    #[inline(always)]
    pub(super) fn run_plain(&mut self, mut number: u32, mut play: impl FnMut(&[u8]) -> Option<u32>) {
        let whole = self.source.rest();
        let (mut text, mut moves) = (whole, 0);
        loop {
            // A line end is passed only with the word after it, since `next` must see a blank line or a tag.
            let ([b' ' | b'\n', word @ ..] | [b'\r', b'\n', word @ ..] | word) = text;
            let len = match word.first() {
                Some(b'A'..=b'h') => short_word(word).and_then(|word| {
                    (number, moves) = (play(word)?, moves + 1);
                    Some(word.len())
                }),
                Some(b'{') if !self.no_brace_left => comment::plain(word),
                _ => plain_number(word).filter(|&(found, _)| found == number).map(|(_, len)| len),
            };
            let Some(len) = len else { break };
            text = &word[len..];
        }
        self.moves += moves;
        self.source.consume(whole.len() - text.len());
    }

    pub(super) fn word(&self) -> String {
        decode(self.source.token()).into_owned()
    }

    #[inline]
    pub(super) fn check_number(&mut self, found: u32, position: &Position) {
        let expected = position.fullmove_number();
        if found != expected && !std::mem::replace(&mut self.misnumbered, true) {
            self.source.warn(WarningKind::MoveNumber { found, expected });
        }
    }

    /// Returns the byte that starts the next token.
    #[inline(always)]
    fn skip_blanks(&mut self) -> Option<u8> {
        self.source.consume(usize::from(self.source.rest().first() == Some(&b' ')));
        match *self.source.start_token().first()? {
            byte @ b'&'..=b'~' => Some(byte),
            _ => self.skip_other_blanks(),
        }
    }

    fn skip_other_blanks(&mut self) -> Option<u8> {
        loop {
            let text = self.source.start_token();
            if let Some(&byte @ b'&'..=b'~') = text.first() {
                return Some(byte);
            }
            let (first, (c, len), is_pair) = (*text.first()?, first_char(text)?, text.starts_with(b"\r\n"));
            let at_line_start = self.line_start == self.source.offset();
            match c {
                '%' if at_line_start => self.source.skip_while(|byte| !is_line_end(byte)),
                '\r' | '\n' => {
                    self.source.consume(1 + usize::from(is_pair));
                    (self.line_ends, self.line_start) = (self.line_ends + 1, self.source.offset());
                }
                '\0' | '\u{1A}' => return Some(first),
                _ if is_blank(c) => {
                    self.source.consume(len);
                    self.line_start += u64::from(c == '\u{FEFF}' && at_line_start) * len as u64;
                }
                _ => return Some(first),
            }
        }
    }

    #[inline]
    fn comment(&mut self, mark: u8) -> Result<Token, Error> {
        match mark {
            b'{' => comment::braced(&mut self.source, &mut self.no_brace_left)?,
            _ => comment::to_line_end(&mut self.source)?,
        }
        self.check_size().map(|()| Token::Comment)
    }

    /// The brackets that open or close a variation, or start the next game.
    fn structure(&mut self, first: u8) -> Option<Result<Token, Error>> {
        let token = match first {
            b'[' if self.line_start == self.source.offset() && self.source.peek(1) != Some(b'%')
                || starts_tag(&mut self.source, 0) =>
            {
                return Some(self.end());
            }
            b'(' if en_passant_mark(self.source.rest()).is_none() => Token::Open,
            b')' if self.depth > 0 => Token::Close,
            _ => return None,
        };
        self.source.consume(1);
        self.depth = if token == Token::Open { self.depth + 1 } else { self.depth - 1 };
        Some(if token == Token::Open && self.depth == MAX_NESTING + 1 {
            Err(self.source.error(ErrorKind::TooDeep))
        } else {
            Ok(token)
        })
    }

    /// Whether a bracket or a comment follows, so that a result was only a remark.
    fn variation_goes_on(&mut self) -> bool {
        let next = self.source.span(0, LOOKAHEAD, |byte| byte.is_ascii_whitespace());
        matches!(self.source.peek(next), Some(b')' | b'{' | b'(' | b'$'))
    }

    #[inline]
    fn check_size(&mut self) -> Result<(), Error> {
        if self.moves > MAX_GAME_MOVES || self.source.offset().saturating_sub(self.start) > MAX_GAME_BYTES as u64 {
            // Once is enough: the rest of the game is only passed over.
            (self.moves, self.start) = (2, u64::MAX);
            return Err(self.source.error(ErrorKind::TooLong));
        }
        Ok(())
    }

    fn end(&mut self) -> Result<Token, Error> {
        self.in_game = false;
        match self.source.failure.take() {
            Some(failure) => Err(self.source.error(failure)),
            None if self.depth > 0 => Err(self.source.error(ErrorKind::UnclosedVariation)),
            None => self.check_size().map(|()| Token::End),
        }
    }
}
