//! What `go` asks for.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rayboard::perft::MAX_DEPTH;
use rayboard::{Color, Move, Position};

/// What the pipe and the GUI may take of a clock, in milliseconds.
const OVERHEAD: u64 = 30;

pub struct Limits {
    pub start: Instant,
    pub depth: Option<u64>,
    pub nodes: Option<u64>,
    /// No new depth is begun after the first, and the search breaks off at the second.
    pub time: Option<(Duration, Duration)>,
    pub infinite: bool,
    pub perft: Option<u32>,
    /// The moves to choose from, or none for all.
    pub moves: Vec<Move>,
}

impl Limits {
    pub fn read(words: &[&str], position: &Position) -> Result<Self> {
        let after = |name: &str| words.iter().position(|&word| word == name).map(|index| &words[index + 1..]);
        // A clock that has run out may come as a negative number.
        let number = |name: &str| {
            let value = after(name).map(|rest| {
                rest.first().and_then(|word| word.parse::<i64>().ok()).with_context(|| format!("{name} takes a number"))
            });
            value.transpose().map(|value| value.map(|value| value.max(0).unsigned_abs()))
        };
        let (clock, increment) =
            if position.side_to_move() == Color::White { ("wtime", "winc") } else { ("btime", "binc") };
        let (increment, moves_to_go) =
            (number(increment)?.unwrap_or(0), number("movestogo")?.unwrap_or(30).clamp(1, 30));
        let by_clock = number(clock)?.map(|clock| {
            let left = clock.saturating_sub(OVERHEAD);
            let share = left / moves_to_go + increment / 2;
            ((share / 2).min(left / 4), share.saturating_mul(2).min(left / 2))
        });
        let time = number("movetime")?.map(|time| (time, time)).or(by_clock);
        let perft = number("perft")?;
        ensure!(perft.is_none_or(|depth| depth <= MAX_DEPTH.into()), "the limit of perft is depth {MAX_DEPTH}");
        Ok(Self {
            start: Instant::now(),
            depth: number("depth")?.or(number("mate")?.map(|moves| moves.saturating_mul(2))),
            nodes: number("nodes")?,
            time: time.map(|(soft, hard)| (Duration::from_millis(soft), Duration::from_millis(hard))),
            infinite: after("infinite").or(after("ponder")).is_some(),
            perft: perft.map(|depth| depth as u32),
            moves: after("searchmoves")
                .unwrap_or_default()
                .iter()
                .map_while(|word| position.parse_uci(word).ok())
                .collect(),
        })
    }

    pub fn is_endless(&self) -> bool {
        self.infinite || (self.depth, self.nodes, self.time, self.perft) == (None, None, None, None)
    }
}
