//! The workloads, each defined once for all libraries.

use std::hint::black_box;

use crate::positions::STANDARD;

/// How often a job goes through the corpus.
const PASSES: usize = 16;
/// How many squares are asked about in each position.
pub const QUESTIONS: usize = 8;

pub struct Job {
    pub workload: String,
    pub library: String,
    pub items: u64,
    /// Returns a checksum on which all libraries must agree.
    pub run: Box<dyn FnMut() -> u64>,
}

/// A position from a game, with the move that was played.
#[derive(Clone, Copy)]
pub struct Sample {
    pub fen: &'static str,
    pub san: &'static str,
    /// Square indices, each with whether White is the attacker.
    pub questions: [(u8, bool); QUESTIONS],
}

pub struct Jobs {
    pub list: Vec<Job>,
    samples: Vec<Sample>,
}

impl Jobs {
    pub fn new(corpus: &'static str) -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let lines = corpus.lines().filter_map(|line| line.split_once('\t'));
        let samples: Vec<_> = lines
            .map(|(fen, san)| Sample {
                fen,
                san,
                questions: [(); QUESTIONS].map(|()| (random.u8(..64), random.bool())),
            })
            .collect();
        Self { list: Vec::new(), samples }
    }

    /// Perft of the six standard positions, with the last ply counted.
    pub fn perft<P: 'static>(
        &mut self,
        library: &str,
        read: fn(&str) -> P,
        count: impl Fn(&mut P, u32) -> u64 + Copy + 'static,
    ) {
        self.tree("perft", 0, library, read, count);
    }

    /// The same a ply shallower, with every leaf played and its key read.
    pub fn leaves<P: 'static>(
        &mut self,
        library: &str,
        read: fn(&str) -> P,
        count: impl Fn(&mut P, u32) -> u64 + Copy + 'static,
    ) {
        self.tree("make", 1, library, read, count);
    }

    fn tree<P: 'static>(
        &mut self,
        workload: &str,
        less: usize,
        library: &str,
        read: fn(&str) -> P,
        count: impl Fn(&mut P, u32) -> u64 + Copy + 'static,
    ) {
        for (name, fen, counts) in STANDARD {
            let (mut position, depth) = (read(fen), counts.len() - less);
            let run = Box::new(move || count(black_box(&mut position), black_box(depth as u32)));
            self.list.push(Job {
                workload: format!("{workload}/{name}"),
                library: library.into(),
                items: counts[depth - 1],
                run,
            });
        }
    }

    /// `work` on what `prepare` makes of each sample.
    pub fn each<T: 'static>(
        &mut self,
        workload: &str,
        library: &str,
        prepare: impl Fn(Sample) -> T,
        mut work: impl FnMut(&T) -> usize + 'static,
    ) {
        let inputs: Vec<T> = self.samples.iter().copied().map(prepare).collect();
        let items = inputs.len() * PASSES * if workload == "threatened" { QUESTIONS } else { 1 };
        let run =
            Box::new(move || (0..PASSES).map(|_| keep(&inputs).iter().map(&mut work).sum::<usize>() as u64).sum());
        self.list.push(Job { workload: workload.into(), library: library.into(), items: items as u64, run });
    }
}

/// Makes the compiler produce the whole value, without copying it.
pub fn keep<T: ?Sized>(value: &T) -> &T {
    black_box(value)
}

/// Makes the compiler produce a leaf and its key, and counts the leaf.
pub fn touch<P>(key: u64, position: &P) -> u64 {
    black_box((key, position));
    1
}

/// A byte of a FEN's board field, on which all writers agree.
pub fn board_byte(fen: &str) -> usize {
    usize::from(keep(fen).as_bytes()[14])
}

/// Work that writes into a string which serves again and again.
pub fn writing<T>(write: impl Fn(&T, &mut String), check: fn(&str) -> usize) -> impl FnMut(&T) -> usize {
    let mut text = String::new();
    move |input| {
        text.clear();
        write(input, &mut text);
        check(keep(&text))
    }
}
