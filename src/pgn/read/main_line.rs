//! A game's main line, checked, with no tree and no allocation for a move.

use std::ops::ControlFlow;
use std::time::Duration;

use crate::backend::backend::Backend;
use crate::backend::cpu::Cpu;
use crate::backend::dispatch;
use crate::game::annotation::comment::Comment;
use crate::game::annotation::evaluation::Evaluation;
use crate::game::annotation::nag::Nag;
use crate::pgn::read::error::Error;
use crate::pgn::read::events::{Event, Events, Item};
use crate::pgn::read::plain::{Aligned, PlainLine};
use crate::pgn::read::start::{Readable, read_move};
use crate::position::position::Position;
use crate::rules::rules::Rules;

/// A move of the main line with its annotations, from [`Record::annotated_main_line`](crate::pgn::Record::annotated_main_line).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct AnnotatedMove<'a, P: Rules = Position> {
    /// The position before the move.
    pub position: &'a P,
    /// The move, or [`Move::NULL`](crate::Move::NULL).
    pub mv: P::Move,
    /// The comments between the move's number and the move. The first move also gets those before the game.
    pub comments_before: &'a [Comment<'a>],
    /// The comments after the move. The last move also gets those after the result.
    pub comments: &'a [Comment<'a>],
    /// The move's glyphs.
    pub nags: &'a [Nag],
}

impl<P: Rules> AnnotatedMove<'_, P> {
    /// The first [`clock`](Comment::clock) of the comments after the move.
    #[inline]
    #[must_use]
    pub fn clock(&self) -> Option<Duration> {
        self.comments.iter().find_map(|comment| comment.clock())
    }

    /// The first [`elapsed`](Comment::elapsed) time of the comments after the move.
    #[inline]
    #[must_use]
    pub fn elapsed(&self) -> Option<Duration> {
        self.comments.iter().find_map(|comment| comment.elapsed())
    }

    /// The first [`evaluation`](Comment::evaluation) of the comments after the move.
    #[inline]
    #[must_use]
    pub fn evaluation(&self) -> Option<Evaluation> {
        self.comments.iter().find_map(|comment| comment.evaluation())
    }
}

/// The next legal move of the main line, or `None` at its end. `note` gets each event outside variations before it.
#[inline(always)]
fn next_move<'a, P: Readable>(
    events: &mut Events<'a>,
    position: &P,
    mut note: impl FnMut(Event<'a>),
) -> Result<Option<P::Move>, Error> {
    loop {
        match events.next_item(
            #[inline(always)]
            |word| position.read_usual_san(word),
        )? {
            Item::Read(mv) => return Ok(Some(mv)),
            Item::Event(Event::Move(word)) => {
                return read_move(position, word, &events.options)
                    .map(Some)
                    .map_err(|reason| events.move_error::<P>(word, reason));
            }
            Item::Event(Event::MoveNumber(number)) => {
                events.check_number(number, position.fullmove_number());
                note(Event::MoveNumber(number));
            }
            Item::Event(Event::VariationStart) => {
                note(Event::VariationStart);
                events.skip_variation()?;
            }
            Item::Event(event) => note(event),
            Item::End => return events.check_last_position(position).map(|()| None),
        }
    }
}

pub(super) fn plain<P: Readable>(events: Events<'_>, visit: &mut dyn FnMut(&P, P::Move)) -> Result<P, Error> {
    dispatch!(Backend::best(), |cpu| visit_moves(cpu, events, visit))
}

#[inline(always)]
fn visit_moves<P: Readable>(
    cpu: impl Cpu,
    mut events: Events<'_>,
    visit: &mut dyn FnMut(&P, P::Move),
) -> Result<P, Error> {
    // Two positions take turns as parent and child, so that a move costs one copy.
    let start = events.start_position::<P>()?;
    let [Aligned(current), Aligned(spare)] = &mut [Aligned(start), Aligned(start)];
    let (mut current, mut spare) = (current, spare);
    while events.next_tag_comment().is_some() {}
    if let Some(mut line) = events.plain_line::<P, false>(cpu, current) {
        while let Some((piece, mv)) = line.next_move(cpu, current.base()) {
            visit(current, mv.into());
            current.advance(piece, mv);
        }
        events.go_on_after(&line);
    }
    while let Some(mv) = next_move(&mut events, current, drop)? {
        visit(current, mv);
        current.play_into(mv, spare);
        std::mem::swap(&mut current, &mut spare);
    }
    Ok(*current)
}

