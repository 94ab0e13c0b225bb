//! The AVX-512 back ends over plain arrays, against the portable one.
//!
//! Only a unit test sees the model in `avx512_model`. The other tests run the real instructions where the processor has
//! them.

use crate::backend::dispatch;
use crate::movegen::numbering::Numbering;
use crate::perft::Counter;
use crate::{Backend, Batch, Bitboard, Color, Move, MoveFilter, MoveList, PieceKind, Position, ThreatChanges};

#[path = "../../../benches/shared/positions.rs"]
mod positions;

/// The model needs AVX2 for what the back ends share with that one. Without it, these tests fail.
fn modelled() -> Vec<Backend> {
    let backends: Vec<_> = Backend::available().filter(|backend| backend.name().starts_with("avx512")).collect();
    assert_eq!(backends.len(), 2, "the model of AVX-512 needs AVX2: leave it out with `--skip model_tests`");
    backends
}

/// The positions of seeded random games, from the standard positions and from Chess960 starts.
fn positions() -> Vec<Position> {
    let standard = positions::STANDARD.map(|(_, fen, _)| Position::from_fen(fen).unwrap());
    let starts = standard.into_iter().chain((0..960).step_by(120).filter_map(Position::chess960));
    let next = |position: &Position| {
        let moves = position.legal_moves_on(Backend::PORTABLE);
        Some(position.play_unchecked(moves[(position.key() as usize).checked_rem(moves.len())?]))
    };
    starts.flat_map(|start| core::iter::successors(Some(start), next).take(150)).collect()
}

#[test]
fn lists_counts_and_threats_are_the_portable_ones() {
    for position in positions() {
        let answers = |backend| {
            let threats = Color::ALL.map(|by| position.threats_on(backend, by, position.occupied()));
            let (analysis, mut stages) = (position.analyze_on(backend), MoveList::new());
            analysis.generate(MoveFilter::NOISY, &mut stages);
            position.generate_on(backend, MoveFilter::QUIET, &mut stages);
            (
                position.legal_moves_on(backend),
                position.count_legal_moves_on(backend),
                threats,
                PieceKind::ALL.map(|kind| (analysis.danger_from(kind), analysis.checking_squares(kind))),
                Color::ALL.map(|color| (analysis.pinned(color), analysis.pinners(color))),
                Vec::from_iter(analysis.moves_by_piece(MoveFilter::ALL)),
                stages,
            )
        };
        modelled()
            .into_iter()
            .for_each(|backend| assert_eq!(answers(backend), answers(Backend::PORTABLE), "{position}"));
    }
}

#[test]
fn threat_changes_are_the_portable_ones() {
    let crowd = Position::from_fen("k7/8/2nnnn2/1nQqQqn1/2RrRr2/1nQqQQn1/7K/6R1 b").unwrap();
    for position in positions().into_iter().step_by(5).chain([crowd]) {
        for mv in position.legal_moves() {
            let changes = |backend| {
                let mut changes = ThreatChanges::new();
                position.threat_changes_on(backend, mv, &mut changes);
                changes
            };
            modelled()
                .into_iter()
                .for_each(|backend| assert_eq!(changes(backend), changes(Backend::PORTABLE), "{position}"));
        }
    }
}

#[test]
fn packed_moves_have_the_portable_numbers() {
    for position in positions() {
        let moves = |backend: Backend| {
            dispatch!(backend, |cpu| {
                let numbering = Numbering::of(cpu, &position);
                MoveList::from_iter((0..numbering.count).map(|number| numbering.move_with(number)))
            })
        };
        Backend::available().for_each(|backend| assert_eq!(moves(backend), moves(Backend::PORTABLE), "{position}"));
    }
}

#[test]
fn perft_is_the_portable_one() {
    for (position, shortcut) in positions().iter().step_by(9).zip([true, false].into_iter().cycle()) {
        let count = |backend| Counter::new().backend(backend).shortcut(shortcut).count(position, 3);
        modelled().into_iter().for_each(|backend| assert_eq!(count(backend), count(Backend::PORTABLE), "{position}"));
    }
}

#[test]
fn a_batch_plays_the_portable_games() {
    let run = |backend| {
        let mut batch = positions().into_iter().step_by(50).collect::<Batch>().with_backend(backend);
        let (mut moves, mut counts) = (vec![Move::NULL; batch.len()], vec![0; batch.len()]);
        let mut threats = vec![Bitboard::EMPTY; batch.len()];
        let step = |_| {
            batch.play_random(&mut moves).unwrap();
            batch.count_legal_moves(&mut counts).and(batch.threats(Color::Black, &mut threats)).unwrap();
            (moves.clone(), counts.clone(), threats.clone())
        };
        Vec::from_iter((0..300).map(step))
    };
    let expected = run(Backend::PORTABLE);
    modelled().into_iter().for_each(|backend| assert!(run(backend) == expected));
}
