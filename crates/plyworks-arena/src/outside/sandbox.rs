//! The sandbox of submissions: bubblewrap, with namespaces of its own for the network, processes and files. A
//! program sees the system's software, the installed language tools and its own folder, and nothing else.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, LazyLock};

use plyworks::Error;
use plyworks_files::printable;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::monitor::MOST_TASKS;
use super::submission::copy_of;
use super::{locate, plain_command};

/// Where a program finds its folder.
const HOME: &str = "/bot";
const SYSTEM: [&str; 7] = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"];
/// The starts of the names in `/etc` that programs need in order to start.
const SETTINGS: [&str; 6] = ["alternatives", "ld.so.", "java", "jvm", "localtime", "python"];
/// The size of each writable folder, and of the largest file that a build may write.
const SCRATCH_BYTES: u64 = 64 << 20;
const LARGEST_FILE_BYTES: u64 = 256 << 20;
/// A folder with more entries than this is mounted whole, and so cannot take new files.
const MOST_MOUNTS: usize = 64;

/// How submissions are to be confined.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sandboxing {
    /// Runs them with all of the user's rights instead.
    pub off: bool,
    /// Further folders that they may read, such as a compiler's.
    pub expose: Vec<PathBuf>,
    /// Folders that they may not read, even within the system's.
    pub(crate) hide: Vec<PathBuf>,
}

struct Bubblewrap {
    program: PathBuf,
    arguments: Vec<OsString>,
}

/// A way to run submissions; by default, unconfined.
#[derive(Clone, Default)]
pub(crate) struct Sandbox(Option<Arc<Bubblewrap>>);

/// The folders of the language tools on the search path, which may lie in a home folder behind a shim.
static TOOLS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let ask = |program: &str, arguments: &[&str]| {
        let output =
            Command::new(program).args(arguments).current_dir("/").stdin(Stdio::null()).output().ok()?;
        Some(String::from_utf8(output.stdout).ok()?.lines().map(PathBuf::from).collect::<Vec<_>>())
    };
    let python = ask("python3", &["-I", "-c", "import sys; print(sys.prefix); print(sys.base_prefix)"]);
    let installed = |program: &str| {
        Some(locate(program, Path::new("/"))?.canonicalize().ok()?.ancestors().nth(2)?.to_owned())
    };
    let asked = python.into_iter().chain(ask("rustc", &["--print", "sysroot"])).flatten();
    let private = |folder: &Path| {
        std::env::home_dir().is_some_and(|home| home.starts_with(folder) || folder == home.join(".local"))
    };
    asked
        .chain(["javac", "java", "node"].into_iter().filter_map(installed))
        .filter(|folder| folder.join("bin").is_dir() && !private(folder))
        .collect()
});

impl Sandbox {
    /// The sandbox that `wish` asks for, once it has been seen to work here.
    pub fn new(wish: &Sandboxing) -> Result<Self, Error> {
        if wish.off {
            return Ok(Self(None));
        }
        let refuse = |cause: &str| {
            Error::Failed(format!(
                "submissions need a sandbox, but {cause}. Install bubblewrap on Linux, or pass --no-sandbox to run \
                 them with all of your own rights"
            ))
        };
        let program = locate("bwrap", Path::new("/")).ok_or_else(|| refuse("bwrap was not found"))?;
        let mut cause = String::new();
        // Older versions cannot forbid further user namespaces.
        for strictest in [true, false] {
            let sandbox = Bubblewrap { program: program.clone(), arguments: arguments(wish, strictest) };
            match sandbox.command(Vec::new(), &["true".into()], 1024).stdin(Stdio::null()).output() {
                Ok(output) if output.status.success() => return Ok(Self(Some(Arc::new(sandbox)))),
                Ok(output) => cause = printable(String::from_utf8_lossy(&output.stderr).trim()),
                Err(error) => cause = error.to_string(),
            }
        }
        Err(refuse(&format!("bubblewrap does not work here ({cause})")))
    }

    pub fn is_sealed(&self) -> bool {
        self.0.is_some()
    }

    /// The command that builds in `folder`, and may change it.
    pub(super) fn build_command(&self, words: &[String], folder: &Path, memory: u64) -> Command {
        match &self.0 {
            Some(sandbox) => {
                sandbox.command(vec!["--bind".into(), folder.into(), HOME.into()], words, memory)
            }
            None => plain_command(words, folder),
        }
    }

