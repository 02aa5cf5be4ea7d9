//! What each candidate camera sees, as the sets of a set cover problem.

use crate::cameras::fan::{Fan, Strip};
use crate::cameras::place::sites::evenly_spread;
use crate::cameras::sight::Sight;
use crate::cameras::{Camera, Plan};
use crate::collections::BitSet;
use crate::collections::running_totals;
use crate::collections::spans::{Span, is_subset, joined};
use crate::engine::set_cover::{BUDGETED, Problem, Terms};
use crate::grid::Cell;
use crate::run::{Run, Stop};

/// Sites are surveyed this many to a task.
const SITES_A_TASK: usize = 4;

/// A problem's lists are numbered in 32 bits.
const MOST_BYTES: u64 = 1 << 34;

/// A camera that could be chosen: its site or its installed camera, and its heading's number.
#[derive(Clone, Copy)]
pub(in crate::cameras) struct Candidate {
    pub cell: Cell,
    pub turn: usize,
}

/// How far the limits let a survey get.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::cameras) enum Extent {
    /// Every candidate is in the problem.
    Whole,
    /// Some are left out, but none that sees a cell which the rest do not.
    AllThatIsReachable,
    /// Some sites were not looked at.
    Partial(Stop),
}

/// The problem's elements are the cells that still need watching, in reading order.
pub(in crate::cameras) struct Survey<'a> {
    pub sight: &'a Sight,
    cols: usize,
    /// For each place in reading order and one more, the elements before it.
    ranks: Vec<u32>,
    pub problem: Problem,
    pub candidates: Vec<Candidate>,
    /// For each element, the end of the longest run that starts there.
    ends: Vec<u32>,
    /// How many sites have their candidates in the problem.
    pub sites: usize,
}

#[derive(Default)]
struct Scratch {
    view: Vec<Strip>,
    cones: Vec<Vec<Span>>,
    joined: Vec<Vec<Span>>,
}

/// The candidates at one cell, with what each sees.
type Outlook = Vec<(Candidate, Vec<Span>)>;

impl<'a> Survey<'a> {
    /// Fixed cameras take what they see off the floor that needs watching, and each of the others is a free group.
    pub fn new(plan: &Plan, sight: &'a Sight, installed: &[Camera], offered: &[f64], run: &Run) -> Result<Self, Stop> {
        let mut is_wanted = plan.watched.clone();
        for camera in installed.iter().filter(|camera| camera.is_fixed()) {
            run.check()?;
            let fan = Fan::new(plan, camera.lens(), camera.heading().as_slice());
            for places in sight.cones(plan, camera.cell(), &fan).into_iter().flatten() {
                is_wanted.values_mut()[places].fill(false);
            }
        }
        let ranks = running_totals(is_wanted.values().iter().map(|&is_wanted| u32::from(is_wanted)));
        let problem = Problem { weights: vec![1; ranks[ranks.len() - 1] as usize], ..Problem::default() };
        let ends = vec![0; problem.weights.len()];
        let mut survey = Self { sight, cols: plan.cols(), ranks, problem, ends, candidates: Vec::new(), sites: 0 };
        for camera in installed.iter().filter(|camera| !camera.is_fixed()) {
            run.check()?;
            run.afford(0, survey.bytes())?;
            let outlook =
                survey.outlook(camera.cell(), &Fan::new(plan, camera.lens(), offered), &mut Scratch::default());
            survey.problem.free_groups += 1;
            survey.add(outlook, survey.problem.free_groups as u32);
        }
        Ok(survey)
    }

    /// The memory of the sets, with what a search needs for each.
    pub fn bytes(&self) -> usize {
        self.problem.sets.bytes() + 100 * self.problem.len()
    }

    /// The candidates at `cell`, without those whose cone lies within that of the next heading either way.
    fn outlook(&self, cell: Cell, fan: &Fan, scratch: &mut Scratch) -> Outlook {
        let Scratch { view, cones, joined: whole } = scratch;
        cones.resize(fan.headings, Vec::new());
        whole.resize(fan.headings, Vec::new());
        self.sight.cast(cell, fan, view);
        fan.cut(view, |turn, strip| {
            let places = strip.places(cell, self.cols);
            cones[turn].push((self.ranks[places.start], self.ranks[places.end]));
        });
        for (cone, whole) in cones.iter_mut().zip(&mut *whole) {
            whole.clear();
            whole.extend(joined(cone.drain(..)));
        }
        let mut outlook = Vec::new();
        for turn in 0..fan.headings {
            let beside = [1, fan.headings - 1].map(|step| (turn + step) % fan.headings);
            // Emptying a dropped cone keeps one of any that are equal.
            if beside.iter().any(|&other| other != turn && is_subset(&whole[turn], &whole[other])) {
                whole[turn].clear();
            } else if !whole[turn].is_empty() {
                outlook.push((Candidate { cell, turn }, whole[turn].clone()));
            }
        }
        outlook
    }

    /// The outlooks of a few sites, worked out side by side.
    fn outlooks(&self, sites: &[Cell], fan: &Fan, run: &Run) -> Vec<Outlook> {
        let of_task = |scratch: &mut Scratch, sites: &[Cell]| -> Vec<Outlook> {
            sites.iter().map(|&site| self.outlook(site, fan, scratch)).collect()
        };
        run.map_with(sites.chunks(SITES_A_TASK), Scratch::default, of_task).into_iter().flatten().collect()
    }

