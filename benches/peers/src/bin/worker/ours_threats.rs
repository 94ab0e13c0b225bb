//! The threats that change with each move of the recorded searches.

use rayboard::{Backend, Move, Position, Threat, ThreatChanges};

use crate::jobs::{Jobs, keep, untimed};
use crate::ours::{Best, Choice};
use crate::ours_search::Searched;
use crate::search::{self, Visit};
use crate::threat_loops::{self, List};

/// The moves of one search, each with the position in which it was played.
type Played = Vec<(Position, Move)>;

fn collect(position: Position, visits: &mut &[Visit<Move>], played: &mut Played) {
    for _ in 0..visits.split_off_first().unwrap().children {
        played.push((position, visits[0].mv));
        collect(position.play_unchecked(visits[0].mv), visits, played);
    }
}

/// What a network would do with the removed threats and the added ones, given as their squares and pieces.
fn net_sum(lists: [impl Iterator<Item = [u8; 4]>; 2]) -> u64 {
    let [removed, added] =
        lists.map(|list| list.map(|threat| u64::from(u32::from_le_bytes(threat) % 65_521)).sum::<u64>());
    added.wrapping_sub(removed)
}

fn add_job<T: 'static>(
    jobs: &mut Jobs,
    library: &str,
    searches: &'static [Played],
    mut changes: T,
    sum: impl Fn(&T) -> u64,
    find: impl Fn(&Position, Move, &mut T) + 'static,
) {
    let checksum = searches.iter().flatten().fold(0, |total: u64, (position, mv)| {
        find(position, *mv, &mut changes);
        total.rotate_left(1) ^ sum(&changes)
    });
    jobs.add("threat-changes", library, searches.iter().map(Vec::len).sum::<usize>() as u64, move || {
        for played in searches {
            // A search has its positions in the cache.
            untimed(|| played.iter().for_each(|&pair| _ = std::hint::black_box(pair)));
            for (position, mv) in played {
                find(position, *mv, &mut changes);
                keep(&changes);
            }
        }
        checksum
    });
}

fn add_on(jobs: &mut Jobs, searches: &'static [Played], on: impl Choice) {
    let bytes =
        |&threat: &Threat| [threat.from() as u8, threat.attacker() as u8, threat.to() as u8, threat.victim() as u8];
    let sum =
        move |changes: &ThreatChanges| net_sum([changes.removed(), changes.added()].map(|list| list.iter().map(bytes)));
    add_job(
        jobs,
        &format!("rayboard/{}", on.backend()),
        searches,
        ThreatChanges::new(),
        sum,
        move |position, mv, changes| {
            position.threat_changes_on(on.backend(), mv, changes);
        },
    );
}

pub fn add(jobs: &mut Jobs) {
    let played = |(fen, recording): (&str, &str)| {
        let mut played = Played::new();
        collect(fen.parse().unwrap(), &mut &search::read::<Searched<Best>>(recording)[..], &mut played);
        played
    };
    let searches = &*jobs.searches().map(played).collect::<Vec<_>>().leak();
    add_on(jobs, searches, Best);
    Backend::available().skip(1).for_each(|backend| add_on(jobs, searches, backend));
    let sum = |lists: &[List; 2]| net_sum(lists.each_ref().map(|list| list.threats[..list.len.into()].iter().copied()));
    add_job(jobs, "loops", searches, [List::EMPTY; 2], sum, threat_loops::changes);
}
