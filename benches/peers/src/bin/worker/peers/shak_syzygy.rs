//! shakmaty-syzygy's jobs: reading by position, which is its default, and with the files mapped into memory.

use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess};
use shakmaty_syzygy::Tablebase;

use crate::endings;
use crate::jobs::Jobs;

pub fn add(jobs: &mut Jobs) {
    let Some(folder) = endings::folder() else { return };
    // SAFETY: nothing changes the tables while the benchmark runs.
    let mapped = unsafe { Tablebase::<Chess>::with_mmap_filesystem() };
    for (name, mut tables) in [("shakmaty-syzygy/by-position", Tablebase::new()), ("shakmaty-syzygy/mapped", mapped)] {
        tables.add_directory(&folder).unwrap();
        let tables = &*Box::leak(Box::new(tables));
        endings::add(
            jobs,
            name,
            |fen| fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap(),
            |position| tables.probe_wdl_after_zeroing(position).unwrap() as i32,
            |position| tables.probe_dtz(position).unwrap().ignore_rounding().0,
        );
    }
}
