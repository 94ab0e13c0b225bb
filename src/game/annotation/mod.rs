//! What a move can carry: comments, their commands, and glyphs.

pub(crate) mod annotation;
pub(crate) mod comment;
pub(crate) mod comment_text;
pub(crate) mod evaluation;
pub(crate) mod marks;
pub(crate) mod nag;
