//! Bots that speak the protocols of Manchester's and Erlangen's Kalah courses.

use serde_json::{Value, json};

use crate::run::{Program, each};
use crate::sandbox::FORBIDDEN;

/// Swaps if it can, and otherwise sows its first pit with stones in it, as the boards that it is sent show them.
const MANCHESTER: &str = "import sys
board, can_swap = [4] * 14, False
for line in sys.stdin:
    words = line.strip().split(';')
    if words[0] == 'START':
        south = due = words[1] == 'South'
        can_swap = not south
    elif words[0] == 'CHANGE':
        south ^= words[1] == 'SWAP'
        board, due = [int(count) for count in words[2].split(',')], words[3] == 'YOU'
    else:
        break
    if due and can_swap:
        south, can_swap = True, False
        print('SWAP', flush=True)
    elif due:
        print('MOVE;%d' % next(pit + 1 for pit in range(6) if board[7 * south + pit]), flush=True)
";

/// Sends a wrong move and then its last pit with stones in it. It also calls any port that it is given.
const ERLANGEN: &str = "import os, socket, sys
link = socket.create_connection((os.environ['KGP_HOST'], int(os.environ['KGP_PORT']))).makefile('rw')
for port in sys.argv[1:]:
    try:
        socket.create_connection(('127.0.0.1', int(port)))
    except OSError:
        pass
for line in link:
    words = line.split()
    if 'kgp' in words:
        link.write('mode freeplay\\r\\n')
    elif 'state' in words:
        size, _, _, *pits = map(int, words[2].strip('<>').split(','))
        last = max(pit + 1 for pit in range(size) if pits[pit])
        link.write('@{0} move 99\\r\\n@{0} move {1}\\r\\n@{0} yield\\r\\n'.format(words[0], last))
    link.flush()
";

const PATIENT: &str = "--games 2 --seed 1 --start-time 60s --move-time 60s";

fn all_end_normally(result: &Value) -> bool {
    each(&result["games"], "ending") == json!(["normal", "normal"])
}

#[test]
fn manchesters_bots_swap_and_get_no_drawn_opening() {
    let program = Program::new();
    let result = program
        .write("bot.py", MANCHESTER)
        .json(&format!("match kalah:swap=true mkagent:python3_bot.py mkagent:python3_bot.py {PATIENT}"));
    assert!(all_end_normally(&result), "{result}");
    assert_eq!(
        (&result["games"][0]["opening"], &result["games"][0]["moves"][1]),
        (&json!(0), &json!("swap"))
    );
    program.refuses("match gomoku mkagent:python3_bot.py random", "Kalah");
}

#[test]
fn the_last_move_counts_and_a_kgp_bot_in_the_sandbox_reaches_only_its_referee() {
    let other = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    other.set_nonblocking(true).unwrap();
    for prelude in ["", FORBIDDEN] {
        let (program, port) = (Program::under(prelude), other.local_addr().unwrap().port());
        program
            .write("team/bot.py", ERLANGEN)
            .write("team/bot.toml", format!("run = 'python3 bot.py {port}'\nprotocol = 'kgp'"));
        assert_eq!(program.json(&format!("check-bot kalah:end=majority team {PATIENT}"))["ok"], true);
        assert!(other.accept().is_err());
        assert!(all_end_normally(
            &program.json(&format!("match kalah kgp:python3_team/bot.py_{port} random {PATIENT}"))
        ));
        assert_eq!(other.incoming().map_while(Result::ok).count(), 2, "outside the sandbox, it gets through");
    }
}

#[test]
fn a_kgp_bot_that_yields_with_no_move_is_asked_again() {
    let play = |silent: &str| {
        let dropping = format!(
            "    elif 'state' in words and {silent}:\n        link.write('@%s yield\\r\\n' % words[0])\n    elif 'state'"
        );
        let program = Program::new();
        program.write("bot.py", ERLANGEN.replace("    elif 'state'", &dropping));
        program.json(&format!("match kalah:pits=8,stones=8 kgp:python3_bot.py greedy {PATIENT}"))["games"]
            .clone()
    };
    assert_eq!(each(&play("int(words[0]) % 7"), "moves"), each(&play("False"), "moves"));
    assert_eq!(each(&play("True"), "ending"), json!(["time", "time"]));
}

#[test]
fn java_on_the_command_line_collects_its_garbage_within_the_limit() {
    let program = Program::new();
    program.write(
        "bot.sh",
        "java -XX:+PrintFlagsFinal -version | awk '$2 == \"MaxHeapSize\" { print $4 }' >heap",
    );
    program.json(&format!("match kalah ugi:sh_bot.sh random --memory 384 --jobs 1 {PATIENT}"));
    assert_eq!(program.read("heap").trim().parse(), Ok(256 << 20));
}

#[test]
fn our_own_bot_speaks_both() {
    let program = Program::new();
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_plyworks"), program.path("own")).unwrap();
    for (protocol, game) in
        [("mkagent", "kalah:pits=7,stones=7,swap=true"), ("kgp", "kalah:pits=8,stones=8,end=majority")]
    {
        let result = program.json(&format!(
            "match {game} {protocol}:./own_bot_alphabeta:depth=5_--protocol_{protocol} random {PATIENT}"
        ));
        assert!(all_end_normally(&result) && result["wins"] == 2, "{result}");
    }
}

#[test]
fn a_study_and_the_statistics_report_on_a_program_named_on_the_command_line() {
    let program = Program::with_mock();
    program.write("script", "echo info depth 3 nodes 77");
    let parts = "[[part]]\nagents = 'alphabeta'\ndepths = [1, 2]\npositions = 2\nreported = ['a', 'b']\n[[part]]\nagents = ['random', 'greedy']\ngames = 2";
    program.write("s.toml", format!("game = 'kalah'\n{parts}"));
    program.json("study s.toml --agent ugi:sh_mock.sh_script --out report");
    let asked = program.read("asked");
    assert!(asked.contains("depth 1") && asked.contains("depth 2"), "{asked}");
    assert!(
        program
            .read("report/1-searches.csv")
            .lines()
            .nth(2)
            .unwrap()
            .starts_with("1,ugi:sh mock.sh script,77,")
    );
    assert_eq!(program.read("report/2-matches.csv").matches("ugi:sh").count(), 2);
    program.json("match kalah ugi:sh_mock.sh_script random --games 2 --stats stats.csv");
    assert!(program.read("stats.csv").contains(",77,"));
}
