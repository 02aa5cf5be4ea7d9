//! Covers a plan one camera at a time, to tell what each further camera buys.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::cameras::View;
use crate::collections::spans::{Span, united, without};
use crate::grid::{Cell, Grid};
use crate::run::{Run, Stop};

/// What is still to be covered.
pub(crate) struct Tally {
    /// How many more sites each cell must be seen from.
    lacks: Grid<u8>,
    required: Vec<Span>,
    /// What has been seen from each site, if some cell needs several.
    seen_from: Option<FxHashMap<Cell, Vec<Span>>>,
}

/// One new camera, in the order in which they are worth buying.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    /// Its number among the views.
    pub camera: usize,
    /// The cells that it covers beyond those before it, and the cells that are then covered in all.
    pub adds: usize,
    pub covered: usize,
    /// Whether a required zone is short of it.
    pub is_required: bool,
}

fn spans(runs: impl Iterator<Item = Range<usize>>) -> Vec<Span> {
    runs.map(|places| (places.start as u32, places.end as u32)).collect()
}

impl Tally {
    /// Each cell needs so many `views`.
    pub fn new(views: Grid<u8>, required: impl Iterator<Item = Range<usize>>) -> Self {
        let needs_several = views.values().iter().copied().max() > Some(1);
        Self { lacks: views, required: united(spans(required)), seen_from: needs_several.then(FxHashMap::default) }
    }

    /// The part of `runs`, which are in order, that has not been seen from `site` yet.
    fn fresh(&self, site: Cell, runs: impl Iterator<Item = Range<usize>>) -> Vec<Span> {
        match self.seen_from.as_ref().and_then(|seen| seen.get(&site)) {
            Some(seen) => without(&spans(runs), seen.iter().copied()),
            None => spans(runs),
        }
    }

    fn count(&self, runs: &[Span], counts: impl Fn(u8) -> bool) -> usize {
        let lacks = |&(start, end): &Span| &self.lacks.values()[start as usize..end as usize];
        runs.iter().map(|run| lacks(run).iter().map(|&lack| u32::from(counts(lack))).sum::<u32>() as usize).sum()
    }

    /// Takes in a camera that serves `runs`, and returns how many cells that completes.
    pub fn add(&mut self, site: Cell, runs: impl Iterator<Item = Range<usize>>) -> usize {
        let fresh = self.fresh(site, runs);
        let completed = self.count(&fresh, |lack| lack == 1);
        for &(start, end) in &fresh {
            for lack in &mut self.lacks.values_mut()[start as usize..end as usize] {
                *lack = lack.saturating_sub(1);
            }
        }
        if let Some(seen_from) = &mut self.seen_from {
            let seen = seen_from.entry(site).or_default();
            *seen = united([&seen[..], &fresh].concat());
        }
        completed
    }

    pub fn uncovered(&self) -> Grid<bool> {
        self.lacks.map(|lack| lack > 0)
    }

    /// How many required cells, and how many in all, `view` would bring nearer to being covered.
    fn helps(&self, view: &View) -> [usize; 2] {
        let fresh = self.fresh(view.camera().cell(), view.runs.iter().cloned());
        let all = self.count(&fresh, |lack| lack > 0);
        if self.required.is_empty() {
            return [0, all];
        }
        [all - self.count(&without(&fresh, self.required.iter().copied()), |lack| lack > 0), all]
    }

    /// The views after the `installed` ones: first those that required zones need, and then the best for their `cost`.
    pub fn steps(
        mut self,
        views: &[View],
        installed: usize,
        cost: impl Fn(usize) -> u64,
        run: &Run,
    ) -> Result<Vec<Step>, Stop> {
        let mut covered = 0;
        for view in &views[..installed] {
            run.check()?;
            covered += self.add(view.camera().cell(), view.runs.iter().cloned());
        }
        // Worth only falls, so a camera is weighed again only when it reaches the top of the queue.
        let mut queue: BinaryHeap<_> =
            (installed..views.len()).map(|camera| ([u64::MAX; 2], Reverse(camera))).collect();
        let mut steps = Vec::new();
        while let Some((_, Reverse(camera))) = queue.pop() {
            run.check()?;
            let view = &views[camera];
            let helps = self.helps(view);
            let worth = helps.map(|cells| (cells as f64 / cost(camera) as f64).to_bits());
            if queue.peek().is_some_and(|&(next, _)| next > worth) {
                queue.push((worth, Reverse(camera)));
                continue;
            }
            let adds = self.add(view.camera().cell(), view.runs.iter().cloned());
            covered += adds;
            steps.push(Step { camera, adds, covered, is_required: helps[0] > 0 });
        }
        Ok(steps)
    }
}
