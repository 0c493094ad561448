//! Runs the program with a cache folder of its own.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub struct Program {
    pub cache: TempDir,
    pub env: Vec<(&'static str, String)>,
}

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Program {
    pub fn new() -> Self {
        Self { cache: tempfile::tempdir().unwrap(), env: Vec::new() }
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
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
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
