//! All that only x86-64 has: AVX2 and the two kinds of AVX-512.

#[allow(unsafe_code)]
pub(crate) mod avx2;
#[allow(unsafe_code)]
pub(crate) mod avx512;
#[cfg(test)]
#[allow(unsafe_code)]
mod avx512_model;
mod eight_lanes;
mod four_lanes;
#[cfg(all(test, feature = "simd"))]
mod model_tests;
#[allow(unsafe_code)]
mod neighbours;
