//! The choice of instruction set at run time.
//!
//! `cargo install` compiles for the oldest processors of an architecture. So each recursive search is
//! compiled twice on x86-64, for that baseline and for AVX2 with BMI and POPCNT, with the game's rules
//! inlined into both. On Arm the baseline already has NEON.

use std::sync::LazyLock;

use fearless_simd::{Level, Simd};

static LEVEL: LazyLock<Level> = LazyLock::new(|| {
    let portable = std::env::var("PLYWORKS_SIMD").is_ok_and(|value| value.eq_ignore_ascii_case("baseline"));
    if portable { Level::baseline() } else { Level::new() }
});

/// The best level that this processor has, or the baseline if `PLYWORKS_SIMD=baseline` is set.
#[inline]
pub fn simd_level() -> Level {
    *LEVEL
}

/// Evaluates an expression with `$simd` bound to the token of the instruction set in use.
#[macro_export]
#[doc(hidden)]
macro_rules! with_simd {
    ($simd:ident => $body:expr) => {{
        let level = $crate::simd_level();
        #[cfg(target_arch = "x86_64")]
        let result = match (level.as_avx2(), level.as_sse2()) {
            (Some($simd), _) => $body,
            (None, Some($simd)) => $body,
            (None, None) => unreachable!("every x86-64 processor has SSE2"),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(level, $simd => $body);
        result
    }};
}

/// As [`with_simd!`], but with AVX-512 where the processor has it. Only a small kernel is worth a third copy.
#[macro_export]
#[doc(hidden)]
macro_rules! with_widest_simd {
    ($simd:ident => $body:expr) => {
        'result: {
            #[cfg(target_arch = "x86_64")]
            if let Some($simd) = $crate::simd_level().as_avx512() {
                break 'result $body;
            }
            $crate::with_simd!($simd => $body)
        }
    };
}

/// Makes `$body` a function of its own, compiled for the instruction set of the token `$simd`. Write it as the whole
/// body of an `#[inline(always)]` function, so that all callers share one copy for each instruction set.
///
/// The `#[simd]` attribute of `fearless_simd_macros` gives the same code, but the compiler first optimises it for
/// every level that the architecture has and then throws all but one away.
#[macro_export]
#[doc(hidden)]
macro_rules! vectorized {
    ($simd:ident, $body:block) => {
        $crate::vectorize(
            $simd,
            #[inline(always)]
            move || $body,
        )
    };
}

/// What [`vectorized!`] calls. Vectors of 16 bytes are every architecture's baseline, and need no features turned on.
/// [`Simd::vectorize`] would let the compiler inline such a body into caller after caller, and optimise it in each.
#[doc(hidden)]
#[inline(always)]
pub fn vectorize<S: Simd, R>(simd: S, body: impl FnOnce() -> R) -> R {
    if const { size_of::<S::u8s>() <= 16 } { crate::outlined::call(body) } else { simd.vectorize(body) }
}

/// The name of the instruction set that searches use here.
pub fn instruction_set() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    let name = if simd_level().as_avx2().is_some() { "avx2" } else { "sse2" };
    #[cfg(not(target_arch = "x86_64"))]
    let name = if cfg!(target_arch = "aarch64") { "neon" } else { "portable" };
    name
}
