//! Which back end runs, and the few vector operations that the rest needs.
//!
//! The rules of chess are written once, over [`Cpu`](cpu::Cpu). A public call picks the back end with [`dispatch`],
//! and everything beneath is `#[inline(always)]`, because only inlined code gets that back end's instructions.

#[cfg(all(feature = "simd", target_arch = "x86_64"))]
mod avx2;
#[cfg(all(feature = "simd", target_arch = "x86_64"))]
mod avx512;
pub(crate) mod backend;
pub(crate) mod cpu;
pub(crate) mod lanes;
#[cfg(all(feature = "simd", target_arch = "x86_64"))]
mod vector;

/// Evaluates `$body` compiled for the back end, with `$cpu` bound to its [`Cpu`](cpu::Cpu).
macro_rules! dispatch {
    ($backend:expr, |$cpu:ident| $body:expr) => {{
        use $crate::simd::backend::Token;
        use $crate::simd::cpu::Cpu;
        match $backend.token() {
            Token::Portable($cpu) => Cpu::enter(
                $cpu,
                #[inline(always)]
                || $body,
            ),
            #[cfg(all(feature = "simd", target_arch = "x86_64"))]
            Token::Avx2($cpu) => Cpu::enter(
                $cpu,
                #[inline(always)]
                || $body,
            ),
            #[cfg(all(feature = "simd", target_arch = "x86_64"))]
            Token::Avx512($cpu) => Cpu::enter(
                $cpu,
                #[inline(always)]
                || $body,
            ),
        }
    }};
}

pub(crate) use dispatch;
