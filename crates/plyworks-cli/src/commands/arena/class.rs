//! What a teacher sees before any game, and `plyworks gradescope`.

use std::path::PathBuf;

use plyworks::{Error, Registry};
use plyworks_arena::class::gradescope::Autograder;
use plyworks_arena::{Plan, Rehearsal, Rejection};
use plyworks_files::{check_outputs, shown, write_file};
use serde_json::json;

use crate::interrupt;
use crate::output::{BOLD, Failure, hanging, note, quoted, say};
use crate::progress::Meter;

#[derive(clap::Subcommand)]
pub enum Gradescope {
    /// Write the zip to upload as an assignment's autograder
    Pack {
        /// The ladder's TOML file, whose [[player]] tables are the opponents
        file: PathBuf,
        /// The zip to write
        #[arg(long, value_name = "FILE", default_value = "autograder.zip")]
        out: PathBuf,
        /// A plyworks for Linux on x86-64, to put in it [default: this one]
        #[arg(long, value_name = "FILE")]
        program: Option<PathBuf>,
    },
    /// Play one submission as the autograder does, and give its results
    Run {
        /// The ladder's TOML file
        file: PathBuf,
        /// The student's folder or archive
        submission: PathBuf,
        /// Write the results to this file instead of printing them
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
}

impl Gradescope {
    pub fn run(self, registry: &Registry) -> Result<(), Failure> {
        let (Self::Pack { file, .. } | Self::Run { file, .. }) = &self;
        let autograder = Autograder::read(file, registry)?;
        match self {
            Self::Pack { out, program, .. } => {
                let program = program.map_or_else(std::env::current_exe, Ok)?;
                check_outputs([&out], autograder.inputs().iter().chain([&program]))?;
                write_file(&out, autograder.pack(&program)?)?;
                Ok(say!("Wrote {}. Upload it under Configure Autograder.", shown(&out))?)
            }
            Self::Run { submission, out, .. } => {
                if !submission.exists() {
                    return Err(Error::input(format!("there is no folder {}", shown(&submission))).into());
                }
                check_outputs(&out, autograder.inputs().iter().chain([&submission]))?;
                let results = interrupt::stoppable(|signal| autograder.run(registry, &submission, signal))?;
                match out {
                    Some(out) => Ok(write_file(&out, format!("{results:#}\n"))?),
                    None => Ok(say!("{results:#}")?),
                }
            }
        }
    }
}

fn called(name: &str, id: &str) -> String {
    if name.contains(id) { name.into() } else { format!("{name} ({id})") }
}

pub fn print_rejected(rejected: &[Rejection]) -> std::io::Result<()> {
    if !rejected.is_empty() {
        say!("\n{BOLD}Rejected: {}{BOLD:#}", rejected.len())?;
    }
    rejected.iter().try_for_each(|Rejection { source, reason, id, name, .. }| {
        let who = if id.is_empty() || id == source { String::new() } else { called(name, id) + ", " };
        say!("{who}{source}\n{}", hanging("  ", reason))
    })
}

/// Builds and starts everyone, and tells how it went.
pub fn dry_run(plan: Plan, registry: &Registry, jobs: usize, json: bool) -> Result<(), Failure> {
    let (rejected, meter) = (plan.rejected.clone(), Meter::new(0, plan.entrants.len()));
    plan.notes.iter().for_each(|text| note(text));
    let (entrants, sandbox) = interrupt::stoppable(|signal| {
        plan.rehearse(registry, (jobs, signal), &mut || meter.advance(1, String::new()))
    })?;
    drop(meter);
    sandbox.iter().for_each(|level| note(&format!("Sandbox: {level}")));
    if json {
        return Ok(say!("{}", json!({ "entrants": entrants, "rejected": rejected }))?);
    }
    for Rehearsal { id, name, members, late, source, build, run, fault, .. } in &entrants {
        let verdict = if fault.is_some() { "would lose every game" } else { "ready" };
        say!("{BOLD}{}{BOLD:#}: {verdict}{}", called(name, id), if *late { ", late" } else { "" })?;
        let members: Vec<&str> = members.iter().map(|member| &*member.name).collect();
        let members = Some(members.join("; ")).filter(|names| !names.is_empty());
        for (label, text) in [("team", &members), ("from", source), ("build", build), ("run", run)] {
            text.iter().try_for_each(|text| say!("  {label:<6}{text}"))?;
        }
        fault.iter().try_for_each(|fault| say!("{}", quoted(fault)))?;
    }
    print_rejected(&rejected)?;
    let broken = entrants.iter().filter(|entrant| entrant.fault.is_some()).count();
    let ready = entrants.len() - broken;
    Ok(say!(
        "\nReady: {ready}. Failing to build or start: {broken}. Rejected: {}. No game was played.",
        rejected.len()
    )?)
}
