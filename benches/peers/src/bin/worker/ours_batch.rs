//! rayboard's jobs on batches.

use rayboard::training::Policy;
use rayboard::{Backend, Batch, Move};

use crate::jobs::{GAME_PLIES, Jobs, PASSES, keep, mask_sum};

/// Random games to their ends, 128 at a time.
fn play_games(backend: Backend) -> u64 {
    let (mut batch, mut moves, mut plies) = (Batch::new(128).with_backend(backend), [Move::NULL; 128], 0);
    while plies < GAME_PLIES {
        let moved = batch.play_random(&mut moves).unwrap();
        plies += moved as u64;
        for index in (0..moves.len()).filter(|_| moved < moves.len()).filter(|&index| moves[index].is_null()) {
            keep(&batch.outcome(index));
            batch.reset(index).unwrap();
        }
    }
    GAME_PLIES
}

pub fn add(jobs: &mut Jobs) {
    for backend in Backend::available() {
        let name = &format!("rayboard/{backend}");
        jobs.add("batch-games", name, GAME_PLIES, move || play_games(backend));

        let batch =
            jobs.samples.iter().map(|sample| sample.fen.parse().unwrap()).collect::<Batch>().with_backend(backend);
        let (items, counted, mut counts) = ((batch.len() * PASSES) as u64, batch.clone(), vec![0; batch.len()]);
        jobs.add("count", &format!("{name}/batch"), items, move || {
            let mut pass = |_| keep(&counted).count_legal_moves(&mut counts).map(|()| counts.iter().sum::<usize>());
            (0..PASSES).map(|index| pass(index).unwrap() as u64).sum()
        });

        for (workload, policy) in [("batch-masks", Policy::Compact), ("batch-spatial-masks", Policy::Spatial)] {
            let (batch, size) = (batch.clone(), policy.packed_size());
            let mut masks = vec![0; batch.len() * size];
            jobs.add(workload, name, items, move || {
                let mut pass = |_| {
                    keep(&batch).packed_legal_masks(policy, &mut masks).unwrap();
                    masks.chunks(size).map(mask_sum).sum::<usize>() as u64
                };
                (0..PASSES).map(&mut pass).sum()
            });
        }
    }
}
