//! `plyworks replay`.

use std::collections::BTreeMap;
use std::io::{BufRead, Write};
use std::path::PathBuf;

use plyworks::{Error, LiveGame, Registry, Turn};
use plyworks_files::printable;
use plyworks_workbench::{Kind, Line, Record, Request, Task, Workbench, draw_seed, position_json};
use serde_json::{Value, json};

use crate::args::Format;
use crate::output::{BOLD, Failure, field, hanging, quoted, say};
use crate::progress::Meter;
use crate::{board, interrupt, records};

#[derive(clap::Args)]
pub struct Replay {
    /// A record, a list of moves, or a file in one of Gomoku's formats; with --number, a database of games
    file: PathBuf,
    /// The game to take from a database or a file of many, from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    number: Option<u32>,
    /// Check and list every game of the file; --out then writes them all
    #[arg(long, conflicts_with_all = ["number", "step", "analyse"])]
    list: bool,
    /// The spec to read a Gomoku file under, where it gives no size or rule
    #[arg(long)]
    game: Option<String>,
    /// Show one move at a time: Enter goes on, b goes back, a number jumps and q quits
    #[arg(long, conflicts_with = "json")]
    step: bool,
    /// Mark each mistake with the better move, as this agent sees it [default: the engine, with 100,000 nodes]
    #[arg(long, visible_alias = "analyze", value_name = "AGENT", num_args = 0..=1, require_equals = true)]
    analyse: Option<Option<String>>,
    /// Also write the game to this file: .sgf, .psq, .lib, .sav, .rif, .rec, .pos for a move string, or else our own format
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

/// The verdicts that find a mistake, by ply.
type Mistakes = BTreeMap<usize, Value>;

pub fn run(args: &Replay, registry: &Registry) -> Result<(), Failure> {
    crate::stats::guard(&args.out, [&args.file], args.analyse.clone().flatten().as_slice())?;
    if args.list {
        return records::list(
            &args.file,
            args.out.as_deref(),
            args.format.json,
            registry,
            args.game.as_deref(),
        );
    }
    let record =
        records::read(&args.file, args.number.map(|number| number as usize), registry, args.game.as_deref())?;
    let mut game = record.open(registry)?;
    args.out.as_deref().map_or(Ok(()), |out| records::save(std::slice::from_ref(&record), out))?;
    let mistakes = args.analyse.clone().map(|agent| review(&game, agent, registry)).transpose()?;
    let mistakes = mistakes.unwrap_or_default().split_off(&record.opening);
    if args.format.json {
        let (mut object, entry) = (position_json(&game), record.study_json());
        [
            "moves", "opening", "seats", "ranks", "scores", "ending", "offender", "cause", "foul", "tags",
            "nodes",
        ]
        .iter()
        .for_each(|&key| object[key] = entry[key].clone());
        if args.analyse.is_some() {
            let entry = |verdict: &Value| json!({ "ply": verdict["ply"], "seat": verdict["seat"], "move": verdict["move"], "better": verdict["best"], "loss": verdict["loss"], "grade": verdict["grade"] });
            object["mistakes"] = mistakes.values().map(entry).collect::<Value>();
        }
        return Ok(say!("{object}")?);
    } else if args.step {
        return step_through(game, &record, &mistakes);
    }
    super::show::print(&game)?;
    (1..)
        .zip(&record.seats)
        .try_for_each(|(seat, name): (u8, _)| field(&format!("player {seat}"), printable(name)))?;
    field("moves", record.moves.join(" "))?;
    if record.opening > 0 {
        field("opening", format!("{}, made by the referee", record.moves[..record.opening].join(" ")))?;
    }
    records::print_study(&record)?;
    if let Some(forfeit) = &record.forfeit {
        field(
            "forfeit",
            format!("by player {} ({}): {}", forfeit.offender, forfeit.ending, printable(&forfeit.cause)),
        )?;
        say!("{}", quoted(&forfeit.output))?;
    }
    if args.analyse.is_some() {
        say!("\n{BOLD}Mistakes: {}{BOLD:#}", mistakes.len())?;
        for (&ply, verdict) in &mistakes {
            seek(&mut game, &record, ply)?;
            say!("{}", describe(&game, &record, Some(verdict)))?;
        }
        summarise(&mistakes, game.players())?;
    }
    Ok(())
}

/// Prints how many mistakes of each grade each player has made.
fn summarise(mistakes: &Mistakes, players: usize) -> std::io::Result<()> {
    let rows = (1..=players).map(|seat| {
        let count =
            |grade| mistakes.values().filter(|own| own["seat"] == seat && own["grade"] == grade).count();
        [seat, count("inaccuracy"), count("mistake"), count("blunder")].map(|count| count.to_string()).into()
    });
    say!()?;
    crate::output::table(&["Player", "Inaccuracies", "Mistakes", "Blunders"], &[0], rows)
}

fn review(game: &LiveGame, agent: Option<String>, registry: &Registry) -> Result<Mistakes, Error> {
    let request =
        Request::Search(Task { task: Kind::Review, line: Line::of(game), agent, ..Task::default() });
    let (workbench, meter) = (Workbench::new(registry.clone(), draw_seed), Meter::new(0, game.plies()));
    let (mut mistakes, mut reached) = (Mistakes::new(), game.plies());
    let mut note = |verdict: Value| {
        let ply = verdict["ply"].as_u64().unwrap_or_default() as usize;
        meter.advance(std::mem::replace(&mut reached, ply) - ply, String::new());
        if verdict["mistake"] == true {
            mistakes.insert(ply, verdict);
        }
    };
    if interrupt::stoppable(|signal| workbench.handle(&request, signal, &mut note))?["stopped"] == true {
        return Err(Error::Failed("stopped before the analysis was complete".into()));
    }
    Ok(mistakes)
}

/// Brings `game` to the position after the first `plies` of the record's moves.
fn seek(game: &mut LiveGame, record: &Record, plies: usize) -> Result<(), Error> {
    while game.plies() > plies && game.undo() {}
    record.moves[game.plies()..plies].iter().try_for_each(|mv| game.play(mv))
}

fn describe(before: &LiveGame, record: &Record, mistake: Option<&Value>) -> String {
    let played = &record.moves[before.plies()];
    let mut text = match before.turn() {
        Turn::Player(player) if before.plies() < record.opening => {
            format!("The referee opens with {BOLD}{played}{BOLD:#} for player {player}")
        }
        Turn::Player(player) => format!("Player {player} plays {BOLD}{played}{BOLD:#}"),
        _ => format!("The die is rolled: {BOLD}{played}{BOLD:#}"),
    };
    text.extend(before.remark(played).map(|remark| format!(": {remark}")));
    if let Some(verdict) = mistake {
        let (best, loss) =
            (verdict["best"].as_str().unwrap_or_default(), verdict["loss"].as_f64().unwrap_or_default());
        let cost = if loss > 1e5 { "it changes the result".into() } else { format!("by {loss}") };
        text += &format!(". Better is {BOLD}{best}{BOLD:#} ({cost}).");
    }
    hanging(&format!("{:>3}. ", before.plies() + 1), &text)
}

fn step_through(mut game: LiveGame, record: &Record, mistakes: &Mistakes) -> Result<(), Failure> {
    let (mut shown, plies, mut input) = (0_usize, record.moves.len(), std::io::stdin().lock().split(b'\n'));
    let comments = records::comments(record);
    loop {
        if let Some(last) = shown.checked_sub(1) {
            seek(&mut game, record, last)?;
            say!("{}", describe(&game, record, mistakes.get(&last)))?;
        }
        if !comments[shown].is_empty() {
            say!("{}", hanging("", &comments[shown]))?;
        }
        seek(&mut game, record, shown)?;
        say!("\n{}\n", board::draw(&game.scene()))?;
        if let Some(outcomes) = record.outcomes.as_deref().filter(|_| shown == plies) {
            say!("{BOLD}{}{BOLD:#}", crate::figures::result(outcomes))?;
        }
        write!(std::io::stdout(), "{shown}/{plies}; Enter, b, a number or q: ")?;
        std::io::stdout().flush()?;
        let line = input
            .next()
            .transpose()?
            .map_or("q".into(), |line| String::from_utf8_lossy(&line).trim().to_lowercase());
        shown = match line.as_str() {
            "q" | "quit" => return Ok(say!()?),
            "" if shown == plies => return Ok(()),
            "" => shown + 1,
            "b" | "back" => shown.saturating_sub(1),
            other => other.parse().map_or(shown, |ply: usize| ply.min(plies)),
        };
    }
}
