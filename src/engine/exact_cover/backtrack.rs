//! Visits covers one by one, always covering the first uncovered item, in bounded memory and with no recursion.
//!
//! A position from which a long search found nothing is remembered, whole and not as a hash, so that
//! other routes to it are cut off. The memory of those is emptied whenever it fills.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::{Cover, Verdict};
use crate::collections::Lists;
use crate::run::{Run, Stop};

/// The most words of dead positions that are remembered.
const MEMORY: usize = 1 << 20;

pub(crate) struct Backtrack<'a> {
    cover: &'a Cover,
    starting: Lists<u32>,
    span: usize,
    covered: Vec<u64>,
    used: Vec<usize>,
    dead: FxHashSet<Vec<u64>>,
    position: Vec<u64>,
}

struct Frame {
    item: usize,
    tried: usize,
    /// The steps taken and the covers found when this frame began.
    steps: u64,
    found: u64,
}

impl<'a> Backtrack<'a> {
    /// Options are tried in rising order of `preference`.
    pub fn new<K: Ord>(cover: &'a Cover, mut preference: impl FnMut(u32) -> K) -> Self {
        let mut starting = cover.by_first_item();
        (0..starting.len()).for_each(|item| starting[item].sort_by_cached_key(|&option| preference(option)));
        let (covered, used) = (vec![0; cover.items / 64 + 1], vec![0; cover.quotas.len()]);
        Self { cover, starting, span: cover.span(), covered, used, dead: FxHashSet::default(), position: Vec::new() }
    }

    /// The first cover, within `budget` steps.
    pub fn first(self, budget: u64, run: &Run) -> Verdict {
        let mut found = None;
        let keep = |options: &[u32]| {
            found = Some(options.to_vec());
            ControlFlow::Break(())
        };
        let is_complete = self.visit(budget, keep, run) == Ok(true);
        found.map_or(if is_complete { Verdict::Impossible } else { Verdict::Unknown }, Verdict::Found)
    }

    /// Tells whether every cover was visited, rather than `sink` breaking off or the `budget` of steps running out.
    pub fn visit(
        mut self,
        budget: u64,
        mut sink: impl FnMut(&[u32]) -> ControlFlow<()>,
        run: &Run,
    ) -> Result<bool, Stop> {
        let (mut frames, mut chosen) = (Vec::<Frame>::new(), Vec::new());
        let (mut steps, mut found) = (0, 0);
        loop {
            steps += 1;
            run.check_sometimes(steps as usize)?;
            if steps > budget {
                return Ok(false);
            }
            let item = self.first_uncovered(frames.last().map_or(0, |frame| frame.item));
            if item < self.cover.required {
                if !self.is_known_dead(item) {
                    frames.push(Frame { item, tried: 0, steps, found });
                }
            } else if self.cover.quotas.iter().zip(&self.used).all(|(quota, &used)| used >= quota.min) {
                found += 1;
                if sink(&chosen).is_break() {
                    return Ok(false);
                }
                run.check()?;
            }
            // Moves on to the next option of the deepest frame that has one.
            loop {
                let depth = frames.len();
                let Some(frame) = frames.last_mut() else { return Ok(true) };
                if chosen.len() == depth
                    && let Some(option) = chosen.pop()
                {
                    self.toggle(option, false);
                }
                let untried = &self.starting[frame.item][frame.tried..];
                if let Some(skipped) = untried.iter().position(|&option| self.fits(option)) {
                    let option = untried[skipped];
                    frame.tried += skipped + 1;
                    self.toggle(option, true);
                    chosen.push(option);
                    break;
                }
                if found == frame.found && steps - frame.steps > 24 {
                    self.remember_dead(frame.item);
                }
                frames.pop();
            }
        }
    }

    fn first_uncovered(&self, from: usize) -> usize {
        let word = from / 64 + self.covered[from / 64..].iter().take_while(|&&word| word == u64::MAX).count();
        64 * word + self.covered[word].trailing_ones() as usize
    }

    fn fits(&self, option: u32) -> bool {
        let has_room = |claim: &super::Claim| {
            self.used[claim.quota as usize] + claim.copies as usize <= self.cover.quotas[claim.quota as usize].max
        };
        self.cover.options[option as usize][1..]
            .iter()
            .all(|&item| self.covered[item as usize / 64] >> (item % 64) & 1 == 0)
            && self.cover.claims(option).iter().all(has_room)
    }

    fn toggle(&mut self, option: u32, is_taken: bool) {
        self.cover.options[option as usize]
            .iter()
            .for_each(|&item| self.covered[item as usize / 64] ^= 1 << (item % 64));
        for claim in self.cover.claims(option) {
            let used = &mut self.used[claim.quota as usize];
            *used = if is_taken { *used + claim.copies as usize } else { *used - claim.copies as usize };
        }
    }

    /// Everything that the rest of the search depends on.
    fn describe(&mut self, item: usize) {
        self.position.clear();
        self.position.push(item as u64);
        self.position.extend(self.covered[item / 64..].iter().take(self.span / 64 + 2));
        self.position.extend(self.used.iter().map(|&used| used as u64));
    }

    fn is_known_dead(&mut self, item: usize) -> bool {
        !self.dead.is_empty() && {
            self.describe(item);
            self.dead.contains(&self.position)
        }
    }

    fn remember_dead(&mut self, item: usize) {
        self.describe(item);
        if self.dead.len() * (self.position.len() + 6) > MEMORY {
            self.dead.clear();
        }
        self.dead.insert(self.position.clone());
    }
}
