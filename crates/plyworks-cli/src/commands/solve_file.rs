//! `plyworks solve --positions`.

use std::path::Path;

use plyworks::{Error, LiveGame, SolveOptions, Turn};
use plyworks_files::{read_text, shown};
use plyworks_workbench::solution_json;

use super::solve::describe;
use crate::figures::{duration, grouped};
use crate::output::{Failure, say};
use crate::progress;

/// Solves each position from nothing, and prints a line for it. The whole file is checked first.
pub fn run(game: LiveGame, file: &Path, mut options: SolveOptions, json: bool) -> Result<(), Failure> {
    let (text, margins, mut games) = (read_text(file)?, game.catalogue().margins, Vec::new());
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        if !line.is_empty() && !line.starts_with('#') {
            let (mut game, place) = (game.clone(), || format!("{}, line {number}", shown(file)));
            game.set_position(line).map_err(|error| error.within(place()))?;
            if game.turn() == Turn::Over {
                return Err(Error::input("the game is over").within(place()).into());
            }
            games.push((number, game));
        }
    }
    if games.is_empty() {
        return Err(Error::input(format!("{} has no position", shown(file))).into());
    }
    let mut unfinished = games.len();
    progress::watching(|signal, status| {
        options.signal = signal.clone();
        for (number, game) in games.iter().take_while(|_| !signal.is_stopped()) {
            status(format!("line {number}"));
            let solution = game.solve(&options, &mut |_| {})?;
            unfinished -= usize::from(solution.shortfall.is_none());
            if json {
                let mut object = solution_json(&solution, &options);
                object["number"] = (*number).into();
                let line = object.to_string();
                say!("{line}")?;
                continue;
            }
            let plies = solution.plies.map_or(String::new(), |plies| format!(" in {plies} plies"));
            let moves = solution
                .moves
                .iter()
                .map(|(text, bounds)| format!("; {text}: {}", describe(*bounds, margins)));
            let (value, moves) = (describe(solution.bounds, margins), moves.collect::<String>());
            let (nodes, time) = (grouped(solution.nodes), duration(solution.elapsed));
            say!("line {number}: {value}{plies}, move {}, {nodes} nodes, {time}{moves}", solution.best)?;
        }
        Ok::<_, Failure>(())
    })?;
    match unfinished {
        0 => Ok(()),
        _ => Err(Error::Failed(format!("{unfinished} of {} positions are unfinished", games.len())).into()),
    }
}
