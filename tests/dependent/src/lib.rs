//! A crate that depends on rayboard with none of its profiles. As WebAssembly, `run.mjs` calls it.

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

#[test]
fn perft_fits_a_small_stack_in_an_unoptimised_build() {
    let work = || (0..STANDARD.len()).for_each(|position| assert_eq!(counted(position, 3), published(position, 3)));
    std::thread::Builder::new().stack_size(1 << 20).spawn(work).unwrap().join().unwrap();
}