/// The annotations of the latest move, followed by those that wait for the next.
#[derive(Default)]
struct Notes<'a> {
    comments: Vec<Comment<'a>>,
    nags: Vec<Nag>,
    /// How many of the comments come before the latest move.
    before: usize,
    /// How many comments and glyphs there were when a number announced the next move.
    announced: Option<(usize, usize)>,
}

impl<'a> Notes<'a> {
    #[inline(always)]
    fn take_comments(&mut self, line: &mut PlainLine<'a>) {
        while let Some(comment) = line.next_comment() {
            self.note(Event::Comment(comment));
        }
    }

    #[inline(always)]
    fn note(&mut self, event: Event<'a>) {
        match event {
            Event::Comment(comment) if !comment.as_str().is_empty() => self.comments.push(comment),
            Event::Nag(nag) => self.nags.push(nag),
            Event::MoveNumber(_) => self.announced = self.announced.or(Some((self.comments.len(), self.nags.len()))),
            Event::VariationStart | Event::Result(_) => self.announced = None,
            _ => {}
        }
    }
}

pub(super) type Visitor<'a, P> = &'a mut dyn FnMut(AnnotatedMove<'_, P>) -> ControlFlow<()>;

pub(super) fn annotated<P: Readable>(events: Events<'_>, visit: Visitor<'_, P>) -> Result<P, Error> {
    dispatch!(Backend::best(), |cpu| visit_annotated_moves(cpu, events, visit))
}

#[inline(always)]
fn visit_annotated_moves<P: Readable>(
    cpu: impl Cpu,
    mut events: Events<'_>,
    visit: Visitor<'_, P>,
) -> Result<P, Error> {
    let start = events.start_position::<P>()?;
    let [Aligned(before), Aligned(after)] = &mut [Aligned(start), Aligned(start)];
    let (mut before, mut after, mut notes, mut latest) = (before, after, Notes::default(), None);
    notes.comments.extend(std::iter::from_fn(|| events.next_tag_comment()));
    if let Some(mut line) = events.plain_line::<P, true>(cpu, after) {
        notes.take_comments(&mut line);
        // The last move is left to the events, since its comments may follow the result.
        while !line.is_at_last_move()
            && let Some((piece, mv)) = line.next_move(cpu, after.base())
        {
            let before = notes.comments.len();
            notes.take_comments(&mut line);
            let (comments_before, comments) = notes.comments.split_at(before);
            let flow = visit(AnnotatedMove { position: after, mv: mv.into(), comments_before, comments, nags: &[] });
            after.advance(piece, mv);
            if flow.is_break() {
                return Ok(*after);
            }
            notes.comments.clear();
        }
        events.go_on_after(&line);
    }
    loop {
        let next = next_move(
            &mut events,
            after,
            #[inline(always)]
            |event| notes.note(event),
        );
        if let Some(mv) = latest {
            let all = (notes.comments.len(), notes.nags.len());
            let (comments, nags) = notes.announced.filter(|_| !matches!(next, Ok(None))).unwrap_or(all);
            let (comments_before, comments_after) = notes.comments[..comments].split_at(notes.before);
            let annotated = AnnotatedMove {
                position: before,
                mv,
                comments_before,
                comments: comments_after,
                nags: &notes.nags[..nags],
            };
            if visit(annotated).is_break() {
                return Ok(*after);
            }
            if (comments, nags) == all {
                notes.comments.clear();
                notes.nags.clear();
            } else {
                notes.comments.drain(..comments);
                notes.nags.drain(..nags);
            }
        }
        let Some(mv) = next? else { return Ok(*after) };
        (latest, notes.before, notes.announced) = (Some(mv), notes.comments.len(), None);
        std::mem::swap(&mut before, &mut after);
        before.play_into(mv, after);
    }
}
