//! The states after one step, in a sorted array, each with its tally.
//!
//! An option adds a constant to a key, so it keeps the keys' order, and a step is a merge of one sorted
//! run for each option. The merge is cut by key into pieces that fit the cache, which threads share.

use gridcover_base::run::Run;
use num_bigint::BigUint;

use super::key::Key;
use super::steps::{Lookahead, Step};
use crate::Halt;

/// What a layer records about the ways to reach a state.
#[derive(Clone, Copy)]
pub(super) enum Tally<'a> {
    /// Their number, in as many 64-bit limbs as it needs.
    Ways,
    /// The fewest `marked` options that any of them takes. States past `most` are dropped.
    Fewest { marked: &'a (dyn Fn(u32) -> bool + Sync), most: u64 },
}

#[derive(Clone)]
pub(super) struct Layer<const WORDS: usize> {
    pub keys: Vec<Key<WORDS>>,
    limbs: usize,
    values: Vec<u64>,
}

/// One way into a state of the next layer.
#[derive(Clone, Copy)]
struct Successor<const WORDS: usize> {
    key: Key<WORDS>,
    /// The state that it comes from, and whether by a marked option.
    source: u32,
    is_marked: bool,
}

/// The keys from the first up to but not including the second, if there is one.
type KeyRange<const WORDS: usize> = (Key<WORDS>, Option<Key<WORDS>>);

/// A piece of a merge starts from about this many states, and this many pieces are under way at once.
const PIECE: usize = 1 << 13;
const BATCH: usize = 16;

/// One state in this many is sampled, to plan a merge.
const SAMPLED: usize = 61;

impl<const WORDS: usize> Layer<WORDS> {
    pub fn first(key: Key<WORDS>, tally: Tally) -> Self {
        Self { keys: vec![key], limbs: 1, values: vec![u64::from(matches!(tally, Tally::Ways))] }
    }

    pub fn value(&self, state: usize) -> &[u64] {
        &self.values[state * self.limbs..][..self.limbs]
    }

