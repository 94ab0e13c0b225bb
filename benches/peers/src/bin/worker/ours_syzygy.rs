//! rayboard's jobs on tablebases.

use rayboard::Position;
use rayboard::syzygy::Tablebase;

use crate::endings;
use crate::jobs::Jobs;

pub fn add(jobs: &mut Jobs) {
    let Some(folder) = endings::folder() else { return };
    let open = || Tablebase::open(&folder).unwrap();
    for (name, tables) in [("rayboard", open()), ("rayboard/by-position", open().with_memory_budget(0))] {
        let tables = &*Box::leak(Box::new(tables));
        let wdl = |position: &Position| tables.wdl_after_zeroing(position).unwrap() as i32;
        endings::add(jobs, name, |fen| fen.parse().unwrap(), wdl, |position| tables.dtz(position).unwrap());
    }
}
