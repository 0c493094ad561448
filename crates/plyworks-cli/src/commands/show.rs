//! `plyworks show`.

use std::path::PathBuf;

use plyworks::{LiveGame, Registry, Turn};
use plyworks_files::{check_outputs, write_file};
use plyworks_workbench::position_json;

use crate::args::{Format, Setup};
use crate::output::{Failure, field, say};
use crate::{board, figures};

#[derive(clap::Args)]
pub struct Show {
    #[command(flatten)]
    setup: Setup,
    /// Also draw the board in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: &Show, registry: &Registry) -> Result<(), Failure> {
    let game = args.setup.open(registry)?;
    if let Some(path) = &args.svg {
        check_outputs([path], None::<PathBuf>)?;
        write_file(path, game.picture().svg())?;
    }
    if args.format.json { Ok(say!("{}", position_json(&game))?) } else { print(&game) }
}

pub fn print(game: &LiveGame) -> Result<(), Failure> {
    say!("{}\n", board::draw(&game.scene()))?;
    field("game", game.spec())?;
    field("position", game.position())?;
    if let Some(outcomes) = game.outcomes() {
        return Ok(field("result", figures::result(&outcomes))?);
    }
    field(
        "turn",
        if let Turn::Player(player) = game.turn() {
            format!("player {player}")
        } else {
            "a die is rolled".into()
        },
    )?;
    Ok(field("legal", game.legal().join(" "))?)
}
