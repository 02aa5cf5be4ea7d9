//! `gridcover tiles disassemble`.

use gridcover_core::ask::tiles::{self, Disassembled};

use super::asked::Asked;
use super::model::Model;
use crate::failure::{Ended, Failure};
use crate::flags::Common;
use crate::session::Session;

/// Say which assemblies of a puzzle of cubes come apart, and give the moves of the hardest
///
/// A move slides some of the pieces along one axis, and nothing turns. The level is the fewest moves to take the first pieces out. --image draws each step.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridcover tiles disassemble examples/burr.xmpuzzle --image steps.svg --model burr.stl
  gridcover tiles disassemble --box 3x3x3 --pieces soma:1")]
pub struct Disassemble {
    #[command(flatten)]
    asked: Asked<tiles::Disassemble>,
    #[command(flatten)]
    model: Model,
    #[command(flatten)]
    pub common: Common,
}

impl Disassemble {
    pub fn run(&self, session: &mut Session) -> Ended {
        if self.asked.options.has("shard") {
            session.refuse_image("a shard")?;
            if self.model.is_wanted() {
                return Err(Failure::usage("a shard has no model", "leave out --model"));
            }
        }
        self.model.prepare(&self.asked.options, session)?;
        let question = self.asked.open(tiles::Disassemble::new, session)?;
        match session.ask(question)? {
            Disassembled::Whole(taken_apart) => session.give(&taken_apart),
            Disassembled::Shard(record) => session.give(&record),
        }
    }
}
