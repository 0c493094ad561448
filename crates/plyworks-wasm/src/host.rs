//! The exchange with the host, which is `workers/engine.ts` in the page's source.
//!
//! The host calls `handle` for each request. The module answers through `send`, with the messages of the server's
//! socket: any number with `progress`, then one with `result` or `error`.
// Nothing can cross the edge of a module without it.
#![allow(unsafe_code)]

use plyworks::{Registry, Signal};
use plyworks_workbench::{Request, Workbench};
use serde_json::{Value, json};

// SAFETY: these are the signatures that the host implements, and a module whose host lacks one does not start.
#[link(wasm_import_module = "plyworks")]
unsafe extern "C" {
    /// Writes the request's name and then its body at `start`.
    fn receive(start: *mut u8);
    /// Reads one message.
    fn send(start: *const u8, length: usize);
    /// A random number from 0 up to 1.
    safe fn random() -> f64;
}

fn post(message: &Value) {
    let text = message.to_string();
    // SAFETY: the host only reads the bytes of `text`, and only during the call.
    unsafe { send(text.as_ptr(), text.len()) }
}

/// Answers the request whose name and body have these lengths in UTF-8.
pub fn answer(registry: Registry, name_length: usize, body_length: usize) {
    std::panic::set_hook(Box::new(|panic| {
        post(&json!({ "error": format!("the engine has failed: {panic}") }))
    }));
    let mut bytes = vec![0; name_length + body_length];
    // SAFETY: the host writes as many bytes as it has announced.
    unsafe { receive(bytes.as_mut_ptr()) };
    let (name, body) = bytes.split_at(name_length);
    // Threads would need shared memory, which needs headers that a static host does not send.
    let workbench = Workbench::new(registry, || Ok((random() * 2_f64.powi(53)) as u64)).confined(1);
    let answer = Request::parse(&String::from_utf8_lossy(name), body).and_then(|request| {
        workbench.handle(&request, &Signal::default(), &mut |report| post(&json!({ "progress": report })))
    });
    post(&match answer {
        Ok(result) => json!({ "result": result }),
        Err(error) => json!({ "error": error.to_string() }),
    });
}
