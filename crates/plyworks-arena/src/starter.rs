//! Starter submissions: a working bot with hooks to fill in.

use std::path::Path;

use plyworks::Error;
use plyworks_core::unknown;
use plyworks_files::{create_folder, shown, toml_string, write_file};

/// The languages that have a starter.
pub const LANGUAGES: [&str; 3] = ["python", "java", "rust"];

/// By language: the name of the source, its text, and the commands of the manifest.
const STARTERS: [(&str, &str, &str); LANGUAGES.len()] = [
    ("bot.py", include_str!("../starters/bot.py"), "run = \"python3 bot.py\"\n"),
    ("Bot.java", include_str!("../starters/Bot.java"), "build = \"javac Bot.java\"\nrun = \"java Bot\"\n"),
    (
        "bot.rs",
        include_str!("../starters/bot.rs"),
        "build = \"rustc -O --edition 2021 bot.rs\"\nrun = \"./bot\"\n",
    ),
];

/// Writes a starter into `folder`, overwriting nothing, and gives the name of its source file.
pub fn write_starter(folder: &Path, language: &str) -> Result<&'static str, Error> {
    let place = LANGUAGES.iter().position(|known| known.eq_ignore_ascii_case(language));
    let (source, text, commands) = STARTERS[place.ok_or_else(|| unknown("language", language, LANGUAGES))?];
    if let Some(path) = [source, "bot.toml"].map(|name| folder.join(name)).iter().find(|path| path.exists()) {
        return Err(Error::input(format!("{} is there already; choose another folder", shown(path))));
    }
    create_folder(folder)?;
    let name =
        folder.canonicalize().ok().and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
    write_file(
        &folder.join("bot.toml"),
        format!("name = {}\n{commands}", toml_string(&name.unwrap_or("My bot".into()))),
    )?;
    write_file(&folder.join(source), text).map(|()| source)
}
