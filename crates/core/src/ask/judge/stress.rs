use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};

use super::{Problem, Reply, Stressed};
use crate::ask::File;
use crate::judge;
use crate::run::{Error, Run};

const USUAL_RUNS: usize = 1000;

/// Runs someone's program on generated inputs until it fails, and shrinks that input.
///
/// The program cannot be serialised, so this is asked with [`Stress::ask_of`] and is no [`Question`](crate::ask::Question).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stress {
    problem: Problem,
    runs: Option<NonZeroUsize>,
    input: Option<File>,
}

impl Stress {
    /// For this problem.
    pub fn new(problem: Problem) -> Self {
        Self { problem, runs: None, input: None }
    }

    /// How many inputs to try. The default is 1000.
    pub fn runs(self, runs: impl Into<Option<NonZeroUsize>>) -> Self {
        Self { runs: runs.into(), ..self }
    }

    /// An input to try first.
    pub fn input(self, input: impl Into<Option<File>>) -> Self {
        Self { input: input.into(), ..self }
    }

    /// `program` runs on one input. It is called from each of the run's threads, and its error ends the test.
    pub fn ask_of(self, program: &(dyn Fn(&str) -> Result<Reply, Error> + Sync), run: &Run) -> Result<Stressed, Error> {
        let run = &run.started();
        let runs = self.runs.map_or(USUAL_RUNS, NonZeroUsize::get);
        let program = |input: &str| {
            let reply = program(input)?;
            // A run that was cut off says nothing about the program.
            run.check()?;
            Ok(reply)
        };
        let stress = judge::Stress { problem: self.problem, program: &program, run };
        let tested = match &self.input {
            Some(first) => stress.test(Some(&first.bytes), runs).map_err(|error| first.blamed(error))?,
            None => stress.test(None, runs)?,
        };
        Stressed::new(self.problem, runs, tested)
    }
}
