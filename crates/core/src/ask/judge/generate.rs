use serde::{Deserialize, Serialize};

use super::{Kind, Problem};
use crate::ask::{FrontEnd, Question};
use crate::run::{Error, Run};

/// Makes a valid input from the run's seed, which means the same everywhere.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Generate {
    problem: Problem,
    kind: Option<Kind>,
    test: Option<u64>,
}

impl Generate {
    /// For this problem.
    pub fn new(problem: Problem) -> Self {
        Self { problem, kind: None, test: None }
    }

    /// What the input should test. The default is random, or in a test set, ten edge cases and then a mix.
    pub fn kind(self, kind: impl Into<Option<Kind>>) -> Self {
        Self { kind: kind.into(), ..self }
    }

    /// Makes it the test with this number in a set, from 0. Each further test takes the next seed.
    pub fn test(self, test: impl Into<Option<u64>>) -> Self {
        Self { test: test.into(), ..self }
    }
}

impl Question for Generate {
    type Answer = Generated;

    fn ask(self, run: &Run, _: &dyn FrontEnd) -> Result<Self::Answer, Error> {
        let kind = self.kind.unwrap_or(self.test.map_or(Kind::Random, Kind::in_a_mixed_set));
        let input = self.problem.generate(kind, run.own_seed().wrapping_add(self.test.unwrap_or(0)));
        // The jury's answer does not depend on the seed.
        let outcome = self.problem.solve(input.as_bytes(), &run.clone().seed(0))?.into_value();
        let answer = outcome.solved().ok_or_else(|| Error::Fault("a generated input has no answer".to_owned()))?;
        Ok(Generated { input, answer })
    }
}

/// A test.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    input: String,
    answer: String,
}

impl Generated {
    /// The input, in the statement's exact layout.
    pub fn input(&self) -> &str {
        &self.input
    }

    /// A right output.
    pub fn answer(&self) -> &str {
        &self.answer
    }
}
