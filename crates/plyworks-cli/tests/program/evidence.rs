//! What games count for: repeats, forfeits and the season's points.

use serde_json::{Value, json};

use crate::run::{Program, each, json, pick};

const TWO_GAMES: &str = "match kalah alphabeta:depth=3 alphabeta:depth=2 --openings none --seed 1";

#[test]
fn repeats_of_two_games_have_the_interval_of_two_games_and_the_run_says_so() {
    let [two, hundred] = [2, 100].map(|games| json(&format!("{TWO_GAMES} --games {games}")));
    assert_eq!(pick(&hundred, "score elo distinct"), pick(&two, "score elo distinct"));
    assert_eq!(each(&hundred["standings"], "elo_error"), each(&two["standings"], "elo_error"));
    assert_eq!(hundred["games"].as_array().unwrap().len(), 100);
    let said = |games| Program::new().run(&format!("{TWO_GAMES} --games {games}")).out;
    assert!(said(100).contains("Only 2 of the 100 games are distinct") && !said(2).contains("distinct"));
}

#[test]
fn repeats_decide_no_test_and_do_not_keep_one_going() {
    let line = "match kalah:pits=4,stones=1 alphabeta:depth=3 alphabeta:depth=1 --openings none --sprt 0,30";
    let (first, all) = (json(&format!("{line} --games 2")), json(line));
    assert!(first["wins"] == 2 && all["sprt"]["passed"].is_null(), "{}", first["score"]);
    assert_eq!((&all["sprt"], all["games"].as_array().unwrap().len()), (&first["sprt"], 1002));
}

#[test]
fn repeats_narrow_nothing_in_a_ladder_or_a_study() {
    let program = Program::new();
    let agents = [1, 2, 3].map(|depth| format!("'alphabeta:depth={depth}'"));
    let [once, often] = [1, 10].map(|rounds| {
        let players: String = agents.iter().map(|agent| format!("[[player]]\nagent = {agent}\n")).collect();
        let head = "game = 'kalah'\nopenings = 'none'\nseed = 1";
        program.write("l.toml", format!("{head}\nrounds = {rounds}\n{players}"));
        program.write("s.toml", format!("{head}\ngames = {}\nagents = [{}]", 2 * rounds, agents.join(", ")));
        let (ladder, study) =
            (program.json("ladder l.toml --site site"), program.json("study s.toml --out out"));
        let rows = &study["parts"][0]["rows"];
        let ratings = ["place", "elo", "elo_error"].map(|key| each(&ladder["standings"], key));
        json!([ratings, ladder["distinct"], each(rows, "score_percent_low"), each(rows, "verdict")])
    });
    assert_eq!(once, often);
    assert!(program.read("site/index.html").contains("Only 6 of the 60 games"));
    assert!(program.read("out/report.html").contains("Distinct"));
}

/// The standings of `players` and a submission that cannot start, and the whole result.
fn with_a_broken_bot(game: &str, players: &[&str]) -> (Vec<Value>, Value) {
    let program = Program::new();
    let players: String = players.iter().map(|player| format!("[[player]]\n{player}\n")).collect();
    program.write("l.toml", format!("game = '{game}'\nseed = 1\n[[player]]\nfolder = 'broken'\n{players}"));
    program.write("broken/bot.toml", "run = './missing'").write("other/bot.toml", "run = './missing'");
    let result = program.json("ladder l.toml --no-sandbox");
    program.json("replay l.db --number 1 --out first.toml");
    assert_eq!(program.json("replay first.toml")["ranks"], result["games"][0]["ranks"]);
    (result["standings"].as_array().unwrap().clone(), result)
}

#[test]
fn among_three_a_forfeit_moves_nobody_else() {
    let (game, player) = ("chinese-checkers:players=3", "agent = 'alphabeta:depth=1'");
    // With so many, not every table is played, and some sit with the broken bot more often than others.
    let (rows, _) = with_a_broken_bot(game, &[player; 11]);
    assert!(rows[..11].iter().all(|row| pick(row, "place elo forfeits") == json!([1, 0.0, 0])), "{rows:?}");
    assert_eq!(pick(&rows[11], "name place average_score wins"), json!(["broken", 12, -140.0, 0]));
    assert!(rows[11]["elo"].as_f64() < Some(-400.0));

    let players = ["agent = 'greedy'", "agent = 'random'", player];
    let (rows, result) = with_a_broken_bot(game, &players);
    let program = Program::new();
    let others: String = players.iter().map(|player| format!("[[player]]\n{player}\n")).collect();
    let alone = program.write("l.toml", format!("game = '{game}'\nseed = 1\n{others}")).json("ladder l.toml");
    let keys = "place name average_score wins draws losses elo elo_error";
    (0..3).for_each(|place| assert_eq!(pick(&rows[place], keys), pick(&alone["standings"][place], keys)));
    assert_eq!(result["void"], 9);
    assert_eq!(with_a_broken_bot(game, &players[..2]).0[2]["name"], "broken");
}

#[test]
fn of_two_bots_that_never_start_both_lose() {
    let (rows, result) = with_a_broken_bot("kalah", &["folder = 'other'"]);
    for row in rows {
        assert_eq!(pick(&row, "wins draws losses forfeits average_score"), json!([0, 0, 2, 2, 0.0]));
    }
    assert_eq!(pick(&result["games"][0], "ranks scores ending"), json!([[2, 2], [0, 0], "crash"]));
}

#[cfg(unix)]
#[test]
fn season_points_stay_with_their_player_whoever_takes_the_name() {
    let program = Program::new();
    program.write("l.toml", "game = 'kalah'\nseed = 1\nsubmissions = 'class'");
    program.submit("class/a", "Sam", "").submit("class/b", "Kim", "crash");
    program.json("ladder l.toml --no-sandbox --night 1");
    std::fs::remove_dir_all(program.path("class/a")).unwrap();
    program.submit("class/c", "Sam", "illegal").submit("class/d", "Max", "").submit("class/b", "Kim", "");
    program.json("ladder l.toml --no-sandbox --csv s.csv");
    let sheet = program.read("s.csv");
    let points = |name| sheet.lines().find(|line| line.contains(name)).unwrap().split(',').nth(9).unwrap();
    assert_eq!([",Sam,", ",Kim,"].map(points), ["0", "0.5"]);
}

#[test]
fn a_sheet_with_more_than_ascii_is_marked_for_excel() {
    let program = Program::new();
    let ladder = |name| {
        format!("game = 'kalah'\nplayer = [{{name = '{name}', agent = 'greedy'}}, {{agent = 'random'}}]")
    };
    for (name, mark) in [("Zoe", ""), ("Zoë", "\u{feff}")] {
        program.write("l.toml", ladder(name)).json("ladder l.toml --csv a.csv --games-csv b.csv --site .");
        program.write(&format!("{name}.toml"), "store = 1");
        program.json(&format!("match kalah alphabeta:depth=1,eval={name}.toml random --stats c.csv"));
        let study =
            format!("game = 'kalah'\ngames = 2\nagents = ['greedy', 'random']\nnames = ['{name}', 'b']");
        program.write("s.toml", study).json("study s.toml --out .");
        for sheet in ["a", "b", "c", "standings", "games", "1-results"]
            .map(|file| program.read(&format!("{file}.csv")))
        {
            let rest = sheet.strip_prefix(mark).unwrap();
            assert!(rest.starts_with(char::is_alphabetic) && rest.contains(name), "{sheet}");
        }
    }
}
