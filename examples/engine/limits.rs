//! What `go` asks for.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use rayboard::perft::MAX_DEPTH;
use rayboard::{Color, Move, Position};

/// What the pipe and the GUI may take of a clock, in milliseconds.
const OVERHEAD: u64 = 30;
const KEYWORDS: &str = "searchmoves ponder wtime btime winc binc movestogo depth nodes mate movetime infinite perft";

pub struct Limits {
    pub start: Instant,
    /// When the clock began to run. After `go ponder`, that is at `ponderhit`.
    pub clock: Arc<OnceLock<Instant>>,
    pub depth: Option<u64>,
    pub nodes: Option<u64>,
    /// Look for a checkmate in this many moves first.
    pub mate: Option<u64>,
    /// No new depth is begun after the first, and the search breaks off at the second.
    pub time: Option<(Duration, Duration)>,
    pub infinite: bool,
    pub perft: Option<u32>,
    /// The moves to choose from, or none for all.
    pub moves: Vec<Move>,
}

impl Limits {
    /// Every `go` needs an answer, so what cannot be read is only reported, in the second value.
    pub fn read(words: &[&str], position: &Position) -> (Self, Vec<String>) {
        let after = |name: &str| words.iter().position(|&word| word == name).map(|index| &words[index + 1..]);
        let mut faults = Vec::new();
        // A clock may come with a fraction, or below zero once it has run out.
        let mut number = |name: &str| {
            let value =
                after(name)?.first().and_then(|word| word.parse::<f64>().ok()).filter(|value| value.is_finite());
            faults.extend(value.is_none().then(|| format!("{name} needs a number")));
            value.map(|value| value.min(1e15) as u64)
        };
        let (clock, increment) =
            if position.side_to_move() == Color::White { ("wtime", "winc") } else { ("btime", "binc") };
        let (increment, moves_to_go) = (number(increment).unwrap_or(0), number("movestogo").unwrap_or(30).clamp(1, 30));
        let by_clock = number(clock).map(|clock| {
            let left = clock.saturating_sub(OVERHEAD);
            let share = left / moves_to_go + increment / 2;
            ((share / 2).min(left / 4), (share * 2).min(left / 2))
        });
        // Of several limits, the first that is reached stops the search.
        let times = number("movetime").map(|time| (time, time)).into_iter().chain(by_clock);
        let time = times.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)));
        let (depth, nodes, mate, perft) = (number("depth"), number("nodes"), number("mate"), number("perft"));
        if perft > Some(MAX_DEPTH.into()) {
            faults.push(format!("the limit of perft is depth {MAX_DEPTH}"));
        }
        // A limit that cannot be read must not become a search without one.
        let has_lost_limit = !faults.is_empty() && (time, nodes) == (None, None);
        let listed = after("searchmoves")
            .unwrap_or_default()
            .iter()
            .take_while(|&&word| !KEYWORDS.split(' ').any(|key| key == word));
        let legal = listed.filter_map(|word| {
            position.parse_uci(word).map_err(|reason| faults.push(format!("{word}: {reason}"))).ok()
        });
        let limits = Self {
            start: Instant::now(),
            clock: Arc::new(if after("ponder").is_some() { OnceLock::new() } else { Instant::now().into() }),
            depth: depth.into_iter().chain(mate.map(|moves| 2 * moves)).min().or(has_lost_limit.then_some(1)),
            nodes,
            mate: mate.map(|moves| depth.map_or(moves, |depth| moves.min(depth.div_ceil(2)))),
            time: time.map(|(soft, hard)| (Duration::from_millis(soft), Duration::from_millis(hard))),
            infinite: after("infinite").is_some(),
            perft: perft.filter(|&depth| depth <= MAX_DEPTH.into()).map(|depth| depth as u32),
            moves: legal.collect(),
        };
        (limits, faults)
    }

    pub fn has_used(&self, time: Duration) -> bool {
        self.clock.get().is_some_and(|start| start.elapsed() >= time)
    }

    pub fn allows(&self, mv: Move) -> bool {
        self.moves.is_empty() || self.moves.contains(&mv)
    }

    /// How long the work may go on once the input is closed, when nobody can stop it any more.
    pub fn grace(&self) -> Duration {
        let is_near =
            self.depth.is_some_and(|depth| depth <= 16) || self.nodes.is_some_and(|nodes| nodes <= 100_000_000);
        match (self.depth, self.nodes) {
            _ if self.infinite => Duration::ZERO,
            _ if self.time.is_some() || self.perft.is_some() => Duration::MAX,
            _ if is_near => Duration::from_secs(60),
            (None, None) => Duration::ZERO,
            _ => Duration::from_millis(500),
        }
    }
}
