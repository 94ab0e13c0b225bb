//! Any word of the movetext as an event, with the repairs that files need.

use crate::game::annotation::comment::Comment;
use crate::game::annotation::nag::Nag;
use crate::game::tags::values::GameResult;
use crate::game::warning::WarningKind;
use crate::pgn::read::error::Error;
use crate::pgn::read::events::{Event, Events};
use crate::pgn::read::options::Limit;
use crate::pgn::read::word::{Word, Words, is_closing_word, looks_like_move};

impl<'a> Events<'a> {
    #[cold]
    #[inline]
    pub(super) fn next_unusual(&mut self) -> Result<Option<Event<'a>>, Error> {
        // Nearly every game ends with its result, which framing has read.
        let rest = &self.words.text[self.word_start..];
        if let Some(result) = self.frame.result.filter(|result| self.depth == 0 && rest == result.score()) {
            (self.words.at, self.result) = (self.words.text.len(), Some(result));
            return Ok(Some(Event::Result(result)));
        }
        while let Some((word, text)) = self.words.next() {
            self.word_start = self.words.at - text.len();
            if let Some(event) = self.read_word(word, text)? {
                return Ok(Some(event));
            }
        }
        self.word_start = self.words.text.len();
        self.finish().map(|()| None)
    }

    #[inline]
    fn read_word(&mut self, word: Word, text: &'a str) -> Result<Option<Event<'a>>, Error> {
        if let Some(forfeit) = self.forfeit(text).filter(|_| matches!(word, Word::Move | Word::Nag(_))) {
            self.result = Some(forfeit);
            return Ok(Some(Event::Result(forfeit)));
        }
        Ok(Some(match word {
            Word::Move if is_closing_word(text) && self.take_closing_words() => self.remark(),
            // In other languages, the glyph `D` or `N` may be a piece that has been separated from its square.
            Word::Nag(_) if self.is_piece_letter(text) && self.is_before_square() => {
                self.words.next();
                return self.read_word(Word::Move, &self.words.text[self.word_start..self.words.at]);
            }
            // `N` is also a knight that has been separated from its square.
            Word::Nag(_) if text == "N" && self.is_before_square() => {
                if !self.follows_move {
                    self.words.next();
                    return self.read_word(Word::Move, &self.words.text[self.word_start..self.words.at]);
                }
                self.refuse_two_readings();
                if self.words.text.len() == self.word_start {
                    return Ok(None);
                }
                self.warn(WarningKind::LooseKnight);
                Event::Nag(Nag::NOVELTY)
            }
            Word::Move if self.moves == self.options.most(Limit::GameMoves) => return Err(self.past(Limit::GameMoves)),
            Word::Move => {
                (self.moves, self.follows_move) = (self.moves + 1, true);
                Event::Move(text)
            }
            Word::Number(number) => {
                self.follows_move = false;
                Event::MoveNumber(number)
            }
            Word::Nag(nag) => Event::Nag(nag),
            Word::Comment => {
                let text = text.strip_prefix('{').map_or(&text[1..], |text| text.strip_suffix('}').unwrap_or(text));
                if text.len() > self.options.most(Limit::CommentBytes) {
                    return Err(self.past(Limit::CommentBytes));
                }
                Event::Comment(Comment::new(text.trim_ascii()))
            }
            Word::Open => {
                (self.depth, self.follows_move) = (self.depth + 1, false);
                Event::VariationStart
            }
            Word::Close if self.depth > 0 => {
                (self.depth, self.follows_move) = (self.depth - 1, true);
                Event::VariationEnd
            }
            Word::Result(result) if self.depth == 0 && self.is_last_word() => {
                self.result = Some(result);
                Event::Result(result)
            }
            Word::Result(_) if self.depth > 0 && self.take_quoted_game() => {
                self.warn(WarningKind::ResultInVariation);
                Event::Comment(Comment::new(&self.words.text[self.word_start..self.words.at]))
            }
            _ => {
                match word {
                    Word::Result(_) if self.depth > 0 => self.warn(WarningKind::ResultInVariation),
                    Word::Result(_) => self.warn(WarningKind::ResultBeforeEnd),
                    Word::Close => self.warn(WarningKind::Stray(')')),
                    Word::Stray(c) => self.warn(WarningKind::Stray(c)),
                    _ => {}
                }
                return Ok(None);
            }
        }))
    }

    /// Whether only comments follow.
    #[inline]
    fn is_last_word(&self) -> bool {
        self.words.clone().all(|(word, _)| word == Word::Comment)
    }

    /// A forfeit reads like castling or a glyph. It is the result if it comes last, and the `Result` tag says the same
    /// or nothing could be annotated or castled.
    #[inline]
    fn forfeit(&self, text: &str) -> Option<GameResult> {
        let is_short = matches!(text.as_bytes().first(), Some(b'0' | b'+' | b'-' | 0x80..)) && self.depth == 0;
        let forfeit =
            is_short.then(|| text.parse().ok()).flatten().filter(|result: &GameResult| result.is_forfeit())?;
        let is_certain = match self.moves {
            0 => self.tag("FEN").is_none() || self.tagged_result() == Some(forfeit),
            _ => self.follows_move && self.tagged_result() == Some(forfeit),
        };
        (is_certain && self.is_last_word()).then_some(forfeit)
    }

    #[inline]
    fn is_piece_letter(&self, text: &str) -> bool {
        self.options.letters.and_then(|letters| letters.split(text)).is_some_and(|(_, rest)| rest.is_empty())
    }

    #[inline]
    fn is_before_square(&self) -> bool {
        self.words.clone().next().is_some_and(|(word, text)| {
            word == Word::Move && looks_like_move(text) && text.starts_with(|c: char| c.is_ascii_lowercase())
        })
    }

    /// Takes the rest of a remark such as `White resigns`, if no move follows it.
    #[inline]
    fn take_closing_words(&mut self) -> bool {
        let (mut words, mut end) = (self.words.clone(), self.words.at);
        for _ in 0..16 {
            match words.next() {
                Some((Word::Move, text)) if is_closing_word(text) => end = words.at,
                Some((Word::Stray('.' | ',') | Word::Comment | Word::Nag(_), _)) => {}
                None | Some((Word::Result(_) | Word::Close, _)) => {
                    self.words.at = end;
                    return !self.words.text[self.word_start..end].contains(['{', ';']) || self.take_back();
                }
                _ => break,
            }
        }
        false
    }

    /// Leaves the latest word a word of its own.
    #[inline]
    fn take_back(&mut self) -> bool {
        self.words.at = self.word_start;
        self.words.next().is_some()
    }

    #[inline]
    fn remark(&mut self) -> Event<'a> {
        let text = &self.words.text[self.word_start..self.words.at];
        self.warn(WarningKind::ClosingWords(text.into()));
        Event::Comment(Comment::new(text))
    }

    /// Takes the names and the year that follow a result in a variation, if there are any.
    #[inline]
    fn take_quoted_game(&mut self) -> bool {
        let rest = &self.words.text[self.words.at..];
        let ends = ['(', ')', '{', ';', '$'];
        let first = Words::new(rest).take(8).find(|(word, text)| *word == Word::Move || text.starts_with(ends));
        let is_prose =
            first.is_some_and(|(word, text)| word == Word::Move && !text.starts_with(ends) && !looks_like_move(text));
        if is_prose {
            self.words.at += rest[..rest.find(ends).unwrap_or(rest.len())].trim_end().len();
        }
        is_prose
    }
}
