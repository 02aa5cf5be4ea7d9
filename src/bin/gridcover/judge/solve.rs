use std::path::PathBuf;

use gridcover::run::Outcome;

use super::ProblemName;
use crate::failure::{Ended, Exit, tell};
use crate::flags::Limits;
use crate::session::{Session, Work};

/// Take the judge's own input, and print the judge's own output and nothing else
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcover judge solve cctv examples/cameras.txt")]
pub struct Solve {
    #[arg(ignore_case = true)]
    problem: ProblemName,
    /// The input, which may be far past the statement's limits [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
}

impl Solve {
    pub fn run(self) -> Ended {
        Session::conduct(&self.limits.clone().into(), Work::Exact, |session| {
            match session.read(self.file.as_deref(), |input| self.problem.problem().solve(input, session.run()))? {
                Outcome::Solved(output) => session.print(|out| out.write_all(output.as_bytes()))?,
                Outcome::Infeasible(conflict) => {
                    tell(&format!("The map has no answer.\n{conflict}"));
                    return Ok(Exit::IMPOSSIBLE);
                }
            }
            Ok(Exit::ANSWERED)
        })
    }
}
