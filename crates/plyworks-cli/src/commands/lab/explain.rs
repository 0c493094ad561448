//! `plyworks explain`.

use std::path::{Path, PathBuf};

use plyworks::{Error, Player, Registry, Term, Turn};
use plyworks_files::{shown, toml_string, write_file};
use plyworks_workbench::{number, term_json};
use serde_json::{Value, json};

use crate::args::{Format, Setup};
use crate::figures::{result, signed};
use crate::output::{Failure, field, hanging, note, say, table};

#[derive(clap::Args)]
pub struct Explain {
    #[command(flatten)]
    setup: Setup,
    /// A heuristic, a TOML file of weights or a formula [default: the game's best]
    eval: Option<String>,
    /// Whose side to count from [default: the player to move]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=6), allow_negative_numbers = true)]
    seat: Option<u8>,
    /// Also write the weights to this new TOML file, as a start for your own
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

impl Explain {
    pub fn run(&self, registry: &Registry) -> Result<(), Failure> {
        let game = self.setup.open(registry)?;
        let mover = if let Turn::Player(mover) = game.turn() { mover } else { Player::FIRST };
        let player = self.seat.map_or(mover, |seat| Player::new(usize::from(seat) - 1));
        let eval = self.eval.as_deref().map(|eval| eval.strip_prefix("eval=").unwrap_or(eval));
        let terms = game.explain(eval, Some(Path::new(".")), player)?;
        let value = (terms.iter().map(Term::value).sum::<f64>() * 1000.0).round() / 1000.0;
        if let Some(file) = &self.out {
            if file.exists() {
                return Err(
                    Error::input(format!("{} is there already; choose another name", shown(file))).into()
                );
            }
            let lines: String = terms
                .iter()
                .map(|term| format!("{} = {}  # {}\n", term.feature, term.weight, term.help))
                .collect();
            write_file(
                file,
                format!(
                    "format = 1\ngame = {}\n\n[weights]\n{lines}",
                    toml_string(registry.entry(game.spec())?.name)
                ),
            )?;
            note(&format!("Edit {0}, and play it as alphabeta:eval={0}", shown(file)));
        }
        if self.format.json {
            let features: Value = terms.iter().map(term_json).collect();
            return Ok(say!(
                "{}",
                json!({ "seat": player.seat(), "value": number(value), "features": features })
            )?);
        }
        let row = |term: &Term| {
            vec![term.feature.into(), term.count.to_string(), term.weight.to_string(), signed(term.value())]
        };
        table(&["feature", "count", "weight", "value"], &[0], terms.iter().map(row))?;
        say!()?;
        field("value", format!("{} for player {player}", signed(value)))?;
        if let Some(outcomes) = game.outcomes() {
            field("result", format!("{} A search uses that, not the heuristic.", result(&outcomes)))?;
        }
        say!()?;
        Ok(terms
            .iter()
            .try_for_each(|term| say!("{}", hanging(&format!("{}: ", term.feature), term.help)))?)
    }
}
