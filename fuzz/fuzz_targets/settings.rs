//! The files that people edit: a letter for the kind of file, and then its bytes. Nothing that they describe is run.
#![no_main]

use std::fs;
use std::sync::LazyLock;

use plyworks::Player;
use plyworks_arena::class::Class;
use plyworks_arena::{Entrant, Openings, read_ladder};
use plyworks_files::decode;
use plyworks_fuzz::{GAMES, REGISTRY, accepted};
use plyworks_lab::Study;
use plyworks_workbench::{Exercises, Marker};
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((kind, bytes)) = bytes.split_first() else { return };
    let (text, folder, game) = (decode(bytes), FOLDER.path(), &GAMES[bytes.len() % GAMES.len()]);
    let write = |name: &str, bytes: &[u8]| {
        fs::write(folder.join(name), bytes).unwrap();
        folder.join(name)
    };
    // A file that can name others must not reach beyond the folder.
    let stays_inside = !text.contains(['/', '\\']) && !text.contains("..");
    match kind {
        b'l' if stays_inside => _ = accepted(read_ladder(&write("file", bytes), &REGISTRY)),
        b'r' if stays_inside => {
            write("file", bytes);
            accepted(read_ladder(&write("ladder", b"game = 'kalah'\nroster = 'file'"), &REGISTRY));
        }
        b's' if stays_inside => _ = accepted(Study::open(&write("file", bytes).to_string_lossy(), &REGISTRY)),
        b'b' => {
            write("bot.toml", bytes);
            Entrant::submission(folder);
        }
        b'd' if stays_inside => {
            // Each line names an entry of a download, but the last few, which are its roster.
            let (names, roster) = text.split_once('~').unwrap_or((&text, "name"));
            let download = TempDir::new().unwrap();
            names.lines().take(20).for_each(|name| _ = fs::write(download.path().join(name), "print(1)"));
            accepted(Class::read(download.path(), Some(&write("file", roster.as_bytes())), None));
        }
        b'w' => {
            write("file", bytes);
            accepted(GAMES[0].explain(Some("file"), Some(folder), Player::FIRST));
        }
        b'o' => {
            write("file", bytes);
            if let Some(Openings::Listed(openings)) = accepted(Openings::read("file", folder, game)) {
                openings.iter().for_each(|opening| _ = opening.apply(game).unwrap());
            }
        }
        b'e' => {
            let (set, answers) = text.split_once('~').unwrap_or((&text, ""));
            accepted(Exercises::parse("f", set).and_then(|set| Marker::new(&set, &REGISTRY)?.mark(answers, None)));
        }
        _ => {}
    }
});
