use serde::{Deserialize, Serialize};

use super::Problem;
use crate::ask::asking::Asking;
use crate::ask::{File, FrontEnd, Question};
use crate::run::{Error, Outcome, Run};

/// Takes the judge's own input, which may be far past the statement's limits, and gives the judge's own output.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Solve {
    problem: Problem,
    input: File,
}

impl Solve {
    /// For this problem and its input.
    pub fn new(problem: Problem, input: File) -> Self {
        Self { problem, input }
    }
}

impl Question for Solve {
    /// The output, or the reason why there is none.
    type Answer = Outcome<String, String>;

    fn ask(self, run: &Run, front_end: &dyn FrontEnd) -> Result<Self::Answer, Error> {
        let asking = Asking::new(run, front_end);
        let outcome = asking.read(self.input, |input| self.problem.solve(input, &asking.begin_solving()))?;
        Ok(match outcome {
            Outcome::Solved(output) => Outcome::Solved(output),
            Outcome::Infeasible(conflict) => Outcome::Infeasible(format!("The map has no answer.\n{conflict}")),
        })
    }
}
