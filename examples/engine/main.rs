//! A small UCI engine, built on the public interface alone. `docs/engines.md` walks through it.

#[path = "../common/mod.rs"]
mod common;
mod endings;
mod evaluation;
mod input;
mod limits;
mod mate;
mod ordering;
mod report;
mod search;
mod table;
mod uci;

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
        for line in input::lines(engine.waiting_stops.clone()) {
            match engine.obey(&line?) {
                Ok(ControlFlow::Break(())) => break,
                Ok(ControlFlow::Continue(())) => {}
                Err(error) => uci::complain(&format!("{error:#}")),
            }
        }
        engine.finish();
        Ok(())
    })
}
