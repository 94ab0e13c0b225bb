//! The fast path through movetext as programs write it: short moves, plain numbers and short comments.

use crate::backend::cpu::Cpu;
use crate::backend::raw::bytes;
use crate::game::annotation::comment::Comment;
use crate::pgn::read::error::Error;
use crate::pgn::read::events::{Event, Events, Item};
use crate::pgn::read::options::Limit;
use crate::pgn::read::plain::{Buffers, PlainLine};
use crate::pgn::read::scan::{just, len_before_below};
use crate::pgn::read::start::Readable;

impl<'a> Events<'a> {
    /// The game's moves, if it is plain. Before the first event is read, the line must be [handed back](Self::go_on_after).
    #[inline(always)]
    pub(in crate::pgn::read) fn plain_line<P: Readable, const COMMENTS: bool>(
        &mut self,
        cpu: impl Cpu,
        start: &P,
    ) -> Option<PlainLine<'a>> {
        let text = self.words.text;
        // Such a short text is within the limits, whatever it holds.
        let is_short = text.len() <= self.quick_moves.min(self.options.most(Limit::CommentBytes));
        let buffers = self.plain.take().filter(|_| is_short && !P::HAS_VARIANTS)?.get_or_insert_with(Buffers::new);
        let result = self.frame.result.unwrap_or_default().score();
        let moves = text.strip_suffix(result).filter(|moves| moves.ends_with([' ', '\n', '\r'])).unwrap_or(text);
        PlainLine::read::<COMMENTS>(cpu, moves, start.base(), buffers)
    }

    /// Goes on where a plain line has stopped.
    #[inline]
    pub(in crate::pgn::read) fn go_on_after(&mut self, line: &PlainLine<'_>) {
        (self.words.at, self.moves, self.follows_move) = (line.end(), line.moves, line.moves > 0);
    }

    /// The next item of the movetext. `read` gets each short word that may be a move, and saves the work of telling what
    /// it is by taking it.
    #[inline(always)]
    pub(in crate::pgn::read) fn next_item<M>(
        &mut self,
        read: impl FnOnce(&'a [u8]) -> Option<M>,
    ) -> Result<Item<'a, M>, Error> {
        let (text, mut at) = (self.words.text, self.words.at);
        at += usize::from(text.as_bytes().get(at) == Some(&b' '));
        while let Some(b' ' | b'\n' | b'\r') = text.as_bytes().get(at) {
            at += 1;
        }
        self.word_start = at;
        if let Some(ahead) = text.as_bytes().get(at..).and_then(<[u8]>::first_chunk::<8>) {
            match ahead[0] {
                b'A'..=b'h' if self.moves < self.quick_moves => {
                    let len = len_before_below(*ahead, b'!') as usize;
                    if let Some(mv) = ahead.get(..len).filter(|_| len < 8).and_then(read) {
                        (self.words.at, self.moves, self.follows_move) = (at + len, self.moves + 1, true);
                        return Ok(Item::Read(mv));
                    }
                }
                b'1'..=b'9' => {
                    if let Some((number, len)) = plain_number(ahead) {
                        (self.words.at, self.follows_move) = (at + len, false);
                        return Ok(Item::Event(Event::MoveNumber(number)));
                    }
                }
                b'{' => {
                    if let Some(comment) = short_comment(text, at, self.options.most(Limit::CommentBytes)) {
                        self.words.at = at + comment.len() + 2;
                        return Ok(Item::Event(Event::Comment(Comment::new(comment.trim_ascii()))));
                    }
                }
                _ => {}
            }
        }
        Ok(self.next_unusual()?.map_or(Item::End, Item::Event))
    }
}

/// A move number with one dot or three, and its length.
#[inline(always)]
fn plain_number(text: &[u8; 8]) -> Option<(u32, usize)> {
    let (mut number, mut digits) = (0, 0);
    while digits < 3 && text[digits].is_ascii_digit() {
        (number, digits) = (number * 10 + u32::from(text[digits] - b'0'), digits + 1);
    }
    let len = digits + if text[digits..].starts_with(b"...") { 3 } else { 1 };
    let next = *text[len + usize::from(text[len] == b' ')..].trim_ascii_start().first()?;
    (text[digits] == b'.' && next.is_ascii() && next != b'.').then_some((number, len))
}

/// The text of the comment that opens at `at`, if it closes within 32 bytes.
#[inline(always)]
fn short_comment(text: &str, at: usize, most: usize) -> Option<&str> {
    let len = bytes::find::<32>(text.as_bytes().get(at + 1..)?.first_chunk()?, &[just(b'}')]).trailing_zeros() as usize;
    text.get(at + 1..at + 1 + len).filter(|_| len < 32 && len <= most)
}
