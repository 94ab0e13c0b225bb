//! Job lines and result lines. `docs/formats.md` specifies them.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use rayboard::Position;

use crate::common;

/// Which job of which run a line is about.
#[derive(Clone, Copy, PartialEq)]
pub struct Ticket {
    /// A hash of the position, the depth and the plies of the split.
    pub run: u64,
    /// From 1 to `jobs`.
    pub number: u64,
    pub jobs: u64,
    /// How many move sequences reach the job's position.
    pub paths: u128,
}

pub struct Job {
    pub ticket: Ticket,
    pub depth: u32,
    pub position: Position,
}

#[derive(PartialEq)]
pub struct Answer {
    pub ticket: Ticket,
    pub nodes: u128,
}

/// FNV-1a.
pub fn hash(text: &str) -> u64 {
    text.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3))
}

/// Each line of a file that is not blank, parsed, with the place to name if it is invalid.
pub fn read<T: FromStr<Err = anyhow::Error>>(path: &Path) -> Result<Vec<(String, Result<T>)>> {
    // PowerShell saves UTF-16. Files that were joined have their byte-order and end-of-file marks inside.
    let text =
        encoding_rs::UTF_8.decode(&common::read(path)?).0.replace("\r\n", "\n").replace(['\u{FEFF}', '\u{1A}'], "");
    let lines = text.split(['\n', '\r']).zip(1..).filter(|(line, _)| !line.trim().is_empty());
    Ok(lines.map(|(line, number)| (format!("{}, line {number}", path.display()), line.parse())).collect())
}

fn seal(
    f: &mut fmt::Formatter<'_>,
    kind: &str,
    Ticket { run, number, jobs, paths }: Ticket,
    payload: fmt::Arguments<'_>,
) -> fmt::Result {
    let text = format!("{kind} {run:016x} {number} {jobs} {paths} {payload}");
    write!(f, "{text} {:016x}", hash(&text))
}

fn unseal<'a, const N: usize>(line: &'a str, kind: &str) -> Result<(Ticket, [&'a str; N])> {
    let words: Vec<_> = line.split_whitespace().collect();
    ensure!(words.first().is_some_and(|first| first.starts_with(kind) || kind.starts_with(first)), "not a {kind} line");
    let [_, run, number, jobs, paths, ref payload @ .., checksum] = words[..] else { bail!("the line is cut off") };
    ensure!(
        checksum == format!("{:016x}", hash(&words[..words.len() - 1].join(" "))),
        "the line is cut off or damaged"
    );
    let ticket = Ticket {
        run: u64::from_str_radix(run, 16)?,
        number: number.parse()?,
        jobs: jobs.parse()?,
        paths: paths.parse()?,
    };
    ensure!((1..=ticket.jobs).contains(&ticket.number), "there is no job {number} among {jobs}");
    Ok((ticket, payload.try_into().ok().context("the line has the wrong number of fields")?))
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        seal(
            f,
            "job1",
            self.ticket,
            format_args!("{} {}", self.depth, self.position.fen().without_counters().to_string().replace(' ', "_")),
        )
    }
}

impl FromStr for Job {
    type Err = anyhow::Error;

    fn from_str(line: &str) -> Result<Self> {
        let (ticket, [depth, fen]) = unseal(line, "job1")?;
        Ok(Self { ticket, depth: depth.parse()?, position: fen.parse()? })
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        seal(f, "result1", self.ticket, format_args!("{}", self.nodes))
    }
}

impl FromStr for Answer {
    type Err = anyhow::Error;

    fn from_str(line: &str) -> Result<Self> {
        let (ticket, [nodes]) = unseal(line, "result1")?;
        Ok(Self { ticket, nodes: nodes.parse()? })
    }
}
