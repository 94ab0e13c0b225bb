//! The input is read on a thread of its own, so that `stop` acts even while earlier commands wait.

use std::io::{self, BufRead, Read};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};

/// The longest legal game takes a tenth of this.
pub const MAX_LINE: usize = 1 << 20;
const COMMANDS: &str = "uci isready ucinewgame setoption position go stop ponderhit debug register quit";

/// The words from the command on. Unknown words before it are skipped, as the protocol asks.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.trim_start_matches('\u{FEFF}')
        .split_whitespace()
        .skip_while(|word| !COMMANDS.split(' ').any(|known| known == *word))
}

/// The lines of standard input, each cut off just past [`MAX_LINE`]. `stops` goes up as soon as a `stop` arrives.
pub fn lines(stops: Arc<AtomicUsize>) -> mpsc::Receiver<io::Result<String>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        for line in std::iter::from_fn(|| read_line().transpose()) {
            let Ok(line) = line else { return sender.send(line) };
            // The protocol allows a lone carriage return between commands too.
            for command in line.split_terminator(['\r', '\n']) {
                stops.fetch_add((command.len() <= MAX_LINE && words(command).next() == Some("stop")).into(), Relaxed);
                sender.send(Ok(command.into()))?;
            }
        }
        Ok(())
    });
    receiver
}

fn read_line() -> io::Result<Option<String>> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    input.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line)?;
    if !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into()))
}
