//! What a submission may read: the system's software and the language tools, with the links that lead to them.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use super::Sandboxing;
use crate::outside::locate;

const SYSTEM: [&str; 7] = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"];
/// The starts of the names in `/etc` that programs need in order to start.
const SETTINGS: [&str; 6] = ["alternatives", "ld.so.", "java", "jvm", "localtime", "python"];

/// The folder in whose `bin` the real file of `program` lies.
fn installation(program: &Path) -> Option<PathBuf> {
    Some(program.canonicalize().ok()?.ancestors().nth(2)?.to_owned())
}

/// Whether `folder` can be shown as a tool's: it has programs, and is not where the user keeps everything else.
fn is_tool(folder: &Path) -> bool {
    let is_private = |home: PathBuf| home.starts_with(folder) || folder == home.join(".local");
    folder.join("bin").is_dir() && !std::env::home_dir().is_some_and(is_private)
}

/// The folders of the language tools on the search path, which may lie in a home folder behind a shim.
static TOOLS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let ask = |program: &str, arguments: &[&str]| {
        let output =
            Command::new(program).args(arguments).current_dir("/").stdin(Stdio::null()).output().ok()?;
        Some(String::from_utf8(output.stdout).ok()?.lines().map(PathBuf::from).collect::<Vec<_>>())
    };
    let python = ask("python3", &["-I", "-c", "import sys; print(sys.prefix); print(sys.base_prefix)"]);
    let asked = python.into_iter().chain(ask("rustc", &["--print", "sysroot"])).flatten();
    let installed = |program: &str| installation(&locate(program, Path::new("/"))?);
    asked
        .chain(["javac", "java", "node"].into_iter().filter_map(installed))
        .filter(|folder| is_tool(folder))
        .collect()
});

pub(super) struct View {
    /// Files and folders by their real paths, none within another.
    pub shown: Vec<PathBuf>,
    /// Folders within those that are not shown after all.
    pub hidden: Vec<PathBuf>,
    /// The links outside them that lead to them, with their targets.
    pub links: BTreeMap<PathBuf, PathBuf>,
    pub search_path: OsString,
}

impl View {
    pub fn new(wish: &Sandboxing) -> Self {
        let settings = fs::read_dir("/etc").into_iter().flatten().flatten();
        let settings = settings.filter(|entry| {
            SETTINGS.iter().any(|start| entry.file_name().to_string_lossy().starts_with(start))
        });
        let tools = || TOOLS.iter().chain(&wish.expose);
        let mut wanted: Vec<PathBuf> = SYSTEM.iter().map(PathBuf::from).collect();
        wanted.extend(settings.map(|entry| entry.path()).chain(tools().cloned()));
        // A virtual environment's Python is a link, often to another link, to an installation elsewhere.
        for python in tools().map(|tool| tool.join("bin/python3")) {
            wanted.extend(installation(&python).filter(|folder| is_tool(folder)).into_iter().chain([python]));
        }
        wanted.retain(|path| path.exists());
        let (shown, mut links) = (outermost(wanted.iter()), BTreeMap::new());
        let is_shown = |path: &Path| shown.iter().any(|top| path.starts_with(top));
        wanted.iter().for_each(|path| collect_links(path, &mut links));
        links.retain(|link, _| !is_shown(link));
        let hidden = wish.hide.iter().cloned().chain([std::env::temp_dir()]);
        let hidden =
            outermost(hidden.filter(|folder| folder.canonicalize().is_ok_and(|real| is_shown(&real))));
        let search = tools()
            .map(|tool| tool.join("bin"))
            .chain(["/usr/local/bin", "/usr/bin", "/bin"].map(PathBuf::from));
        Self { search_path: std::env::join_paths(search).unwrap_or_default(), shown, hidden, links }
    }
}

/// The real paths of those of `paths` that lie within no other.
fn outermost(paths: impl Iterator<Item = impl AsRef<Path>>) -> Vec<PathBuf> {
    let mut real: Vec<PathBuf> = paths.filter_map(|path| path.as_ref().canonicalize().ok()).collect();
    real.sort();
    real.dedup_by(|later, earlier| later.starts_with(earlier));
    real
}

/// Adds every link that is followed on the way to `path`.
fn collect_links(path: &Path, links: &mut BTreeMap<PathBuf, PathBuf>) {
    for step in path.ancestors() {
        if let Ok(target) = fs::read_link(step)
            && let Some(folder) = step.parent().and_then(|folder| folder.canonicalize().ok())
            && links.insert(folder.join(step.file_name().unwrap_or_default()), target.clone()).is_none()
        {
            collect_links(&folder.join(target), links);
        }
    }
}
