use std::io::Write;
use std::path::PathBuf;

use gridcover_core::ask::judge;
use gridcover_core::run::Outcome;

use super::ProblemName;
use crate::console::{lock, tell};
use crate::failure::{Ended, Exit};
use crate::flags::Limits;
use crate::session::Session;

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
        Session::conduct(&self.limits.clone().into(), |session| {
            let input = session.open(self.file.as_deref())?;
            let outcome = session.ask(judge::Solve::new(self.problem.problem(), input))?;
            session.begin_answer();
            match outcome {
                Outcome::Solved(output) => {
                    lock(&session.console.out).write_all(output.as_bytes())?;
                    Ok(Exit::ANSWERED)
                }
                Outcome::Infeasible(reason) => {
                    tell(&reason);
                    Ok(Exit::IMPOSSIBLE)
                }
            }
        })
    }
}
