//! The protocol. The thinking happens on a thread of its own, so that commands are answered meanwhile.

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use rayboard::{Board, Move, Position, perft};

use crate::common;
use crate::endings::Endings;
use crate::input::{self, MAX_LINE};
use crate::limits::Limits;
use crate::search::Search;
use crate::table::Table;

const DEFAULT_HASH: usize = 16;
const MAX_HASH: usize = 4096;

pub fn say(line: impl Display) {
    if let Err(error) = writeln!(io::stdout(), "{line}") {
        common::report(format_args!("error: cannot write the output: {error}"));
        std::process::exit(1);
    }
}

pub fn complain(fault: &str) {
    say(format_args!("info string error: {}", common::printable(fault)));
}

pub fn spell(mv: Move, chess960: bool) -> String {
    if chess960 { mv.uci_chess960().to_string() } else { mv.to_string() }
}

pub struct Engine {
    /// `None` after a `position` that was refused.
    board: Option<Board>,
    chess960: bool,
    tables: Arc<Mutex<(Table, Endings)>>,
    stop: Arc<AtomicBool>,
    /// How many `stop` commands have arrived and are not yet obeyed.
    pub waiting_stops: Arc<AtomicUsize>,
    thinker: Option<Thinker>,
}

struct Thinker {
    thread: JoinHandle<()>,
    /// How long it may go on once the input is closed.
    grace: Duration,
    is_perft: bool,
    clock: Arc<OnceLock<Instant>>,
}

impl Engine {
    pub fn new() -> Result<Self> {
        let tables = Arc::new(Mutex::new((Table::new(DEFAULT_HASH)?, Endings::default())));
        Ok(Self {
            board: Some(Board::default()),
            chess960: false,
            tables,
            stop: Arc::default(),
            waiting_stops: Arc::default(),
            thinker: None,
        })
    }

    /// A command that fails changes nothing, except that a `position` leaves no board to search.
    pub fn obey(&mut self, line: &str) -> Result<ControlFlow<()>> {
        let words: Vec<_> = input::words(line).collect();
        self.board.take_if(|_| words.first() == Some(&"position"));
        ensure!(line.len() <= MAX_LINE, "a line can have at most {MAX_LINE} bytes");
        let Some((&command, rest)) = words.split_first() else {
            let unknown = line.trim_start_matches('\u{FEFF}').split_whitespace().next();
            return unknown.map_or(Ok(ControlFlow::Continue(())), |word| bail!("unknown command {word}"));
        };
        match command {
            "uci" => say(format_args!(
                "id name rayboard {}\nid author the rayboard maintainers\n\
                 option name Hash type spin default {DEFAULT_HASH} min 1 max {MAX_HASH}\n\
                 option name UCI_Chess960 type check default false\n{}uciok",
                env!("CARGO_PKG_VERSION"),
                Endings::OPTION
            )),
            "isready" => say("readyok"),
            "ucinewgame" => self.tables().0.clear(),
            "setoption" => self.set_option(rest, line)?,
            "position" => self.board = Some(self.read_position(rest)?),
            "go" => self.go(rest),
            "stop" => {
                self.stop_after(Duration::ZERO);
                self.waiting_stops.fetch_sub(1, Relaxed);
            }
            "ponderhit" => self.thinker.iter().for_each(|thinker| {
                thinker.clock.get_or_init(Instant::now);
                thinker.thread.thread().unpark();
            }),
            "quit" => {
                self.halt();
                return Ok(ControlFlow::Break(()));
            }
            _ => {}
        }
        Ok(ControlFlow::Continue(()))
    }

    /// At the end of the input: waits for work whose end is in sight, and stops any other.
    pub fn finish(&mut self) {
        let timed = self.thinker.as_ref().filter(|thinker| thinker.clock.get().is_some());
        self.stop_after(timed.map_or(Duration::ZERO, |thinker| thinker.grace));
    }

    /// Stops a search. A count is finished, since scripts send their next command at once.
    fn halt(&mut self) {
        self.stop_after(if self.thinker.as_ref().is_some_and(|thinker| thinker.is_perft) {
            Duration::MAX
        } else {
            Duration::ZERO
        });
    }

