//! Progress of long work, on standard error: one live line on a terminal, or else a line now and then.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use plyworks::{Agent, Error, Limits, LiveGame, Report, Signal};

use crate::figures::{duration, grouped, verdict};
use crate::{interrupt, output};

/// Work that is done sooner than this shows nothing.
const QUIET_TIME: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);
/// Away from a terminal, the first line comes after this long, and the gaps then double up to a minute.
const FIRST_LINE: Duration = Duration::from_secs(2);
const LONGEST_GAP: Duration = Duration::from_secs(60);

/// Runs `work` under Ctrl-C, showing its time, its nodes and the last status that it has set.
pub fn watching<T>(work: impl FnOnce(&Signal, &dyn Fn(String)) -> T) -> T {
    let status = Mutex::new(String::new());
    let status = || status.lock().unwrap_or_else(PoisonError::into_inner);
    interrupt::stoppable(|signal| {
        std::thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                let (start, mut next_line) = (Instant::now(), FIRST_LINE);
                let style =
                    ProgressStyle::with_template("{spinner} {wide_msg}").expect("the template is valid");
                let bar = ProgressBar::new_spinner().with_style(style);
                while ended.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                    let time = start.elapsed();
                    let line = format!("{}, {} nodes{}", duration(time), grouped(signal.nodes()), status());
                    if !bar.is_hidden() && time >= QUIET_TIME {
                        bar.set_message(line);
                        bar.tick();
                    } else if time >= next_line {
                        output::note(&line);
                        next_line += next_line.min(LONGEST_GAP);
                    }
                }
                bar.finish_and_clear();
            });
            let result = work(signal, &|text| *status() = format!(": {text}"));
            drop(running);
            result
        })
    })
}

/// Has `agent` choose a move in sight of the user, and tells whether Ctrl-C cut it short.
pub fn choose(agent: &mut dyn Agent, game: &LiveGame, mut limits: Limits) -> Result<(Report, bool), Error> {
    let margins = game.catalogue().margins;
    watching(|signal, status| {
        limits.signal = signal.clone();
        let report = agent.choose(game, &limits, &mut |report| {
            let verdict = verdict(report, margins).unwrap_or_default();
            status(format!("depth {}, value {verdict}, line {}", report.depth, report.pv.join(" ")));
        })?;
        Ok((report, signal.is_stopped()))
    })
}

/// Progress through a known number of steps.
pub struct Meter {
    bar: ProgressBar,
    next_line: Mutex<Duration>,
}

impl Meter {
    pub fn new(done: usize, steps: usize) -> Self {
        let style = ProgressStyle::with_template("{bar:28} {pos}/{len}, {eta} left {prefix}{wide_msg}")
            .expect("the template is valid");
        let bar = ProgressBar::new(steps as u64)
            .with_style(style)
            .with_position(done as u64)
            .with_finish(ProgressFinish::AndClear);
        bar.reset_eta();
        bar.enable_steady_tick(5 * REDRAW);
        Self { bar, next_line: FIRST_LINE.into() }
    }

    pub fn advance(&self, steps: usize, status: String) {
        self.bar.inc(steps as u64);
        self.bar.set_message(status);
        self.tell_if_due();
    }

    fn tell_if_due(&self) {
        let (mut next_line, time) =
            (self.next_line.lock().unwrap_or_else(PoisonError::into_inner), self.bar.elapsed());
        if self.bar.is_hidden() && time >= *next_line {
            let (done, all) = (self.bar.position(), self.bar.length().unwrap_or(0));
            output::note(
                format!("{}: {done}/{all} {}{}", duration(time), self.bar.prefix(), self.bar.message())
                    .trim_end(),
            );
            *next_line = time + time.min(LONGEST_GAP);
        }
    }

    /// Runs `work` and shows the nodes under `signal`, so that even one endless step is seen to be alive.
    pub fn while_counting<T>(&self, signal: &Signal, work: impl FnOnce() -> T) -> T {
        std::thread::scope(|scope| {
            let (_running, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                while ended.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                    if signal.nodes() > 0 {
                        self.bar.set_prefix(format!("{} nodes ", grouped(signal.nodes())));
                    }
                    self.tell_if_due();
                }
            });
            work()
        })
    }

    pub fn note(&self, text: &str) {
        self.bar.suspend(|| output::note(text));
    }
}
