//! A port of the loopback address, at which one program calls the referee.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::time::Duration;

use plyworks::Error;

const POLL: Duration = Duration::from_millis(2);

pub(super) struct Port {
    listener: TcpListener,
    address: SocketAddr,
}

fn failure(error: io::Error) -> Error {
    Error::Failed(format!("cannot open a connection for a bot: {error}"))
}

impl Port {
    pub fn open() -> Result<Self, Error> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).map_err(failure)?;
        listener.set_nonblocking(true).map_err(failure)?;
        Ok(Self { address: listener.local_addr().map_err(failure)?, listener })
    }

    /// Names it in the variables that the course's client libraries prefer to their own settings.
    pub fn announce(&self, command: &mut Command) {
        command
            .env("KGP_HOST", self.address.ip().to_string())
            .env("KGP_PORT", self.address.port().to_string());
    }

    /// The caller's end of a connection, for a program that may make none.
    pub fn call(&self) -> Result<Stdio, Error> {
        let socket = TcpStream::connect(self.address).map_err(failure)?;
        socket.set_nodelay(true).map_err(failure)?;
        #[cfg(unix)]
        return Ok(std::os::fd::OwnedFd::from(socket).into());
        #[cfg(not(unix))]
        Err(failure(io::ErrorKind::Unsupported.into()))
    }

    /// The first caller, for as long as one is `awaited`.
    pub fn answer(self, awaited: impl Fn() -> bool) -> Option<TcpStream> {
        while awaited() {
            if let Ok((socket, _)) = self.listener.accept() {
                return socket.set_nonblocking(false).and(socket.set_nodelay(true)).ok().map(|()| socket);
            }
            std::thread::sleep(POLL);
        }
        None
    }
}