    fn stop_after(&mut self, grace: Duration) {
        let (Some(Thinker { thread, .. }), start) = (self.thinker.take(), Instant::now()) else { return };
        while !thread.is_finished() && start.elapsed() < grace && self.waiting_stops.load(Relaxed) == 0 {
            thread::sleep(Duration::from_millis(1));
        }
        self.stop.store(true, Relaxed);
        thread.thread().unpark();
        thread.join().expect("the search does not panic");
    }

    fn tables(&mut self) -> MutexGuard<'_, (Table, Endings)> {
        self.halt();
        self.tables.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn set_option(&mut self, words: &[&str], line: &str) -> Result<()> {
        let ["name", name, "value", ..] = words else { bail!("the form is: setoption name NAME value VALUE") };
        // A path keeps its spaces.
        let value = line.split_once("value").map_or("", |(_, value)| value.trim());
        match name.to_lowercase().as_str() {
            "hash" => {
                let megabytes = value.parse().ok().filter(|size| (1..=MAX_HASH).contains(size));
                self.tables().0 = Table::new(megabytes.with_context(|| format!("Hash is from 1 to {MAX_HASH}"))?)?;
            }
            "syzygypath" => self.tables().1.open(value)?,
            "uci_chess960" => self.chess960 = value.to_lowercase().parse().context("UCI_Chess960")?,
            _ => bail!("there is no option {name}"),
        }
        Ok(())
    }

    fn read_position(&self, words: &[&str]) -> Result<Board> {
        let (start, moves) = words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
        let mut board = Board::from(match start {
            ["startpos"] => Position::default(),
            ["fen", fields @ ..] => common::position(Some(&fields.join(" ")), self.chess960)?,
            _ => bail!("position needs startpos or fen"),
        });
        for &text in moves.iter().skip(1) {
            match text {
                "0000" => board.make_null()?,
                _ => board.make_unchecked(board.parse_uci(text).context(text.to_owned())?),
            }
        }
        Ok(board)
    }

    fn go(&mut self, words: &[&str]) {
        let Some(board) = self.board.clone() else {
            self.halt();
            complain("there is no position to search, since the last one was refused");
            return say("bestmove 0000");
        };
        let (mut limits, faults) = Limits::read(words, &board);
        faults.iter().for_each(|fault| complain(fault));
        self.halt();
        self.stop.store(false, Relaxed);
        let (chess960, tables, stop) = (self.chess960, self.tables.clone(), self.stop.clone());
        let (grace, is_perft, clock) = (limits.grace(), limits.perft.is_some(), limits.clock.clone());
        let thread = thread::spawn(move || {
            if let Some(depth) = limits.perft {
                return divide(&board, depth, chess960, &stop);
            }
            let (table, endings) = &mut *tables.lock().unwrap_or_else(PoisonError::into_inner);
            // The quickest checkmate need not be the quickest way to a capture.
            let ranked = endings.root(&board, |mv| limits.allows(mv)).filter(|_| limits.mate.is_none());
            let known = ranked.map(|(moves, sign)| {
                limits.moves = moves;
                sign
            });
            let best = Search::new(&board, table, endings, &limits, &stop).run(known, chess960);
            while (limits.infinite || limits.clock.get().is_none()) && !stop.load(Relaxed) {
                thread::park();
            }
            say(format_args!("bestmove {}", spell(best.unwrap_or(Move::NULL), chess960)));
        });
        self.thinker = Some(Thinker { thread, grace, is_perft, clock });
    }
}

fn divide(position: &Position, depth: u32, chess960: bool, stop: &AtomicBool) {
    /// Counts in pieces that are small enough to stop between.
    fn count(position: &Position, depth: u32, stop: &AtomicBool) -> Option<u128> {
        if depth <= 4 {
            return Some(perft(position, depth).into());
        }
        let children = position.legal_moves().into_iter().map(|mv| position.play_unchecked(mv));
        children.map(|child| if stop.load(Relaxed) { None } else { count(&child, depth - 1, stop) }).sum()
    }
    let mut total = u128::from(depth == 0);
    for mv in position.legal_moves().into_iter().filter(|_| depth > 0) {
        let Some(nodes) = count(&position.play_unchecked(mv), depth - 1, stop) else {
            return say("info string perft stopped");
        };
        say(format_args!("{}: {nodes}", spell(mv, chess960)));
        total += nodes;
    }
    say(format_args!("\nNodes searched: {total}"));
}
