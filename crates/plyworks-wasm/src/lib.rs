//! The workbench as a WebAssembly module, for the page that needs no server.

#[cfg(target_family = "wasm")]
mod host;

#[cfg(target_family = "wasm")]
#[doc(hidden)]
pub use host::answer;

/// Makes this crate the module that `./site` builds, with the games of the registry that `$registry` gives. It does
/// nothing on other targets.
#[macro_export]
macro_rules! site {
    ($registry:expr) => {
        /// The entry that the page calls.
        #[cfg(target_family = "wasm")]
        #[allow(unsafe_code)]
        // SAFETY: nothing else in the module has this name.
        #[unsafe(no_mangle)]
        pub extern "C" fn handle(name_length: usize, body_length: usize) {
            $crate::answer($registry, name_length, body_length);
        }
    };
}

#[cfg(feature = "games")]
site!(plyworks::registry());
