//! Telling what a piece of movetext is.

use crate::game::annotation::nag::{Nag, SYMBOLS};
use crate::game::tags::values::GameResult;
use crate::pgn::read::scan::count_scanned;
use crate::text::encoding::{decode, first_char};
use crate::text::typography::{is_blank, is_dash};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Word {
    /// Something that must be a move.
    Move,
    Number(u32),
    Nag(Nag),
    Result(GameResult),
    /// With its braces or its semicolon.
    Comment,
    Open,
    Close,
    /// The `e.p.` after a move, the dots of a move number, or an escape line.
    Filler,
    Stray(char),
}

/// The words of movetext, each with its text. A comment ends at its first `}`.
#[derive(Clone)]
pub(super) struct Words<'a> {
    pub(super) text: &'a str,
    pub(super) at: usize,
}

impl<'a> Words<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    /// The words outside variations.
    #[inline]
    pub(super) fn main_line(self) -> impl Iterator<Item = (Word, &'a str)> {
        let mut depth = 0_usize;
        self.filter(move |&(word, _)| {
            depth = (depth + usize::from(word == Word::Open)).saturating_sub(usize::from(word == Word::Close));
            depth == 0
        })
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = (Word, &'a str);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let rest = self.text[self.at..].trim_start_matches(|c| is_blank(c) && c != '\0' && c != '\u{1A}');
        let before = &self.text[..self.text.len() - rest.len()];
        let line_len = || memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let (word, len) = match *rest.as_bytes().first()? {
            b'{' => (Word::Comment, memchr::memchr(b'}', rest.as_bytes()).map_or(rest.len(), |end| end + 1)),
            b';' => (Word::Comment, line_len()),
            b'%' if before.strip_suffix('\u{FEFF}').unwrap_or(before).ends_with(['\n', '\r']) => {
                (Word::Filler, line_len())
            }
            b')' => (Word::Close, 1),
            _ => classify(rest, before.bytes().last().is_some_and(|byte| is_word_byte(byte) || b"+#".contains(&byte))),
        };
        count_scanned(before.len() + len - self.at);
        self.at = before.len() + len;
        Some((word, &rest[..len]))
    }
}

/// What the text starts with, and its length in bytes. `follows_move` says that no blank lies between it and a move.
#[inline]
fn classify(text: &str, follows_move: bool) -> (Word, usize) {
    const LONGEST: usize = 16;
    if let Some((result, len)) = result_at(text.as_bytes()) {
        return (Word::Result(result), len);
    }
    let mut plain = arrayvec::ArrayString::<{ 4 * LONGEST }>::new();
    let chars = text.chars().take(LONGEST).enumerate().take_while(|&(index, c)| index == 0 || !is_blank(c));
    chars.for_each(|(_, c)| plain.push(if is_dash(c) { '-' } else { c }));
    let (word, len) = classify_plain(&plain, follows_move);
    let mut len: usize = text.chars().take(plain[..len].chars().count().max(1)).map(char::len_utf8).sum();
    if word == Word::Move {
        let is_glued_result =
            |&at: &usize| ends_like_move(&text.as_bytes()[..at]) && result_at(&text.as_bytes()[at..]).is_some();
        len = (2..len).find(is_glued_result).unwrap_or(len);
    }
    // The dots of a move number may stand apart from it.
    while let (Word::Number(_), rest) = (word, text[len..].trim_ascii_start())
        && dots(rest) > 0
    {
        len = text.len() - rest.len() + dots(rest);
    }
    (word, len)
}

fn dots(text: &str) -> usize {
    text.len() - text.trim_start_matches(['.', '…']).len()
}

