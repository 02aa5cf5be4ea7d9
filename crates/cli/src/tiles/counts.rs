//! `tiles count`, `recurrence` and `combine`.

use std::path::PathBuf;

use gridcover_core::ask::tiles::{self, Counted};

use super::asked::Asked;
use super::streams::print_sequence;
use crate::failure::Ended;
use crate::flags::Common;
use crate::session::Session;

/// Count the tilings exactly
///
/// A range of sizes streams a sequence, as the lines "n count" of an OEIS b-file.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridcover tiles count examples/board.txt
  gridcover tiles count --rect 6x10 --pieces pentominoes:1 --up-to-symmetry
  gridcover tiles count --box 3x3x3 --pieces soma:1 --up-to-symmetry
  gridcover tiles count --rect NxN --sizes 1..8 --pieces domino
  gridcover tiles count --rect 8x8 --pieces monomino,O4 --by O4
  gridcover tiles count --rect 6x6 --wrap torus")]
pub struct Count {
    #[command(flatten)]
    asked: Asked<tiles::Count>,
    /// Write the question as FILE.dlx for another solver, and solve nothing
    #[arg(long, value_name = "FILE", conflicts_with = "image")]
    export: Option<PathBuf>,
    #[command(flatten)]
    pub common: Common,
}

impl Count {
    pub fn run(&self, session: &mut Session) -> Ended {
        if self.asked.options.has("shard") {
            session.refuse_image("a shard")?;
        }
        let question = self.asked.open(tiles::Count::new, session)?;
        if let Some(path) = &self.export {
            return session.export(question, path);
        }
        match session.ask(question)? {
            Counted::One(tally) => session.give(&tally),
            Counted::Shard(record) => session.give(&record),
            Counted::Sequence(sequence) => print_sequence(session, &sequence),
        }
    }
}

/// Give a strip's shortest linear recurrence, proven, and its generating function
///
/// One side of --rect or --box grows with N, and the pieces are unlimited. The text pastes into the OEIS.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcover tiles recurrence --rect 4xN --pieces domino")]
pub struct Recurrence {
    #[command(flatten)]
    asked: Asked<tiles::Recurrence>,
    #[command(flatten)]
    pub common: Common,
}

impl Recurrence {
    pub fn run(&self, session: &mut Session) -> Ended {
        session.refuse_image("a recurrence")?;
        let question = self.asked.options.applied_to(tiles::Recurrence::new(tiles::Setting::new()), session)?;
        session.answer(question)
    }
}

/// Give a count, or the outcome of taking a puzzle apart, from the records of all its shards
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  gridcover tiles count --rect 12x12 --shard 1/2 > 1.json
  gridcover tiles count --rect 12x12 --shard 2/2 > 2.json
  gridcover tiles combine 1.json 2.json")]
pub struct Combine {
    /// Files with what --shard printed, in any order [default: standard input]
    #[arg(value_name = "FILES")]
    records: Vec<PathBuf>,
    #[command(flatten)]
    pub common: Common,
}

impl Combine {
    pub fn run(&self, session: &mut Session) -> Ended {
        session.refuse_image("a combined count")?;
        let mut files = Vec::new();
        for path in &self.records {
            files.push(session.open(Some(path))?);
        }
        if files.is_empty() {
            files.push(session.open(None)?);
        }
        session.answer(tiles::Combine::new(files))
    }
}
