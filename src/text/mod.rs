//! Text as people save and type it: encodings, and typeset characters.

#[cfg(feature = "alloc")]
pub(crate) mod encoding;
#[cfg(feature = "alloc")]
pub(crate) mod signatures;
pub(crate) mod typography;
