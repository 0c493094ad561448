//! Watches the memory and the files of running programs, and pauses them. Memory is read from `/proc`, where there is
//! one. What is in use is measured, not address space, of which a Java program reserves gigabytes.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak};
use std::time::{Duration, Instant};

use super::process::Custody;
use super::scratch::Scratch;

const PERIOD: Duration = Duration::from_millis(50);
/// More processes and threads than this count as too much memory.
pub(super) const MOST_TASKS: u64 = 512;
/// A variable by which the descendants of a program are known, even once they have left its family.
pub(super) const MARK: &str = "PLYWORKS_PROGRAM";

pub(super) fn new_mark() -> String {
    static STARTED: AtomicU64 = AtomicU64::new(0);
    format!("{}-{}", std::process::id(), STARTED.fetch_add(1, Relaxed))
}

/// What a program may write.
#[derive(Clone)]
pub(super) struct Room {
    copy: Weak<Scratch>,
    added_mib: u64,
    most_bytes: u64,
    next_look: Instant,
}

impl Room {
    /// For `added_mib` more than `copy` holds now.
    pub fn new(copy: &Arc<Scratch>, added_mib: u64) -> Self {
        let most_bytes = copy.bytes(u64::MAX).saturating_add(added_mib << 20);
        Self { copy: Arc::downgrade(copy), added_mib, most_bytes, next_look: Instant::now() }
    }

    /// Says what is wrong if `family` has written too much. The longer a look takes, the longer until the next.
    fn look(&mut self, family: &[Task]) -> Option<String> {
        const REST: u32 = 10;
        let start = Some(Instant::now()).filter(|&now| now >= self.next_look)?;
        let bytes = self.copy.upgrade()?.bytes(self.most_bytes).saturating_add(nameless_bytes(family));
        self.next_look = start + REST * start.elapsed();
        (bytes > self.most_bytes)
            .then(|| format!("it wrote more than {} MiB to files, or hid them", self.added_mib))
    }
}

/// How the processes of a program are known.
#[derive(Clone)]
pub(super) struct Family {
    pub root: u32,
    pub group: u32,
    pub mark: String,
    pub custody: Custody,
}

impl Family {
    fn pause(&self) {
        send(Target::Group(self.group), Order::Pause);
        // A leader other than the program is its warden, who must stay awake.
        if self.group != self.root {
            send(Target::Process(self.group), Order::Resume);
        }
    }
}

struct Watched {
    family: Family,
    most_bytes: u64,
    room: Option<Room>,
    excess: Option<String>,
    /// While it is paused, the processes that have left its group.
    paused: Option<HashSet<u32>>,
    ended: bool,
}

