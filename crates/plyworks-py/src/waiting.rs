//! Long work without the GIL, which Ctrl-C can still interrupt.

use std::cell::RefCell;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use plyworks::{Error, Limits, Signal};
use pyo3::prelude::*;

use crate::raise;
use crate::rules::shielded;

const POLL: Duration = Duration::from_millis(20);
/// Work that has been stopped is waited for this long. An agent in Python may never return, and is left behind.
const PATIENCE: Duration = Duration::from_secs(2);

thread_local! {
    /// While this thread is in the `choose` of an agent in Python, the limits of that move.
    pub static MOVE: RefCell<Option<Limits>> = const { RefCell::new(None) };
}

/// Runs `work` on a thread of its own, since only Python's main thread can look for signals.
pub fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(Signal) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let signal =
        MOVE.with_borrow(|limits| limits.as_ref().map(|limits| limits.signal.clone())).unwrap_or_default();
    let ((send, results), own) = (mpsc::channel(), signal.clone());
    std::thread::Builder::new().spawn(move || send.send(shielded(|| work(own))).ok())?;
    py.detach(move || {
        loop {
            match results.recv_timeout(POLL) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(raise(Error::Failed("the work has failed".into())));
                }
                Err(RecvTimeoutError::Timeout) => {
                    if let Some(Err(interrupt)) = Python::try_attach(|py| py.check_signals()) {
                        signal.stop();
                        let _ = results.recv_timeout(PATIENCE);
                        return Err(interrupt);
                    }
                }
            }
        }
    })
}
