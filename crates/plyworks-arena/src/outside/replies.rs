//! Seeded property tests of how the referee reads another program's replies.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

use plyworks::{Player, Report, Signal};
use proptest::prelude::*;
use proptest::sample::select;

use super::link::Link;
use super::{gomocup, ugi};
use crate::conditions::Clocks;
use crate::properties::config;
use crate::referee::{Contestant, Fault};
use crate::{Conditions, Ending, Protocol};

/// The first move of an engine that meets each command in `script` with its bytes, `piece` of them at a time, and
/// then hangs up.
fn first_move(
    protocol: Protocol,
    script: Vec<(&'static str, Vec<u8>)>,
    piece: usize,
) -> Result<Report, Ending> {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (ours, (theirs, _)) =
        (TcpStream::connect(listener.local_addr().unwrap()).unwrap(), listener.accept().unwrap());
    [&ours, &theirs].iter().for_each(|socket| socket.set_nodelay(true).unwrap());
    std::thread::spawn(move || {
        let mut heard = BufReader::new(&theirs).lines().map_while(Result::ok);
        for (command, bytes) in script {
            heard.find(|line| line.starts_with(command));
            bytes.chunks(piece).for_each(|chunk| _ = (&theirs).write_all(chunk));
        }
    });
    let (mut engine, spec): (Box<dyn Contestant>, _) = match protocol {
        Protocol::Ugi => (Box::new(ugi::Ugi::new(Link::to_socket(ours, ugi::is_answer).unwrap())), "kalah"),
        _ => (Box::new(gomocup::Gomocup::new(Link::to_socket(ours, gomocup::is_answer).unwrap())), "gomoku"),
    };
    let (game, signal, long) = (plyworks::open(spec).unwrap(), Signal::default(), Duration::from_secs(60));
    let conditions = Conditions { move_time: Some(long), start_time: long, ..Conditions::default() };
    let request = Clocks::new(&conditions, 2).request(Player::FIRST, &signal);
    let chosen = engine.start(&game, &conditions, &signal).and_then(|()| engine.choose(&game, &request));
    chosen.map_err(
        |fault| if let Fault::Forfeit(ending, _) = fault { ending } else { panic!("it ended the run") },
    )
}

/// Lines of chatter, and how lines end.
fn manner() -> impl Strategy<Value = (Vec<Vec<u8>>, &'static str)> {
    let text =
        prop::collection::vec(any::<u8>().prop_filter("one line", |byte| !b"\r\n".contains(byte)), 0..20);
    let line =
        (select(&["MESSAGE 7,7", "DEBUG OK", "okay", "id bestmove 1", "#"][..]), text, select(&[1, 200][..]));
    let line = line.prop_map(|(start, text, times)| [start.as_bytes(), &text.repeat(times)].concat());
    (prop::collection::vec(line, 0..3), select(&["\n", "\r\n", "\r"][..]))
}

fn reply((chatter, end): &(Vec<Vec<u8>>, &str), answer: &str) -> Vec<u8> {
    let lines = chatter.iter().map(Vec::as_slice).chain([answer.as_bytes()]);
    lines.flat_map(|line| [line, end.as_bytes()].concat()).collect()
}

proptest! {
    #![proptest_config(config(64))]

    #[test]
    fn a_ugi_move_is_found_among_any_chatter(manner in manner(), piece in 1..99_usize, pit in 1..=6_u8, nodes in any::<u64>(), word in "(?i-u)bestmove[ \t]{1,2}") {
        let answer = format!("info depth 3 nodes {nodes} pv 1{}{word}{pit} ponder 2", manner.1);
        let script = [("ugi", "ugiok"), ("isready", "readyok"), ("isready", " READYOK"), ("go", &answer)];
        let report = first_move(Protocol::Ugi, script.map(|(command, text)| (command, reply(&manner, text))).into(), piece).unwrap();
        prop_assert_eq!((report.best, report.nodes, report.depth), (pit.to_string(), nodes, 3));
    }

    #[test]
    fn a_gomocup_move_is_found_among_any_chatter(
        manner in manner(), piece in 1..99_usize, column in 0..15_u8, row in 0..15_u8, ok in "(OK|ok)([ ,.] ?[a-z0-9,]{0,5})?", comma in " ?, ?", suggests in any::<bool>(),
    ) {
        let point = format!("{column}{comma}{row}");
        let mut script = vec![("START", reply(&manner, &ok)), ("BEGIN", reply(&manner, &point))];
        if suggests {
            script.splice(1.., [("BEGIN", reply(&manner, &format!("SUGGEST {point}"))), ("PLAY", reply(&manner, &point))]);
        }
        let best = first_move(Protocol::Gomocup, script, piece).unwrap().best;
        prop_assert_eq!(best, format!("{}{}", char::from(b'a' + column), row + 1));
    }

    #[test]
    fn any_reply_is_a_move_to_judge_or_a_forfeit(
        text in "((bestmove|SUGGEST|info nodes|-|,|,|7|18446744073709551615|é| |\n|\r){0,6}\n){1,2}",
    ) {
        let said = |text: &str| text.as_bytes().to_vec();
        let ugi = vec![("ugi", said("ugiok\n")), ("isready", said("readyok\n")), ("isready", said("readyok\n")), ("go", said(&text))];
        for (protocol, script) in [(Protocol::Ugi, ugi), (Protocol::Gomocup, vec![("START", said("OK\n")), ("BEGIN", said(&text))])] {
            let found = first_move(protocol, script, 99);
            prop_assert!(found.map_or_else(|ending| ending == Ending::Crash, |report| !report.best.contains(['\r', '\n'])));
        }
    }
}
