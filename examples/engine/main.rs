//! A small UCI engine, built on the public interface alone. `docs/engines.md` walks through it.

#[path = "../common/mod.rs"]
mod common;
mod evaluation;
mod limits;
mod ordering;
mod search;
mod table;
mod uci;

use std::io::{self, BufRead};
use std::ops::ControlFlow;
use std::process::ExitCode;

use clap::Parser;

/// A chess engine that speaks UCI on standard input and output.
#[derive(Parser)]
#[command(name = "engine")]
struct Arguments {}

fn main() -> ExitCode {
    common::run(|Arguments {}| {
        let mut engine = uci::Engine::new()?;
        for line in io::stdin().lock().split(b'\n') {
            match engine.obey(&String::from_utf8_lossy(&line?)) {
                Ok(ControlFlow::Break(())) => break,
                Ok(ControlFlow::Continue(())) => {}
                Err(error) => uci::say(format_args!("info string error: {}", common::printable(&format!("{error:#}")))),
            }
        }
        engine.finish();
        Ok(())
    })
}
