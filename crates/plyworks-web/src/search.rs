//! A search as one request, or as a socket that reports as it goes. Either way it ends when the client goes away.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use plyworks::{Error, Signal};
use plyworks_workbench::Request;
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};

use crate::reply::{Body, Refusal, Reply};
use crate::{App, LARGEST_REQUEST};

/// Reports beyond this many unsent ones are dropped.
const BACKLOG: usize = 1024;

struct StopOnDrop(Signal);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// Lets requests that need no search go first. Only Linux sets priority for one thread.
fn yield_to_requests() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(3);
}

/// Waits for a place, and runs the task in `body` on a thread of its own. Dropping the future stops it.
async fn run(app: Arc<App>, body: &[u8], reports: mpsc::Sender<Value>) -> Result<Value, Refusal> {
    let request = Request::parse("search", body)?;
    let long = matches!(&request, Request::Search(task) if task.task.is_long());
    let ticket = app.queue.admit(long).await?;
    let (stopper, (answer, answered)) = (StopOnDrop(Signal::default()), oneshot::channel());
    let signal = ticket.time.map_or(stopper.0.clone(), |time| stopper.0.expiring(time));
    let work = move || {
        yield_to_requests();
        let result = app.workbench.handle(&request, &signal, &mut |report| _ = reports.try_send(report));
        drop(ticket);
        let _ = answer.send(result);
    };
    std::thread::Builder::new()
        .spawn(work)
        .map_err(|error| Error::Failed(format!("cannot start a search: {error}")))?;
    Ok(answered.await.map_err(|_| Error::Failed("the search has failed".into()))??)
}

pub(crate) async fn once(State(app): State<Arc<App>>, Body(body): Body) -> Reply {
    run(app, &body, mpsc::channel(1).0).await.map(Json)
}

pub(crate) async fn stream(State(app): State<Arc<App>>, upgrade: WebSocketUpgrade) -> Response {
    upgrade.max_message_size(LARGEST_REQUEST).max_frame_size(LARGEST_REQUEST).on_upgrade(
        async |mut socket| {
            let last = match converse(app, &mut socket).await {
                Ok(None) => return,
                Ok(Some(result)) => json!({ "result": result }),
                Err(Refusal(_, error)) => json!({ "error": error }),
            };
            let _ = socket.send(last.to_string().into()).await;
            let _ = socket.send(Message::Close(None)).await;
        },
    )
}

/// The result of the task in the first message, unless the client leaves or says more before there is one.
async fn converse(app: Arc<App>, socket: &mut WebSocket) -> Result<Option<Value>, Refusal> {
    let Some(Ok(Message::Text(text))) = socket.recv().await else { return Ok(None) };
    let (send, mut reports) = mpsc::channel(BACKLOG);
    let mut result = std::pin::pin!(run(app, text.as_bytes(), send));
    loop {
        tokio::select! {
            biased;
            Some(report) = reports.recv() => {
                if socket.send(json!({ "progress": report }).to_string().into()).await.is_err() {
                    return Ok(None);
                }
            }
            result = &mut result => return result.map(Some),
            message = socket.recv() => if !matches!(message, Some(Ok(Message::Ping(_) | Message::Pong(_)))) {
                return Ok(None);
            },
        }
    }
}

pub(crate) async fn status(State(app): State<Arc<App>>) -> Json<Value> {
    Json(
        json!({ "running": app.queue.running(), "waiting": app.queue.waiting(), "version": env!("CARGO_PKG_VERSION") }),
    )
}
