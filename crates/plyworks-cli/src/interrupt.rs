//! Ctrl-C. It stops the search that is running, which then gives its best result; at any other time, or if
//! pressed again, it ends the program. SIGTERM, with which a scheduler or a shutdown asks for an end, does the same.

use std::sync::{Mutex, MutexGuard, PoisonError};

use plyworks::Signal;

/// The status with which shells report an interrupt.
const INTERRUPTED: i32 = 130;

static RUNNING: Mutex<Option<Signal>> = Mutex::new(None);

static FAREWELL: Mutex<String> = Mutex::new(String::new());

/// Sets what is said if Ctrl-C ends the program.
pub fn set_farewell(text: String) {
    *farewell() = text;
}

fn running() -> MutexGuard<'static, Option<Signal>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn install() {
    // Without a handler, Ctrl-C still ends the program.
    let _ = ctrlc::set_handler(|| match running().take() {
        Some(signal) => signal.stop(),
        None => leave(INTERRUPTED),
    });
    #[cfg(unix)]
    if let Ok(mut requests) = signal_hook::iterator::Signals::new([signal_hook::consts::SIGTERM]) {
        // Only the first request is acted on: `timeout` sends two, and the second must not cut the saving short.
        std::thread::spawn(move || requests.forever().take(1).for_each(|number| terminate(128 + number)));
    }
}

#[cfg(unix)]
fn terminate(status: i32) {
    // A command with a farewell has saved all that it has, and after a stopped search it would go on.
    match running().as_ref().filter(|_| farewell().is_empty()) {
        Some(signal) => signal.stop(),
        None => leave(status),
    }
}

fn farewell() -> MutexGuard<'static, String> {
    FAREWELL.lock().unwrap_or_else(PoisonError::into_inner)
}

fn leave(status: i32) -> ! {
    crate::output::note(&farewell());
    std::process::exit(status);
}

/// Runs `work` with a signal that Ctrl-C or SIGTERM stops.
pub fn stoppable<T>(work: impl FnOnce(&Signal) -> T) -> T {
    let signal = Signal::default();
    *running() = Some(signal.clone());
    let result = work(&signal);
    *running() = None;
    result
}
