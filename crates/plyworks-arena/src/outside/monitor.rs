//! Watches the memory of running programs, from `/proc`; where there is none, it sees nothing. Memory in use is
//! measured, not address space, of which a Java program reserves gigabytes.

use std::collections::HashMap;
use std::fs;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak};
use std::time::Duration;

const PERIOD: Duration = Duration::from_millis(50);
/// More processes and threads than this count as too much memory.
pub(super) const MOST_TASKS: u64 = 512;
/// A variable by which the descendants of a program are known, even once they have left its family.
pub(super) const MARK: &str = "PLYWORKS_PROGRAM";

pub(super) fn new_mark() -> String {
    static STARTED: AtomicU64 = AtomicU64::new(0);
    format!("{}-{}", std::process::id(), STARTED.fetch_add(1, Relaxed))
}

#[derive(Default)]
struct Watched {
    root: u32,
    /// `None` in a sandbox, whose processes cannot leave the family.
    mark: Option<String>,
    most_bytes: u64,
    excess: Option<String>,
    /// The scans since its turn ended, if it is not its turn.
    waiting: Option<u32>,
    ticks: u64,
    paused: Vec<u32>,
    ended: bool,
}

static WATCHED: Mutex<Vec<Weak<Mutex<Watched>>>> = Mutex::new(Vec::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The monitor's eye on one program and its descendants.
pub(super) struct Watch(Arc<Mutex<Watched>>);

impl Watch {
    pub fn new(root: u32, mark: Option<String>, most_bytes: u64) -> Self {
        static MONITOR: Once = Once::new();
        MONITOR.call_once(|| _ = std::thread::spawn(monitor));
        let watched = Arc::new(Mutex::new(Watched { root, mark, most_bytes, ..Watched::default() }));
        lock(&WATCHED).push(Arc::downgrade(&watched));
        Self(watched)
    }

    /// What it was killed for using, if it was.
    pub fn excess(&self) -> Option<String> {
        lock(&self.0).excess.clone()
    }

    /// A sandboxed program that computes out of turn, and so on others' time, is paused until its turn.
    pub fn set_turn(&self, own: bool) {
        let mut watched = lock(&self.0);
        watched.waiting = (!own).then_some(0);
        watched.paused.drain(..).for_each(|id| send(id, Order::Resume));
    }

    /// Stops watching, and kills the descendants that have left the process group.
    pub fn end(&self) {
        let mut watched = lock(&self.0);
        watched.ended = true;
        if let Some(mark) = &watched.mark {
            ids()
                .filter(|&id| id != watched.root && mark_of(id).as_ref() == Some(mark))
                .for_each(|id| send(id, Order::Kill));
        }
    }
}

struct Task {
    id: u32,
    ticks: u64,
    threads: u64,
    bytes: u64,
}

fn ids() -> impl Iterator<Item = u32> {
    fs::read_dir("/proc")
        .into_iter()
        .flatten()
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
}

fn mark_of(id: u32) -> Option<String> {
    let environment = fs::read(format!("/proc/{id}/environ")).ok()?;
    let value = environment
        .split(|&byte| byte == 0)
        .find_map(|entry| entry.strip_prefix(MARK.as_bytes())?.strip_prefix(b"="));
    String::from_utf8(value?.into()).ok()
}

/// A process with its parent.
fn task(id: u32) -> Option<(u32, Task)> {
    let stat = fs::read(format!("/proc/{id}/stat")).ok()?;
    // The fields after the name, which may hold any bytes.
    let fields: Vec<&str> =
        str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?.split_whitespace().collect();
    let field = |place: usize| fields.get(place)?.parse::<u64>().ok();
    Some((
        field(1)? as u32,
        Task { id, ticks: field(11)? + field(12)?, threads: field(17)?, bytes: field(21)? * page_bytes() },
    ))
}

/// The memory of a process with shared pages split among their users, which is slower to find.
fn fair_bytes(task: &Task) -> u64 {
    let rollup = fs::read_to_string(format!("/proc/{}/smaps_rollup", task.id)).unwrap_or_default();
    let kib = rollup
        .lines()
        .find_map(|line| line.strip_prefix("Pss:")?.split_whitespace().next()?.parse::<u64>().ok());
    kib.map_or(task.bytes, |kib| kib << 10)
}

fn monitor() {
    loop {
        std::thread::sleep(PERIOD);
        lock(&WATCHED).retain(|watched| watched.strong_count() > 0);
        let all: Vec<_> = lock(&WATCHED).iter().filter_map(Weak::upgrade).collect();
        if all.is_empty() {
            continue;
        }
        let (mut tasks, mut children) = (HashMap::new(), HashMap::<u32, Vec<u32>>::new());
        for (parent, task) in ids().filter_map(task) {
            children.entry(parent).or_default().push(task.id);
            tasks.insert(task.id, task);
        }
        let orphans: Vec<(u32, String)> =
            children.get(&1).into_iter().flatten().filter_map(|&id| Some((id, mark_of(id)?))).collect();
        for watched in all {
            let mut watched = lock(&watched);
            let own =
                orphans.iter().filter(|(_, mark)| Some(mark) == watched.mark.as_ref()).map(|&(id, _)| id);
            let (mut unseen, mut family): (Vec<u32>, _) = (own.chain([watched.root]).collect(), Vec::new());
            while let Some(id) = unseen.pop() {
                family.extend(tasks.remove(&id));
                unseen.extend(children.remove(&id).unwrap_or_default());
            }
            if !watched.ended {
                watched.inspect(&family);
            }
        }
    }
}

impl Watched {
    fn inspect(&mut self, family: &[Task]) {
        let total = |part: fn(&Task) -> u64| family.iter().map(part).sum::<u64>();
        if total(|task| task.threads) > MOST_TASKS {
            self.excess = Some(format!("it ran more than {MOST_TASKS} processes and threads"));
        } else if total(|task| task.bytes) > self.most_bytes && total(fair_bytes) > self.most_bytes {
            self.excess = Some(format!(
                "it used {} MiB of memory, and may use {}",
                total(|task| task.bytes) >> 20,
                self.most_bytes >> 20
            ));
        }
        let ticks = total(|task| task.ticks);
        let busy = std::mem::replace(&mut self.ticks, ticks) + 1 < ticks;
        self.waiting = self.waiting.map(|scans| scans.saturating_add(1));
        if self.excess.is_some() {
            family.iter().for_each(|task| send(task.id, Order::Kill));
        } else if busy && self.mark.is_none() && self.waiting > Some(1) {
            self.paused = family.iter().map(|task| task.id).collect();
            self.paused.iter().for_each(|&id| send(id, Order::Pause));
        }
    }
}

#[derive(Clone, Copy)]
enum Order {
    Kill,
    Pause,
    Resume,
}

#[cfg(unix)]
pub(super) use unix::kill_group;
#[cfg(unix)]
use unix::{page_bytes, send};

#[cfg(unix)]
mod unix {
    use rustix::process::{Pid, Signal, kill_process, kill_process_group};

    pub fn page_bytes() -> u64 {
        rustix::param::page_size() as u64
    }

    pub(super) fn send(id: u32, order: super::Order) {
        let signal = [Signal::KILL, Signal::STOP, Signal::CONT][order as usize];
        let _ = Pid::from_raw(id as i32).map(|id| kill_process(id, signal));
    }

    pub fn kill_group(leader: u32) {
        let _ = Pid::from_raw(leader as i32).map(|leader| kill_process_group(leader, Signal::KILL));
    }
}

#[cfg(not(unix))]
fn page_bytes() -> u64 {
    0
}

#[cfg(not(unix))]
fn send(_: u32, _: Order) {}

#[cfg(not(unix))]
pub(super) fn kill_group(_: u32) {}
