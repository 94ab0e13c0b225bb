//! From games to the bytes of their rows.

use std::io::Read;
use std::ops::ControlFlow;

use rayboard::Color;
use rayboard::game::Score;
use rayboard::pgn::{AnnotatedMove, Chunk, Error, ErrorKind, Record, WarningKind};
use rayboard::training::{History, PLANES, Policy};

use crate::filter::Filter;

const MASK_BYTES: usize = Policy::Compact.packed_size();
/// What a forced mate counts as, in pawns.
const MATE: f32 = 100.0;

/// A file's name, the NumPy type of its numbers, and how many a row has, if more than one.
pub type Array = (&'static str, &'static str, Option<usize>);

pub const ARRAYS: [Array; 6] = [
    ("planes.npy", "<u8", Some(PLANES)),
    ("legal.npy", "|u1", Some(MASK_BYTES)),
    ("policy.npy", "<u2", None),
    ("result.npy", "|i1", None),
    ("eval.npy", "<f4", None),
    ("game.npy", "<u8", None),
];

#[derive(Default)]
pub struct Rows {
    /// In the order of [`ARRAYS`].
    pub bytes: [Vec<u8>; 6],
    pub len: u64,
    pub games: u64,
    pub unfinished: u64,
    pub filtered: u64,
    pub faults: Vec<String>,
    /// The games that were read, but whose moves or result are in doubt.
    pub doubts: Vec<String>,
}

enum Added {
    Nothing,
    Game,
    UpToNullMove,
}

/// Whether the main line or the result may not be what was played.
fn is_doubt(warning: &WarningKind) -> bool {
    match warning {
        WarningKind::ResultMismatch { .. }
        | WarningKind::ResultAgainstBoard(_)
        | WarningKind::ResultBeforeEnd
        | WarningKind::MissingResult
        | WarningKind::MoveNumber { .. }
        | WarningKind::MissingFen
        | WarningKind::BraceInComment
        | WarningKind::Stray(')' | '}') => true,
        WarningKind::RepeatedTag(name) => name == "Result",
        _ => false,
    }
}

impl Rows {
    /// Fails only if the input does, or has no game at all.
    pub fn of(chunk: Chunk, filter: &Filter) -> Result<Self, Error> {
        let (mut rows, mut history, mut reader) = (Self::default(), History::new(), chunk.into_reader());
        while let Some(record) = reader.next_record()? {
            let (place, before) = (record.location(), (rows.len, rows.bytes.each_ref().map(Vec::len)));
            let (list, reason) = match rows.add_game(record, filter, &mut history) {
                Ok(Added::Nothing) => continue,
                Ok(Added::Game) => match reader.warnings().iter().find(|warning| is_doubt(&warning.kind)) {
                    Some(warning) => (&mut rows.doubts, warning.kind.to_string()),
                    None => {
                        rows.games += 1;
                        continue;
                    }
                },
                Ok(Added::UpToNullMove) => (&mut rows.faults, "its main line has a null move".into()),
                Err(error) if matches!(error.kind(), ErrorKind::Io(_)) => return Err(error),
                Err(error) => (&mut rows.faults, error.kind().to_string()),
            };
            list.push(format!("game {}, which starts on line {}: {reason}", place.game, place.line));
            rows.len = before.0;
            rows.bytes.iter_mut().zip(before.1).for_each(|(bytes, len)| bytes.truncate(len));
        }
        Ok(rows)
    }

    fn add_game(
        &mut self,
        record: Record<'_, impl Read>,
        filter: &Filter,
        history: &mut History,
    ) -> Result<Added, Error> {
        let (number, result, mut is_whole) = (record.number(), record.game_result(), true);
        if !filter.accepts(&record) {
            self.filtered += 1;
        } else if result.score() == "*" {
            record.skip()?;
            self.unfinished += 1;
        } else {
            history.clear();
            _ = record.annotated_main_line(|step| {
                is_whole = self.add_move(step, history, number, result.winner()).is_some();
                if is_whole { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
            return Ok(if is_whole { Added::Game } else { Added::UpToNullMove });
        }
        Ok(Added::Nothing)
    }

    fn add_move(
        &mut self,
        step: AnnotatedMove<'_>,
        history: &mut History,
        number: u64,
        winner: Option<Color>,
    ) -> Option<()> {
        let ([planes, legal, policy, result, eval, game], mover) = (&mut self.bytes, step.position.side_to_move());
        policy.extend(Policy::Compact.index(mover, step.mv)?.to_le_bytes());
        planes.extend_from_slice(history.push(step.position).map(u64::to_le_bytes).as_flattened());
        let mut mask = [0; MASK_BYTES];
        Policy::Compact.packed_legal_mask(step.position, &mut mask).ok()?;
        legal.extend_from_slice(&mask);
        result.extend(winner.map_or(0_i8, |winner| if winner == mover { 1 } else { -1 }).to_le_bytes());

        let sign = if mover == Color::White { 1.0 } else { -1.0 };
        let pawns = step.evaluation().map_or(f32::NAN, |evaluation| match evaluation.score {
            Score::Centipawns(score) => sign * score as f32 / 100.0,
            // The move has given mate.
            Score::Mate(0) => MATE,
            Score::Mate(moves) => sign * MATE.copysign(moves as f32),
        });
        eval.extend(pawns.to_le_bytes());
        game.extend(number.to_le_bytes());
        self.len += 1;
        Some(())
    }
}
