//! The sandbox for where namespaces are forbidden. Landlock guards the contents of files, and seccomp the rest.

use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::process::Command;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError,
    Scope, path_beneath_rules,
};

use super::child::{self, Confinement};
use super::seccomp::{self, Cover};
use super::view::View;
use crate::outside::scratch::Scratch;

/// The version whose rights are asked for. An older kernel enforces those that it knows, and the filter covers the others.
const VERSION: ABI = ABI::V6;
/// The rest of `/proc` would show the referee's command line, and so the seed of the dice.
const MACHINE: [&str; 6] = [
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/sys/devices/system/cpu",
    "/dev/random",
    "/dev/urandom",
];
const SINKS: [&str; 2] = ["/dev/null", "/dev/zero"];

pub(super) struct Landlock {
    readable: Vec<PathBuf>,
    cover: Cover,
}

/// `path`, or if a `hidden` folder lies within it, all its parts but that. Landlock can only allow.
fn without(path: &Path, hidden: &[PathBuf]) -> Vec<PathBuf> {
    match hidden.iter().find(|folder| folder.starts_with(path)) {
        None => vec![path.into()],
        Some(folder) if folder == path => Vec::new(),
        Some(_) => {
            let parts = std::fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
            parts.filter(|part| !part.is_symlink()).flat_map(|part| without(&part, hidden)).collect()
        }
    }
}

impl Landlock {
    pub fn new(view: &View) -> Self {
        let shown = view.shown.iter().flat_map(|path| without(path, &view.hidden));
        let scoped = Ruleset::default().set_compatibility(CompatLevel::HardRequirement).scope(Scope::Signal);
        Self {
            readable: shown.chain(MACHINE.map(PathBuf::from)).collect(),
            cover: if scoped.is_ok() { Cover::FilesAndSignals } else { Cover::Files },
        }
    }

    fn rules(&self, copy: &Scratch) -> Result<Option<OwnedFd>, RulesetError> {
        let all = AccessFs::from_all(VERSION);
        let rules = Ruleset::default().handle_access(all)?.scope(Scope::from_all(VERSION))?.create()?;
        let rules = rules
            .add_rules(path_beneath_rules(&self.readable, AccessFs::from_read(VERSION)))?
            .add_rules(path_beneath_rules(SINKS, AccessFs::ReadFile | AccessFs::WriteFile))?
            .add_rules(path_beneath_rules([copy.home(), copy.temporary()], all))?;
        Ok(rules.into())
    }

    pub fn command(&self, words: &[String], copy: &Scratch, calls: bool) -> io::Result<Command> {
        let rules = self.rules(copy).map_err(io::Error::other)?;
        let rules = rules.ok_or_else(|| io::Error::other("it needs Linux 5.13, and to be switched on"))?;
        let filter = seccomp::filter(self.cover, calls)
            .ok_or_else(|| io::Error::other("it needs x86-64 or 64-bit Arm"))?;
        copy.allow_running()?;
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).current_dir(copy.home());
        child::prepare(&mut command, Confinement::Now(rules, filter))?;
        Ok(command)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Sandboxing;

    /// Before Linux 6.12, the filter alone keeps signals in. Either way is tried, on a process that the test starts.
    #[test]
    fn signals_reach_the_program_itself_and_no_bystander() {
        let (mut landlock, copy) =
            (Landlock::new(&View::new(&Sandboxing::default())), Scratch::new().unwrap());
        let mut bystander = Command::new("sleep").arg("600").spawn().unwrap();
        let script =
            format!("trap 'echo own' USR1; kill -USR1 $$; kill -0 {} || echo refused", bystander.id());
        let said = [landlock.cover, Cover::Files].map(|cover| {
            landlock.cover = cover;
            let mut command =
                landlock.command(&["/bin/sh", "-c", &script].map(String::from), &copy, false).unwrap();
            String::from_utf8(command.output().unwrap().stdout).unwrap()
        });
        bystander.kill().and_then(|()| bystander.wait()).unwrap();
        assert_eq!(said, ["own\nrefused\n"; 2]);
    }
}
