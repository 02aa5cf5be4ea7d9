use std::io::Write;

use gridcover::judge::Kind;

use super::ProblemName;
use crate::failure::{Ended, Exit};

#[derive(Clone, Copy, clap::ValueEnum)]
enum KindFlag {
    /// Any size and density
    Random,
    /// The smallest, largest, empty and full inputs; ten seeds in a row give every shape
    Edge,
    /// Inputs that defeat greedy and naive programs
    Hard,
}

/// Print a valid input; a seed means the same everywhere
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcover judge gen cctv --kind hard --seed 7")]
pub struct Generate {
    #[arg(ignore_case = true)]
    problem: ProblemName,
    /// What the input should test
    #[arg(long, value_enum, default_value = "random")]
    kind: KindFlag,
    /// Which input of that kind
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Generate {
    pub fn run(self) -> Ended {
        let kind = match self.kind {
            KindFlag::Random => Kind::Random,
            KindFlag::Edge => Kind::Edge,
            KindFlag::Hard => Kind::Hard,
        };
        std::io::stdout().write_all(self.problem.problem().generate(kind, self.seed).as_bytes())?;
        Ok(Exit::ANSWERED)
    }
}
