//! `plyworks games`.

use std::io;

use plyworks::{AgentDef, Entry, LiveGame, OptionDef, Registry};
use serde_json::{Value, json};

use crate::args::Format;
use crate::output::{BOLD, Failure, hanging, say};

#[derive(clap::Args)]
pub struct Games {
    /// Describe only this game
    game: Option<String>,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: &Games, registry: &Registry) -> Result<(), Failure> {
    let mut games = Vec::new();
    for spec in super::chosen_specs(args.game.as_deref(), registry) {
        games.push((registry.entry(&spec)?, registry.open(&spec)?));
    }
    if args.format.json {
        let games: Vec<Value> = games.iter().map(|(entry, game)| game_json(entry, game)).collect();
        return Ok(say!("{}", json!({ "games": games, "agents": agents_json(Registry::AGENTS) }))?);
    }
    say!("{BOLD}GAMES{BOLD:#}")?;
    games.iter().try_for_each(|(entry, game)| print_game(entry, game))?;
    say!("\n{BOLD}AGENTS{BOLD:#}")?;
    for def in Registry::AGENTS {
        say!("\n{}", hanging(&format!("{BOLD}{}{BOLD:#}: ", def.name), def.help))?;
        print_options(def.options)?;
    }
    Ok(())
}

fn row(name: &str, text: &str) -> io::Result<()> {
    say!("{}", hanging(&format!("  {name:<17} "), text))
}

fn print_options(options: &[OptionDef]) -> io::Result<()> {
    options.iter().try_for_each(|option| {
        let name = format!("{}={}", option.name(), option.default().unwrap_or_default());
        row(&name, &format!("{} [{}]", option.help(), option.values()))
    })
}

fn print_game(entry: &Entry, game: &LiveGame) -> io::Result<()> {
    let catalogue = game.catalogue();
    say!("\n{}", hanging(&format!("{BOLD}{}{BOLD:#}: ", entry.name), entry.help))?;
    print_options(entry.options)?;
    say!(" For minimax and alphabeta, which default to depth={}:", catalogue.depth)?;
    for (place, heuristic) in (1..).zip(catalogue.heuristics) {
        let default = if place == catalogue.heuristics.len() { " (default)" } else { "" };
        row(&format!("eval={}", heuristic.name), &format!("{}{default}", heuristic.help))?;
    }
    catalogue.filters.iter().try_for_each(|(name, help)| row(&format!("moves={name}"), help))?;
    catalogue.agents.iter().try_for_each(|def| {
        say!("{}", hanging(&format!(" Its own agent {BOLD}{}{BOLD:#}: ", def.name), def.help))?;
        print_options(def.options)
    })
}

fn options_json(options: &[OptionDef]) -> Value {
    let one = |option: &OptionDef| json!({ "name": option.name(), "values": option.values(), "default": option.default(), "help": option.help() });
    options.iter().map(one).collect()
}

fn agents_json(agents: &[AgentDef]) -> Value {
    agents
        .iter()
        .map(|def| json!({ "name": def.name, "help": def.help, "options": options_json(def.options) }))
        .collect()
}

fn game_json(entry: &Entry, game: &LiveGame) -> Value {
    let catalogue = game.catalogue();
    let named = |(name, help): (&str, &str)| json!({ "name": name, "help": help });
    json!({
        "name": entry.name,
        "help": entry.help,
        "aliases": entry.aliases,
        "options": options_json(entry.options),
        "heuristics": catalogue.heuristics.iter().map(|heuristic| named((heuristic.name, heuristic.help))).collect::<Value>(),
        "features": catalogue.features.into_iter().map(named).collect::<Value>(),
        "filters": catalogue.filters.into_iter().map(named).collect::<Value>(),
        "agents": agents_json(&catalogue.agents),
        "depth": catalogue.depth,
    })
}
