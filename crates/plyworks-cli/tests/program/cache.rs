//! The endgame tables in the cache folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use crate::run::{Program, pick};

const SOLVE: &str = "solve kalah:pits=5,stones=3 --threads 1";

fn files(program: &Program) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(program.cache.path()).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

#[test]
fn tables_are_kept_reused_and_rebuilt_when_damaged() {
    let program = Program::new();
    let solve = || pick(&program.json(SOLVE), "value move nodes");
    let (first, whole) = (solve(), files(&program));
    assert!(whole.len() >= 3 && first[0] == 6);

    let written =
        || whole.keys().map(|path| fs::metadata(path).unwrap().modified().unwrap()).collect::<Vec<_>>();
    let before = written();
    assert_eq!((solve(), written()), (first.clone(), before));

    for (damage, (path, bytes)) in whole.iter().enumerate() {
        let mut bytes = bytes.clone();
        match damage % 3 {
            0 => bytes[100..].fill(0),
            1 => bytes.truncate(bytes.len() / 2),
            _ => bytes.clear(),
        }
        fs::write(path, bytes).unwrap();
    }
    assert_eq!(solve(), first);
    assert!(files(&program) == whole);
}

#[test]
fn no_cache_writes_nothing() {
    let program = Program::new();
    program.json(&format!("{SOLVE} --no-cache"));
    program.json("search kalah:pits=5,stones=3 engine:cache=false");
    assert!(files(&program).is_empty());
    program.json("search kalah:pits=5,stones=3 engine");
    assert!(!files(&program).is_empty());
}

#[test]
fn a_cache_that_cannot_be_written_is_only_a_warning() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let ran = Program::new().with("PLYWORKS_CACHE", file.path().to_str().unwrap()).run(SOLVE);
    assert!(
        ran.status == 0 && ran.out.contains("+6") && ran.err.contains("could not be kept"),
        "{}",
        ran.err
    );
}

#[test]
fn solves_that_share_a_cache_do_not_disturb_each_other() {
    let program = Program::new();
    std::thread::scope(|scope| {
        (0..4).for_each(|_| _ = scope.spawn(|| assert_eq!(program.json(SOLVE)["value"], 6)))
    });
    assert!(files(&program).keys().all(|path| path.extension().is_some_and(|extension| extension == "v2")));
}

/// In 96 MiB of address space, the default board gets smaller tables than it would like.
#[cfg(target_os = "linux")]
#[test]
fn the_solver_makes_do_with_the_memory_that_the_system_grants() {
    for (game, value) in [("kalah:stones=3", 2), ("kalah:capture=empty", 10)] {
        let line = format!("ulimit -v 98304 && exec \"$0\" solve {game} --threads 1 --no-cache --json");
        let ran = std::process::Command::new("sh")
            .args(["-c", &line, env!("CARGO_BIN_EXE_plyworks")])
            .output()
            .unwrap();
        assert!(ran.status.success(), "{game}: {}", String::from_utf8_lossy(&ran.stderr));
        assert_eq!(serde_json::from_slice::<serde_json::Value>(&ran.stdout).unwrap()["value"], value);
    }
}
