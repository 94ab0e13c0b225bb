//! Finding where a comment ends, or that it never does.

use std::io::Read;

use crate::game::error::EditError;
use crate::game::limits::MAX_COMMENT_BYTES;
use crate::pgn::read::error::{Error, ErrorKind};
use crate::pgn::read::header::starts_tag;
use crate::pgn::read::source::{Source, is_line_end};

/// Consumes a comment in braces.
///
/// A comment may quote tags. But if it reaches a line of tags after a result, or opens a comment after such a line, it
/// has run into the next game, and reading resumes at those tags. `no_brace_left` saves scanning to the end twice.
#[inline]
pub(super) fn braced<R: Read>(source: &mut Source<R>, no_brace_left: &mut bool) -> Result<(), Error> {
    let len = if *no_brace_left { None } else { plain(source.rest()) };
    match len {
        Some(len) => {
            source.consume(len);
            Ok(())
        }
        None => across_lines(source, no_brace_left),
    }
}

/// The length of the comment that the text starts with, if each further line of it starts with a letter or a digit.
#[inline]
pub(super) fn plain(text: &[u8]) -> Option<usize> {
    let text = text[..text.len().min(MAX_COMMENT_BYTES)].strip_prefix(b"{")?;
    let may_end = |&at: &usize| {
        text[at] == b'}' || !text.get(at + 1).is_some_and(|&next| next.is_ascii_alphanumeric() || next == b'\n')
    };
    memchr::memchr3_iter(b'}', b'\n', b'\r', text).find(may_end).filter(|&end| text[end] == b'}').map(|end| end + 2)
}

fn across_lines<R: Read>(source: &mut Source<R>, no_brace_left: &mut bool) -> Result<(), Error> {
    let (mut ahead, mut tags) = (1, None);
    while !*no_brace_left && ahead <= MAX_COMMENT_BYTES + 1 {
        ahead = source.span(ahead, MAX_COMMENT_BYTES + 1, |byte| !matches!(byte, b'{' | b'}' | b'\n' | b'\r'));
        match source.peek(ahead) {
            Some(b'}') => {
                source.consume(ahead + 1);
                return Ok(());
            }
            Some(b'{') if tags.is_some() => break,
            Some(byte) if is_line_end(byte) && tags.is_none() && starts_tag(source, ahead + 1) => {
                tags = Some(ahead + 1);
                let before = source.rest()[..ahead].trim_ascii_end();
                if ["1-0", "0-1", "1/2-1/2", "*"].iter().any(|result| before.ends_with(result.as_bytes())) {
                    break;
                }
            }
            Some(_) => {}
            None => *no_brace_left = tags.is_none(),
        }
        ahead += 1;
    }
    if tags.is_some() || *no_brace_left {
        let error = source.error(ErrorKind::UnclosedComment);
        source.consume(tags.unwrap_or(1));
        return Err(error);
    }
    let error = source.error(EditError::CommentTooLong);
    loop {
        source.skip_while(|byte| byte != b'}' && !is_line_end(byte));
        let Some(byte) = source.peek(0) else { return Err(error) };
        source.consume(1);
        if byte == b'}' || starts_tag(source, 0) {
            return Err(error);
        }
    }
}

/// Consumes a comment from a semicolon to the end of the line.
pub(super) fn to_line_end<R: Read>(source: &mut Source<R>) -> Result<(), Error> {
    let len = source.span(1, MAX_COMMENT_BYTES + 2, |byte| !is_line_end(byte));
    if len <= MAX_COMMENT_BYTES + 1 {
        source.consume(len);
        return Ok(());
    }
    let error = source.error(EditError::CommentTooLong);
    source.skip_while(|byte| !is_line_end(byte));
    Err(error)
}

/// The text of a consumed comment, without its marks.
pub(super) fn text(token: &[u8]) -> &[u8] {
    match token {
        [b'{', text @ .., b'}'] | [_, text @ ..] => text,
        [] => token,
    }
}
