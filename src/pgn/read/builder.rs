//! From events to a [`GameOf`].

use std::mem::take;

use crate::backend::backend::Backend;
use crate::backend::cpu::Cpu;
use crate::backend::dispatch;
use crate::game::annotation::annotation::Annotation;
use crate::game::draft::Draft;
use crate::game::game::GameOf;
use crate::game::tree::slot::Slot;
use crate::game::warning::WarningKind;
use crate::pgn::read::error::Error;
use crate::pgn::read::events::{Event, Events, Item};
use crate::pgn::read::plain::Aligned;
use crate::pgn::read::start::{Readable, read_move};

/// The main line or an open variation.
struct Line<P> {
    node: Slot,
    /// The positions after and before the latest move, which take turns.
    positions: [P; 2],
    moves: usize,
}

impl<P: Copy> Line<P> {
    fn new(node: Slot, position: P) -> Self {
        Self { node, positions: [position; 2], moves: 0 }
    }

    fn position(&self) -> &P {
        &self.positions[self.moves % 2]
    }
}

struct Builder<'a, P: Readable> {
    events: Events<'a>,
    draft: Draft<P>,
    line: Line<P>,
    outer: Vec<Line<P>>,
    /// What belongs to the next move.
    pending: Annotation,
    /// Whether a bracket or a move number has announced the next move.
    announced: bool,
}

pub(super) fn build<P: Readable>(mut events: Events<'_>) -> Result<GameOf<P>, Error> {
    let start = events.start_position::<P>()?;
    let draft = Draft::new(start, events.frame.movetext.len() / 4);
    let line = Line::new(draft.root(), start);
    let mut builder =
        Builder { events, draft, line, outer: Vec::new(), pending: Annotation::default(), announced: false };
    let reading = &mut builder;
    let outcome = dispatch!(Backend::best(), |cpu| reading.read_movetext(cpu));
    let Builder { events, draft, .. } = builder;
    let mut game = draft.finish(events.frame.tags.iter(events.head), events.settled_result());
    game.warnings = events.warnings().into();
    match outcome {
        Ok(()) => Ok(game),
        Err(error) => Err(error.with_partial_game(game)),
    }
}

impl<P: Readable> Builder<'_, P> {
    #[inline(always)]
    fn read_movetext(&mut self, cpu: impl Cpu) -> Result<(), Error> {
        while let Some(comment) = self.events.next_tag_comment() {
            self.draft.annotation(self.line.node).after.push(comment.as_str());
        }
        if let Some(mut plain) = self.events.plain_line::<P, true>(cpu, self.line.position()) {
            let Aligned(position) = &mut Aligned(*self.line.position());
            loop {
                while let Some(comment) = plain.next_comment() {
                    self.draft.annotation(self.line.node).after.push(comment.as_str());
                }
                let Some((piece, mv)) = plain.next_move(cpu, position.base()) else { break };
                position.advance(piece, mv);
                self.line.node = self.draft.add(self.line.node, mv.into());
            }
            // No variation follows, so the position before the last move is not needed.
            (self.line.positions, self.line.moves) = ([*position; 2], plain.moves);
            self.events.go_on_after(&plain);
        }
        loop {
            let position = self.line.position();
            match self.events.next_item(
                #[inline(always)]
                |word| position.read_usual_san(word),
            )? {
                Item::Read(mv) => self.play(mv),
                Item::Event(Event::Move(word)) => self.play_word(word)?,
                Item::Event(Event::MoveNumber(number)) => {
                    self.events.check_number(number, position.fullmove_number());
                    self.announced = true;
                }
                Item::Event(Event::Comment(comment)) if self.announced => self.pending.before.push(comment.as_str()),
                Item::Event(Event::Comment(comment)) => {
                    self.draft.annotation(self.line.node).after.push(comment.as_str())
                }
                Item::Event(Event::Nag(nag)) if self.announced || self.line.moves == 0 => self.pending.nags.push(nag),
                Item::Event(Event::Nag(nag)) => self.draft.annotation(self.line.node).nags.push(nag),
                Item::Event(Event::VariationStart) => self.open()?,
                Item::Event(Event::VariationEnd) => self.close(),
                Item::Event(Event::Result(_)) => self.flush_pending(),
                Item::End => {
                    self.flush_pending();
                    return self.events.check_last_position(self.line.position());
                }
            }
        }
    }

    fn play_word(&mut self, word: &str) -> Result<(), Error> {
        match read_move(self.line.position(), word, &self.events.options) {
            Ok(mv) => self.play(mv),
            Err(reason) if self.outer.is_empty() => return Err(self.events.move_error::<P>(word, reason)),
            Err(reason) => {
                self.events.warn(WarningKind::VariationCut { word: word.into(), reason });
                self.pending.nags.clear();
                self.pending.before.push(&self.events.take_variation()?);
                self.close();
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn play(&mut self, mv: P::Move) {
        let [even, odd] = &mut self.line.positions;
        let (parent, child) = if self.line.moves.is_multiple_of(2) { (even, odd) } else { (odd, even) };
        parent.play_into(mv, child);
        (self.line.node, self.line.moves) = (self.draft.add(self.line.node, mv), self.line.moves + 1);
        if !self.pending.is_empty() {
            *self.draft.annotation(self.line.node) = take(&mut self.pending);
        }
        self.announced = false;
    }

    fn open(&mut self) -> Result<(), Error> {
        let Some(parent) = self.draft.parent(self.line.node).filter(|_| self.line.moves > 0) else {
            self.events.warn(WarningKind::Unattached);
            let variation = self.events.take_variation()? + ")";
            if self.announced { &mut self.pending.before } else { &mut self.draft.annotation(self.line.node).after }
                .push(&variation);
            return Ok(());
        };
        self.flush_pending();
        let variation = Line::new(parent, self.line.positions[(self.line.moves + 1) % 2]);
        self.outer.push(std::mem::replace(&mut self.line, variation));
        self.announced = true;
        Ok(())
    }

    fn close(&mut self) {
        // The comment of a variation with no moves goes to the move that it was to replace.
        if self.line.moves > 0 {
            self.flush_pending();
        }
        if let Some(line) = self.outer.pop() {
            self.line = line;
        }
        self.flush_pending();
    }

    /// The announced move has not come, so what was meant for it goes to the latest one.
    fn flush_pending(&mut self) {
        self.announced = false;
        let pending = take(&mut self.pending);
        if !pending.nags.is_empty() {
            self.events.warn(WarningKind::Unattached);
        }
        for comment in pending.before.comments() {
            self.draft.annotation(self.line.node).after.push(&comment);
        }
    }
}