static WATCHED: Mutex<Vec<Weak<Mutex<Watched>>>> = Mutex::new(Vec::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts the monitor, on the cores of this thread, unless it is running.
pub(super) fn start() {
    static MONITOR: Once = Once::new();
    MONITOR.call_once(|| _ = std::thread::spawn(monitor));
}

/// The monitor's eye on one program and its descendants.
pub(super) struct Watch(Arc<Mutex<Watched>>);

impl Watch {
    pub fn new(family: Family, most_bytes: u64, room: Option<Room>) -> Self {
        start();
        let watched = Watched { family, most_bytes, room, excess: None, paused: None, ended: false };
        let watched = Arc::new(Mutex::new(watched));
        lock(&WATCHED).push(Arc::downgrade(&watched));
        Self(watched)
    }

    /// What it was killed for using, if it was.
    pub fn excess(&self) -> Option<String> {
        lock(&self.0).excess.clone()
    }

    /// Pauses a submission with all of its processes, so that none computes on another's time.
    pub fn pause(&self) {
        let mut watched = lock(&self.0);
        if watched.family.custody != Custody::Own {
            watched.paused.get_or_insert_default();
            watched.family.pause();
        }
    }

    /// Lets it go on, and tells whether it was paused.
    pub fn resume(&self) -> bool {
        let mut watched = lock(&self.0);
        let Some(strays) = watched.paused.take() else { return false };
        strays.into_iter().for_each(|id| send(Target::Process(id), Order::Resume));
        send(Target::Group(watched.family.group), Order::Resume);
        true
    }

    /// Stops watching, and kills its group and the descendants that have left that.
    pub fn end(&self) {
        let mut watched = lock(&self.0);
        watched.ended = true;
        let Family { root, group, mark, custody } = &watched.family;
        send(Target::Group(*group), Order::Kill);
        if *custody != Custody::Confined {
            ids()
                .filter(|&id| id != *root && mark_of(id).as_ref() == Some(mark))
                .for_each(|id| send(Target::Process(id), Order::Kill));
        }
    }
}

struct Task {
    id: u32,
    group: u32,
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
        Task { id, group: field(2)? as u32, threads: field(17)?, bytes: field(21)? * page_bytes() },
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
            let (Family { root, group, mark, .. }, mut room) = {
                let watched = lock(&watched);
                (watched.family.clone(), watched.room.clone())
            };
            let own = orphans.iter().filter(|(_, found)| *found == mark).map(|&(id, _)| id);
            let group =
                tasks.values().filter(|task| task.group == group && task.id != group).map(|task| task.id);
            let (mut unseen, mut family): (Vec<u32>, _) =
                (own.chain(group).chain([root]).collect(), Vec::new());
            while let Some(id) = unseen.pop() {
                family.extend(tasks.remove(&id));
                unseen.extend(children.remove(&id).unwrap_or_default());
            }
            // This can be slow, and must not hold up the end of a turn.
            let overflow = room.as_mut().and_then(|room| room.look(&family));
            let mut watched = lock(&watched);
            if !watched.ended {
                (watched.room, watched.excess) = (room, watched.excess.take().or(overflow));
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
        let strays = family.iter().filter(|task| task.group != self.family.group).map(|task| task.id);
        if self.excess.is_some() {
            let all = strays.map(Target::Process).chain([Target::Group(self.family.group)]);
            all.for_each(|target| send(target, Order::Kill));
        } else if let Some(paused) = &mut self.paused {
            paused.extend(strays.inspect(|&id| send(Target::Process(id), Order::Pause)));
            self.family.pause();
        }
    }
}

#[derive(Clone, Copy)]
enum Order {
    Kill,
    Pause,
    Resume,
}

/// A signal to a group reaches even a child that is being forked, which one to each process in turn would miss.
#[cfg_attr(not(unix), allow(dead_code))]
enum Target {
    Process(u32),
    Group(u32),
}

#[cfg(unix)]
use unix::{nameless_bytes, page_bytes, send};

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::MetadataExt;

    use rustix::process::{Pid, Signal, kill_process, kill_process_group};

    use super::{HashMap, Order, Target, Task, fs};

    pub fn page_bytes() -> u64 {
        rustix::param::page_size() as u64
    }

    pub(super) fn send(target: Target, order: Order) {
        let signal = [Signal::KILL, Signal::STOP, Signal::CONT][order as usize];
        let _ = match target {
            Target::Process(id) => Pid::from_raw(id as i32).map(|id| kill_process(id, signal)),
            Target::Group(id) => Pid::from_raw(id as i32).map(|id| kill_process_group(id, signal)),
        };
    }

    /// The size of the files that `family` holds open and that are in no folder.
    pub(super) fn nameless_bytes(family: &[Task]) -> u64 {
        let open =
            family.iter().flat_map(|task| fs::read_dir(format!("/proc/{}/fd", task.id))).flatten().flatten();
        let files = open
            .flat_map(|entry| fs::metadata(entry.path()))
            .filter(|file| file.is_file() && file.nlink() == 0);
        let sizes: HashMap<_, _> =
            files.map(|file| ((file.dev(), file.ino()), file.blocks() * 512)).collect();
        sizes.values().sum()
    }
}

#[cfg(not(unix))]
fn page_bytes() -> u64 {
    0
}

#[cfg(not(unix))]
fn send(_: Target, _: Order) {}

#[cfg(not(unix))]
fn nameless_bytes(_: &[Task]) -> u64 {
    0
}
