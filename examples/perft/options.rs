//! The options that several commands share.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayboard::perft::{Counter, MAX_DEPTH, Table};
use rayboard::{Backend, Position};

use crate::common;
use crate::common::rules::{self, Variant};

/// What is counted.
#[derive(Args)]
pub struct Root {
    /// The length of the sequences, in plies
    #[arg(default_value_t = 6, value_parser = depth, allow_negative_numbers = true)]
    pub depth: u32,
    /// The position [default: the start position]
    #[arg(long)]
    fen: Option<String>,
    /// Moves to play first, in UCI or SAN
    #[arg(long, value_name = "M", num_args = 1..)]
    moves: Vec<String>,
    /// Read KQkq as X-FEN does, and write castling as king-takes-rook
    #[arg(long)]
    pub chess960: bool,
}

fn depth(text: &str) -> Result<u32> {
    text.parse()
        .ok()
        .filter(|&depth| depth <= MAX_DEPTH)
        .with_context(|| format!("the depth is a number from 0 to the limit of {MAX_DEPTH}"))
}

impl Root {
    /// With the position and the moves of `line`, unless that is empty.
    pub fn with_line(self, line: &[String]) -> Self {
        match line {
            [fen, moves @ ..] => Self { fen: Some(fen.clone()), moves: moves.into(), ..self },
            [] => self,
        }
    }

    pub fn position(&self) -> Result<Position> {
        rules::standard(&self.position_in(None)?).context("this command counts only standard chess")
    }

    pub fn position_in(&self, variant: Option<Variant>) -> Result<rules::Position> {
        let start = rules::position(variant, self.fen.as_deref(), self.chess960)?;
        common::words(&self.moves).try_fold(start, |position, text| {
            Ok(position.play_unchecked(position.parse_san(text).context(text.to_owned())?))
        })
    }
}

/// What it is counted with.
#[derive(Args)]
pub struct Resources {
    /// avx512, avx512-skylake, avx2, arm-neon or portable [default: the best that runs here]
    #[arg(long, value_name = "NAME")]
    backend: Option<Backend>,
    /// How many threads count
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// The size of a hash table, in units of 2^20 bytes [default: none]
    #[arg(long, value_name = "MB")]
    hash: Option<usize>,
    /// Make every position one ply from the end, even if its replies are known
    #[arg(long)]
    no_shortcut: bool,
}

impl Resources {
    pub fn backend(&self) -> Backend {
        self.backend.unwrap_or_default()
    }

    /// Runs `work` among the threads, with a counter that is set up as asked.
    pub fn with(&self, work: impl FnOnce(Counter<'_>) -> Result<()> + Send) -> Result<()> {
        let table = self.hash.filter(|&megabytes| megabytes > 0).map(table).transpose()?;
        let counter = Counter::new().backend(self.backend()).shortcut(!self.no_shortcut);
        let threads = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.into())
            .build()
            .context("cannot start the threads")?;
        threads.install(|| work(table.iter().fold(counter, Counter::table)))
    }
}

fn table(megabytes: usize) -> Result<Table> {
    let bytes =
        megabytes.checked_mul(1 << 20).with_context(|| format!("no machine has {megabytes} MB for a hash table"))?;
    // Linux grants more than it has, and kills the program when the table is filled.
    let free = free_memory().unwrap_or(usize::MAX);
    ensure!(bytes <= free, "there is not enough memory for a hash table of {megabytes} MB: {} MB are free", free >> 20);
    Ok(Table::new(bytes)?)
}

fn free_memory() -> Option<usize> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
    system.available_memory().min(container).try_into().ok().filter(|_| sysinfo::IS_SUPPORTED_SYSTEM)
}

/// A bar on standard error, which shows only on a terminal.
pub fn progress(steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left").expect("the template is valid");
    let bar = ProgressBar::new(steps as u64).with_style(style).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(500));
    }
    bar
}