#[inline]
fn classify_plain(text: &str, follows_move: bool) -> (Word, usize) {
    let first = text.chars().next().unwrap_or_default();
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let word = &text[..word_len(text)];

    let marks = ["e.p.", "e.p", "(e.p.)", "(ep)"];
    if let Some(mark) = marks.into_iter().find(|mark| text.starts_with(mark)).or((word == "ep").then_some("ep")) {
        return (Word::Filler, mark.len());
    }
    if first.is_ascii_digit()
        && !word.starts_with("0-")
        && !word.starts_with("0:")
        && word != "0000"
        && let Ok(number) = text[..digits(text)].parse()
    {
        return (Word::Number(number), digits(text));
    }
    if first == '$'
        && let Ok(number) = text[1..=digits(&text[1..])].parse()
    {
        return (Word::Nag(Nag(number)), 1 + digits(&text[1..]));
    }
    // A figurine that was lost in a change of encoding leaves `?f3`, which must not become a pawn's move.
    if first == '?' && !follows_move && text[1..].starts_with(char::is_alphabetic) {
        return (Word::Move, 1 + word_len(&text[1..]));
    }
    let symbols = SYMBOLS
        .iter()
        .filter(|(symbol, _)| symbol.as_bytes().first() == text.as_bytes().first())
        .filter(|(symbol, _)| text.starts_with(symbol) && (!first.is_ascii_alphabetic() || word == *symbol));
    if let Some(&(symbol, number)) = symbols.max_by_key(|(symbol, _)| symbol.len()) {
        return (Word::Nag(Nag(number)), symbol.len());
    }
    match first {
        '(' => (Word::Open, 1),
        '-' if text.starts_with("-/-") || text.starts_with("-:-") => (Word::Move, 3),
        '-' if text.starts_with("--") => (Word::Move, text.len() - text.trim_start_matches('-').len()),
        '.' | '…' if dots(text) > 1 || first == '…' => (Word::Filler, dots(text)),
        '$' if digits(&text[1..]) > 0 => (Word::Move, 1 + digits(&text[1..])),
        '[' => (
            Word::Move,
            text.find(['{', '(', ')', ';', ']'])
                .map_or(text.len(), |end| end + usize::from(text[end..].starts_with(']'))),
        ),
        _ if word.is_empty() => (Word::Stray(first), first.len_utf8()),
        _ => (Word::Move, word.len() + suffix_len(&text[word.len()..])),
    }
}

/// Any character that is not known to be punctuation belongs to a word, so that it is reported and never skipped.
#[inline]
fn is_word_char(c: char) -> bool {
    match u8::try_from(c) {
        Ok(byte) if byte.is_ascii() => is_word_byte(byte),
        _ => !(c.is_control() || "…†‡".contains(c) || SYMBOLS.iter().any(|(symbol, _)| symbol.starts_with(c))),
    }
}

#[inline]
pub(super) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'%' | b'&' | b'<' | b'>' | b'@' | b'^' | b'_' | b'`' | b'|')
}

#[inline]
fn word_len(text: &str) -> usize {
    let mut len = 0;
    for (index, c) in text.char_indices() {
        let joins = len > 0 && len == index && "-/:=".contains(c);
        if is_word_char(c) {
            len = index + c.len_utf8();
        } else if !joins {
            break;
        }
    }
    len
}

/// What still belongs to a move after its last letter or digit.
#[inline]
fn suffix_len(text: &str) -> usize {
    let mut rest = match text.as_bytes() {
        [b'(', b'A'..=b'Z', b')', ..] => &text[3..],
        _ => text.strip_prefix(".p.").or(text.strip_prefix(".p")).unwrap_or(text),
    };
    while let Some(shorter) =
        rest.strip_prefix(['+', '#', '†', '‡']).filter(|after| !after.starts_with(['-', '=', '/']))
    {
        rest = shorter;
    }
    text.len() - rest.len()
}

/// The result that the text starts with, and its length. `0-0` and the other forfeits that read like a move or a glyph are
/// not taken.
#[inline]
pub(super) fn result_at(text: &[u8]) -> Option<(GameResult, usize)> {
    match text {
        [b'*', ..] => return Some((GameResult::Unfinished, 1)),
        b"1-0" => return Some((GameResult::WhiteWins, 3)),
        b"0-1" => return Some((GameResult::BlackWins, 3)),
        b"1/2-1/2" => return Some((GameResult::Draw, 7)),
        _ => {}
    }
    let is_join = |c: char| is_dash(c) || matches!(c, '/' | ':');
    let spaces = |at: usize| at + usize::from(text.get(at) == Some(&b' '));
    let first = score_len(text)?;
    let dash = first_char(&text[spaces(first)..]).filter(|&(c, _)| c != '/' && is_join(c));
    let second = dash.map(|(_, width)| spaces(spaces(first) + width));
    let len = second.and_then(|at| Some(at + score_len(&text[at..])?)).unwrap_or(first);

    let after = decode(&text[len..text.len().min(len + 8)]);
    let is_whole = !after.trim_start_matches(is_join).starts_with(|c| !is_blank(c) && is_word_char(c));
    let result = (len > 1 && is_whole).then(|| decode(&text[..len]).parse().ok())??;
    (result != GameResult::DoubleForfeit).then_some((result, len))
}

