use std::io::Write;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use gridcover_core::ask::Question;
use gridcover_core::ask::judge::{self, Generated, Kind};
use gridcover_core::run::{Error, Run};

use super::ProblemName;
use crate::failure::{Ended, Exit, Failure};
use crate::target::{Target, unwritable};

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
            None => std::io::stdout().write_all(self.generate(None)?.input().as_bytes())?,
        }
        Ok(Exit::ANSWERED)
    }

    fn generate(&self, test: Option<u64>) -> Result<Generated, Error> {
        let kind = self.kind.map(|kind| match kind {
            KindFlag::Random => Kind::Random,
            KindFlag::Edge => Kind::Edge,
            KindFlag::Hard => Kind::Hard,
        });
        judge::Generate::new(self.problem.problem()).kind(kind).test(test).ask(&Run::new().seed(self.seed), &())
    }

    fn write_set(&self, tests: u64, folder: &Path) -> Result<(), Failure> {
        std::fs::create_dir_all(folder).map_err(|error| unwritable(folder, error))?;
        let digits = tests.to_string().len().max(2);
        for test in 0..tests {
            let generated = self.generate(Some(test))?;
            for (extension, text) in [("in", generated.input()), ("ans", generated.answer())] {
                let target = Target::new(&folder.join(format!("{:0digits$}.{extension}", test + 1)))?;
                target.write(|contents| contents(&mut std::io::stdout()), &|out| out.write_all(text.as_bytes()))?;
            }
        }
        Ok(())
    }
}
