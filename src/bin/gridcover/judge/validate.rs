use std::path::PathBuf;

use gridcover::run::Error;

use super::ProblemName;
use crate::failure::{Ended, Exit, Failure, pointed, tell};
use crate::files;

/// Far more than any valid input, so the first breach always lies within it.
const LONGEST_INPUT: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Style {
    /// Exit 0 if valid, 3 if not
    Testlib,
    /// Exit 42 if valid, 43 if not
    Kattis,
    /// Exit 0 if valid, 3 if not
    Dmoj,
}

/// Hold an input to the statement's exact layout and limits
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcover judge validate cctv examples/cameras.txt")]
pub struct Validate {
    #[arg(ignore_case = true)]
    problem: ProblemName,
    /// The input [default: standard input]
    file: Option<PathBuf>,
    /// Whose exit codes to use
    #[arg(long, value_enum, default_value = "testlib")]
    style: Style,
}

impl Validate {
    pub fn run(self) -> Ended {
        let name = files::name_of(self.file.as_deref());
        let input =
            files::read_head(self.file.as_deref(), LONGEST_INPUT).map_err(|error| files::unreadable(&name, &error))?;
        let (valid, invalid) = if self.style == Style::Kattis { (42, 43) } else { (0, 3) };
        match self.problem.problem().validate(&input) {
            Ok(()) => Ok(Exit(valid)),
            Err(Error::Input(breach)) => {
                tell(&format!("FAIL {}", pointed(Some(&name), &breach)));
                Ok(Exit(invalid))
            }
            Err(error) => Err(Failure::from(error)),
        }
    }
}
