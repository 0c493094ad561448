//! Ctrl-C. It stops the search that is running, which then gives its best result; at any other time, or if
//! pressed again, it ends the program.

use std::sync::{Mutex, MutexGuard, PoisonError};

use plyworks::Signal;

/// The status with which shells report an interrupt.
const INTERRUPTED: i32 = 130;

static RUNNING: Mutex<Option<Signal>> = Mutex::new(None);

static FAREWELL: Mutex<String> = Mutex::new(String::new());

/// Sets what is said if Ctrl-C ends the program.
pub fn set_farewell(text: String) {
    *FAREWELL.lock().unwrap_or_else(PoisonError::into_inner) = text;
}

fn running() -> MutexGuard<'static, Option<Signal>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn install() {
    // Without a handler, Ctrl-C still ends the program.
    let _ = ctrlc::set_handler(|| match running().take() {
        Some(signal) => signal.stop(),
        None => {
            crate::output::note(&FAREWELL.lock().unwrap_or_else(PoisonError::into_inner));
            std::process::exit(INTERRUPTED);
        }
    });
}

/// Runs `work` with a signal that Ctrl-C stops.
pub fn stoppable<T>(work: impl FnOnce(&Signal) -> T) -> T {
    let signal = Signal::default();
    *running() = Some(signal.clone());
    let result = work(&signal);
    *running() = None;
    result
}
