//! One file for each variant, with what differs from standard chess.

pub(super) mod antichess;
pub(super) mod atomic;
pub(super) mod crazyhouse;
pub(super) mod horde;
mod horde_mates;
pub(super) mod king_of_the_hill;
pub(super) mod lesson;
mod locked;
pub(super) mod racing_kings;
pub(crate) mod rule_set;
pub(super) mod standard;
pub(super) mod three_check;
