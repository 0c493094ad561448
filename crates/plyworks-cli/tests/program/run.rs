//! Runs the program with a working folder and a cache of its own.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub struct Program {
    pub cache: TempDir,
    pub folder: TempDir,
    pub env: Vec<(&'static str, String)>,
}

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Program {
    pub fn new() -> Self {
        let [cache, folder] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        Self { cache, folder, env: Vec::new() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a file in the working folder, with the folders above it.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Checks that the command is refused as bad input, for `cause`.
    pub fn refuses(&self, line: &str, cause: &str) {
        let ran = self.run(line);
        assert!(ran.status == 2 && ran.err.contains(cause), "{line}: {}", ran.err);
    }

    pub fn with(mut self, name: &'static str, value: &str) -> Self {
        self.env.push((name, value.into()));
        self
    }

    /// `line` is split at spaces; an underscore stands for a space within an argument.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_plyworks"));
        command.args(line.split(' ').map(|word| word.replace('_', " ")));
        command
            .env("PLYWORKS_CACHE", self.cache.path())
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE")
            .envs(self.env.clone());
        command
            .current_dir(self.folder.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn feed(&self, line: &str, input: &[u8]) -> Ran {
        let mut child = self.command(line).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // The program may well end before it has read everything.
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    pub fn run(&self, line: &str) -> Ran {
        self.feed(line, b"")
    }

    pub fn json(&self, line: &str) -> Value {
        let ran = self.run(&format!("{line} --json"));
        assert_eq!(ran.status, 0, "{line}: {}", ran.err);
        serde_json::from_str(&ran.out).unwrap()
    }
}

pub fn json(line: &str) -> Value {
    Program::new().json(line)
}

/// The named keys of an object.
pub fn pick(object: &Value, keys: &str) -> Value {
    keys.split(' ')
        .map(|key| object.get(key).unwrap_or_else(|| panic!("no {key} in {object}")).clone())
        .collect()
}

/// The value of `key` in each entry of an array.
pub fn each(array: &Value, key: &str) -> Value {
    array.as_array().unwrap().iter().map(|entry| entry[key].clone()).collect()
}

/// Waits for `condition`. The limit only keeps a failing test from hanging.
pub fn eventually(what: &str, mut condition: impl FnMut() -> bool) {
    let held = (0..6000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        condition()
    });
    assert!(held, "{what}");
}
