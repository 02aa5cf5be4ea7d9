//! `gridcover tiles hint` and `challenge`.

use gridcover_core::ask::tiles;

use super::asked::Asked;
use crate::failure::Ended;
use crate::flags::Common;
use crate::session::Session;

/// Give the next piece for a half-solved position, or say which piece to lift
///
/// Touching cells with one letter are a piece that is down already. The hint is a forced piece if there is any. What it prints is the next position.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcover tiles hint examples/position.txt --pieces pentominoes:1")]
pub struct Hint {
    #[command(flatten)]
    asked: Asked<tiles::Hint>,
    #[command(flatten)]
    pub common: Common,
}

impl Hint {
    pub fn run(&self, session: &mut Session) -> Ended {
        let question = self.asked.open(tiles::Hint::new, session)?;
        session.answer(question)
    }
}

/// Pick pieces to lay so that exactly one solution remains
///
/// Each --seed gives another challenge. --image draws a sheet to print and cut out, and --json has the solution.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridcover tiles challenge --rect 5x11 --pieces kanoodle:1 --seed 7 --image sheet.svg"
)]
pub struct Challenge {
    #[command(flatten)]
    asked: Asked<tiles::Challenge>,
    #[command(flatten)]
    pub common: Common,
}

impl Challenge {
    pub fn run(&self, session: &mut Session) -> Ended {
        let question = self.asked.open(tiles::Challenge::new, session)?;
        session.answer(question)
    }
}
