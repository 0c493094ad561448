//! Trains Gomoku's network by self-play. docs/tuning.md describes the commands.

use plyworks_core::parse_count;
use plyworks_games::GomokuRun;

const USAGE: &str =
    "usage: train-gomoku fit FOLDER RATE REUSE | play FOLDER PLAYOUTS [RULE] | anneal FOLDER RATE SAMPLES";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let count = |name, text| parse_count(name, text, 1..=u32::MAX.into()).map(|count| count as usize);
    let report = &mut |line: String| eprintln!("{line}");
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["fit", folder, rate, reuse] => {
            GomokuRun(folder.into()).fit(rate.parse()?, count("REUSE", reuse)?, report)?
        }
        ["anneal", folder, rate, samples] => {
            GomokuRun(folder.into()).anneal(rate.parse()?, count("SAMPLES", samples)?, report)?
        }
        ["play", folder, playouts, ref rule @ ..] if rule.len() <= 1 => loop {
            GomokuRun(folder.into()).play(count("PLAYOUTS", playouts)?, rule.first().copied())?;
        },
        _ => return Err(USAGE.into()),
    }
    Ok(())
}
