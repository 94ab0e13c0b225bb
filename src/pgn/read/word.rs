//! Telling what a piece of movetext is: quickly for plain moves and numbers, and with care for the rest.

use crate::game::annotation::{Nag, SYMBOLS};
use crate::notation::typography::{is_blank, is_dash};
use crate::pgn::read::source::{LOOKAHEAD, first_char};

pub(super) enum Word {
    /// Something that must be a move.
    Move,
    Number(u32),
    Nag(Nag),
    Result(&'static str),
    /// The `e.p.` after a move, or the dots of a move number.
    Filler,
    Stray(char),
}

/// A move number with its dots, and its length.
#[inline(always)]
pub(super) fn plain_number(text: &[u8]) -> Option<(u32, usize)> {
    let text: &[u8; 8] = text.first_chunk()?;
    let (mut number, mut digits) = (0, 0);
    while digits < 4 && text[digits].is_ascii_digit() {
        (number, digits) = (number * 10 + u32::from(text[digits] - b'0'), digits + 1);
    }
    let dots = if text[digits..].starts_with(b"...") { 3 } else { 1 };
    (digits > 0 && text[digits] == b'.' && text[digits + dots] != b'.').then_some((number, digits + dots))
}

/// The text up to a space or a line end, if that is among the first eight bytes.
#[inline(always)]
pub(super) fn short_word(text: &[u8]) -> Option<&[u8]> {
    const EACH_BYTE: u64 = u64::MAX / 255;
    let bytes = u64::from_le_bytes(*text.first_chunk()?);
    // The lowest byte to borrow is the first that is no greater than a space.
    let blanks = bytes.wrapping_sub(EACH_BYTE * 0x21) & !bytes & (EACH_BYTE * 0x80);
    (blanks != 0).then(|| &text[..blanks.trailing_zeros() as usize / 8])
}

/// A word that can only be meant as a move, with nothing attached.
pub(super) fn plain_move(text: &[u8]) -> Option<(Word, usize)> {
    let word = short_word(text)?;
    let bare = word.strip_suffix(b"+").unwrap_or(word);
    let is_move =
        bare.len() > 1 && bare[0].is_ascii_alphabetic() && bare != b"ep" && bare.iter().all(u8::is_ascii_alphanumeric);
    is_move.then_some((Word::Move, word.len()))
}

/// The mark of en passant that the text starts with.
pub(super) fn en_passant_mark(text: &[u8]) -> Option<&'static str> {
    ["e.p.", "e.p", "(e.p.)", "(ep)"].into_iter().find(|mark| text.starts_with(mark.as_bytes()))
}

/// The spellings of a result, in a tag or after the moves.
pub(super) fn result(text: &str) -> Option<&'static str> {
    const DRAW: &str = "1/2-1/2";
    let plain = text.trim().chars().map(|c| if is_dash(c) || c == ':' { '-' } else { c });
    let spellings = [("1-0", "1-0"), ("0-1", "0-1"), ("1/2-1/2", DRAW), ("½-½", DRAW), ("1/2", DRAW), ("*", "*")];
    spellings.into_iter().find(|(spelling, _)| spelling.chars().eq(plain.clone())).map(|(_, result)| result)
}

/// What the text starts with, and its length in bytes. `follows_move` says that no blank lies between it and a move.
pub(super) fn classify(bytes: &[u8], follows_move: bool) -> (Word, usize) {
    let mut chars = [('\0', 0); LOOKAHEAD / 4];
    let (mut count, mut len) = (0, 0);
    while let Some((c, width)) =
        first_char(&bytes[len..]).filter(|&(c, _)| count < chars.len() && (count == 0 || !is_blank(c)))
    {
        len += width;
        chars[count] = (if is_dash(c) { '-' } else { c }, len);
        count += 1;
    }
    let mut text = arrayvec::ArrayString::<LOOKAHEAD>::new();
    chars[..count].iter().for_each(|&(c, _)| text.push(c));
    let (word, taken) = classify_text(&text, follows_move);
    (word, chars[text[..taken].chars().count().max(1) - 1].1)
}

fn classify_text(text: &str, follows_move: bool) -> (Word, usize) {
    let first = text.chars().next().unwrap_or_default();
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let dots = |text: &str| text.len() - text.trim_start_matches(['.', '…']).len();
    let word = &text[..word_len(text)];

    if let Some(mark) = en_passant_mark(text.as_bytes()).or((word == "ep").then_some("ep")) {
        return (Word::Filler, mark.len());
    }
    if let Some(result) = result(if first == '*' { "*" } else { word }) {
        return (Word::Result(result), word.len().max(1));
    }
    if first.is_ascii_digit()
        && !word.starts_with("0-")
        && word != "0000"
        && let Ok(number) = text[..digits(text)].parse()
    {
        return (Word::Number(number), digits(text) + dots(&text[digits(text)..]));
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
    if let Some(&(symbol, number)) = SYMBOLS
        .iter()
        .filter(|(symbol, _)| text.starts_with(symbol) && (*symbol != "N" || word == "N"))
        .max_by_key(|(symbol, _)| symbol.len())
    {
        return (Word::Nag(Nag(number)), symbol.len());
    }
    match first {
        '-' if text.starts_with("--") => (Word::Move, text.len() - text.trim_start_matches('-').len()),
        '.' | '…' if dots(text) > 1 => (Word::Filler, dots(text)),
        '$' if digits(&text[1..]) > 0 => (Word::Move, 1 + digits(&text[1..])),
        '[' => (Word::Move, text.find(']').map_or(text.len(), |end| end + 1)),
        _ if word.is_empty() => (Word::Stray(first), first.len_utf8()),
        _ => (Word::Move, word.len() + suffix_len(&text[word.len()..])),
    }
}

/// Any character that is not known to be punctuation belongs to a word, so that it is reported and never skipped.
fn is_word_char(c: char) -> bool {
    !(c.is_control()
        || "{}()[];,.…$*!?+#=-/:\\\"'†‡".contains(c)
        || !c.is_ascii() && SYMBOLS.iter().any(|(symbol, _)| symbol.starts_with(c)))
}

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
fn suffix_len(text: &str) -> usize {
    let mut rest = match text.as_bytes() {
        [b'(', b'Q' | b'R' | b'B' | b'N', b')', ..] => &text[3..],
        _ => text.strip_prefix(".p.").or(text.strip_prefix(".p")).unwrap_or(text),
    };
    while let Some(shorter) =
        rest.strip_prefix(['+', '#', '†', '‡']).filter(|after| !after.starts_with(['-', '=', '/']))
    {
        rest = shorter;
    }
    text.len() - rest.len()
}
