//! A referee's words to `plyworks bot`, in UGI unless the first byte is the sign of another protocol.
#![no_main]

use std::io::Cursor;

use plyworks_arena::{Protocol, serve_bot};
use plyworks_fuzz::REGISTRY;

/// The agent is all that could search or open a file, so only these lines may name one.
const AGENTS: [&[u8]; 2] = [b"setoption name Agent value random", b"setoption name Agent value nobody"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (protocol, bytes) = match bytes {
        [b'!', rest @ ..] => (Protocol::Gomocup, rest),
        [b'#', rest @ ..] => (Protocol::Mkagent, rest),
        [b'$', rest @ ..] => (Protocol::Kgp, rest),
        _ => (Protocol::Ugi, bytes),
    };
    let names_agent = |line: &[u8]| line.windows(5).any(|word| word.eq_ignore_ascii_case(b"agent"));
    let lines = bytes.split(|&byte| byte == b'\n').filter(|line| !names_agent(line) || AGENTS.contains(line));
    let (input, mut output) = (Cursor::new(lines.collect::<Vec<_>>().join(&b'\n')), Vec::new());
    let _ = serve_bot(protocol, (&REGISTRY, None), ("random", 0), input, &mut output);
    let output = String::from_utf8(output).unwrap();
    assert!(!output.contains(|c: char| c.is_control() && !['\r', '\n'].contains(&c)), "{output:?}");
});
