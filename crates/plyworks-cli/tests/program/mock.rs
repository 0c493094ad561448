//! Bots that are real processes.

use crate::run::{Program, eventually};

const SCRIPT: &str = include_str!("mock.sh");

impl Program {
    /// A program whose folder holds `mock.sh`.
    pub fn with_mock() -> Self {
        let program = Self::new();
        program.write("mock.sh", SCRIPT);
        program
    }

    /// Writes a submission that runs the mock in `mode`.
    pub fn submit(&self, folder: &str, name: &str, mode: &str) -> &Self {
        self.write(&format!("{folder}/mock.sh"), SCRIPT)
            .write(&format!("{folder}/bot.toml"), format!("name = '{name}'\nrun = 'sh mock.sh {mode}'\n"))
    }

    /// Waits until no process that the mock has listed is running.
    pub fn leaves_no_process(&self) {
        for id in self.read("pids").lines() {
            let stat = || std::fs::read_to_string(format!("/proc/{id}/stat"));
            eventually("a process was left behind", || stat().ok().is_none_or(|stat| stat.contains(") Z ")));
        }
    }
}

pub fn signal(name: &str, id: u32) {
    let status = std::process::Command::new("sh").args(["-c", &format!("kill -{name} {id}")]).status();
    assert!(status.unwrap().success());
}
