use std::io::Write;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use gridcover::judge::Kind;
use gridcover::run::Run;

use super::ProblemName;
use crate::failure::{Ended, Exit, Failure};
use crate::target::Target;

#[derive(Clone, Copy, clap::ValueEnum)]
enum KindFlag {
    /// Any size and density
    Random,
    /// The smallest, largest, empty and full inputs; ten seeds in a row give every shape
    Edge,
    /// Inputs that defeat greedy and naive programs
    Hard,
}

/// Print a valid input, or write a whole test set; a seed means the same everywhere
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridcover judge gen cctv --kind hard --seed 7
  gridcover judge gen towers --tests 20 --folder tests")]
pub struct Generate {
    #[arg(ignore_case = true)]
    problem: ProblemName,
    /// What the input should test [default: random; for --tests, ten edge cases and then a mix]
    #[arg(long, value_enum)]
    kind: Option<KindFlag>,
    /// Which input of that kind; each further test takes the next seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write this many numbered inputs with their answers, as 01.in, 01.ans and so on
    #[arg(long, value_name = "N", requires = "folder")]
    tests: Option<NonZeroU64>,
    /// Where to write them; it is made if need be
    #[arg(long, value_name = "FOLDER", requires = "tests")]
    folder: Option<PathBuf>,
}

impl Generate {
    pub fn run(self) -> Ended {
        match self.tests.zip(self.folder.as_deref()) {
            Some((tests, folder)) => self.write_set(tests.get(), folder)?,
            None => {
                let input = self.problem.problem().generate(self.kind().unwrap_or(Kind::Random), self.seed);
                std::io::stdout().write_all(input.as_bytes())?;
            }
        }
        Ok(Exit::ANSWERED)
    }

    fn kind(&self) -> Option<Kind> {
        self.kind.map(|kind| match kind {
            KindFlag::Random => Kind::Random,
            KindFlag::Edge => Kind::Edge,
            KindFlag::Hard => Kind::Hard,
        })
    }

    fn write_set(&self, tests: u64, folder: &Path) -> Result<(), Failure> {
        std::fs::create_dir_all(folder).map_err(|error| Failure::Unwritable(folder.display().to_string(), error))?;
        let problem = self.problem.problem();
        let digits = tests.to_string().len().max(2);
        for test in 0..tests {
            let input =
                problem.generate(self.kind().unwrap_or(Kind::in_a_mixed_set(test)), self.seed.wrapping_add(test));
            let answer = problem.solve(input.as_bytes(), &Run::new())?.into_value().solved();
            let answer = answer.ok_or_else(|| Failure::Fault("a generated input has no answer".to_owned()))?;
            for (extension, text) in [("in", input), ("ans", answer)] {
                let target = Target::new(&folder.join(format!("{:0digits$}.{extension}", test + 1)))?;
                target.write(|contents| contents(&mut std::io::stdout()), &|out| out.write_all(text.as_bytes()))?;
            }
        }
        Ok(())
    }
}