    pub fn number(&self, state: usize) -> BigUint {
        BigUint::new(self.value(state).iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
    }

    pub fn state_bytes(&self) -> usize {
        8 * (WORDS + self.limbs)
    }

    pub fn bytes(&self) -> usize {
        self.keys.len() * self.state_bytes()
    }

    /// Gives each state another key. No two may get the same.
    pub fn rename(&mut self, renamed: impl Fn(Key<WORDS>) -> Key<WORDS>) {
        let mut states: Vec<(Key<WORDS>, u32)> = self.keys.iter().map(|&key| renamed(key)).zip(0..).collect();
        states.sort_unstable();
        self.values = states.iter().flat_map(|&(_, state)| self.value(state as usize)).copied().collect();
        self.keys = states.into_iter().map(|(key, _)| key).collect();
    }

    /// Takes every count modulo `modulus`, which is below 2^96, once they have grown well past it.
    pub fn reduce(&mut self, modulus: u128) {
        // A short modulus keeps them to one limb.
        if let Ok(short) = u32::try_from(modulus)
            && self.limbs == 1
            && self.values.iter().fold(0, |any, &value| any | value) >> 52 != 0
        {
            for value in &mut self.values {
                *value %= u64::from(short);
            }
        }
        let limbs = modulus.ilog2() as usize / 64 + 1;
        if self.limbs > limbs + 1 {
            let halves = |limb: &u64| [limb >> 32, limb & 0xffff_ffff];
            let residue = |value: &[u64]| {
                value.iter().rev().flat_map(halves).fold(0, |rest, half| (rest << 32 | u128::from(half)) % modulus)
            };
            let residues = self.values.chunks_exact(self.limbs).map(residue);
            self.values =
                residues.flat_map(|rest| [rest as u64, (rest >> 64) as u64].into_iter().take(limbs)).collect();
            self.limbs = limbs;
        }
    }

    /// The next layer, and how many states the lookahead dropped. `held` is the memory that the caller holds.
    pub fn advance(
        &self,
        step: &Step<WORDS>,
        lookahead: &[Lookahead<WORDS>],
        tally: Tally,
        held: usize,
        run: &Run,
    ) -> Result<(Self, usize), Halt> {
        let limbs = self.limbs + usize::from(self.may_overflow(step.moves.len() + 1));
        let piece = |successors: &mut Vec<_>, range| {
            self.successors(step, tally, range, successors);
            self.merged(successors, lookahead, tally, limbs)
        };
        if self.keys.len() <= PIECE {
            return Ok(piece(&mut Vec::with_capacity(2 * self.keys.len()), (Key::ZERO, None)));
        }

        let (ranges, expected) = self.plan_merge(step);
        let mut next = Self { keys: Vec::new(), limbs, values: Vec::new() };
        let in_flight = BATCH.min(ranges.len()) * 3 * PIECE * next.state_bytes();
        run.afford(held + self.bytes(), expected * next.state_bytes() + in_flight)?;
        next.keys.reserve(expected);
        next.values.reserve(expected * limbs);
        let mut dropped = 0;
        for batch in ranges.chunks(BATCH) {
            run.check()?;
            for (part, doomed) in run.map_with(batch, Vec::new, |successors, &range| piece(successors, range)) {
                next.keys.extend(part.keys);
                next.values.extend(part.values);
                dropped += doomed;
            }
            run.afford(held + self.bytes() + next.bytes(), in_flight)?;
        }
        if u32::try_from(next.keys.len()).is_err() {
            return Err(Halt::Unsuited);
        }
        Ok((next, dropped))
    }

    /// Whether a sum of `terms` of the values may need one more limb.
    fn may_overflow(&self, terms: usize) -> bool {
        let top_limbs = self.values.iter().skip(self.limbs - 1).step_by(self.limbs);
        let at_least_each_top = top_limbs.fold(0, |any, &top| any | top);
        at_least_each_top.checked_add(1).and_then(|top| top.checked_mul(terms as u64)).is_none()
    }

    /// The successors of a sample of the states show where to cut the next layer, and about how many states it has.
    fn plan_merge(&self, step: &Step<WORDS>) -> (Vec<KeyRange<WORDS>>, usize) {
        let keys: Vec<_> = self.keys.iter().copied().step_by(SAMPLED).collect();
        let mut sample = Vec::new();
        Self { keys, limbs: 1, values: Vec::new() }.successors(step, Tally::Ways, (Key::ZERO, None), &mut sample);
        let mut ranges = Vec::new();
        let mut start = Key::ZERO;
        for cut in sample.iter().step_by(2 * PIECE / SAMPLED).skip(1) {
            if cut.key != start {
                ranges.push((start, Some(cut.key)));
                start = cut.key;
            }
        }
        ranges.push((start, None));
        (ranges, (sample.len() * SAMPLED).min(self.keys.len() * 3 / 2))
    }

    /// The successors whose keys lie from `low` up to but not including `high`, sorted.
    fn successors(
        &self,
        step: &Step<WORDS>,
        tally: Tally,
        (low, high): KeyRange<WORDS>,
        found: &mut Vec<Successor<WORDS>>,
    ) {
        let sources = |adds: Key<WORDS>, drops: Key<WORDS>| {
            let place = |limit: Key<WORDS>| self.keys.partition_point(|&key| key + adds < limit + drops);
            let start = if low == Key::ZERO { 0 } else { place(low) };
            self.keys[start..high.map_or(self.keys.len(), place)].iter().copied().zip(start as u32..)
        };
        found.clear();
        let covered = sources(Key::ZERO, step.current).filter(|(key, _)| key.meets(step.current));
        found.extend(covered.map(|(key, source)| Successor { key: key - step.current, source, is_marked: false }));
        for option in &step.moves {
            let is_marked = matches!(tally, Tally::Fewest { marked, .. } if marked(option.option));
            let fits =
                |&(key, _): &(Key<WORDS>, u32)| !key.meets(option.needs) & !(key + option.adds).meets(step.overflow);
            let fitting = sources(option.adds, Key::ZERO).filter(fits);
            found.extend(fitting.map(|(key, source)| Successor { key: key + option.adds, source, is_marked }));
        }
        // The stable sort finds the runs and merges them.
        found.sort_by_key(|successor| successor.key);
    }

    fn merged(
        &self,
        successors: &[Successor<WORDS>],
        lookahead: &[Lookahead<WORDS>],
        tally: Tally,
        limbs: usize,
    ) -> (Self, usize) {
        let mut next =
            Self { keys: Vec::with_capacity(successors.len()), limbs, values: vec![0; successors.len() * limbs] };
        let mut dropped = 0;
        for ways in successors.chunk_by(|a, b| a.key == b.key) {
            if lookahead.iter().any(|test| test.dooms(ways[0].key)) {
                dropped += 1;
                continue;
            }
            let value = &mut next.values[next.keys.len() * limbs..][..limbs];
            match tally {
                Tally::Ways => {
                    let mut carry = 0;
                    for (limb, total) in value.iter_mut().enumerate() {
                        if limb < self.limbs {
                            carry += ways
                                .iter()
                                .map(|way| u128::from(self.values[way.source as usize * self.limbs + limb]))
                                .sum::<u128>();
                        }
                        *total = carry as u64;
                        carry >>= 64;
                    }
                }
                Tally::Fewest { most, .. } => {
                    value[0] = ways
                        .iter()
                        .map(|way| self.values[way.source as usize] + u64::from(way.is_marked))
                        .fold(u64::MAX, u64::min);
                    if value[0] > most {
                        continue;
                    }
                }
            }
            next.keys.push(ways[0].key);
        }
        next.values.truncate(next.keys.len() * limbs);
        (next, dropped)
    }
}
