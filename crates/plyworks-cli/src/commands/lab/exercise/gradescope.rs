//! An exercise on Gradescope: `plyworks exercise pack`, and the results of one student.

use std::path::PathBuf;

use plyworks::{Error, Registry};
use plyworks_arena::class::gradescope::{self, Test};
use plyworks_files::{check_outputs, shown, write_file};
use plyworks_workbench::{Feedback, Marker, Rubric};
use serde_json::Value;

use super::mark::{Terms, earned};
use super::read_set;
use crate::output::{Failure, say};

#[derive(clap::Args)]
pub struct Pack {
    /// The file that export wrote
    exercises: PathBuf,
    /// The zip to write
    #[arg(long, value_name = "FILE", default_value = "autograder.zip")]
    out: PathBuf,
    /// A plyworks for Linux on x86-64, to put in it [default: this one]
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
    #[command(flatten)]
    terms: Terms,
}

impl Pack {
    pub fn run(&self, registry: &Registry) -> Result<(), Failure> {
        Marker::new(&read_set(&self.exercises)?, registry)?;
        let program = self.program.clone().map_or_else(std::env::current_exe, Ok)?;
        check_outputs([&self.out], [&self.exercises, &program])?;
        let Terms { running, rubric, points, no_sandbox } = &self.terms;
        let mut options = vec![
            format!("--rubric={rubric}"),
            format!("--time={}ms", running.time.as_millis()),
            format!("--memory={}", running.memory),
        ];
        options.extend(points.map(|points| format!("--points={points}")));
        options.extend(running.run.as_ref().map(|command| format!("--run={command}")));
        options.extend(no_sandbox.then(|| "--no-sandbox".into()));
        let options = shlex::try_join(options.iter().map(String::as_str))
            .map_err(|error| Error::input(error.to_string()))?;
        let arguments = format!(
            r#"exercise mark set.json "$root/submission" --gradescope "$root/results/results.json" {options}"#
        );
        write_file(
            &self.out,
            gradescope::pack(&program, &arguments, &[("set.json".into(), self.exercises.clone())])?,
        )?;
        Ok(say!("Wrote {}. Upload it under Configure Autograder.", shown(&self.out))?)
    }
}

/// A test for each part of the rubric. The causes are given, but not the answers to the positions.
pub fn results(feedback: &Feedback, rubric: &Rubric, possible: f64) -> Value {
    let parts = ["Moves", "Values", "Search"].into_iter().zip(feedback.parts()).zip(rubric.shares());
    let test = |((name, right), share): ((&str, f64), f64)| Test {
        name: name.into(),
        score: earned(right, share * possible),
        max_score: share * possible,
        output: format!(
            "Right in {:.0} of {} positions.",
            right * feedback.marks.len() as f64,
            feedback.marks.len()
        ),
        visibility: "visible",
    };
    let mut results = gradescope::results(&Vec::from_iter(parts.filter(|&(_, share)| share > 0.0).map(test)));
    results["output"] = feedback.advice().into();
    results
}
