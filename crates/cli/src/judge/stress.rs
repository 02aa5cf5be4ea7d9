use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use gridcover_core::ask::judge::{self, Stressed};
use gridcover_core::ask::{Answer, Status};
use gridcover_core::run::{Error, Run};

use super::ProblemName;
use super::child::Program;
use crate::failure::{Ended, Failure};
use crate::flags::{Common, seconds};
use crate::session::{Saved, Session};

/// Run your own program on generated inputs until it fails, and shrink that input
///
/// The program reads standard input and writes standard output. Exit 1 means that a counterexample was found.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcover judge stress cctv --runs 50 -- gridcover judge solve cctv")]
pub struct Stress {
    #[arg(ignore_case = true)]
    problem: ProblemName,
    /// How many inputs to try [default: 1000]
    #[arg(long, value_name = "N")]
    runs: Option<NonZeroUsize>,
    /// How long each run may take
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,
    /// Try this input first
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Save the counterexample's input
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The program and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    common: Common,
}

impl Stress {
    pub fn run(self) -> Ended {
        Session::conduct(&self.common, |session| {
            let first = session.open_given(&self.input)?;
            session.save_as(Saved::OwnFile, self.output.as_deref())?;
            for word in self.command.iter().map(Path::new).filter(|word| word.is_file()) {
                session.depend_on(word);
            }
            let question = judge::Stress::new(self.problem.problem()).runs(self.runs).input(first);
            let stressed = self.ask_of_program(question, session.run_with_children()?)?;
            let exit = session.give(&stressed)?;
            match stressed.stop() {
                Some(stop) if stressed.status() == Status::Stopped => Ok(Failure::from(stop).explain()),
                _ => Ok(exit),
            }
        })
    }

    fn ask_of_program(&self, question: judge::Stress, run: &Run) -> Result<Stressed, Failure> {
        let program = Program::new(&self.command, self.timeout);
        let start_error = OnceLock::new();
        let reply = |input: &str| {
            program.reply(input, run).map_err(|error| Error::Fault(start_error.get_or_init(|| error).to_string()))
        };
        question.ask_of(&reply, run).map_err(|error| match start_error.get() {
            Some(cause) => Failure::usage(
                format!("cannot start {}: {cause}", self.command[0].to_string_lossy()),
                "give the command as separate words after --, as in -- python3 mine.py or -- ./a.out",
            ),
            None => error.into(),
        })
    }
}
