//! Reading and writing FEN.

// The reference shows methods in the order of their modules, so the core comes first.
mod setting_up;

pub(crate) mod writer;

mod debug;
pub(crate) mod reader;
#[cfg(feature = "alloc")]
pub(crate) mod stale_rights;
