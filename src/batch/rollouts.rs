//! Random games from one position, as a Monte Carlo search needs them.

use crate::batch::batch::Batch;
use crate::board::outcome::Outcome;
use crate::position::position::Position;
use crate::types::Move;

/// How some random games ended, for the side to move in their first position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rollouts {
    /// The games in which that side gave mate.
    pub wins: u64,
    /// The games that were drawn or stopped at the cap.
    pub draws: u64,
    /// The games in which that side was mated.
    pub losses: u64,
    /// How many of the draws were stopped at the cap.
    pub capped: u64,
    /// The plies of all the games together.
    pub plies: u64,
}

/// Plays this many uniformly random games from a position, each to its end or to `max_plies`.
///
/// The result depends on nothing but the arguments. Repetition is counted from this position on. It allocates one small
/// batch, which [`Batch::rollouts`] saves.
///
/// ```
/// let position = rayboard::Position::from_fen("7k/8/8/8/8/8/8/1RQQK3 w")?;
/// let result = rayboard::batch::rollouts(&position, 100, 200, 1);
/// assert_eq!(result.wins + result.draws + result.losses, 100);
/// assert!(result.wins > 0 && result.losses == 0);
/// # Ok::<(), rayboard::FenError>(())
/// ```
#[inline]
#[must_use]
pub fn rollouts(position: &Position, games: u64, max_plies: u32, seed: u64) -> Rollouts {
    // Few lanes, so that few are idle while the last long games finish.
    Batch::new((games / 8).clamp(8, 64).min(games) as usize)
        .rollouts(position, games, max_plies, seed)
        .unwrap_or_default()
}

/// # Rollouts
impl Batch {
    /// [`rollouts`] in this batch's memory, with the same result. It replaces the batch's games. `None` if the batch is
    /// empty.
    #[inline]
    pub fn rollouts(&mut self, position: &Position, games: u64, max_plies: u32, seed: u64) -> Option<Rollouts> {
        const MAX_GAMES_AT_ONCE: usize = 256;
        let width = Some(self.len().min(MAX_GAMES_AT_ONCE)).filter(|&width| width > 0)?;
        let (mut moves, mut plies, mut result) =
            ([Move::NULL; MAX_GAMES_AT_ONCE], [None; MAX_GAMES_AT_ONCE], Rollouts::default());
        let mut waiting = 0..games;
        loop {
            let mut running = 0;
            for index in 0..width {
                let is_over = |plies| plies == max_plies || plies > 0 && moves[index].is_null();
                while plies[index].is_none_or(is_over) {
                    if let Some(plies) = plies[index].take() {
                        result.add(
                            self.outcome(index),
                            position,
                            plies - u32::from(plies > 0 && moves[index].is_null()),
                        );
                    }
                    let Some(stream) = waiting.next() else { break };
                    self.set_lane(index, position);
                    self.seed_lane(index, seed, stream);
                    plies[index] = Some(0);
                }
                running = if plies[index].is_some() { index + 1 } else { running };
                plies[index] = plies[index].map(|plies| plies + 1);
            }
            if running == 0 {
                // The lanes that were left out of some steps have lost their place among the keys.
                (0..self.len()).for_each(|index| self.set_lane(index, position));
                return Some(result);
            }
            self.step_randomly(&mut moves[..running]);
        }
    }
}

impl Rollouts {
    fn add(&mut self, outcome: Option<Outcome>, start: &Position, plies: u32) {
        match outcome.and_then(Outcome::winner) {
            Some(winner) if winner == start.side_to_move() => self.wins += 1,
            Some(_) => self.losses += 1,
            None => self.draws += 1,
        }
        self.capped += u64::from(outcome.is_none());
        self.plies += u64::from(plies);
    }
}
