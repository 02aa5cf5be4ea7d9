//! Counts covers by sweeping a frontier over the items: ways that leave the same later items covered merge.
//!
//! This is dynamic programming over the items in their order. After the step of one item, a state tells which later items
//! are covered already, and how much of each quota is used. A layer holds every such state with the number of ways to
//! reach it, in which each item so far is covered exactly once. The next step passes on the states that have its item
//! covered, and extends the others by each option that starts there. So the states with nothing covered ahead hold the
//! count for the items so far, and one sweep gives the count of every prefix.
//!
//! A step costs the states times the options of its item. The states can double with each item that is open at once, so
//! the cost is linear in a board's length and exponential in its width.

use std::ops::{ControlFlow, Range};

use gridcover_base::run::{Progress, Run, Stop};
use num_bigint::BigUint;

use super::Cover;
use super::key::with_key_width;
use super::layer::{Layer, Tally};
use super::steps::Steps;
use crate::Halt;

/// A sweep in progress. Every call must be given the same steps.
#[derive(Clone)]
pub(super) struct Sweep<'a, const WORDS: usize> {
    tally: Tally<'a>,
    /// The sweep gives up on a layer with more states.
    most_states: usize,
    pub layer: Layer<WORDS>,
    pub item: usize,
    /// Looking ahead pauses until this item whenever it finds little.
    next_lookahead: usize,
    /// The layer size at which the memory is forecast next.
    next_forecast: usize,
    work: f64,
}

impl<'a, const WORDS: usize> Sweep<'a, WORDS> {
    pub fn new(steps: &Steps, tally: Tally<'a>, most_states: usize) -> Self {
        let layer = Layer::first(steps.start(), tally);
        Self { tally, most_states, layer, item: 0, next_lookahead: 0, next_forecast: 1 << 17, work: 0.0 }
    }

    pub fn is_done(&self, steps: &Steps) -> bool {
        self.item == steps.cover.items
    }

    pub fn advance(&mut self, steps: &Steps, held: usize, run: &Run) -> Result<(), Halt> {
        self.advance_towards(steps.cover.items, steps, held, run)
    }

    /// A state is dropped only if it cannot cover an item before `end`, since it may be wanted for a cover that ends there.
    fn advance_towards(&mut self, end: usize, steps: &Steps, held: usize, run: &Run) -> Result<(), Halt> {
        let states = self.layer.keys.len();
        run.check_after(self.item, states)?;
        let looks = states > 1 << 10 && self.item >= self.next_lookahead;
        let lookahead = if looks { steps.lookahead(self.item, end) } else { Vec::new() };
        let held = held + steps.cover.working_bytes();
        let (layer, dropped) = self.layer.advance(&steps.step(self.item), &lookahead, self.tally, held, run)?;
        if looks && 24 * dropped < layer.keys.len() {
            self.next_lookahead = self.item + 5;
        }
        if layer.keys.len() > self.most_states {
            return Err(Halt::Unsuited);
        }
        self.layer = layer;
        if self.layer.keys.len() >= self.next_forecast {
            self.next_forecast = 4 * self.layer.keys.len();
            self.forecast(steps, run)?;
        }
        self.item += 1;
        self.work += states as f64 + 64.0;
        if states > 1 << 10 || self.item.is_multiple_of(1024) {
            let left = (steps.cover.items - self.item) as f64 * (states as f64 + 64.0);
            run.report(Progress::Done(self.work / (self.work + left)));
        }
        Ok(())
    }

    /// Stops early if the states, growing with the open items as they have so far, are bound not to fit.
    fn forecast(&self, steps: &Steps, run: &Run) -> Result<(), Halt> {
        let open = &steps.open;
        let counters = (steps.bits - 1) as f64 - f64::from(open.iter().copied().max().unwrap_or(0));
        let widest = f64::from(open[self.item..].iter().copied().max().unwrap_or(0)) + counters;
        let growth = widest / (f64::from(open[self.item]) + counters).max(1.0);
        let states = self.layer.keys.len() as f64;
        // The further the estimate reaches, the less it is trusted.
        let doubt = libm::pow(states, (growth - 1.0) / 2.0);
        let least = 2.5 * libm::pow(states, growth) * self.layer.state_bytes() as f64 / (1.25 * doubt);
        // A sweep soon shows for itself whether it fits in a small limit.
        if least > run.memory_left().max(1 << 30) as f64 { Err(Stop::MEMORY.into()) } else { Ok(()) }
    }

    /// Goes back from the end of `lap` to its start. Each open item's bit moves to that of the item a lap earlier.
    fn go_round(&mut self, steps: &Steps, lap: &Range<usize>) {
        self.layer.rename(steps.renaming(lap));
        self.item = lap.start;
        self.next_lookahead = self.next_lookahead.saturating_sub(lap.len());
    }

