//! The web page and the API under it. The server keeps no games: every request names its position.
//!
//! This crate is a part of `plyworks`. Its supported interface is the HTTP API.

mod guard;
mod ladders;
mod queue;
mod reply;
mod search;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::routing::{get, post};
use plyworks::{Error, Registry};
use plyworks_workbench::{Workbench, draw_seed};

use queue::Queue;
use reply::{Body, Refusal, answer};

/// The largest request, and the largest message on a socket.
const LARGEST_REQUEST: usize = 256 << 10;
/// The largest request that holds a record.
const LARGEST_RECORD: usize = 32 << 20;

/// The path, the type and the content of each file of the page.
const FILES: [(&str, &str, &str); 4] = [
    ("/", "text/html; charset=utf-8", include_str!("../web/index.html")),
    ("/main.js", "text/javascript; charset=utf-8", include_str!("../web/dist/main.js")),
    ("/style.css", "text/css; charset=utf-8", include_str!("../web/dist/style.css")),
    ("/icon.svg", "image/svg+xml", include_str!("../web/icon.svg")),
];

/// What all requests share.
struct App {
    workbench: Workbench,
    ladders: Vec<PathBuf>,
    queue: Queue,
}

/// A server that has its port.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
}

impl Server {
    /// Takes `port` of 127.0.0.1, or any free one for 0.
    pub fn bind(port: u16) -> Result<Self, Error> {
        let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).and_then(|listener| {
            listener.set_nonblocking(true)?;
            Ok(Self { address: listener.local_addr()?, listener })
        });
        bound.map_err(|error| {
            let cause = if error.kind() == ErrorKind::AddrInUse { "it is already in use".into() } else { error.to_string() };
            Error::Failed(format!("cannot listen on port {port}: {cause}; choose another with --port, or any free one with --port 0"))
        })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves the games of `registry`, and the tournaments in the files `ladders`, until the process ends.
    pub fn run(self, registry: &Registry, ladders: Vec<PathBuf>) -> std::io::Result<()> {
        let queue = Queue::new();
        let workbench = Workbench::new(registry.clone(), draw_seed).confined(queue.cores);
        let app = Arc::new(App { workbench, ladders, queue });
        let pages = FILES.into_iter().fold(Router::new(), |router, (path, kind, content)| {
            router.route(path, get(move || async move { ([(CONTENT_TYPE, kind)], content) }))
        });
        let small = ["game", "position", "edit", "mark"].map(|name| (name, LARGEST_REQUEST));
        let large = ["import", "export", "variations"].map(|name| (name, LARGEST_RECORD));
        let router = small.into_iter().chain(large).fold(pages, |router, (name, most)| {
            let route = post(move |State(app), Body(body)| answer(app, name, body));
            router.route(&format!("/api/{name}"), route.layer(DefaultBodyLimit::max(most)))
        });
        let router = router
            .route("/api/games", get(|State(app), Body(body)| answer(app, "games", body)))
            .route("/api/search", get(search::stream).post(search::once))
            .route("/api/status", get(search::status))
            .route("/api/ladders", get(ladders::list))
            .route("/api/ladders/{ladder}", get(ladders::standings))
            .route("/api/ladders/{ladder}/players/{player}", get(ladders::games))
            .fallback(async || Refusal(StatusCode::NOT_FOUND, "there is no such page".into()))
            .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
            .layer(axum::middleware::from_fn(guard::only_our_page))
            .with_state(app);
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(2)
            .max_blocking_threads(16)
            .enable_all()
            .build()?;
        runtime
            .block_on(async { axum::serve(tokio::net::TcpListener::from_std(self.listener)?, router).await })
    }
}