    /// The command that plays one game from `folder` and leaves it as it was, with any copy that this needs.
    pub(super) fn play_command(
        &self,
        words: &[String],
        folder: &Path,
        memory: u64,
    ) -> Result<(Command, Option<TempDir>), Error> {
        let Some(sandbox) = &self.0 else {
            let copy = copy_of(folder)?;
            return Ok((plain_command(words, copy.path()), Some(copy)));
        };
        let entries: Vec<_> =
            fs::read_dir(folder).into_iter().flatten().flatten().take(MOST_MOUNTS + 1).collect();
        let mut mounts: Vec<OsString> = vec!["--ro-bind".into(), folder.into(), HOME.into()];
        if entries.len() <= MOST_MOUNTS {
            mounts = scratch(HOME).into();
            for entry in entries {
                let inside = Path::new(HOME).join(entry.file_name()).into();
                // Mounting a link would follow it out of the folder.
                mounts.extend(match fs::read_link(entry.path()) {
                    Ok(target) => ["--symlink".into(), target.into(), inside],
                    Err(_) => ["--ro-bind".into(), entry.path().into(), inside],
                });
            }
        }
        Ok((sandbox.command(mounts, words, memory), None))
    }
}

fn scratch(folder: &str) -> [OsString; 4] {
    ["--size", &SCRATCH_BYTES.to_string(), "--tmpfs", folder].map(OsString::from)
}

fn arguments(wish: &Sandboxing, strictest: bool) -> Vec<OsString> {
    let words = |text: &'static str| text.split(' ').map(OsString::from);
    let mut arguments: Vec<OsString> =
        words("--unshare-all --die-with-parent --new-session --cap-drop ALL --proc /proc --dev /dev")
            .collect();
    arguments.extend(words("--unshare-user --disable-userns").filter(|_| strictest));
    arguments.extend(scratch("/tmp").into_iter().chain(scratch("/dev/shm")));
    let settings = fs::read_dir("/etc").into_iter().flatten().flatten();
    let settings = settings
        .filter(|entry| SETTINGS.iter().any(|start| entry.file_name().to_string_lossy().starts_with(start)));
    let mut exposed: Vec<PathBuf> = Vec::new();
    let tools = TOOLS.iter().chain(&wish.expose);
    for path in SYSTEM
        .iter()
        .map(PathBuf::from)
        .chain(settings.map(|entry| entry.path()))
        .chain(tools.clone().cloned())
    {
        if path.exists() && !exposed.iter().any(|earlier| path.starts_with(earlier)) {
            arguments.extend(match fs::read_link(&path) {
                Ok(target) if SYSTEM.iter().any(|system| path == Path::new(system)) => {
                    ["--symlink".into(), target.into(), path.clone().into()]
                }
                _ => ["--ro-bind".into(), path.clone().into(), path.clone().into()],
            });
            exposed.push(path);
        }
    }
    let mut hidden: Vec<PathBuf> = wish
        .hide
        .iter()
        .chain([&std::env::temp_dir()])
        .filter_map(|folder| folder.canonicalize().ok())
        .collect();
    hidden.sort();
    hidden.dedup_by(|later, earlier| {
        later.starts_with(&*earlier) && exposed.iter().any(|path| earlier.starts_with(path))
    });
    for folder in hidden.into_iter().filter(|folder| exposed.iter().any(|path| folder.starts_with(path))) {
        arguments.extend(["--tmpfs".into(), folder.clone().into(), "--remount-ro".into(), folder.into()]);
    }
    let search =
        tools.map(|tool| tool.join("bin")).chain(["/usr/local/bin", "/usr/bin", "/bin"].map(PathBuf::from));
    arguments.extend(["--setenv".into(), "PATH".into(), std::env::join_paths(search).unwrap_or_default()]);
    arguments.extend(words("--setenv HOME /tmp --setenv LANG C.UTF-8"));
    arguments
}

impl Bubblewrap {
    fn command(&self, mounts: Vec<OsString>, words: &[String], memory: u64) -> Command {
        const PRLIMIT: &str = "/usr/bin/prlimit";
        let mut command = Command::new(&self.program);
        command.env_clear().args(&self.arguments).args(["--dir", HOME]).args(mounts);
        // Left to itself, Java lets garbage pile up to a quarter of the machine's memory.
        command.args([
            "--setenv",
            "JAVA_TOOL_OPTIONS",
            &format!("-Xmx{}m -XX:+UseSerialGC", (memory / 3 * 2).clamp(16, 1 << 20)),
        ]);
        command.args(["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", HOME, "--"]);
        if Path::new(PRLIMIT).is_file() {
            let (tasks, file) =
                (format!("--nproc={}", 2 * MOST_TASKS), format!("--fsize={LARGEST_FILE_BYTES}"));
            command.args([PRLIMIT, "--core=0", "--nofile=1024", &tasks, &file, "--"]);
        }
        command.args(words);
        command
    }
}
