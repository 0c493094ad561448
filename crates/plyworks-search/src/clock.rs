//! The clock that searches read. WebAssembly has none of its own, so there the host must supply `plyworks.now`.

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub use std::time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use hosted::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
#[allow(unsafe_code)]
mod hosted {
    use std::time::Duration;

    // SAFETY: the import takes nothing and gives a number, and a module whose host lacks it does not start.
    #[link(wasm_import_module = "plyworks")]
    unsafe extern "C" {
        /// The milliseconds since some fixed moment, as `performance.now()` gives them.
        safe fn now() -> f64;
    }

    /// A moment on the host's clock.
    #[derive(Clone, Copy, Debug)]
    pub struct Instant(f64);

    impl Instant {
        /// This moment.
        pub fn now() -> Self {
            Self(now())
        }

        /// The time that has passed since.
        pub fn elapsed(&self) -> Duration {
            Self::now() - *self
        }
    }

    impl std::ops::Sub for Instant {
        type Output = Duration;

        fn sub(self, earlier: Self) -> Duration {
            Duration::from_nanos(((self.0 - earlier.0) * 1e6) as u64)
        }
    }
}
