//! Random positions for the tablebases, which every library gets.

use std::path::{Path, PathBuf};

use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, Color, Piece, Setup, Square};

use crate::jobs::Jobs;

/// The tables of three and four pieces in the outside test data, if they are there.
pub fn folder() -> Option<PathBuf> {
    Some(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/syzygy")).filter(|folder| folder.is_dir())
}

/// Both probes, on positions of four pieces. `wdl` gives -2 to 2.
pub fn add<P: Clone + 'static>(
    jobs: &mut Jobs,
    library: &str,
    read: fn(&str) -> P,
    wdl: impl Fn(&P) -> i32 + 'static,
    dtz: impl Fn(&P) -> i32 + 'static,
) {
    let mut random = fastrand::Rng::with_seed(1);
    let mut fen = || {
        let mut setup = Setup { turn: Color::from_white(random.bool()), ..Setup::empty() };
        let [a, b] = [(); 2].map(|()| char::from(random.choice(*b"QRBNPqrbnp").unwrap()));
        for letter in ['K', 'k', a, b] {
            setup.board.set_piece_at(Square::new(random.u32(..64)), Piece::from_char(letter)?);
        }
        let is_valid =
            setup.board.occupied().count() == 4 && setup.clone().position::<Chess>(CastlingMode::Standard).is_ok();
        Fen::try_from(setup).ok().filter(|_| is_valid)
    };
    let positions: Vec<P> =
        std::iter::repeat_with(&mut fen).flatten().take(20_000).map(|fen| read(&fen.to_string())).collect();
    let (items, again) = (positions.len() as u64, positions.clone());
    jobs.add("syzygy-wdl", library, items, move || positions.iter().map(|position| (wdl(position) + 2) as u64).sum());
    jobs.add("syzygy-dtz", library, items, move || {
        again.iter().map(|position| u64::from(dtz(position).unsigned_abs())).sum()
    });
}
