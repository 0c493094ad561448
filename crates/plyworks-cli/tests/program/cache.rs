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
    assert!(files(&program).keys().all(|path| path.extension().is_some_and(|extension| extension == "v1")));
}
