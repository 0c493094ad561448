//! Ladders, their files and their databases.

use std::collections::HashSet;
use std::process::Command;

use serde_json::{Value, json};

use crate::run::{Program, each, eventually, pick};

fn ladder(head: &str, agents: &[&str]) -> String {
    let player = |(place, agent)| format!("\n[[player]]\nname = 'P{place}'\nagent = '{agent}'\n");
    format!("game = 'kalah'\nseed = 1\n{head}\n") + &agents.iter().enumerate().map(player).collect::<String>()
}

fn played(program: &Program) -> usize {
    let result = serde_json::from_str::<Value>(&program.run("standings l.db --json").out);
    result.map_or(0, |result| result["games"].as_array().unwrap().len())
}

const FOUR: [&str; 4] = ["random", "alphabeta:depth=6", "greedy", "ugi:sh mock.sh script"];

#[test]
fn a_round_has_one_opening_and_the_best_average_leads() {
    let program = Program::with_mock();
    let result = program.write("script", "").write("l.toml", ladder("", &FOUR)).json("ladder l.toml");
    let games = result["games"].as_array().unwrap();
    let openings: HashSet<_> = games.iter().map(|game| &game["moves"].as_array().unwrap()[..4]).collect();
    assert_eq!((games.len(), openings.len()), (12, 1));
    let leader = &result["standings"][0];
    let won = |game: &&Value| {
        (0..2).any(|seat| game["seats"][seat] == leader["name"] && game["ranks"][1 - seat] == 2)
    };
    assert_eq!(leader["wins"], games.iter().filter(won).count());
    let averages: Vec<f64> = serde_json::from_value(each(&result["standings"], "average_score")).unwrap();
    assert!(averages.is_sorted_by(|a, b| a >= b) && (averages.iter().sum::<f64>() - 96.0).abs() < 1e-9);
}

#[test]
fn a_run_that_is_killed_again_and_again_resumes_to_the_same_results() {
    let program = Program::with_mock();
    program.write("l.toml", ladder("rounds = 8", &FOUR)).write("script", "");
    let whole = program.json("ladder l.toml --db whole.db");
    program.write("script", "sleep 0.01");
    for more in [1, 5, 2] {
        let before = played(&program);
        let mut child = program.command("ladder l.toml").spawn().unwrap();
        let mut seen = 0;
        eventually("no game was saved", || {
            seen = played(&program);
            seen >= (before + more).min(96)
        });
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(played(&program) >= seen);
    }
    assert!(played(&program) < 96);
    assert_eq!(program.write("script", "").json("ladder l.toml"), whole);
}

#[test]
fn a_disk_that_takes_no_more_loses_nothing() {
    let program = Program::new();
    program.write("l.toml", ladder("rounds = 60", &FOUR[..3]));
    let script = "trap '' XFSZ; ulimit -f 300; exec \"$0\" ladder l.toml";
    let mut limited = Command::new("sh");
    limited.args(["-c", script, env!("CARGO_BIN_EXE_plyworks")]).current_dir(program.path(""));
    let output = limited.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && errors.contains("resumes"), "{errors}");
    assert!((1..360).contains(&played(&program)));
    assert_eq!(program.json("ladder l.toml"), program.json("ladder l.toml --db whole.db"));
}

#[test]
fn a_changed_submission_replays_only_its_own_games() {
    let program = Program::new();
    program.submit("class/a", "A", "").submit("class/b", "B", "crash").submit("class/__MACOSX", "", "");
    program.write("l.toml", ladder("submissions = 'class'", &["random", "greedy"]));
    let to_play = |games: &str| {
        let ran = program.run("ladder l.toml --no-sandbox");
        assert!(
            ran.status == 0 && ran.err.contains(games) && ran.err.contains("Sandbox: none"),
            "{}",
            ran.err
        );
    };
    to_play(" 12 of 12 games");
    to_play(" 0 of 12 games");
    program.submit("class/b", "B", "");
    to_play(" 6 of 12 games");
    program.submit("class/c", "C", "");
    to_play(" 8 of 20 games");
    assert_eq!(each(&program.json("standings l.db")["standings"], "forfeits"), json!(vec![0; 5]));
}

