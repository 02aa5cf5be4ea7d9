use serde::{Deserialize, Serialize};

use super::{Problem, Verdict};
use crate::ask::{File, FrontEnd, Question};
use crate::run::{Error, Run};

/// An output may be this much longer than four times the input, which allows for any padding that a program could mean.
const OUTPUT_ALLOWANCE: u64 = 32 << 20;

/// Judges a contestant's output. For towers, every valid aiming is accepted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    problem: Problem,
    input: File,
    output: Option<File>,
    answer: File,
}

impl Check {
    /// `output` is the contestant's, if there is any, and `answer` is the jury's, which is checked too.
    pub fn new(problem: Problem, input: File, output: Option<File>, answer: File) -> Self {
        Self { problem, input, output, answer }
    }

    /// An output of this many bytes is too long for `input`, so no more of it need be read.
    pub fn longest_output(input: &File) -> u64 {
        OUTPUT_ALLOWANCE + 4 * input.bytes.len() as u64
    }
}

impl Question for Check {
    /// The verdict, or else what is wrong on the jury's side.
    type Answer = Result<Verdict, String>;

    fn ask(self, _: &Run, _: &dyn FrontEnd) -> Result<Self::Answer, Error> {
        let longest = Self::longest_output(&self.input);
        let output = self.output.as_ref().map(|output| &output.bytes[..]);
        let verdict = self.problem.check(&self.input.bytes, output.unwrap_or_default(), &self.answer.bytes);
        Ok(verdict.map(|verdict| match (output, verdict) {
            (None, _) => Verdict::BadFormat("there is no output file".to_owned()),
            (Some(output), Verdict::Accepted(_)) if output.len() as u64 >= longest => {
                Verdict::BadFormat(format!("the output goes on for more than {longest} bytes"))
            }
            (_, verdict) => verdict,
        }))
    }
}
