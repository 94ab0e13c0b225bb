//! Making one move in every game of a batch.

use crate::backend::cpu::Cpu;
use crate::backend::lanes::{Lanes, MAX_LANES};
use crate::backend::{dispatch, dispatch_lanes};
use crate::batch::batch::Batch;
use crate::batch::changes::Changes;
use crate::batch::error::{Error, check_len};
use crate::batch::group::Group;
use crate::batch::random::Choices;
use crate::types::{Bitboard, Move};

/// Each stage of a move is done for this many groups before the next. A stage is one long chain of dependent
/// instructions, and the processor can overlap the chains of different groups.
const GROUPS: usize = 4;

/// # Moving in all games
///
/// A game that is over stays as it is, and its move is [`Move::NULL`].
impl Batch {
    /// Plays one move in each game.
    ///
    /// # Errors
    ///
    /// Names the first game whose move is illegal, or that is over and was given a move. Then no game has moved. A
    /// slice of the wrong length is an error too.
    #[inline]
    pub fn play(&mut self, moves: &[Move]) -> Result<(), Error> {
        check_len(moves, self.len())?;
        let batch = &*self;
        dispatch!(self.backend, |_cpu| batch.check(moves))?;
        self.step += 1;
        let (groups, step) = (&mut self.groups, self.step);
        dispatch_lanes!(self.backend, |cpu| {
            for (groups, moves) in groups.chunks_mut(GROUPS).zip(moves.chunks(GROUPS * MAX_LANES)) {
                let mut changes = [Changes::default(); GROUPS];
                for (index, mv) in moves.iter().enumerate() {
                    let (group, lane) = (index / MAX_LANES, index % MAX_LANES);
                    changes[group].note(lane, mv.relative_to(groups[group].side_to_move(lane)));
                }
                apply(cpu.lanes(), groups, &changes, step);
            }
        });
        Ok(())
    }

    /// Plays a uniformly random legal move in each game, writes the moves to the slice, and returns how many games moved.
    ///
    /// A [`Move::NULL`] in the slice marks a game that was over before this call. Looking for those is cheaper than
    /// asking for all [`outcomes`](Self::outcomes) after every move.
    ///
    /// # Errors
    ///
    /// If the slice has the wrong length.
    #[inline]
    pub fn play_random(&mut self, moves: &mut [Move]) -> Result<usize, Error> {
        check_len(moves, self.len())?;
        Ok(self.step_randomly(moves))
    }

    /// Moves the games for which `moves` has room.
    #[inline]
    pub(super) fn step_randomly(&mut self, moves: &mut [Move]) -> usize {
        self.step += 1;
        let (groups, step) = (&mut self.groups[..moves.len().div_ceil(MAX_LANES)], self.step);
        dispatch_lanes!(self.backend, |cpu| {
            let mut moved = 0;
            for (groups, moves) in groups.chunks_mut(GROUPS).zip(moves.chunks_mut(GROUPS * MAX_LANES)) {
                moved += play_random(cpu.lanes(), groups, step, moves);
            }
            moved
        })
    }

    #[inline(always)]
    fn check(&self, moves: &[Move]) -> Result<(), Error> {
        for (index, &mv) in moves.iter().enumerate() {
            let (group, lane) = (&self.groups[index / MAX_LANES], index % MAX_LANES);
            let turned = mv.relative_to(group.side_to_move(lane));
            if group.undrawn(Bitboard::EMPTY, lane).is_empty()
                || !group.outline(lane).with_squares_of(turned).is_legal(turned)
            {
                self.check_in_full(index, mv)?;
            }
        }
        Ok(())
    }

    #[cold]
    #[inline]
    fn check_in_full(&self, index: usize, mv: Move) -> Result<(), Error> {
        match (self.outcome(index), self.position(index)) {
            (Some(outcome), _) if !mv.is_null() => Err(Error::GameOver { index, outcome }),
            (None, Some(position)) => position.validate(mv).map_err(|reason| Error::Illegal { index, reason }),
            _ => Ok(()),
        }
    }
}

#[inline(always)]
fn play_random<L: Lanes>(lanes: L, groups: &mut [Group], step: usize, moves: &mut [Move]) -> usize {
    let (mut choices, mut changes) = ([Choices::default(); GROUPS], [Changes::default(); GROUPS]);
    for (index, lane) in vectors::<L>(groups) {
        choices[index].choose(lanes, &mut groups[index], lane);
    }
    for (index, lane) in vectors::<L>(groups) {
        choices[index].find_moves(lanes, &groups[index], lane, &mut changes[index]);
    }
    apply(lanes, groups, &changes, step);
    for (moves, choices) in moves.chunks_mut(MAX_LANES).zip(&choices) {
        moves.iter_mut().zip(choices.moves).for_each(|(mv, bits)| *mv = Move::from_valid_bits(bits as u16));
    }
    moves.iter().map(|mv| u16::from(!mv.is_null())).sum::<u16>().into()
}

#[inline(always)]
fn apply<L: Lanes>(lanes: L, groups: &mut [Group], changes: &[Changes; GROUPS], step: usize) {
    for (index, lane) in vectors::<L>(groups) {
        changes[index].move_pieces(lanes, &mut groups[index], lane);
    }
    for (index, lane) in vectors::<L>(groups) {
        changes[index].remember(lanes, &mut groups[index], lane, step);
    }
}

/// The group and the first lane of each vector's worth of games.
#[inline(always)]
fn vectors<L: Lanes>(groups: &[Group]) -> impl Iterator<Item = (usize, usize)> + use<L> {
    (0..groups.len() * MAX_LANES / L::LEN).map(|vector| (vector * L::LEN / MAX_LANES, vector * L::LEN % MAX_LANES))
}
