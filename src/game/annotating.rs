//! Setting the comments, commands and glyphs of the move at the cursor.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;
use core::time::Duration;

use crate::game::annotation::annotation::Annotation;
use crate::game::annotation::comment::{Comment, fraction};
use crate::game::annotation::comment_text::CommentText;
use crate::game::annotation::evaluation::Evaluation;
use crate::game::annotation::marks::{Arrow, Circle};
use crate::game::annotation::nag::Nag;
use crate::game::error::EditError;
use crate::game::game::GameOf;
use crate::game::limits::MAX_COMMENT_BYTES;
use crate::game::tree::slot::Slot;
use crate::rules::rules::Rules;

/// # Annotating
///
/// [`set_comment`](Self::set_comment) replaces the whole text. [`set_prose`](Self::set_prose) and the setters of the
/// commands each replace their own part, and leave the rest alone.
///
/// ```
/// use std::time::Duration;
///
/// let mut game: rayboard::Game = "1. e4 {[%eval 0.3] best by test} *".parse()?;
/// game.forward();
/// game.set_clock(Some(Duration::from_secs(298)))?;
/// game.set_prose("the usual move")?;
/// assert_eq!(game.current().comment(), "the usual move [%clk 0:04:58] [%eval 0.3]");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl<P: Rules> GameOf<P> {
    /// Sets the comment after the move at the cursor, or at the start the one before the game.
    ///
    /// PGN wraps comments and ends them at a brace, so two things change: each run of spaces, line breaks and other
    /// control characters becomes one space, and `}` becomes `)`.
    ///
    /// # Errors
    ///
    /// If it is longer than [`MAX_COMMENT_BYTES`](crate::pgn::MAX_COMMENT_BYTES).
    pub fn set_comment(&mut self, text: &str) -> Result<(), EditError> {
        self.tree.annotation_mut(self.cursor).after = comment(text)?;
        Ok(())
    }

    /// Sets the comment that leads up to the move at the cursor. The text changes as in
    /// [`set_comment`](Self::set_comment).
    ///
    /// # Errors
    ///
    /// If it is too long, or the cursor is at the start.
    pub fn set_comment_before(&mut self, text: &str) -> Result<(), EditError> {
        self.move_annotation()?.before = comment(text)?;
        Ok(())
    }

    /// Sets the glyphs of the move at the cursor.
    ///
    /// # Errors
    ///
    /// If the cursor is at the start.
    pub fn set_nags(&mut self, nags: &[Nag]) -> Result<(), EditError> {
        self.move_annotation()?.nags = nags.into();
        Ok(())
    }

    fn move_annotation(&mut self) -> Result<&mut Annotation, EditError> {
        if self.cursor == Slot::ROOT { Err(EditError::NoMove) } else { Ok(self.tree.annotation_mut(self.cursor)) }
    }

    /// Sets several separate comments after the move. A blank line in one is a paragraph break.
    ///
    /// # Errors
    ///
    /// If one is too long.
    pub fn set_comments(&mut self, comments: impl IntoIterator<Item: AsRef<str>>) -> Result<(), EditError> {
        self.tree.annotation_mut(self.cursor).after = checked(comments)?;
        Ok(())
    }

    /// Replaces [the words](crate::game::Node::prose) after the move, and keeps its commands.
    ///
    /// A blank line is a paragraph break. The text stays text: `[%` becomes `[ %`, and `}` becomes `)`.
    ///
    /// # Errors
    ///
    /// If the comment would be too long.
    pub fn set_prose(&mut self, text: &str) -> Result<(), EditError> {
        if text == self.current().prose() {
            return Ok(());
        }
        let (mut comment, old) = (text.replace("[%", "[ %"), self.current().comment());
        comment.truncate(comment.trim_end().len());
        Comment::new(old).located_commands().for_each(|command| comment.extend([" ", &old[command.range]]));
        self.set_comments([comment])
    }

    /// Sets or removes `[%clk]`, the time left after the move, rounded to milliseconds.
    ///
    /// # Errors
    ///
    /// If the comment would be too long.
    pub fn set_clock(&mut self, clock: Option<Duration>) -> Result<(), EditError> {
        self.set_command("clk", clock.map(time))
    }

    /// Sets or removes `[%emt]`, the time that the move took, rounded to milliseconds.
    ///
    /// # Errors
    ///
    /// If the comment would be too long.
    pub fn set_elapsed(&mut self, elapsed: Option<Duration>) -> Result<(), EditError> {
        self.set_command("emt", elapsed.map(time))
    }

    /// Sets or removes `[%eval]`.
    ///
    /// # Errors
    ///
    /// If the comment would be too long.
    pub fn set_evaluation(&mut self, evaluation: Option<Evaluation>) -> Result<(), EditError> {
        self.set_command("eval", evaluation)
    }

    /// Replaces the arrows, which are kept in `[%cal]`.
    ///
    /// # Errors
    ///
    /// If the comment would be too long.
    pub fn set_arrows(&mut self, arrows: &[Arrow]) -> Result<(), EditError> {
        self.set_command("cal", arrows)
    }

    /// Replaces the circles, which are kept in `[%csl]`.
    ///
    /// # Errors
    ///
    /// If the comment would be too long.
    pub fn set_circles(&mut self, circles: &[Circle]) -> Result<(), EditError> {
        self.set_command("csl", circles)
    }

    /// Removes every command of this name. Any values make a new one, at the start of the first comment.
    fn set_command(&mut self, name: &str, values: impl IntoIterator<Item: Display>) -> Result<(), EditError> {
        let mut comments = self.current().comments();
        for comment in &mut comments {
            // Taking a command out of the middle of a malformed one may complete that.
            while Comment::new(comment).command(name).is_some() {
                *comment = Comment::new(comment).without(|other| other == name);
            }
        }
        let values: Vec<_> = values.into_iter().map(|value| value.to_string()).collect();
        if !values.is_empty() {
            comments.resize(comments.len().max(1), String::new());
            comments[0].insert_str(0, &format!("[%{name} {}] ", values.join(",")));
        }
        self.set_comments(comments)
    }
}

/// `h:mm:ss`, with a fraction if there is one. Some readers take more than three decimals for prose.
#[inline]
fn time(exact: Duration) -> String {
    let milliseconds = Duration::from_millis(u64::from(exact.subsec_nanos() + 500_000) / 1_000_000);
    let time = Duration::from_secs(exact.as_secs()).saturating_add(milliseconds);
    let seconds = time.as_secs();
    format!("{}:{:02}:{:02}{}", seconds / 3600, seconds / 60 % 60, seconds % 60, fraction(time))
}

/// One comment of one paragraph.
#[inline]
fn comment(text: &str) -> Result<CommentText, EditError> {
    checked([text.replace(['\n', '\r'], " ")])
}

fn checked(comments: impl IntoIterator<Item: AsRef<str>>) -> Result<CommentText, EditError> {
    let text = CommentText::from_iter(comments);
    // The writer may put a space before a paragraph.
    let fits = |comment: &String| comment.len() + comment.matches("\n\n").count() <= MAX_COMMENT_BYTES;
    if text.comments().iter().all(fits) { Ok(text) } else { Err(EditError::CommentTooLong) }
}
