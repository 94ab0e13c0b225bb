//! Questions to all games of a batch at once.

use crate::backend::cpu::Cpu;
use crate::backend::dispatch_lanes;
use crate::backend::lanes::{Lanes, MAX_LANES};
use crate::batch::batch::Batch;
use crate::batch::error::{Error, check_len};
use crate::batch::group::{Group, Row};
use crate::board::outcome::Outcome;
use crate::kernel::boards::Boards;
use crate::types::{Bitboard, Color};

/// A word for each game, which lanes can work out.
#[derive(Clone, Copy)]
enum Question {
    MoveCount,
    Checkers,
    Threats(Color),
    /// Zero for a game that is over.
    GoesOn,
}

/// # Asking about all games
///
/// Each of these fills a slice with one item for each game, and a slice of another length is an error.
impl Batch {
    /// The number of legal moves, also in a game that is drawn.
    ///
    /// # Errors
    ///
    /// If the slice has the wrong length.
    #[inline]
    pub fn count_legal_moves(&self, counts: &mut [usize]) -> Result<(), Error> {
        self.answer(Question::MoveCount, counts, |_, count| count as usize)
    }

    /// Whether the side to move is in check.
    ///
    /// # Errors
    ///
    /// If the slice has the wrong length.
    #[inline]
    pub fn in_check(&self, checks: &mut [bool]) -> Result<(), Error> {
        self.answer(Question::Checkers, checks, |_, checkers| checkers != 0)
    }

    /// The pieces that give check to the side to move.
    ///
    /// # Errors
    ///
    /// If the slice has the wrong length.
    #[inline]
    pub fn checkers(&self, checkers: &mut [Bitboard]) -> Result<(), Error> {
        self.answer(Question::Checkers, checkers, |_, squares| Bitboard(squares))
    }

    /// Every square that `by` threatens, as [`Position::threats`](crate::Position::threats) has it.
    ///
    /// # Errors
    ///
    /// If the slice has the wrong length.
    #[inline]
    pub fn threats(&self, by: Color, threats: &mut [Bitboard]) -> Result<(), Error> {
        self.answer(Question::Threats(by), threats, |_, squares| Bitboard(squares))
    }

    /// Whose turn it is.
    ///
    /// # Errors
    ///
    /// If the slice has the wrong length.
    #[inline]
    pub fn sides_to_move(&self, sides: &mut [Color]) -> Result<(), Error> {
        check_len(sides, self.len())?;
        for (index, side) in sides.iter_mut().enumerate() {
            *side = self.groups[index / MAX_LANES].side_to_move(index % MAX_LANES);
        }
        Ok(())
    }

    /// The outcome by the rules that need no claim, or `None` for a game that goes on.
    ///
    /// # Errors
    ///
    /// If the slice has the wrong length.
    #[inline]
    pub fn outcomes(&self, outcomes: &mut [Option<Outcome>]) -> Result<(), Error> {
        self.answer(Question::GoesOn, outcomes, |index, goes_on| if goes_on == 0 { self.outcome(index) } else { None })
    }

    fn answer<T>(&self, question: Question, out: &mut [T], convert: impl Fn(usize, u64) -> T) -> Result<(), Error> {
        const GROUPS: usize = 16;
        check_len(out, self.len())?;
        let mut rows = [[0; MAX_LANES]; GROUPS];
        for (chunk, (groups, out)) in self.groups.chunks(GROUPS).zip(out.chunks_mut(GROUPS * MAX_LANES)).enumerate() {
            self.ask(question, groups, &mut rows);
            for (index, (item, &word)) in out.iter_mut().zip(rows.as_flattened()).enumerate() {
                *item = convert(chunk * GROUPS * MAX_LANES + index, word);
            }
        }
        Ok(())
    }

    #[inline]
    fn ask(&self, question: Question, groups: &[Group], rows: &mut [Row]) {
        dispatch_lanes!(self.backend, |cpu| {
            for (group, row) in groups.iter().zip(rows) {
                ask_group(cpu, question, group, row);
            }
        });
    }
}

#[inline(always)]
fn ask_group<C: Cpu>(cpu: C, question: Question, group: &Group, row: &mut Row) {
    let lanes = cpu.lanes();
    for lane in (0..MAX_LANES).step_by(C::Lanes::LEN) {
        let black_to_move = lanes.load(&group.ply[lane..]).shift(63);
        let answer = if let Question::Threats(by) = question {
            let by_opponent = black_to_move ^ lanes.number((by as u64) << 63);
            let threats = threats(&group.boards(lanes, lane), by_opponent);
            black_to_move.if_negative(threats.flipped(), threats)
        } else {
            let (legal, castling_rooks) = group.legal(lanes, lane);
            if let Question::Checkers = question {
                black_to_move.if_negative(legal.checkers.flipped(), legal.checkers)
            } else {
                let count = legal.count(castling_rooks, lanes.load(&group.en_passant[lane..]));
                if let Question::GoesOn = question { count & group.undrawn(lanes, lane) } else { count }
            }
        };
        answer.store(&mut row[lane..]);
    }
}

/// What the mover threatens, or in the lanes where `by_opponent` is negative, the other side.
#[cfg_attr(not(debug_assertions), inline(always))]
fn threats<L: Lanes>(boards: &Boards<L>, by_opponent: L) -> L {
    use crate::backend::fill::Rays;
    use crate::rays::direction::Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};

    let (side, empty) = (by_opponent.if_negative(boards.theirs, boards.ours), boards.empty_squares());
    let (straight, diagonal, beside_pawns) =
        (boards.straight & side, boards.diagonal & side, (boards.pawns & side).beside());
    by_opponent.if_negative(beside_pawns.step(South), beside_pawns.step(North))
        | (boards.knights & side).knight_jumps()
        | (boards.kings & side).neighbourhood() ^ boards.kings & side
        | Rays::new(North, empty).cast(straight)
        | Rays::new(East, empty).cast(straight)
        | Rays::new(South, empty).cast(straight)
        | Rays::new(West, empty).cast(straight)
        | Rays::new(NorthEast, empty).cast(diagonal)
        | Rays::new(NorthWest, empty).cast(diagonal)
        | Rays::new(SouthEast, empty).cast(diagonal)
        | Rays::new(SouthWest, empty).cast(diagonal)
}
