use std::num::NonZeroU64;

use super::{NoTiling, Setting, Stream};
use crate::ask::asking::Asking;
use crate::ask::options::options;
use crate::ask::{FrontEnd, Question};
use crate::run::{Error, Outcome, Run};

options! {
    /// Draws tilings uniformly at random. The run's seed fixes them.
    #[serde(deny_unknown_fields)]
    pub struct Sample {
        /// For this board and its pieces.
        fn new(#[serde(flatten)] setting: Setting);
        /// Let cells stay bare.
        gaps: bool => Switch,
        /// How many tilings to draw. The default is 1.
        samples: Option<NonZeroU64> => Whole("N"),
    }
}

impl Question for Sample {
    type Answer = Outcome<Stream, NoTiling>;

    fn ask(self, run: &Run, front_end: &dyn FrontEnd) -> Result<Self::Answer, Error> {
        let asking = Asking::new(run, front_end);
        let puzzle = self.setting.load_to_tile(self.gaps, &asking)?;
        let samples = self.samples.map_or(1, NonZeroU64::get);
        let tilings = puzzle.samples(samples, &asking.begin_solving())?;
        Ok(Stream::of(puzzle, tilings, samples))
    }
}
