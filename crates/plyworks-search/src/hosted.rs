//! Files that a WebAssembly module gets from its host, so that a page need not wait for weights that it may never use.
// Nothing can cross the edge of a module without it.
#![allow(unsafe_code)]

use std::sync::{Mutex, PoisonError};

// SAFETY: this is the signature that the host implements, and a module whose host lacks it does not start.
#[link(wasm_import_module = "plyworks")]
unsafe extern "C" {
    /// Gives the length of the named file, and writes as much of it at `start` as there is `room` for.
    fn hosted_file(name: *const u8, name_length: usize, start: *mut u8, room: usize) -> usize;
}

/// The file of this name. It is asked for once.
pub fn hosted(name: &'static str) -> &'static [u8] {
    static FILES: Mutex<Vec<(&str, &[u8])>> = Mutex::new(Vec::new());
    let mut files = FILES.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&(_, file)) = files.iter().find(|&&(other, _)| other == name) {
        return file;
    }
    // SAFETY: the host only reads the name, and writes no more than the buffer holds.
    let read = |buffer: &mut [u8]| unsafe {
        hosted_file(name.as_ptr(), name.len(), buffer.as_mut_ptr(), buffer.len())
    };
    let file = vec![0; read(&mut [])].leak();
    read(file);
    files.push((name, file));
    file
}
