use serde::{Deserialize, Serialize};

use super::Problem;
use crate::ask::{File, FrontEnd, Question};
use crate::run::{Error, InputError, Run};

/// Holds an input to the statement's exact layout and limits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Validate {
    problem: Problem,
    input: File,
}

impl Validate {
    /// Far more bytes than any valid input has, so the first breach always lies within them.
    pub const LONGEST_INPUT: u64 = 1 << 20;

    /// For this problem and its input.
    pub fn new(problem: Problem, input: File) -> Self {
        Self { problem, input }
    }
}

impl Question for Validate {
    /// The first breach, if there is one.
    type Answer = Option<InputError>;

    fn ask(self, _: &Run, _: &dyn FrontEnd) -> Result<Self::Answer, Error> {
        match self.problem.validate(&self.input.bytes).map_err(|error| self.input.blamed(error)) {
            Ok(()) => Ok(None),
            Err(Error::Input(breach)) => Ok(Some(breach)),
            Err(error) => Err(error),
        }
    }
}
