use std::num::NonZeroU64;

use super::setting::Setting;
use super::stream::stream;
use crate::failure::Ended;
use crate::flags::Common;
use crate::session::{Session, Work};

/// Draw tilings uniformly at random, one a line
///
/// The same --seed gives the same tilings. --image draws a contact sheet of the first ones.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridcover tiles sample --rect 9x9 --samples 6 --seed 1 --image samples.svg")]
pub struct Sample {
    #[command(flatten)]
    setting: Setting,
    /// How many tilings to draw
    #[arg(long, value_name = "N", default_value = "1")]
    samples: NonZeroU64,
    /// Let cells stay bare
    #[arg(long)]
    gaps: bool,
    #[command(flatten)]
    common: Common,
}

impl Sample {
    pub fn run(self) -> Ended {
        Session::conduct(&self.common, Work::Exact, |session| {
            let puzzle = self.setting.load_to_tile(session, self.gaps)?;
            stream(session, &puzzle, u64::MAX, |sink| puzzle.sample(self.samples.get(), session.run(), sink))
        })
    }
}
