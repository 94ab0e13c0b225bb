//! Choosing games by their tags.

use std::io::Read;

use clap::Args;
use rayboard::Color;
use rayboard::pgn::Record;

/// A game that lacks a tag fails each limit on it.
#[derive(Args, Clone, Copy)]
pub struct Filter {
    /// Only games in which both players are rated at least this
    #[arg(long, value_name = "ELO")]
    min_rating: Option<u16>,
    /// Only games in which both players are rated at most this
    #[arg(long, value_name = "ELO")]
    max_rating: Option<u16>,
    /// Only games in which a player has at least this many seconds for 40 moves: 180 leaves out bullet
    #[arg(long, value_name = "SECONDS")]
    min_time: Option<u64>,
    /// Only games in which a player has at most this many seconds for 40 moves
    #[arg(long, value_name = "SECONDS")]
    max_time: Option<u64>,
}

impl Filter {
    pub fn accepts(&self, record: &Record<'_, impl Read>) -> bool {
        // A game with no clock counts as unlimited time.
        let seconds = || Some(record.time_control()?.estimate().map_or(u64::MAX, |time| time.as_secs()));
        Color::ALL.into_iter().all(|color| is_within(self.min_rating, self.max_rating, || record.rating(color)))
            && is_within(self.min_time, self.max_time, seconds)
    }
}

fn is_within<T: Ord + Copy>(min: Option<T>, max: Option<T>, value: impl Fn() -> Option<T>) -> bool {
    min.is_none_or(|min| value().is_some_and(|value| value >= min))
        && max.is_none_or(|max| value().is_some_and(|value| value <= max))
}
