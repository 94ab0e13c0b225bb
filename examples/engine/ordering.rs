//! The moves of a node, most promising first. A stage is generated only when the ones before it have not cut off.

use rayboard::{Analysis, Move, MoveFilter, Piece, PieceKind, Position, ScoredMoves};

use crate::evaluation::VALUES;

/// How often each piece's quiet move to each square has cut off lately.
pub struct History([[i32; 64]; 12]);

impl History {
    const MAX: i32 = 1 << 14;

    pub fn new() -> Self {
        Self([[0; 64]; 12])
    }

    fn get(&self, position: &Position, mv: Move) -> i32 {
        position.moved_piece(mv).map_or(0, |piece| self.0[piece.index()][mv.to().index()])
    }

    pub fn reward(&mut self, position: &Position, mv: Move, bonus: i32) {
        if let Some(piece) = position.moved_piece(mv) {
            let entry = &mut self.0[piece.index()][mv.to().index()];
            *entry += bonus - *entry * bonus.abs() / Self::MAX;
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Remembered,
    SoundNoisy,
    /// The noisy moves that lose material follow these.
    Quiet,
}

pub struct Picker {
    stage: Stage,
    remembered: Option<Move>,
    killer: Option<Move>,
    sound_noisy_only: bool,
    /// The rest of this stage.
    moves: ScoredMoves,
    losing: ScoredMoves,
}

impl Picker {
    /// `remembered` must be legal.
    pub fn all(remembered: Option<Move>, killer: Option<Move>) -> Self {
        let (mut moves, losing) = (ScoredMoves::new(), ScoredMoves::new());
        moves.add(remembered.as_slice(), |_| 0);
        Self { stage: Stage::Remembered, remembered, killer, sound_noisy_only: false, moves, losing }
    }

    pub fn sound_noisy() -> Self {
        Self { sound_noisy_only: true, ..Self::all(None, None) }
    }

    pub fn next(&mut self, node: &Analysis, history: &History) -> Option<Move> {
        loop {
            match (self.moves.pop_best(), self.stage) {
                (Some((mv, _)), Stage::Remembered) => return Some(mv),
                (Some((mv, _)), _) if Some(mv) == self.remembered => {}
                (Some((mv, score)), Stage::SoundNoisy) if !node.pinned_see_at_least(mv, &VALUES, 0) => {
                    self.losing.push(mv, score)
                }
                (Some((mv, _)), _) => return Some(mv),
                (None, Stage::Remembered) => {
                    self.start(Stage::SoundNoisy, node, MoveFilter::NOISY, |mv| gain_first(node, mv))
                }
                (None, Stage::SoundNoisy) if !self.sound_noisy_only => {
                    let killer = self.killer;
                    self.start(Stage::Quiet, node, MoveFilter::QUIET, |mv| {
                        if Some(mv) == killer { i32::MAX } else { history.get(node, mv) + escape_bonus(node, mv) }
                    });
                }
                (None, Stage::Quiet) => return self.losing.pop_best().map(|(mv, _)| mv),
                (None, _) => return None,
            }
        }
    }

    fn start(&mut self, stage: Stage, node: &Analysis, filter: MoveFilter, score: impl FnMut(Move) -> i32) {
        node.generate_scored(filter.quiet_underpromotions(), &mut self.moves, score);
        self.stage = stage;
    }
}

/// The largest gain first, and then the cheapest piece.
fn gain_first(position: &Position, mv: Move) -> i32 {
    let value = |kind: Option<PieceKind>| kind.and_then(|kind| VALUES.get(kind.index()).copied()).unwrap_or(0);
    let gain = value(position.captured_piece(mv).map(Piece::kind)) + value(mv.promotion());
    1024 * gain - value(position.moved_piece(mv).map(Piece::kind))
}

/// It is good to move away from an enemy pawn's attack, and bad to move into one.
fn escape_bonus(node: &Analysis, mv: Move) -> i32 {
    let attacked = |square| i32::from(node.danger_from(PieceKind::Pawn).contains(square));
    2000 * (attacked(mv.from()) - attacked(mv.to()))
}
