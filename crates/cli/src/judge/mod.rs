//! `gridcover judge`.

mod call;
mod check;
mod child;
mod generate;
mod processes;
mod solve;
mod stress;
mod validate;

use gridcover_core::ask::judge::Problem;

use crate::console::tell;
use crate::failure::{Ended, Exit};

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    Check(check::Check),
    Validate(validate::Validate),
    Gen(generate::Generate),
    Stress(stress::Stress),
}

impl Command {
    pub fn run(self) -> Ended {
        match self {
            Self::Solve(command) => command.run(),
            Self::Check(command) => Ok(command.run()),
            Self::Validate(command) => command.run(),
            Self::Gen(command) => command.run(),
            Self::Stress(command) => command.run(),
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ProblemName {
    /// Baekjoon 3153, SPOJ TORNJEVI
    #[value(alias = "3153")]
    Towers,
    /// Baekjoon 15683
    #[value(alias = "15683")]
    Cctv,
    /// ALGOSPOT BOARDCOVER
    Boardcover,
}

impl ProblemName {
    fn problem(self) -> Problem {
        match self {
            Self::Towers => Problem::Towers,
            Self::Cctv => Problem::Cctv,
            Self::Boardcover => Problem::Boardcover,
        }
    }
}

/// A fault on the checker's side, which is the same in every style.
pub fn jury_fault(message: &str) -> Exit {
    tell(&format!("FAIL {}", message.trim_end()));
    Exit(3)
}
