//! Starter submissions: a working bot with hooks to fill in, and the rules of its game if one is chosen.

use std::path::Path;

use plyworks::Error;
use plyworks_core::{quote, unknown};
use plyworks_files::{create_folder, shown, toml_string, write_file};

/// The first three of [`STARTER_LANGUAGES`], which has them all.
pub const LANGUAGES: [&str; 3] = ["python", "java", "rust"];

/// The languages that have a starter.
pub const STARTER_LANGUAGES: &[&str] = &["python", "java", "rust", "cpp"];

/// The bots with rules are stored as this game's, so that they can be checked as they stand. Its module's name
/// is replaced when they are written.
const STORED_MODULE: &str = "kalah";

struct Starter {
    source: &'static str,
    rules: &'static str,
    /// The bot that plays any game from the referee's list of legal moves.
    plain_bot: &'static str,
    bot_with_rules: &'static str,
    /// The commands of the manifest.
    commands: &'static str,
}

/// By language.
const STARTERS: [Starter; STARTER_LANGUAGES.len()] = [
    Starter {
        source: "bot.py",
        rules: "kalah.py",
        plain_bot: include_str!("../starters/bot.py"),
        bot_with_rules: include_str!("../starters/python/main.py"),
        commands: "run = \"python3 bot.py\"\n",
    },
    Starter {
        source: "Bot.java",
        rules: "Position.java",
        plain_bot: include_str!("../starters/Bot.java"),
        bot_with_rules: include_str!("../starters/java/Bot.java"),
        commands: "build = \"javac Bot.java\"\nrun = \"java Bot\"\n",
    },
    Starter {
        source: "bot.rs",
        rules: "kalah.rs",
        plain_bot: include_str!("../starters/bot.rs"),
        bot_with_rules: include_str!("../starters/rust/main.rs"),
        commands: "build = \"rustc -O --edition 2021 bot.rs\"\nrun = \"./bot\"\n",
    },
    Starter {
        source: "bot.cpp",
        rules: "kalah.hpp",
        plain_bot: include_str!("../starters/bot.cpp"),
        bot_with_rules: include_str!("../starters/cpp/main.cpp"),
        commands: "build = \"g++ -O2 -std=c++17 bot.cpp -o bot\"\nrun = \"./bot\"\n",
    },
];

macro_rules! rules {
    ($module:literal) => {
        [
            include_str!(concat!("../starters/python/", $module, ".py")),
            include_str!(concat!("../starters/java/", $module, "/Position.java")),
            include_str!(concat!("../starters/rust/", $module, ".rs")),
            include_str!(concat!("../starters/cpp/", $module, ".hpp")),
        ]
    };
}

/// By game, the rules in each language.
const RULES: [(&str, [&str; STARTER_LANGUAGES.len()]); 7] = [
    ("kalah", rules!("kalah")),
    ("cross-mancala", rules!("cross_mancala")),
    ("chinese-checkers", rules!("chinese_checkers")),
    ("knockabout", rules!("knockabout")),
    ("gomoku", rules!("gomoku")),
    ("connect-four", rules!("connect_four")),
    ("othello", rules!("othello")),
];

/// Writes a starter that plays any game into `folder`, overwriting nothing, and gives the name of its source file.
pub fn write_starter(folder: &Path, language: &str) -> Result<&'static str, Error> {
    let starter = &STARTERS[place_of(language)?];
    write(folder, starter, &[(starter.source, starter.plain_bot)]).map(|()| starter.source)
}

/// Writes a starter with the rules of the game named `game` into `folder`, overwriting nothing. Gives the names of
/// the bot's source file and of the rules'.
pub fn write_starter_with_rules(
    folder: &Path,
    language: &str,
    game: &str,
) -> Result<(String, String), Error> {
    let place = place_of(language)?;
    let (_, rules) = RULES.iter().find(|(name, _)| *name == game).ok_or_else(|| {
        Error::input(format!(
            "no starter has the rules of {}; choose one of {}, or name no game for a starter without rules",
            quote(game),
            RULES.map(|(name, _)| name).join(", ")
        ))
    })?;
    let (starter, module) = (&STARTERS[place], game.replace('-', "_"));
    let [bot, rules_name] =
        [starter.bot_with_rules, starter.rules].map(|text| text.replace(STORED_MODULE, &module));
    write(folder, starter, &[(starter.source, &bot), (&rules_name, rules[place])])?;
    Ok((starter.source.into(), rules_name))
}

fn place_of(language: &str) -> Result<usize, Error> {
    let place = STARTER_LANGUAGES.iter().position(|known| known.eq_ignore_ascii_case(language));
    place.ok_or_else(|| unknown("language", language, STARTER_LANGUAGES.iter().copied()))
}

/// Writes the manifest, and each of the `sources`, a name with its text.
fn write(folder: &Path, starter: &Starter, sources: &[(&str, &str)]) -> Result<(), Error> {
    let names = sources.iter().map(|&(name, _)| name).chain(["bot.toml"]);
    if let Some(path) = names.map(|name| folder.join(name)).find(|path| path.exists()) {
        return Err(Error::input(format!("{} is there already; choose another folder", shown(&path))));
    }
    create_folder(folder)?;
    let name =
        folder.canonicalize().ok().and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
    write_file(
        &folder.join("bot.toml"),
        format!("name = {}\n{}", toml_string(&name.unwrap_or("My bot".into())), starter.commands),
    )?;
    sources.iter().try_for_each(|(name, text)| write_file(&folder.join(name), text))
}
