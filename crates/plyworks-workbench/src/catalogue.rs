//! The option tables, from which the page builds its forms.

use plyworks::{AgentDef, Error, OptionDef, Player, Registry};
use plyworks_core::Piece;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Workbench;

/// `names` are the values of an option that depend on the game.
fn option_json(option: &OptionDef, names: &[&str]) -> Value {
    let (words, several) = option.words();
    json!({
        "name": option.name(),
        "help": option.help(),
        "default": option.default(),
        "values": option.values(),
        "choices": if words.is_empty() { names } else { words },
        "several": several,
    })
}

pub(crate) fn games(registry: &Registry) -> Value {
    let games = registry.entries().iter().map(|entry| {
        let options: Value = entry.options.iter().map(|option| option_json(option, &[])).collect();
        let starter = entry.teaching.is_some();
        // Some games take a while to open, but those that are made for teaching do not.
        let given = starter && registry.open(entry.name).is_ok_and(|game| game.catalogue().given);
        json!({
            "name": entry.name,
            "help": entry.help,
            "rules": entry.rules,
            "options": options,
            "starter": starter,
            "given": given,
        })
    });
    json!({ "games": games.collect::<Value>() })
}

/// A game to describe.
#[derive(Deserialize)]
pub struct Inquiry {
    game: String,
    /// Specs to check before a game is begun with them.
    #[serde(default)]
    agents: Vec<String>,
}

pub(crate) fn game(workbench: &Workbench, inquiry: &Inquiry) -> Result<Value, Error> {
    let mut game = workbench.registry.open(&inquiry.game)?;
    for spec in inquiry.agents.iter().take(game.players()) {
        game.agent_with(spec, &workbench.admit(spec, 0)?)?;
    }
    // A board may start empty, so each player makes a move before their piece is looked for.
    for _ in 0..game.players() {
        game.legal().first().map_or(Ok(()), |mv| game.play(mv))?;
    }
    let (picture, guide) = (game.picture(), game.guide());
    let catalogue = game.catalogue();
    let evals: Vec<&str> = catalogue.heuristics.iter().map(|heuristic| heuristic.name).collect();
    let filters: Vec<&str> =
        ["all"].into_iter().chain(catalogue.filters.iter().map(|filter| filter.0)).collect();
    let agent = |agent: &AgentDef| {
        let options = agent.options.iter().filter_map(|option| match option.name() {
            "eval" => Some(option_json(option, &evals)),
            "moves" => (filters.len() > 1).then(|| option_json(option, &filters)),
            "multi" if game.players() == 2 && !catalogue.given => None,
            "weights" | "tuning" | "cache" => None,
            _ => Some(option_json(option, &[])),
        });
        json!({ "name": agent.name, "help": agent.help, "options": options.collect::<Value>() })
    };
    let heuristics = catalogue.heuristics.iter().map(|heuristic| {
            json!({ "name": heuristic.name, "help": heuristic.help, "weights": heuristic.weights.iter().copied().collect::<Value>() })
        });
    Ok(json!({
        "game": game.spec(),
        "name": workbench.registry.entry(game.spec())?.name,
        "title": guide.as_ref().map(|guide| &guide.title),
        "rules": guide.as_ref().map(|guide| &guide.rules),
        "threads": workbench.confinement,
        "hash": workbench.confinement.map(|_| crate::handler::MOST_HASH_MIB),
        "players": game.players(),
        "pieces": Player::all(game.players()).map(|player| picture.token(player)).collect::<Value>(),
        "formats": crate::record::formats(game.spec()).iter().map(|(name, help)| json!({ "name": name, "help": help })).collect::<Value>(),
        "stones": game.palette().iter().any(|piece| matches!(piece, Piece::Stone(_))),
        "margins": catalogue.margins,
        "given": catalogue.given,
        "scale": f64::from(game.layout().0.scale) / 1000.0,
        "agents": Registry::AGENTS.iter().chain(&catalogue.agents).map(agent).collect::<Value>(),
        "heuristics": heuristics.collect::<Value>(),
        "features": catalogue.features.iter().map(|(name, help)| json!({ "name": name, "help": help })).collect::<Value>(),
    }))
}
