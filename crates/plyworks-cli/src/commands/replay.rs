//! `plyworks replay`.

use std::io::{BufRead, Write};
use std::path::PathBuf;

use plyworks::{Error, Limits, LiveGame, Registry, Turn};
use plyworks_arena::{Record, Results, Reviewer, Verdict, number, position_json};
use plyworks_files::printable;
use serde_json::{Value, json};

use crate::args::Format;
use crate::output::{BOLD, Failure, field, hanging, quoted, say};
use crate::progress::Meter;
use crate::{board, interrupt};

#[derive(clap::Args)]
pub struct Replay {
    /// A record, a .psq or SGF file or a Gomoku move string; with --number, a database of games
    file: PathBuf,
    /// The game to take from the database, from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    number: Option<u32>,
    /// The spec to read a Gomoku file under, where it gives no size or rule
    #[arg(long)]
    game: Option<String>,
    /// Show one move at a time: Enter goes on, b goes back, a number jumps and q quits
    #[arg(long, conflicts_with = "json")]
    step: bool,
    /// Mark each mistake with the better move, as this agent sees it
    #[arg(long, visible_alias = "analyze", value_name = "AGENT", num_args = 0..=1, require_equals = true, default_missing_value = "engine:nodes=300000")]
    analyse: Option<String>,
    /// Also write the game to this file: .psq, .sgf, .pos for a move string, or else our own format
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

/// The game before one of its moves, and what is thought of that move.
type Step = (LiveGame, Option<Verdict>);

pub fn run(args: &Replay, registry: &Registry) -> Result<(), Failure> {
    let record = match args.number {
        Some(number) => Results::open(&args.file)?.record(number as usize - 1)?,
        None => Record::read(&args.file, registry, args.game.as_deref())?,
    };
    let game = record.open(registry)?;
    args.out.as_deref().map_or(Ok(()), |out| record.save(out))?;
    let steps =
        if args.step || args.analyse.is_some() { steps(&game, args.analyse.as_deref())? } else { Vec::new() };
    let mistakes = steps.iter().zip(&record.moves).filter_map(|((before, verdict), played)| {
        Some((before, played, verdict.as_ref().filter(|verdict| verdict.mistake)?))
    });
    if args.format.json {
        let (mut object, entry) = (position_json(&game), record.json());
        ["moves", "seats", "ranks", "scores", "ending", "offender", "cause"]
            .iter()
            .for_each(|&key| object[key] = entry[key].clone());
        if args.analyse.is_some() {
            let entry = |(before, played, verdict): (&LiveGame, _, &Verdict)| json!({ "ply": before.plies(), "seat": position_json(before)["turn"], "move": played, "better": verdict.report.best, "loss": number(verdict.loss) });
            object["mistakes"] = mistakes.map(entry).collect::<Value>();
        }
        return Ok(say!("{object}")?);
    } else if args.step {
        return step_through(&steps, &record, &game);
    }
    super::show::print(&game)?;
    (1..)
        .zip(&record.seats)
        .try_for_each(|(seat, name): (u8, _)| field(&format!("player {seat}"), printable(name)))?;
    field("moves", record.moves.join(" "))?;
    if let Some(forfeit) = &record.forfeit {
        field(
            "forfeit",
            format!("by player {} ({}): {}", forfeit.offender, forfeit.ending, printable(&forfeit.cause)),
        )?;
        say!("{}", quoted(&forfeit.output))?;
    }
    if args.analyse.is_some() {
        say!("\n{BOLD}Mistakes: {}{BOLD:#}", mistakes.clone().count())?;
        for (before, played, verdict) in mistakes {
            say!("{}", describe(before, played, Some(verdict)))?;
        }
    }
    Ok(())
}

fn steps(end: &LiveGame, agent: Option<&str>) -> Result<Vec<Step>, Error> {
    let (mut game, moves) = (end.clone(), end.history());
    while game.undo() {}
    interrupt::stoppable(|signal| {
        let mut limits = Limits::default();
        limits.signal = signal.clone();
        let mut reviewer =
            agent.map(|spec| game.agent(spec, 0)).transpose()?.map(|agent| Reviewer::new(agent, limits));
        let (mut steps, meter) = (Vec::new(), Meter::new(0, moves.len()));
        for played in &moves {
            let reviewer = reviewer.as_mut().filter(|_| game.turn() != Turn::Chance);
            steps.push((game.clone(), reviewer.map(|reviewer| reviewer.judge(&game, played)).transpose()?));
            if signal.is_stopped() {
                return Err(Error::Failed("stopped before the analysis was complete".into()));
            }
            game.play(played)?;
            meter.advance(1, String::new());
        }
        Ok(steps)
    })
}

fn describe(before: &LiveGame, played: &str, verdict: Option<&Verdict>) -> String {
    let mut text = match before.turn() {
        Turn::Player(player) => format!("Player {player} plays {BOLD}{played}{BOLD:#}"),
        _ => format!("The die is rolled: {BOLD}{played}{BOLD:#}"),
    };
    text.extend(before.remark(played).map(|remark| format!(": {remark}")));
    if let Some(Verdict { report, loss, .. }) = verdict.filter(|verdict| verdict.mistake) {
        let cost = if *loss > 1e5 { "it changes the result".into() } else { format!("by {loss}") };
        text += &format!(". Better is {BOLD}{}{BOLD:#} ({cost}).", report.best);
    }
    hanging(&format!("{:>3}. ", before.plies() + 1), &text)
}

fn step_through(steps: &[Step], record: &Record, end: &LiveGame) -> Result<(), Failure> {
    let (mut shown, mut input) = (0_usize, std::io::stdin().lock().split(b'\n'));
    loop {
        if let Some((before, verdict)) = shown.checked_sub(1).map(|last: usize| &steps[last]) {
            say!("{}", describe(before, &record.moves[shown - 1], verdict.as_ref()))?;
        }
        say!("\n{}\n", board::draw(&steps.get(shown).map_or(end, |(game, _)| game).scene()))?;
        if let Some(outcomes) = record.outcomes.as_deref().filter(|_| shown == steps.len()) {
            say!("{BOLD}{}{BOLD:#}", crate::figures::result(outcomes))?;
        }
        write!(std::io::stdout(), "{shown}/{}; Enter, b, a number or q: ", steps.len())?;
        std::io::stdout().flush()?;
        let line = input
            .next()
            .transpose()?
            .map_or("q".into(), |line| String::from_utf8_lossy(&line).trim().to_lowercase());
        shown = match line.as_str() {
            "q" | "quit" => return Ok(say!()?),
            "" if shown == steps.len() => return Ok(()),
            "" => shown + 1,
            "b" | "back" => shown.saturating_sub(1),
            other => other.parse().map_or(shown, |ply: usize| ply.min(steps.len())),
        };
    }
}
