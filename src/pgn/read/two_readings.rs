//! Finding text whose two readings give different moves. Only the position can tell whether both are legal.
//!
//! A game is searched only if it has a `{` in a comment, or an `N` before a square.

use arrayvec::ArrayVec;

use crate::pgn::read::error::ErrorKind;
use crate::pgn::read::options::Options;
use crate::pgn::read::start::read_move;
use crate::pgn::read::word::{Word, Words, looks_like_move};
use crate::position::position::Position;

/// The index of the first such text in a movetext, with the error for it. A position is `None` where it is unknown: in a
/// variant, or after an illegal move.
#[inline]
pub(super) fn find(
    movetext: &str,
    start: Option<Position>,
    has_loose_brace: bool,
    options: &Options,
) -> Option<(usize, ErrorKind)> {
    // For the main line and each open variation: the positions before and after its latest move.
    let (mut line, mut outer, mut words) = ([None, start], Vec::new(), Words::new(movetext));
    let mut follows_move = false;
    while let Some((word, text)) = words.next() {
        let (at, position) = (words.at - text.len(), line[1]);
        match word {
            Word::Move => line = [position, position.and_then(|position| play(&position, text, options))],
            Word::Open => {
                outer.push(line);
                line = [None, line[0]];
            }
            Word::Close => line = outer.pop().unwrap_or(line),
            Word::Nag(_) if text == "N" => {
                let square =
                    words.clone().next().filter(|&(word, _)| word == Word::Move).map_or("", |(_, square)| square);
                let knight_move = position.and_then(|position| play(&position, &format!("N{square}"), options));
                if knight_move.is_some() && follows_move {
                    return Some((at, ErrorKind::LooseKnight(square.into())));
                } else if knight_move.is_some() {
                    (line, _) = ([position, knight_move], words.next());
                    follows_move = true;
                }
            }
            Word::Comment if has_loose_brace => {
                let before_last_brace = text.strip_prefix('{').and_then(|inside| inside.rsplit_once('{'));
                if before_last_brace.is_some_and(|(inside, _)| continues_game(inside, words.clone(), position, options))
                {
                    return Some((at, ErrorKind::MissingBrace));
                }
            }
            _ => {}
        }
        follows_move =
            matches!(word, Word::Move | Word::Close) || follows_move && !matches!(word, Word::Number(_) | Word::Open);
    }
    None
}

#[inline]
fn play(position: &Position, word: &str, options: &Options) -> Option<Position> {
    read_move(position, word, options).ok().map(|mv| position.play_unchecked(mv))
}

/// A few positions, which some of a text's moves may have reached.
type Lines = ArrayVec<Position, 8>;

/// Whether moves inside a comment, each run of which ends at a `{`, can be played from the position, and the words after the
/// comment can follow them.
#[inline]
fn continues_game(inside: &str, after: Words<'_>, start: Option<Position>, options: &Options) -> bool {
    let Some(start) = start else {
        let last = Words::new(inside).main_line().filter(|(word, _)| *word == Word::Move).last();
        return last.is_some_and(|(_, word)| looks_like_move(word));
    };
    let mut reached = Lines::new();
    for part in inside.split('{') {
        // The moves may begin at any word.
        let (starts, mut lines) = (if reached.is_empty() { &[start][..] } else { &reached }, Lines::new());
        for (number, word, text) in numbered(Words::new(part).main_line()) {
            match word {
                Word::Move => lines = play_each(lines.iter().chain(starts), number, text, options),
                _ if !lines.is_empty() => return true,
                _ => {}
            }
        }
        reached = if lines.is_empty() { reached } else { lines };
    }
    let next = numbered(after.take(16).take_while(|(word, _)| !matches!(word, Word::Open | Word::Close))).next();
    match next {
        Some((number, Word::Move, text)) => !play_each(reached.iter(), number, text, options).is_empty(),
        _ => !reached.is_empty(),
    }
}

/// The moves and results among some words, each with the number before it.
#[inline]
fn numbered<'a>(words: impl Iterator<Item = (Word, &'a str)>) -> impl Iterator<Item = (Option<u32>, Word, &'a str)> {
    let mut number = None;
    words.filter_map(move |(word, text)| {
        if let Word::Number(found) = word {
            number = Some(found);
        }
        matches!(word, Word::Move | Word::Result(_)).then(|| (number.take(), word, text))
    })
}

#[inline]
fn play_each<'a>(
    positions: impl Iterator<Item = &'a Position>,
    number: Option<u32>,
    word: &str,
    options: &Options,
) -> Lines {
    let numbered = positions.filter(|position| number.is_none_or(|number| number == position.fullmove_number()));
    numbered.filter_map(|position| play(position, word, options)).take(Lines::new().capacity()).collect()
}
