//! Perft of the six standard positions, for `run.mjs` to call.

#[path = "../../../benches/shared/positions.rs"]
mod positions;

use crate::positions::STANDARD;

// SAFETY: nothing else in the module has these two names.
#[unsafe(no_mangle)]
pub extern "C" fn counted(position: usize, depth: usize) -> u64 {
    rayboard::perft(&STANDARD[position].1.parse().unwrap(), depth as u32)
}

#[unsafe(no_mangle)]
pub extern "C" fn published(position: usize, depth: usize) -> u64 {
    STANDARD[position].2[depth - 1]
}