#[test]
fn a_season_counts_each_night_once_and_only_players_above_random() {
    let program = Program::with_mock();
    program.write("l.toml", ladder("", &["random", "alphabeta:depth=4", "ugi:sh mock.sh crash"]));
    let nights = ["a", "b", "b"].map(|night| program.json(&format!("ladder l.toml --night {night}")));
    assert_eq!(nights[2]["awards"], json!([{ "name": "P1", "points": 2.0 }]));
}

#[test]
fn files_from_windows_read_like_clean_ones() {
    let program = Program::new();
    program.write("clean.toml", ladder("", &["random", "alphabeta:depth=2,eval=store"]));
    let roster =
        "\u{feff}Class list\r\n\r\nAgent;NAME\r\nRandom;P0\r\n;\r\nalphabeta:depth=2,eval=store;P1\r\n";
    program.write("lists/roster.csv", roster.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    program.write("l.toml", "\u{feff}Game = \"KALAH\"\r\n\r\nSeed = 1\r\nroster = 'lists\\roster.csv'\r\n");
    assert_eq!(program.json("ladder l.toml"), program.json("ladder clean.toml"));
}

#[test]
fn display_names_stay_text() {
    let program = Program::new();
    let roster =
        "name,agent\n<script>alert(1)</script>,random\n=1+1,greedy\n\x1b[2J'); DROP TABLE games;--,random\n";
    program.write("r.csv", roster).write("l.toml", "game = 'kalah'\ntitle = '<script>'\nroster = 'r.csv'");
    let ran = program.run("ladder l.toml --site site --night <script>");
    assert!(ran.status == 0 && ran.out.contains("DROP TABLE") && !ran.out.contains('\x1b'), "{}", ran.err);
    for page in ["index", "players/1", "players/2", "games/1"] {
        let page = program.read(&format!("site/{page}.html"));
        assert!(page.contains("&lt;script&gt;") && !page.contains("<script"));
    }
    for sheet in ["standings", "games"].map(|name| program.read(&format!("site/{name}.csv"))) {
        assert!(sheet.contains(",'=1+1,") && !sheet.contains(",=1+1"), "{sheet}");
    }
    assert_eq!(program.json("replay site/games/6.toml")["ending"], "normal");
}

#[test]
fn a_wrong_file_gets_its_line_and_nothing_is_overwritten() {
    let program = Program::new();
    program.write("l.toml", ladder("roudns = 2", &FOUR[..2])).refuses("ladder l.toml", "line 3: unknown key");
    program
        .write("l.toml", ladder("", &["random", "gredy"]))
        .refuses("ladder l.toml", "line 11: unknown agent");
    program.write("l.toml", ladder("", &FOUR[..2])).refuses("ladder l.toml --db l.toml", "not a database");
    assert_eq!(program.read("l.toml"), ladder("", &FOUR[..2]));
}

#[test]
fn a_database_of_format_1_opens_whole_and_needs_no_game_replayed() {
    let program = Program::new();
    program.write("l.db", include_bytes!("../formats/ladder-1.db"));
    program.write("l.toml", include_bytes!("../formats/ladder-1.toml"));
    program.write("team/bot.toml", include_bytes!("../formats/bot-1.toml"));
    let stored: Value = serde_json::from_str(include_str!("../formats/ladder-1.json")).unwrap();
    let found = program.json("standings l.db");
    for key in ["standings", "awards", "games"] {
        let (rows, stored) = (found[key].as_array().unwrap(), stored[key].as_array().unwrap());
        let keys = stored[0].as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ");
        assert!(
            rows.iter().map(|row| pick(row, &keys)).eq(stored.iter().map(|row| pick(row, &keys))),
            "{key}"
        );
    }
    assert_eq!(each(&found["games"], "opening"), json!(vec![3; 6]));
    assert!(program.run("ladder l.toml --no-sandbox").err.contains(" 0 of 6 games"));
}
