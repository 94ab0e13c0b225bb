//! Replays PGN: in a terminal, as a page for a browser, or as the last position of each game.

#[path = "../common/mod.rs"]
mod common;
mod labels;
mod page;
mod screen;
mod viewer;

use std::io::{self, BufWriter, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::Parser;
use rayboard::Game;
use rayboard::pgn::{ErrorKind, Reader};

/// Morphy's game at the opera.
const FAMOUS_GAME: &str = r#"
[Event "Casual game"] [Site "Paris"] [Date "1858.??.??"] [White "Paul Morphy"] [Black "Duke of Brunswick and Count Isouard"]
1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 (8. Qxb7 Qb4+ {trades the queens})
8... c6 9. Bg5 b5 10. Nxb5! cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7
16. Qb8+!! {The queen draws the knight away.} Nxb8 17. Rd8# 1-0"#;

/// Shows a game of a PGN file. The arrow keys step, and typing 12 or 12... and Enter jumps to that move.
#[derive(Parser)]
#[command(name = "replay")]
struct Arguments {
    /// A PGN file, or - for standard input [default: a famous game]
    file: Option<PathBuf>,
    /// Which game of the file, from 1
    #[arg(long, value_name = "N", default_value = "1")]
    game: NonZeroU64,
    /// Print a line for each game: the FEN at the end of its main line (X-FEN for Chess960), or its error
    #[arg(long, conflicts_with_all = ["game", "html"])]
    fens: bool,
    /// Write the game as a self-contained web page
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

fn main() -> ExitCode {
    common::run(|arguments: Arguments| {
        let input = arguments.file.as_deref().map_or(Ok(Box::new(FAMOUS_GAME.as_bytes()) as _), common::open)?;
        let mut reader = Reader::new(input);
        if arguments.fens {
            return print_fens(&mut reader);
        }
        let (game, fault) = read_game(&mut reader, arguments.game.get())?;
        match (arguments.html, fault) {
            (Some(_), Some(fault)) => bail!(fault),
            (Some(out), None) => write_page(game, &out, arguments.file.as_deref()),
            (None, fault) => viewer::view(game, fault),
        }
    })
}

fn print_fens(reader: &mut Reader<impl io::Read>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    while let Some(record) = reader.next_record()? {
        match record.main_line(|_, _| {}) {
            Ok(position) => writeln!(out, "{}", position.fen().x_fen())?,
            Err(error) if matches!(error.kind(), ErrorKind::Io(_)) => bail!(error),
            Err(error) => writeln!(out, "error: {}", common::printable(&error.to_string()))?,
        }
        report_warnings(reader);
    }
    report_warnings(reader);
    Ok(out.flush()?)
}

/// The game as far as it can be read, and what stopped it.
fn read_game(reader: &mut Reader<impl io::Read>, number: u64) -> Result<(Game, Option<String>)> {
    let mut games = 0;
    while let Some(record) = reader.next_record()? {
        games += 1;
        if games == number {
            let game = record.game();
            report_warnings(reader);
            return game.map(|game| (game, None)).or_else(|error| {
                let fault = error.to_string();
                Ok((error.into_partial_game().context(fault.clone())?, Some(fault)))
            });
        }
    }
    bail!("there is no game {number}: the file has {games}")
}

fn report_warnings(reader: &Reader<impl io::Read>) {
    reader.warnings().iter().for_each(|warning| common::report(format_args!("warning: {warning}")));
}

fn write_page(game: Game, out: &Path, source: Option<&Path>) -> Result<()> {
    if out.canonicalize().is_ok_and(|out| source.and_then(|source| source.canonicalize().ok()) == Some(out)) {
        bail!("the page would overwrite the games in {}", out.display());
    } else if out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn")) {
        bail!("{} is named like a file of games: the order is --html OUT FILE", out.display());
    }
    std::fs::write(out, page::render(game)?).with_context(|| format!("cannot write {}", out.display()))
}
