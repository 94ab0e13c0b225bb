//! From tokens to a [`Game`].

use std::io::Read;
use std::mem::take;

use crate::game::annotation::{Annotation, append_comment};
use crate::game::record::Game;
use crate::game::tree::NodeId;
use crate::notation::encoding::decode;
use crate::pgn::read::error::{Error, ErrorKind, WarningKind};
use crate::pgn::read::lexer::{Lexer, Token};
use crate::pgn::read::{comment, word};
use crate::position::playable::Position;

/// The main line or an open variation.
struct Line {
    node: NodeId,
    position: Position,
    /// The position before this line's latest move, once it has one.
    before: Option<Position>,
}

pub(super) struct Builder<'a, R> {
    lexer: &'a mut Lexer<R>,
    pub(super) game: Game,
    line: Line,
    outer: Vec<Line>,
    /// What belongs to the next move.
    pending: Annotation,
    /// Whether a bracket or a move number has announced the next move.
    announced: bool,
}

impl<'a, R: Read> Builder<'a, R> {
    pub(super) fn new(lexer: &'a mut Lexer<R>, position: Position) -> Self {
        let line = Line { node: NodeId::ROOT, position, before: None };
        Self {
            lexer,
            game: Game::new(position),
            line,
            outer: Vec::new(),
            pending: Annotation::default(),
            announced: false,
        }
    }

    pub(super) fn build(&mut self) -> Result<(), Error> {
        let tags = self.lexer.header.iter().filter(|(name, _)| !matches!(*name, "FEN" | "SetUp" | "Result"));
        let copied = tags.into_iter().try_for_each(|(name, value)| self.game.set_tag(name, value));
        copied.map_err(|error| self.lexer.source.error(error))?;
        if !self.lexer.intro.is_empty() {
            self.game.tree[NodeId::ROOT].annotation_mut().after = take(&mut self.lexer.intro);
        }
        let moves = self.read_movetext();
        self.settle_result().and(moves)
    }

    fn read_movetext(&mut self) -> Result<(), Error> {
        loop {
            match self.lexer.next()? {
                Token::Move => self.play()?,
                Token::Number(number) => {
                    self.lexer.check_number(number, &self.line.position);
                    self.announced = true;
                }
                Token::Comment => {
                    let comment = if self.announced {
                        &mut self.pending.before
                    } else {
                        &mut self.game.tree[self.line.node].annotation_mut().after
                    };
                    append_comment(comment, &decode(comment::text(self.lexer.source.token())))
                        .map_err(|error| self.lexer.source.error(error))?;
                }
                Token::Nag(nag) if self.announced || self.line.before.is_none() => self.pending.nags.push(nag),
                Token::Nag(nag) => self.game.tree[self.line.node].annotation_mut().nags.push(nag),
                Token::Open => self.open()?,
                Token::Close => self.close()?,
                Token::End => return self.flush_pending(),
            }
        }
    }

    fn play(&mut self) -> Result<(), Error> {
        let mv = match self.lexer.read_move(&self.line.position) {
            Ok(mv) => mv,
            Err(reason) if self.outer.is_empty() => {
                return Err(self.lexer.source.error(ErrorKind::Move { word: self.lexer.word(), reason }));
            }
            Err(reason) => {
                self.lexer.source.warn(WarningKind::VariationCut { word: self.lexer.word(), reason });
                self.pending = Annotation::default();
                return self.skip_variation().and_then(|()| self.close());
            }
        };
        let node = self.game.tree.add(self.line.node, mv);
        self.line = Line { node, position: self.line.position.play_unchecked(mv), before: Some(self.line.position) };
        if self.outer.is_empty() {
            self.game.end = node;
        }
        if self.pending != Annotation::default() {
            *self.game.tree[node].annotation_mut() = take(&mut self.pending);
        }
        self.announced = false;
        Ok(())
    }

    fn open(&mut self) -> Result<(), Error> {
        let (Some(position), Some(node)) = (self.line.before, self.game.tree[self.line.node].parent) else {
            self.lexer.source.warn(WarningKind::Unattached);
            return self.skip_variation();
        };
        self.flush_pending()?;
        self.outer.push(std::mem::replace(&mut self.line, Line { node, position, before: None }));
        self.announced = true;
        Ok(())
    }

    fn close(&mut self) -> Result<(), Error> {
        // The comment of a variation with no moves goes to the move that it was to replace.
        if self.line.before.is_some() {
            self.flush_pending()?;
        }
        if let Some(line) = self.outer.pop() {
            self.line = line;
        }
        self.flush_pending()
    }

    fn skip_variation(&mut self) -> Result<(), Error> {
        let depth = self.lexer.depth;
        while self.lexer.depth >= depth {
            self.lexer.next()?;
        }
        Ok(())
    }

    /// The announced move has not come, so what was meant for it goes to the latest one.
    fn flush_pending(&mut self) -> Result<(), Error> {
        self.announced = false;
        let pending = take(&mut self.pending);
        if !pending.nags.is_empty() {
            self.lexer.source.warn(WarningKind::Unattached);
        }
        if pending.before.is_empty() {
            return Ok(());
        }
        append_comment(&mut self.game.tree[self.line.node].annotation_mut().after, &pending.before)
            .map_err(|error| self.lexer.source.error(error))
    }

    /// The result after the moves outranks the tag, unless it is `*`.
    fn settle_result(&mut self) -> Result<(), Error> {
        let tag = self.lexer.header.get("Result").filter(|tag| !matches!(tag.trim(), "" | "?" | "*"));
        let tagged = tag.and_then(word::result);
        let kept = self.lexer.result.filter(|&result| result != "*").or(tagged).unwrap_or("*");
        if let Some(tag) = tag.filter(|_| tagged != Some(kept)) {
            self.lexer.source.warn(WarningKind::ResultMismatch { tag: tag.into(), kept });
        }
        self.game.set_tag("Result", kept).map_err(|error| self.lexer.source.error(error))
    }
}
