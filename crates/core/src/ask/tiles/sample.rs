use std::num::NonZeroU64;

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use super::{NoTiling, Setting, Stream};
use crate::ask::asking::Asking;
use crate::ask::{FrontEnd, Question};
use crate::run::{Error, Outcome, Run};

/// Draws tilings uniformly at random. The run's seed fixes them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Setters)]
#[serde(deny_unknown_fields)]
#[setters(into)]
pub struct Sample {
    #[serde(flatten)]
    #[setters(skip)]
    setting: Setting,
    /// How many tilings to draw. The default is one.
    samples: Option<NonZeroU64>,
    /// Lets cells stay bare.
    #[serde(default, deserialize_with = "crate::ask::keys::or_default")]
    gaps: bool,
}

impl Sample {
    /// For this board and its pieces.
    pub fn new(setting: Setting) -> Self {
        Self { setting, samples: None, gaps: false }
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
