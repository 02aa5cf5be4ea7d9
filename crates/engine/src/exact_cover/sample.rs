//! Independent and exactly uniform covers, drawn in batches as they are asked for.
//!
//! Each sample has its own stream of random numbers, so the size of a batch does not show in the output.

use std::borrow::Cow;
use std::ops::Range;

use gridcover_base::run::{Run, Stop};

use super::Cover;
use super::few::{count_few, sample_few};
use super::key::with_key_width;
use super::layer::Tally;
use super::steps::Steps;
use super::trace::History;
use crate::Halt;

/// About how many options a batch holds: if it is cheap to start one, and if not.
const SMALL_BATCH: usize = 1 << 16;
const LARGE_BATCH: usize = 1 << 22;

/// Whatever covers are drawn from.
trait Urn: Send + Sync {
    /// Whether a batch takes much work, however few covers it has.
    fn is_slow_to_start(&self, steps: &Steps) -> bool;

    /// One cover for each stream.
    fn draw(&self, steps: &Steps, streams: Range<u64>, run: &Run) -> Result<Vec<Vec<u32>>, Halt>;
}

impl<const WORDS: usize> Urn for History<'_, WORDS> {
    fn is_slow_to_start(&self, steps: &Steps) -> bool {
        !self.has_every_layer(steps)
    }

    fn draw(&self, steps: &Steps, streams: Range<u64>, run: &Run) -> Result<Vec<Vec<u32>>, Halt> {
        self.covers(steps, streams, run)
    }
}

/// So few covers that each batch can visit them all.
struct Few(u64);

impl Urn for Few {
    fn is_slow_to_start(&self, _: &Steps) -> bool {
        true
    }

    fn draw(&self, steps: &Steps, streams: Range<u64>, run: &Run) -> Result<Vec<Vec<u32>>, Halt> {
        sample_few(&steps.cover, self.0, streams, run)
    }
}

pub struct Sampler {
    steps: Steps<'static>,
    supply: Supply,
}

struct Supply {
    urn: Box<dyn Urn>,
    batch: std::vec::IntoIter<Vec<u32>>,
    /// The streams of the samples that come after the batch.
    undrawn: Range<u64>,
}

impl Sampler {
    /// Draws by a sweep, or else from all the covers if they are few. `None` if there is no cover.
    pub fn new(cover: Cover, samples: u64, run: &Run) -> Result<Option<Self>, Stop> {
        let steps = Steps::of(Cow::Owned(cover));
        let supply = match with_key_width!(steps.bits, swept_supply(&steps, samples, run)) {
            Ok(supply) => supply,
            Err(Halt::Stopped(stop @ (Stop::Time | Stop::Cancelled))) => return Err(stop),
            Err(_) => match count_few(&steps.cover, run)?.ok_or(Stop::MEMORY)? {
                0 => None,
                count => Some(Supply::new(Box::new(Few(count)), &steps, samples, run).map_err(Halt::into_stop)?),
            },
        };
        Ok(supply.map(|supply| Self { steps, supply }))
    }

    pub fn cover(&self) -> &Cover {
        &self.steps.cover
    }

    /// The options of the next sample, until there have been as many as were asked for.
    pub fn next(&mut self, run: &Run) -> Result<Option<Vec<u32>>, Stop> {
        if self.supply.batch.len() == 0 {
            self.supply.refill(&self.steps, run).map_err(Halt::into_stop)?;
        }
        Ok(self.supply.batch.next())
    }
}

fn swept_supply<const WORDS: usize>(steps: &Steps, samples: u64, run: &Run) -> Result<Option<Supply>, Halt> {
    let history = History::<WORDS>::record(steps, Tally::Ways, usize::MAX, run)?;
    if !history.has_covers(steps) {
        return Ok(None);
    }
    Supply::new(Box::new(history), steps, samples, run).map(Some)
}

impl Supply {
    /// Draws the first batch at once, which shows whether the urn fits in memory.
    fn new(urn: Box<dyn Urn>, steps: &Steps, samples: u64, run: &Run) -> Result<Self, Halt> {
        let mut supply = Self { urn, batch: Vec::new().into_iter(), undrawn: 0..samples };
        supply.refill(steps, run)?;
        Ok(supply)
    }

    fn refill(&mut self, steps: &Steps, run: &Run) -> Result<(), Halt> {
        if self.undrawn.is_empty() {
            return Ok(());
        }
        let options = if self.urn.is_slow_to_start(steps) { LARGE_BATCH } else { SMALL_BATCH };
        let covers = (options / (steps.cover.items + 16) + 1) as u64;
        let end = self.undrawn.end.min(self.undrawn.start.saturating_add(covers));
        self.batch = self.urn.draw(steps, self.undrawn.start..end, run)?.into_iter();
        self.undrawn.start = end;
        Ok(())
    }
}
