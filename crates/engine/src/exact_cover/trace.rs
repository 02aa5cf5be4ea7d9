//! Walks a finished sweep backward to read covers out of it: uniform samples, or the cheapest.
//!
//! Choosing each predecessor in proportion to its exact count makes every cover equally likely. Once the
//! layers outgrow a fixed allowance only some are kept, and the rest are made again, a stretch at a time.

use std::ops::Range;

use gridcover_base::run::{Random, Run};
use num_bigint::BigUint;

use super::key::{Key, with_key_width};
use super::layer::{Layer, Tally};
use super::steps::Steps;
use super::sweep::Sweep;
use super::{Cover, Verdict};
use crate::Halt;

/// Layers are all kept until they take this many bytes.
const KEPT_IN_FULL: usize = if cfg!(test) { 1 << 10 } else { 48 << 20 };

/// What is kept of a finished sweep.
pub(super) struct History<'a, const WORDS: usize> {
    tally: Tally<'a>,
    checkpoints: Vec<Sweep<'a, WORDS>>,
    end: Sweep<'a, WORDS>,
    /// The checkpoints' bytes.
    held: usize,
}

/// One cover, on its way from the last item to the first.
struct Walker<const WORDS: usize> {
    key: Key<WORDS>,
    options: Vec<u32>,
    random: Random,
}

impl<'a, const WORDS: usize> History<'a, WORDS> {
    pub fn record(steps: &Steps, tally: Tally<'a>, most_states: usize, run: &Run) -> Result<Self, Halt> {
        let interval = steps.cover.items.isqrt();
        let mut sweep = Sweep::new(steps, tally, most_states);
        let mut checkpoints = Vec::new();
        let mut held = 0;
        while !sweep.is_done(steps) {
            if held < KEPT_IN_FULL || sweep.item.is_multiple_of(interval) {
                run.afford(held, sweep.layer.bytes())?;
                held += sweep.layer.bytes() + size_of_val(&sweep);
                checkpoints.push(sweep.clone());
            }
            sweep.advance(steps, held, run)?;
        }
        Ok(Self { tally, checkpoints, end: sweep, held })
    }

    pub fn has_covers(&self, steps: &Steps) -> bool {
        self.end.closed(steps).next().is_some()
    }

    pub fn has_every_layer(&self, steps: &Steps) -> bool {
        self.checkpoints.len() == steps.cover.items
    }

    /// Picks one of the `ways`, each a state of `layer` with the option that leads on from it.
    fn choose(&self, layer: &Layer<WORDS>, ways: &[(usize, Option<u32>)], random: &mut Random) -> (usize, Option<u32>) {
        let chosen = match (ways, self.tally) {
            ([only], _) => Some(only),
            (_, Tally::Fewest { marked, .. }) => {
                ways.iter().min_by_key(|(state, option)| layer.value(*state)[0] + u64::from(option.is_some_and(marked)))
            }
            (_, Tally::Ways) => {
                let drawn = random.below_big(&ways.iter().map(|&(state, _)| layer.number(state)).sum());
                let mut passed = BigUint::ZERO;
                ways.iter().find(|&&(state, _)| {
                    passed += layer.number(state);
                    drawn < passed
                })
            }
        };
        *chosen.expect("every state has a predecessor")
    }

    /// One cover for each stream of random numbers. There must be a cover.
    pub fn covers(&self, steps: &Steps, streams: Range<u64>, run: &Run) -> Result<Vec<Vec<u32>>, Halt> {
        let endings: Vec<_> = self.end.closed(steps).map(|state| (state, None)).collect();
        let start = |stream| {
            let mut random = run.random(stream);
            let (state, _) = self.choose(&self.end.layer, &endings, &mut random);
            Walker { key: self.end.layer.keys[state], options: Vec::new(), random }
        };
        let mut walkers: Vec<_> = streams.map(start).collect();
        let mut end = self.end.item;
        let quiet = run.silent();
        for checkpoint in self.checkpoints.iter().rev() {
            let mut remade = Vec::<Sweep<WORDS>>::new();
            let mut held = self.held;
            for _ in checkpoint.item + 1..end {
                let mut sweep = remade.last().unwrap_or(checkpoint).clone();
                sweep.advance(steps, held, &quiet)?;
                held += sweep.layer.bytes();
                remade.push(sweep);
            }
            for sweep in remade.iter().rev().chain([checkpoint]) {
                if walkers.len() > 16 { run.check() } else { run.check_sometimes(sweep.item) }?;
                self.step_back(steps, sweep, &mut walkers);
            }
            end = checkpoint.item;
        }
        Ok(walkers.into_iter().map(|walker| walker.options).collect())
    }

    fn step_back(&self, steps: &Steps, before: &Sweep<WORDS>, walkers: &mut [Walker<WORDS>]) {
        let step = steps.step::<WORDS>(before.item);
        let keys = &before.layer.keys;
        let mut ways = Vec::new();
        for walker in walkers {
            let covered = (step.current != Key::ZERO).then_some((walker.key | step.current, None));
            let taken = step.moves.iter().filter(|option| !(walker.key - option.adds).meets(option.needs));
            let sources =
                covered.into_iter().chain(taken.map(|option| (walker.key - option.adds, Some(option.option))));
            ways.clear();
            ways.extend(sources.filter_map(|(key, option)| Some((keys.binary_search(&key).ok()?, option))));
            let (state, option) = self.choose(&before.layer, &ways, &mut walker.random);
            walker.key = keys[state];
            walker.options.extend(option);
        }
    }
}

/// The cover with the fewest `marked` options, among those with at most `most`.
pub fn cheapest(
    cover: &Cover,
    marked: &(dyn Fn(u32) -> bool + Sync),
    most: u64,
    most_states: usize,
    run: &Run,
) -> Verdict {
    let steps = Steps::new(cover);
    let tally = Tally::Fewest { marked, most };
    with_key_width!(steps.bits, cheapest_with_keys(&steps, tally, most_states, &run.silent()))
        .unwrap_or(Verdict::Unknown)
}

fn cheapest_with_keys<const WORDS: usize>(
    steps: &Steps,
    tally: Tally,
    most_states: usize,
    run: &Run,
) -> Result<Verdict, Halt> {
    let history = History::<WORDS>::record(steps, tally, most_states, run)?;
    if !history.has_covers(steps) {
        return Ok(Verdict::Impossible);
    }
    Ok(Verdict::Found(history.covers(steps, 0..1, run)?.remove(0)))
}
