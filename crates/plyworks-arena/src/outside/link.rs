//! Lines to and from another program. It can neither block us nor fill our memory: threads do the reading and
//! writing, and only answers and the last of its output are kept.

use std::collections::VecDeque;
use std::io::{BufRead, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use plyworks::{Error, Signal};

use super::port::Port;
use super::process::Process;
use crate::Ending;
use crate::referee::Fault;

const FLOOD_BYTES: usize = 16 << 20;
/// The rest of a longer line is dropped, and so are answers beyond this many that nobody has asked for.
const LONGEST_LINE: usize = 1024;
const MOST_ANSWERS: usize = 1024;
/// `OK`. Shorter lines, of which a flood can hold millions, are not looked at.
const SHORTEST_ANSWER: usize = 2;
const KEPT_BYTES: usize = 2000;
/// How often a wait looks for a stop, an exit or an excess.
const POLL: Duration = Duration::from_millis(20);

#[derive(Default)]
struct Inbox {
    answers: VecDeque<(Instant, String)>,
    /// The last `info` line that gave nodes.
    info: String,
    tail: Vec<u8>,
    /// All of a [`Stream::Whole`].
    whole: Vec<u8>,
    /// The bytes since the last question.
    bytes: usize,
    /// Whether the stream of answers has ended, and how many streams have not.
    closed: bool,
    open_streams: usize,
}

/// What is kept of a stream.
#[derive(Clone, Copy)]
enum Stream {
    /// The lines that this takes for answers, and its tail.
    Answers(fn(&str) -> bool),
    Tail,
    Whole,
}

#[derive(Default)]
struct Shared(Mutex<Inbox>, Condvar);

impl Shared {
    fn inbox(&self) -> MutexGuard<'_, Inbox> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(&self, time: Duration, waiting: impl FnMut(&mut Inbox) -> bool) -> MutexGuard<'_, Inbox> {
        self.1.wait_timeout_while(self.inbox(), time, waiting).unwrap_or_else(PoisonError::into_inner).0
    }

    /// Listens on a thread of its own.
    fn follow(self: &Arc<Self>, stream: impl Read + Send + 'static, kind: Stream) -> Result<(), Error> {
        let shared = self.clone();
        shared.inbox().open_streams += 1;
        spawn(move || shared.listen(stream, kind))
    }

    /// Reads to the end of `stream` or to a flood.
    fn listen(&self, mut stream: impl Read, kind: Stream) {
        let (mut chunk, mut line) = (vec![0; 1 << 16], Vec::new());
        let is_answer = if let Stream::Answers(is_answer) = kind { Some(is_answer) } else { None };
        while let Ok(count @ 1..) = stream.read(&mut chunk) {
            let (mut inbox, now) = (self.inbox(), Instant::now());
            inbox.bytes += count;
            match kind {
                Stream::Whole => inbox.whole.extend(&chunk[..count]),
                _ => inbox.tail.extend(&chunk[count.saturating_sub(KEPT_BYTES)..count]),
            }
            let surplus = inbox.tail.len().saturating_sub(KEPT_BYTES);
            inbox.tail.drain(..surplus);
            for piece in chunk[..count].split_inclusive(ends_line).filter(|_| is_answer.is_some()) {
                line.extend(&piece[..piece.len().min(LONGEST_LINE - line.len())]);
                if !piece.last().is_some_and(ends_line) {
                    continue;
                } else if line.len() > SHORTEST_ANSWER {
                    let text = String::from_utf8_lossy(&line);
                    let text = text.trim_start_matches('\u{feff}').trim();
                    if text.starts_with("info ") && text.contains(" nodes ") {
                        inbox.info = text.into();
                    } else if is_answer.is_some_and(|is_answer| is_answer(text))
                        && inbox.answers.len() < MOST_ANSWERS
                    {
                        inbox.answers.push_back((now, text.into()));
                    }
                }
                line.clear();
            }
            self.1.notify_all();
            // A flood is read no further, but its pipe stays open so that it is not taken for a crash.
            if inbox.bytes > FLOOD_BYTES {
                break;
            }
        }
        let mut inbox = self.inbox();
        inbox.closed |= is_answer.is_some();
        inbox.open_streams -= 1;
        self.1.notify_all();
    }
}

/// Piskvork lets a line end with CR alone.
fn ends_line(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

enum Peer {
    Process(Process),
    Socket(TcpStream),
}

pub(super) struct Link {
    shared: Arc<Shared>,
    outbox: Option<Sender<String>>,
    peer: Peer,
    /// Whether it has failed to answer, and so gets no time to leave.
    failed: bool,
}

fn spawn(work: impl FnOnce() + Send + 'static) -> Result<(), Error> {
    std::thread::Builder::new()
        .spawn(work)
        .map(drop)
        .map_err(|error| Error::Failed(format!("cannot start a thread: {error}")))
}

fn deliver(texts: &Receiver<String>, mut input: impl Write) {
    let _ = texts.iter().try_for_each(|text| input.write_all(text.as_bytes()));
}

impl Link {
    pub fn to_process(process: Process, is_answer: fn(&str) -> bool) -> Result<Self, Error> {
        Self::to_pipes(process, Stream::Answers(is_answer))
    }

    /// To a process all of whose output is wanted, by [`whole`](Self::whole).
    pub fn to_batch(process: Process) -> Result<Self, Error> {
        Self::to_pipes(process, Stream::Whole)
    }

    fn to_pipes(mut process: Process, output: Stream) -> Result<Self, Error> {
        let input = process.child.stdin.take().expect("a process is started with pipes");
        let (link, texts) = Self::around(process, output)?;
        spawn(move || deliver(&texts, input)).map(|()| link)
    }

    /// To a process that will call at `port`. What it is told waits until then.
    pub fn to_caller(process: Process, port: Port, is_answer: fn(&str) -> bool) -> Result<Self, Error> {
        let (link, texts) = Self::around(process, Stream::Tail)?;
        let shared = Arc::downgrade(&link.shared);
        spawn(move || {
            let socket = port.answer(|| shared.strong_count() > 0);
            if let Some((socket, shared)) = socket.zip(shared.upgrade())
                && let Ok(copy) = socket.try_clone()
                && shared.follow(copy, Stream::Answers(is_answer)).is_ok()
            {
                deliver(&texts, socket);
            }
        })?;
        Ok(link)
    }

    pub fn to_socket(socket: TcpStream, is_answer: fn(&str) -> bool) -> Result<Self, Error> {
        let copy =
            || socket.try_clone().map_err(|error| Error::Failed(format!("cannot use a connection: {error}")));
        let (input, output) = (copy()?, copy()?);
        let (link, texts) = Self::new(Peer::Socket(socket));
        link.shared.follow(output, Stream::Answers(is_answer))?;
        spawn(move || deliver(&texts, input)).map(|()| link)
    }

    /// A link that listens to `process`, and what it is to be told.
    fn around(mut process: Process, kind: Stream) -> Result<(Self, Receiver<String>), Error> {
        let pipes = process.child.stdout.take().zip(process.child.stderr.take());
        let (output, errors) = pipes.expect("a process is started with pipes");
        let (link, texts) = Self::new(Peer::Process(process));
        link.shared.follow(output, kind)?;
        link.shared.follow(errors, Stream::Tail).map(|()| (link, texts))
    }

    fn new(peer: Peer) -> (Self, Receiver<String>) {
        let (outbox, texts) = mpsc::channel();
        (Self { shared: Arc::default(), outbox: Some(outbox), peer, failed: false }, texts)
    }

    /// Sends lines, each with its line feed.
    pub fn tell(&self, text: String) {
        let _ = self.outbox.as_ref().map(|outbox| outbox.send(text));
    }

    /// Sends `text`, and waits up to `patience` for an answer that is `wanted`; `what` names it in a fault. Gives it
    /// with the time that it took. Whatever was said before the question is no answer to it.
    pub fn ask(
        &mut self,
        text: String,
        (what, wanted): (&str, &dyn Fn(&str) -> bool),
        patience: Duration,
        signal: &Signal,
    ) -> Result<(String, Duration), Fault> {
        {
            let mut inbox = self.shared.inbox();
            inbox.answers.clear();
            inbox.info.clear();
            inbox.bytes = if inbox.bytes > FLOOD_BYTES { inbox.bytes } else { 0 };
        }
        self.resume();
        let start = Instant::now();
        self.tell(text);
        let answer = self.wait((what, wanted), start, patience, signal);
        self.pause();
        self.failed |= answer.is_err();
        answer
    }

    /// Pauses a submission until its next question.
    pub fn pause(&self) {
        if let Peer::Process(process) = &self.peer {
            process.watch.pause();
        }
    }

    /// Lets a paused program go on, as a question does, and tells whether it was paused.
    pub fn resume(&self) -> bool {
        matches!(&self.peer, Peer::Process(process) if process.watch.resume())
    }

    fn wait(
        &mut self,
        (what, wanted): (&str, &dyn Fn(&str) -> bool),
        start: Instant,
        patience: Duration,
        signal: &Signal,
    ) -> Result<(String, Duration), Fault> {
        let mut exit = None;
        loop {
            let slice = POLL.min(patience.saturating_sub(start.elapsed()));
            let mut inbox = self.shared.wait_while(slice, |inbox| {
                inbox.answers.is_empty() && !inbox.closed && inbox.bytes <= FLOOD_BYTES
            });
            let answer = std::iter::from_fn(|| inbox.answers.pop_front()).find(|(_, line)| wanted(line));
            let (flooded, closed) = (inbox.bytes > FLOOD_BYTES, inbox.closed);
            drop(inbox);
            let excess = if let Peer::Process(process) = &self.peer { process.watch.excess() } else { None };
            return Err(match (excess, answer) {
                _ if signal.is_stopped() => Fault::Stopped,
                (Some(cause), _) => Fault::Forfeit(Ending::Memory, cause),
                _ if flooded => Fault::Forfeit(
                    Ending::Flood,
                    format!("it wrote more than {} MiB for one move", FLOOD_BYTES >> 20),
                ),
                (_, Some((time, line))) => return Ok((line, time.saturating_duration_since(start))),
                _ if closed || exit.is_some() => {
                    Fault::Forfeit(Ending::Crash, format!("{} before it sent {what}", self.departure()))
                }
                _ if start.elapsed() >= patience => Fault::Forfeit(
                    Ending::Time,
                    format!("it did not send {what} within {} ms", patience.as_millis()),
                ),
                _ => {
                    // A child of its own may hold its output open. One more wait lets its last words arrive.
                    exit = if let Peer::Process(process) = &mut self.peer { process.exit() } else { None };
                    continue;
                }
            });
        }
    }

    /// How it left, after a moment for its exit status and its last errors to arrive.
    fn departure(&mut self) -> String {
        let Peer::Process(process) = &mut self.peer else { return "it hung up".into() };
        drop(self.shared.wait_while(5 * POLL, |inbox| inbox.open_streams > 0));
        let attempts = (0..20).map(|_| process.exit().ok_or_else(|| std::thread::sleep(POLL / 4)));
        attempts.flatten().next().unwrap_or("it closed its output".into())
    }

    /// Sends a last word to a process, and gives it a moment to act on it.
    pub fn part(&mut self, farewell: &str) {
        const MOMENT: Duration = Duration::from_millis(250);
        self.resume();
        self.tell(farewell.into());
        self.outbox = None;
        if !self.failed {
            drop(self.shared.wait_while(MOMENT, |inbox| !inbox.closed));
        }
        self.pause();
    }

    /// The last `info` line with nodes since the last question.
    pub fn info(&self) -> String {
        self.shared.inbox().info.clone()
    }

    /// The last of its output and errors.
    pub fn output(&self) -> String {
        String::from_utf8_lossy(&self.shared.inbox().tail)
            .replace("\r\n", "\n")
            .replace('\r', "\n")
            .trim()
            .into()
    }

    /// All that a batch has written, once it has ended.
    pub fn whole(&self) -> Vec<u8> {
        std::mem::take(&mut self.shared.wait_while(50 * POLL, |inbox| inbox.open_streams > 0).whole)
    }

    /// Waits for a process that is asked nothing, such as a build. `check` may end the wait with a reason.
    pub fn run_out(&mut self, check: &mut dyn FnMut() -> Option<String>) -> Result<(), String> {
        self.outbox = None;
        let Peer::Process(process) = &mut self.peer else { return Ok(()) };
        loop {
            let flooded = (self.shared.inbox().bytes > FLOOD_BYTES)
                .then(|| format!("it wrote more than {} MiB", FLOOD_BYTES >> 20));
            if let Some(cause) = process.watch.excess().or(flooded).or_else(&mut *check) {
                return Err(cause);
            } else if let Ok(Some(status)) = process.child.try_wait() {
                return if status.success() { Ok(()) } else { Err(self.departure()) };
            }
            std::thread::sleep(POLL);
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        if let Peer::Socket(socket) = &self.peer {
            let _ = socket.shutdown(Shutdown::Both);
        }
    }
}

/// The next line of `input`, trimmed, of which `longest` bytes are kept. `None` at the end.
pub(crate) fn read_line(input: &mut impl BufRead, longest: u64) -> Option<String> {
    let mut bytes = Vec::new();
    input.take(longest).read_until(b'\n', &mut bytes).ok()?;
    if bytes.len() as u64 == longest && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    (!bytes.is_empty()).then(|| String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().into())
}
