//! What a whole side's pieces attack, worked out as sets on each back end.
//!
//! A back end gives these sets through [`Cpu`](cpu::Cpu), so no rule of chess is repeated for an instruction set.

pub(crate) mod cpu;
#[cfg(all(target_arch = "x86_64", any(feature = "backends", target_feature = "avx2")))]
mod eight_lanes;
#[cfg(all(target_arch = "x86_64", any(feature = "backends", target_feature = "avx2")))]
mod four_lanes;
pub(crate) mod rays;
#[cfg(any(
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    all(target_arch = "wasm32", any(feature = "backends", target_feature = "simd128"))
))]
mod two_lanes;
