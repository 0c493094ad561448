//! Makes a command that worked on a student's own machine work here. Only the copy of their folder is changed.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use plyworks_files::decode;

use super::scratch::permit;
use super::{locate, recipe};

const PYTHONS: [&str; 3] = ["python3", "python", "py"];
const LARGEST_SOURCE: u64 = 1 << 20;

/// The file that `word` names, if it lies within `home` and is no link out of it.
fn own_file(word: &str, home: &Path) -> Option<PathBuf> {
    let (file, home) = (home.join(word).canonicalize().ok()?, home.canonicalize().ok()?);
    (file.starts_with(home) && file.is_file()).then_some(file)
}

fn source(file: &Path) -> io::Result<Vec<u8>> {
    if file.metadata()?.len() <= LARGEST_SOURCE { fs::read(file) } else { Ok(Vec::new()) }
}

/// Takes Windows' line ends and byte-order mark out of a script, and tells whether it names its interpreter.
fn mend_script(file: &Path) -> io::Result<bool> {
    let bytes = source(file)?;
    let text = str::from_utf8(&bytes).unwrap_or_default().trim_start_matches('\u{feff}');
    let is_script = text.starts_with("#!") || file.extension().is_some_and(|ending| ending == "sh");
    if is_script && !text.is_empty() && (text.contains("\r\n") || text.len() < bytes.len()) {
        fs::write(file, text.replace("\r\n", "\n"))?;
    }
    Ok(text.starts_with("#!"))
}

/// `words` as they can be run in `home`.
pub(super) fn mend(words: &[String], home: &Path) -> io::Result<Vec<String>> {
    let having = |ending: &str| {
        let files = recipe::files(home).into_iter();
        files.filter(|file| file.extension().is_some_and(|own| own == ending)).collect::<Vec<_>>()
    };
    // No shell is there to expand *.java.
    let expand = |word: &String| {
        let (folder, ending) = word.split_once("*.").unwrap_or_default();
        let files = if ending.is_empty() { Vec::new() } else { having(ending) };
        let beside =
            files.iter().filter(|file| file.parent() == Some(Path::new(folder.trim_start_matches("./"))));
        let found: Vec<String> = beside.map(|file| format!("./{}", file.to_string_lossy())).collect();
        if found.is_empty() { vec![word.clone()] } else { found }
    };
    let mut words: Vec<String> = words.iter().flat_map(expand).collect();
    words[1..]
        .iter()
        .filter_map(|word| own_file(word, home))
        .try_for_each(|file| mend_script(&file).map(drop))?;
    let is_installed = |program: &str| !program.contains('/') && locate(program, home).is_some();
    if let Some(file) = own_file(&words[0], home).filter(|_| !is_installed(&words[0])) {
        permit(&file, 0o700)?;
        words[0].insert_str(0, "./");
        match file.extension().and_then(|ending| ending.to_str()) {
            _ if mend_script(&file)? && cfg!(unix) => {}
            Some("py") => words.insert(0, PYTHONS[0].into()),
            Some("sh") => words.insert(0, "sh".into()),
            _ => {}
        }
    }
    if PYTHONS.contains(&&*words[0]) && !is_installed(&words[0]) {
        words[0] = PYTHONS.into_iter().find(|python| is_installed(python)).unwrap_or(PYTHONS[0]).into();
    } else if words[0] == "javac" && !words.iter().any(|word| word == "-encoding") {
        for file in having("java").iter().map(|file| home.join(file)) {
            let bytes = source(&file)?;
            if str::from_utf8(&bytes).ok().is_none_or(|text| text.starts_with('\u{feff}')) {
                fs::write(file, decode(&bytes))?;
            }
        }
    }
    super::process::await_spawns();
    Ok(words)
}
