//! The one obvious program among a student's files, and the usual way to build and run it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use plyworks::Error;

use super::recipe::ambiguity;

/// So much of so many source files is looked at.
const SAMPLE_BYTES: u64 = 1 << 20;
const MOST_SOURCES: usize = 500;
/// Folders whose programs are not the bot.
const ASIDE: [&str; 6] = ["test", "tests", "lib", "libs", "gradle", "CMakeFiles"];

#[derive(Clone, Copy, PartialEq)]
enum Language {
    Python,
    Java,
    Jar,
    Cpp,
    C,
    Rust,
}

struct Source<'a> {
    path: &'a PathBuf,
    stem: String,
    language: Language,
    text: String,
}

/// The folder to work in, and the commands that build and run.
type Found = (PathBuf, Option<Vec<String>>, Vec<String>);

fn sample(path: &Path) -> String {
    let mut bytes = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(SAMPLE_BYTES).read_to_end(&mut bytes));
    plyworks_files::decode(&bytes)
}

impl<'a> Source<'a> {
    fn read(top: &Path, path: &'a PathBuf) -> Option<Self> {
        let language = match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "py" => Language::Python,
            "java" => Language::Java,
            "jar" => Language::Jar,
            "cpp" | "cc" | "cxx" => Language::Cpp,
            "c" => Language::C,
            "rs" => Language::Rust,
            _ => return None,
        };
        let stem = path.file_stem()?.to_str()?.to_owned();
        let is_test =
            stem.to_lowercase().starts_with("test") || stem.ends_with("_test") || stem.ends_with("Test");
        let is_aside = path.iter().any(|part| ASIDE.iter().any(|name| part == *name));
        let text = || if language == Language::Jar { String::new() } else { sample(&top.join(path)) };
        (!is_test && !is_aside && !["setup", "__init__"].contains(&&*stem)).then(|| Self {
            path,
            stem,
            language,
            text: text(),
        })
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// Whether another of `all` imports or includes it.
    fn is_part(&self, all: &[Self]) -> bool {
        let included = format!("{}\"", self.path.file_name().unwrap_or_default().to_string_lossy());
        let names_it = |line: &str| match line.split_whitespace().next() {
            Some("import" | "from") => line.split([' ', ',', '.']).any(|word| word == self.stem),
            Some("#include") => line.contains(&included),
            _ => false,
        };
        all.iter().any(|other| {
            other.path != self.path && other.language == self.language && other.text.lines().any(names_it)
        })
    }

    fn can_start(&self, all: &[Self]) -> bool {
        let has_main = |before: &str| {
            let code = self.text.lines().filter(|line| !line.trim_start().starts_with("//"));
            code.map(|line| line.replace([' ', '\t'], ""))
                .any(|line| line.contains(&format!("{before}main(")))
        };
        match self.language {
            Language::Python => {
                self.text.contains("__main__") || !self.text.trim().is_empty() && !self.is_part(all)
            }
            Language::Java => has_main("void"),
            Language::Jar => true,
            Language::Cpp | Language::C => ["int", "signed", "int32_t", "auto"].into_iter().any(has_main),
            Language::Rust => has_main("fn"),
        }
    }

    /// A Java file's package, and the folder from which that leads to it, if there is one.
    fn package(&self) -> (Vec<&str>, Option<&Path>) {
        let declared =
            self.text.lines().find_map(|line| line.trim().strip_prefix("package ")?.split(';').next());
        let parts: Vec<&str> = declared.map_or(Vec::new(), |name| name.trim().split('.').collect());
        let root = self
            .folder()
            .ancestors()
            .nth(parts.len())
            .filter(|root| root.join(parts.join("/")) == self.folder());
        (parts, root)
    }

    fn commands(&self, top: &Path, all: &[Self]) -> Found {
        let (package, root) =
            if self.language == Language::Java { self.package() } else { (Vec::new(), None) };
        let sources = root.unwrap_or(self.folder());
        let folder = sources.parent().filter(|_| sources.ends_with("src")).unwrap_or(sources);
        // A path that starts with a dot cannot be taken for an option.
        let local =
            |path: &Path| format!("./{}", path.strip_prefix(folder).unwrap_or(path).to_string_lossy());
        let parts = all.iter().filter(|other| {
            other.language == self.language && other.path.starts_with(sources) && !other.can_start(all)
        });
        let words = |fixed: &str, more: Vec<String>| {
            fixed.split(' ').map(String::from).chain(more).collect::<Vec<_>>()
        };
        let (own, native) = (vec![local(self.path)], words("./plyworks-bot", Vec::new()));
        let (build, run) = match self.language {
            Language::Python => (None, words("python3", own)),
            Language::Jar => (None, words("java -jar", own)),
            Language::Java => {
                // Files that do not lie in their package's folders cannot be found by the compiler.
                let strays = parts.filter(|_| root.is_none()).map(|part| local(part.path));
                let files = [local(sources)].into_iter().chain(own).chain(strays).collect();
                let class = [&package[..], &[&self.stem]].concat().join(".");
                (
                    Some(words("javac -d plyworks-classes -sourcepath", files)),
                    words("java -cp plyworks-classes", vec![class]),
                )
            }
            Language::Cpp | Language::C => {
                let files = own
                    .into_iter()
                    .chain(parts.filter(|part| !part.is_part(all)).map(|part| local(part.path)));
                let compiler = if self.language == Language::C { "gcc" } else { "g++ -std=c++20" };
                (
                    Some(words(
                        &format!("{compiler} -O2 -pthread -o plyworks-bot"),
                        files.chain(["-lm".into()]).collect(),
                    )),
                    native,
                )
            }
            Language::Rust => {
                let manifest = top.join(folder).join("Cargo.toml");
                let is_recent =
                    !manifest.is_symlink() && manifest.is_file() && sample(&manifest).contains("\"2024\"");
                let edition = if is_recent { 2024 } else { 2021 };
                (
                    Some(words(
                        &format!("rustc -O --edition {edition} --crate-name bot -o plyworks-bot"),
                        own,
                    )),
                    native,
                )
            }
        };
        (folder.into(), build, run)
    }
}

/// `files` are those in `top`, the shallowest first.
pub(super) fn find(top: &Path, files: &[PathBuf]) -> Result<Option<Found>, Error> {
    let all: Vec<Source<'_>> =
        files.iter().filter_map(|path| Source::read(top, path)).take(MOST_SOURCES).collect();
    let mut programs: Vec<&Source<'_>> = all.iter().filter(|source| source.can_start(&all)).collect();
    let is_called = |source: &Source<'_>, names: &[&str]| names.contains(&&*source.stem.to_lowercase());
    let signs: [&dyn Fn(&Source<'_>) -> bool; 5] = [
        &|source| is_called(source, &["bot"]),
        &|source| is_called(source, &["main", "__main__", "agent", "player", "client"]),
        &|source| !source.is_part(&all),
        &|source| source.text.contains("bestmove"),
        &|source| source.language != Language::Jar,
    ];
    for sign in signs {
        if programs.iter().any(|program| sign(program)) {
            programs.retain(|program| sign(program));
        }
    }
    let depth = programs.first().map(|program| program.path.components().count());
    programs.retain(|program| Some(program.path.components().count()) == depth);
    if programs.len() > 1 {
        let advice = "call the one to run bot, or add a bot.toml with its run command";
        return Err(ambiguity("programs", programs.iter().map(|program| program.path), advice));
    }
    Ok(programs.first().map(|program| program.commands(top, &all)))
}