    /// The states that end a cover of the items so far.
    pub fn closed(&self, steps: &Steps) -> impl Iterator<Item = usize> {
        (0..self.layer.keys.len()).filter(|&state| steps.is_closed(self.layer.keys[state]))
    }
}

/// The number of covers, or some number congruent to it if there is a `modulus`.
pub fn count(cover: &Cover, modulus: Option<u128>, most_states: usize, run: &Run) -> Result<BigUint, Halt> {
    let mut total = BigUint::ZERO;
    let mut keep = |count| {
        total = count;
        ControlFlow::Continue(())
    };
    let whole = Prefixes { ends: &mut [cover.items].into_iter(), lap: None };
    count_prefixes(cover, modulus, most_states, whole, &mut keep, run)?;
    Ok(total)
}

/// The numbers of covers with 0, 1, 2 and so on of the copies of one `quota`, up to the most that any has.
pub fn count_by_copies(cover: &Cover, quota: usize, most_states: usize, run: &Run) -> Result<Vec<BigUint>, Halt> {
    let steps = Steps::new(cover);
    with_key_width!(steps.bits, by_copies_with_keys(&steps, quota, most_states, run))
}

fn by_copies_with_keys<const WORDS: usize>(
    steps: &Steps,
    quota: usize,
    most_states: usize,
    run: &Run,
) -> Result<Vec<BigUint>, Halt> {
    let mut sweep = Sweep::<WORDS>::new(steps, Tally::Ways, most_states);
    while !sweep.is_done(steps) {
        sweep.advance(steps, 0, run)?;
    }
    let mut counts = Vec::new();
    for state in sweep.closed(steps) {
        let copies = steps.copies(sweep.layer.keys[state], quota);
        counts.resize(counts.len().max(copies + 1), BigUint::ZERO);
        counts[copies] += sweep.layer.number(state);
    }
    Ok(counts)
}

/// The most states that a sweep has at once, unless that is more than `most_states`.
pub fn peak_states(cover: &Cover, most_states: usize, run: &Run) -> Result<usize, Halt> {
    let steps = Steps::new(cover);
    with_key_width!(steps.bits, peak_with_keys(&steps, most_states, run))
}

fn peak_with_keys<const WORDS: usize>(steps: &Steps, most_states: usize, run: &Run) -> Result<usize, Halt> {
    let mut sweep = Sweep::<WORDS>::new(steps, Tally::Fewest { marked: &|_| false, most: 0 }, most_states);
    let mut peak = 1;
    while !sweep.is_done(steps) {
        sweep.advance(steps, 0, run)?;
        peak = peak.max(sweep.layer.keys.len());
    }
    Ok(peak)
}

type Sink<'a> = &'a mut dyn FnMut(BigUint) -> ControlFlow<()>;

/// The first parts of a cover that are to be counted.
pub struct Prefixes<'a> {
    /// How many items each has, in rising order.
    pub ends: &'a mut dyn Iterator<Item = usize>,
    /// Items that stand for endlessly many repeats of themselves. The options around both of its ends must be alike.
    pub lap: Option<Range<usize>>,
}

/// For each prefix, counts the covers of its items by options that lie within them.
pub fn count_prefixes(
    cover: &Cover,
    modulus: Option<u128>,
    most_states: usize,
    prefixes: Prefixes,
    sink: Sink,
    run: &Run,
) -> Result<(), Halt> {
    let steps = Steps::new(cover);
    with_key_width!(steps.bits, count_with_keys(&steps, modulus, most_states, prefixes, sink, run))
}

fn count_with_keys<const WORDS: usize>(
    steps: &Steps,
    modulus: Option<u128>,
    most_states: usize,
    Prefixes { ends, lap }: Prefixes,
    sink: Sink,
    run: &Run,
) -> Result<(), Halt> {
    let mut sweep = Sweep::<WORDS>::new(steps, Tally::Ways, most_states);
    let mut passed = 0;
    for (number, end) in (1..).zip(ends) {
        run.check_sometimes(number)?;
        while passed < end && !sweep.layer.keys.is_empty() {
            if let Some(lap) = lap.as_ref().filter(|lap| lap.end == sweep.item) {
                run.check()?;
                sweep.go_round(steps, lap);
            }
            sweep.advance_towards(sweep.item + (end - passed), steps, 0, run)?;
            passed += 1;
            if let Some(modulus) = modulus {
                sweep.layer.reduce(modulus);
            }
        }
        if sink(sweep.closed(steps).map(|state| sweep.layer.number(state)).sum()).is_break() {
            break;
        }
    }
    Ok(())
}