/// The length of one side's score at the start of a text.
#[inline]
fn score_len(text: &[u8]) -> Option<usize> {
    match text {
        [b'1', b'/', b'2', ..] | [b'0', b'.', b'5', ..] => Some(3),
        [0xC2, 0xBD, ..] => Some(2),
        [b'0' | b'1' | 0xBD, ..] => Some(1),
        _ => None,
    }
}

/// Whether a text ends as a move does, so that a result may be glued to it.
#[inline]
pub(super) fn ends_like_move(text: &[u8]) -> bool {
    matches!(
        text,
        [.., b'a'..=b'h', b'1'..=b'8'] | [.., b'=' | b'1' | b'8', b'Q' | b'R' | b'B' | b'N'] | [.., b'-', b'O']
    )
}

#[inline]
pub(super) fn ends_with_result(text: &[u8]) -> bool {
    ["1-0", "0-1", "1/2-1/2", "½-½", "0.5-0.5", "*"]
        .iter()
        .any(|result| text.trim_ascii_end().ends_with(result.as_bytes()))
}

/// Whether a word has the shape of a move in any language: it names a square, or is castling.
#[inline]
pub(super) fn looks_like_move(word: &str) -> bool {
    let names_square = word.as_bytes().windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']));
    names_square && word.chars().count() <= 10 || ["O-O", "0-0", "o-o"].iter().any(|start| word.starts_with(start))
}

/// Whether text starts like a game's moves rather than like a heading, a rule or a note. An `Err` is a guess that
/// further lines could change.
#[inline]
pub(super) fn starts_like_movetext(text: &str) -> Result<bool, bool> {
    if text.starts_with('#') || text.starts_with("//") {
        return Ok(false);
    }
    /// How many words are enough to tell.
    const MOST_WORDS: usize = 12;
    let (mut numbers, mut moves, mut others, mut words) = (0, 0, 0, Words::new(text));
    for _ in 0..MOST_WORDS {
        let Some((word, spelling)) = words.next() else { return Err(moves > 0) };
        let is_numbered = numbers > 0;
        let rest = text[words.at..].trim_start_matches([' ', '\t']);
        match word {
            // A row of stars is a rule.
            Word::Result(_) => {
                return Ok(is_numbered
                    || moves > 0
                    || others == 0 && !rest.starts_with('*') && !rest.starts_with(char::is_alphabetic));
            }
            Word::Number(_) if moves > 0 => return Ok(true),
            Word::Number(_) if numbers == 2 => return Ok(false),
            Word::Number(_) if others == 0 => numbers += 1,
            Word::Move if looks_like_move(spelling) || is_numbered && matches!(spelling, "--" | "Z0") => moves += 1,
            Word::Move if !is_numbered || others == 2 => return Ok(false),
            Word::Move | Word::Nag(_) | Word::Stray(_) if moves == 0 => others += 1,
            _ => {}
        }
        if moves > usize::from(!is_numbered) {
            return Ok(true);
        }
        // A line with nothing of a game on it is not saved by the next.
        if rest.is_empty() && others > 0 && moves == 0 {
            return Ok(false);
        }
    }
    Ok(moves > 0)
}

/// Whether a word may be part of a remark such as `mate` or `White resigns` after the last move.
#[inline]
pub(super) fn is_closing_word(word: &str) -> bool {
    const WORDS: &str = "abandoned adjourned agreed agreement and black by checkmate checkmated draw drawn forfeit \
                         forfeits loses lost mate mated mates on repetition resign resignation resigned resigns \
                         stalemate time white wins won";
    word.bytes().all(|byte| byte.is_ascii_alphabetic())
        && WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}
