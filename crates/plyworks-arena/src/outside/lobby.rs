//! Players who join over TCP and then speak UGI. Where there is a token, a client's first line is `token TOKEN`.

use std::io::{self, BufReader, Write};
use std::net::{SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use plyworks::{Error, LiveGame, Outcome, Report, Signal};
use plyworks_core::quote;

use super::link::{Link, read_line};
use super::ugi::{self, Ugi};
use crate::conditions::Request;
use crate::referee::{Contestant, Fault};
use crate::{Conditions, Entrant};

const TOKEN_TIME: Duration = Duration::from_secs(5);
const LONGEST_TOKEN_LINE: u64 = 1024;
const POLL: Duration = Duration::from_millis(20);

fn resolve(address: &str) -> Result<SocketAddr, Error> {
    let full = if address.parse::<u16>().is_ok() { format!("127.0.0.1:{address}") } else { address.into() };
    let found = full.to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    found.ok_or_else(|| {
        Error::input(format!("{} is not a port or an address such as 127.0.0.1:7070", quote(address)))
    })
}

/// Joins the match that is hosted at `address`.
pub fn connect(address: &str, token: Option<&str>) -> Result<TcpStream, Error> {
    let address = resolve(address)?;
    let join = || -> io::Result<TcpStream> {
        let mut socket = TcpStream::connect_timeout(&address, TOKEN_TIME)?;
        socket.set_nodelay(true)?;
        token.map_or(Ok(()), |token| socket.write_all(format!("token {token}\n").as_bytes()))?;
        Ok(socket)
    };
    join().map_err(|error| Error::Failed(format!("cannot join {address}: {error}")))
}

/// Waits for the clients of a hosted match.
pub struct Lobby {
    listener: TcpListener,
    address: SocketAddr,
    token: Option<String>,
    admitted: (Sender<TcpStream>, Receiver<TcpStream>),
}

impl Lobby {
    /// Listens at `address`, or at a port of the loopback address. Any other address needs a `token`.
    pub fn open(address: &str, token: Option<&str>) -> Result<Self, Error> {
        let address = resolve(address)?;
        if token
            .is_some_and(|token| token.is_empty() || token.len() > 256 || token.contains(char::is_whitespace))
        {
            return Err(Error::input("a token must be one word of at most 256 bytes"));
        } else if token.is_none() && !address.ip().is_loopback() {
            return Err(Error::input(format!("others can reach {address}, so it needs a token")));
        }
        let listen = || -> io::Result<Self> {
            let listener = TcpListener::bind(address)?;
            listener.set_nonblocking(true)?;
            Ok(Self {
                address: listener.local_addr()?,
                listener,
                token: token.map(String::from),
                admitted: mpsc::channel(),
            })
        };
        listen().map_err(|error| Error::Failed(format!("cannot listen at {address}: {error}")))
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The next client to join, as an entrant called `name`.
    pub fn admit(&self, name: &str, signal: &Signal) -> Result<Entrant, Error> {
        while !signal.is_stopped() {
            // Each is checked on a thread of its own, so that a silent one holds up nobody.
            while let Ok((socket, _)) = self.listener.accept() {
                let Some(token) = self.token.clone() else {
                    let _ = self.admitted.0.send(socket);
                    continue;
                };
                let admitted = self.admitted.0.clone();
                let _ = std::thread::Builder::new()
                    .spawn(move || check(socket, &token).map(|socket| admitted.send(socket)));
            }
            if let Ok(socket) = self.admitted.1.recv_timeout(POLL) {
                let _ = (socket.set_nonblocking(false), socket.set_nodelay(true));
                let ugi = Ugi::new(Link::to_socket(socket, ugi::is_answer)?);
                return Ok(Entrant::client(name, Client(Arc::new(Connection(Mutex::new(ugi))))));
            }
        }
        Err(Error::Failed("stopped while waiting for players".into()))
    }
}

fn check(mut socket: TcpStream, token: &str) -> Option<TcpStream> {
    socket.set_nonblocking(false).ok()?;
    socket.set_read_timeout(Some(TOKEN_TIME)).ok()?;
    // A byte at a time, so that nothing after the line is lost.
    let line = read_line(
        &mut BufReader::with_capacity(1, io::Read::take(&socket, LONGEST_TOKEN_LINE)),
        LONGEST_TOKEN_LINE,
    );
    let (given, expected) = (line.unwrap_or_default(), format!("token {token}"));
    // The comparison takes as long wherever the first difference lies.
    if given
        .bytes()
        .zip(expected.bytes())
        .fold(given.len() ^ expected.len(), |diff, (a, b)| diff | usize::from(a ^ b))
        != 0
    {
        let _ = socket.write_all(b"error the first line must be 'token' and this match's token\n");
        return None;
    }
    socket.set_read_timeout(None).ok().map(|()| socket)
}

struct Connection(Mutex<Ugi>);

impl Drop for Connection {
    fn drop(&mut self) {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).link.part("quit\n");
    }
}

/// A client, who stays connected from game to game.
#[derive(Clone)]
pub(crate) struct Client(Arc<Connection>);

impl Client {
    pub fn seat(&self) -> Box<dyn Contestant> {
        Box::new(self.clone())
    }

    fn ugi(&self) -> MutexGuard<'_, Ugi> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Contestant for Client {
    fn start(&mut self, game: &LiveGame, conditions: &Conditions, signal: &Signal) -> Result<(), Fault> {
        self.ugi().start(game, conditions, signal)
    }

    fn choose(&mut self, game: &LiveGame, request: &Request) -> Result<Report, Fault> {
        let mut ugi = self.ugi();
        ugi.choose(game, request).inspect_err(|_| ugi.link.tell("stop\n".into()))
    }

    fn finish(&mut self, game: &LiveGame, outcomes: &[Outcome]) {
        self.ugi().announce(game, outcomes);
    }

    fn output(&self) -> String {
        self.ugi().output()
    }
}