    fn add(&mut self, outlook: Outlook, group: u32) {
        for (candidate, runs) in outlook {
            for &(start, end) in &runs {
                self.ends[start as usize] = end.max(self.ends[start as usize]);
            }
            self.problem.sets.push(runs);
            self.problem.terms.push(Terms::unit(group));
            self.candidates.push(candidate);
        }
    }

    /// Roughly the runs that all of `sites` would add.
    pub fn expected_runs(&self, sites: &[Cell], fan: &Fan, run: &Run) -> Result<usize, Stop> {
        let step = sites.len() / 64 + 1;
        let mut scratch = Scratch::default();
        let mut runs = 0;
        for &site in sites.iter().step_by(step) {
            run.check()?;
            runs += self.outlook(site, fan, &mut scratch).iter().map(|(_, runs)| runs.len()).sum::<usize>();
        }
        Ok(runs * step)
    }

    /// Adds as many of `sites` as half the time and most of the memory allow, evenly spread. Of the rest, it adds
    /// the candidates that see something new, so that the floor that can be seen is known all the same.
    pub fn add_sites(&mut self, sites: &[Cell], fan: &Fan, run: &Run) -> Extent {
        let order = evenly_spread(sites);
        let batch = 4 * SITES_A_TASK * run.thread_count();
        let early = run.first_half();
        for sites in order.chunks(batch) {
            let outlooks = self.outlooks(sites, fan, run);
            if self.sites == 0 {
                // A list that grows by being copied needs twice its size for a moment. Unused room costs nothing.
                let runs: usize = outlooks.iter().flatten().map(|(_, runs)| runs.len()).sum();
                let expected = (runs / sites.len() + 1) as u64 * order.len() as u64 * 4;
                self.problem.sets.reserve(expected.min(run.memory_left().min(MOST_BYTES) / 8) as usize);
            }
            for outlook in outlooks {
                self.add(outlook, BUDGETED);
                self.sites += 1;
                if self.sites < order.len() && (early.is_over() || !self.fits(self.bytes() / 2, run)) {
                    let ended = self.add_what_is_new(&order[self.sites..], batch, fan, &run.first_half());
                    return ended.map_or_else(Extent::Partial, |()| Extent::AllThatIsReachable);
                }
            }
        }
        Extent::Whole
    }

    fn fits(&self, more: usize, run: &Run) -> bool {
        run.afford(self.bytes(), more).is_ok() && (self.bytes() as u64) < MOST_BYTES
    }

    fn add_what_is_new(&mut self, sites: &[Cell], batch: usize, fan: &Fan, run: &Run) -> Result<(), Stop> {
        run.check()?;
        let mut unseen = BitSet::of(&self.seen(), |seen| seen == 0);
        let mut left = unseen.len();
        for sites in sites.chunks(batch) {
            if left == 0 {
                break;
            }
            run.check()?;
            for mut outlook in self.outlooks(sites, fan, run) {
                outlook.retain(|(_, runs)| {
                    let before = left;
                    for &(start, end) in runs {
                        left -= unseen.count_in(start as usize..end as usize);
                        unseen.remove(start as usize..end as usize);
                    }
                    left < before
                });
                self.sites += usize::from(!outlook.is_empty());
                self.add(outlook, BUDGETED);
                if !self.fits(0, run) {
                    return Err(Stop::MEMORY);
                }
            }
        }
        Ok(())
    }

    /// For each element, 1 if some candidate in the problem sees it, and otherwise 0.
    fn seen(&self) -> Vec<u32> {
        let mut seen_until = 0;
        let is_seen = |(element, &end): (u32, &u32)| {
            seen_until = seen_until.max(end);
            u32::from(element < seen_until)
        };
        (0..).zip(&self.ends).map(is_seen).collect()
    }

    /// Gives no weight to the cells that no candidate in the problem sees, and returns how many those are.
    pub fn drop_unseen(&mut self) -> usize {
        self.problem.weights = self.seen();
        self.problem.weights.iter().filter(|&&weight| weight == 0).count()
    }

    /// The place of each element.
    fn places(&self) -> impl Iterator<Item = usize> {
        (0..self.ranks.len() - 1).filter(|&place| self.ranks[place + 1] > self.ranks[place])
    }

    /// Turns the elements' prices into one for each place of the plan.
    pub fn prices_by_place(&self, prices: &[i64]) -> Vec<u32> {
        let mut by_place = vec![0; self.ranks.len() - 1];
        for (place, &price) in self.places().zip(prices) {
            by_place[place] = price as u32;
        }
        by_place
    }

    /// For each element, one near the middle of its square of `side` cells.
    pub fn representatives(&self, side: usize) -> Vec<u32> {
        let squares_across = self.cols.div_ceil(side);
        let square_of = |place: usize| place / self.cols / side * squares_across + place % self.cols / side;
        let mut chosen = vec![(usize::MAX, 0); (self.ranks.len() / self.cols / side + 1) * squares_across];
        for (place, element) in self.places().zip(0u32..) {
            let off_centre = |line: usize| (line % side).abs_diff(side / 2);
            let is_unseen = self.problem.weights[element as usize] == 0;
            let penalty =
                off_centre(place / self.cols) + off_centre(place % self.cols) + 2 * side * usize::from(is_unseen);
            let best = &mut chosen[square_of(place)];
            *best = (*best).min((penalty, element));
        }
        self.places().map(|place| chosen[square_of(place)].1).collect()
    }
}
