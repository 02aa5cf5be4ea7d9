//! Upper bounds on the covered weight, from a price for each element.
//!
//! For any prices from 0 to the weights, no selection covers more than the unpriced weight plus the
//! dearest sets that it has room for. Primal-dual steps on a few working sets suggest good prices;
//! the bound is then summed exactly over all the sets, in units of 1/[`SCALE`].

use super::problem::{Problem, prefix_sums};
use crate::run::Run;

pub(crate) const SCALE: i64 = 1 << 16;

/// An element's price, given as a share of its weight, in whole units.
pub(super) fn price(rate: f32, weight: u32) -> i64 {
    ((rate * SCALE as f32) as i64).clamp(0, SCALE) * i64::from(weight)
}

/// Every candidate's worth at some prices.
pub(super) struct Appraisal {
    /// The weight that the prices leave over.
    unpriced: i64,
    /// Worth and set, the dearest first.
    pub ranking: Vec<(i64, u32)>,
}

impl Appraisal {
    /// `rates` gives each element's price as a share of its weight.
    pub fn new(
        problem: &Problem,
        weights: &[u32],
        rates: impl Iterator<Item = f32>,
        sets: impl Iterator<Item = u32>,
    ) -> Self {
        let mut sums = Vec::new();
        prefix_sums(rates.zip(weights).map(|(rate, &weight)| price(rate, weight)), &mut sums);
        let total: i64 = weights.iter().map(|&weight| i64::from(weight)).sum();
        let mut ranking: Vec<(i64, u32)> = sets.map(|set| (problem.score(set, &sums), set)).collect();
        ranking.sort_unstable_by(|a, b| b.cmp(a));
        Self { unpriced: total * SCALE - sums[weights.len()], ranking }
    }

    /// The scaled bound, and for each group the worth that a set must give up to take a place.
    fn filled(&self, problem: &Problem, capacities: &[usize]) -> (i64, Vec<i64>) {
        let (mut bound, mut room, mut margins) = (self.unpriced, capacities.to_vec(), vec![0; capacities.len()]);
        for &(worth, set) in &self.ranking {
            let group = problem.groups[set as usize] as usize;
            if room[group] > 0 {
                (bound, room[group]) = (bound + worth, room[group] - 1);
                margins[group] = if room[group] == 0 { worth } else { 0 };
            }
        }
        (bound, margins)
    }

    pub fn most_covered(&self, problem: &Problem, capacities: &[usize]) -> u64 {
        (self.filled(problem, capacities).0 / SCALE) as u64
    }

    /// No smaller budget covers `need`.
    pub fn least_budget(&self, problem: &Problem, need: u64) -> usize {
        let mut bound = self.filled(problem, &problem.capacities(0)).0;
        let budgeted = self.ranking.iter().filter(|&&(_, set)| problem.is_budgeted(set));
        budgeted
            .take_while(|(worth, _)| {
                bound += worth;
                bound - worth < need as i64 * SCALE
            })
            .count()
    }

    /// The sets that can be part of a selection that covers `target`, the dearest first.
    pub fn viable(&self, problem: &Problem, capacities: &[usize], target: u64) -> Vec<u32> {
        let (bound, margins) = self.filled(problem, capacities);
        let is_viable = |&&(worth, set): &&(i64, u32)| {
            let group = problem.groups[set as usize] as usize;
            capacities[group] > 0 && bound - (margins[group] - worth).max(0) >= target as i64 * SCALE
        };
        self.ranking.iter().filter(is_viable).map(|&(_, set)| set).collect()
    }
}

/// An approximate solution of the linear relaxation over some working sets, and of its dual.
#[derive(Clone)]
pub(super) struct Relaxation {
    /// Each working set, with the share of it that is chosen.
    pub shares: Vec<(u32, f32)>,
    pub rates: Vec<f32>,
}

impl Relaxation {
    pub fn new(problem: &Problem, chosen: &[u32]) -> Self {
        Self { shares: chosen.iter().map(|&set| (set, 1.0)).collect(), rates: vec![0.5; problem.weights.len()] }
    }

    /// Drops the working sets that are idle, and takes in up to `most` of the dearest others. Near copies
    /// of one set rank together, so a set is passed over if those just taken in cover most of it.
    pub fn renew(&mut self, problem: &Problem, appraisal: &Appraisal, most: usize) {
        let mut shares = vec![None; problem.len()];
        self.shares.iter().for_each(|&(set, share)| shares[set as usize] = Some(share));
        let is_used = |set: u32| shares[set as usize].is_some_and(|share| share > 0.0);
        let margin =
            appraisal.ranking.iter().rposition(|&(_, set)| is_used(set) && problem.is_budgeted(set)).unwrap_or(0);
        let (mut crowding, mut taken) = (vec![0u8; problem.weights.len()], 0);
        self.shares.clear();
        for (rank, &(_, set)) in appraisal.ranking.iter().enumerate() {
            if is_used(set) || !problem.is_budgeted(set) || (shares[set as usize].is_some() && rank < margin) {
                self.shares.push((set, shares[set as usize].unwrap_or(0.0)));
            } else if taken < most && rank < 60 * most {
                let middles =
                    problem.sets[set as usize].iter().step_by(3).map(|&(start, end)| (start + end) as usize / 2);
                if 10 * middles.clone().filter(|&middle| crowding[middle] >= 4).count() <= 7 * middles.count() {
                    problem.elements(set).for_each(|element| crowding[element] = crowding[element].saturating_add(1));
                    self.shares.push((set, 0.0));
                    taken += 1;
                }
            }
        }
    }

    /// Returns the work done, in elements and runs visited.
    pub fn improve(
        &mut self,
        problem: &Problem,
        weights: &[u32],
        capacities: &[usize],
        steps: usize,
        run: &Run,
    ) -> usize {
        const ONE: f32 = SCALE as f32;
        self.shares.sort_unstable_by_key(|&(set, _)| (problem.groups[set as usize], set));
        let sets: Vec<u32> = self.shares.iter().map(|&(set, _)| set).collect();
        let dual_steps: Vec<f32> =
            problem.depths(sets.iter().copied()).into_iter().map(|depth| 1.0 / depth.max(1) as f32).collect();
        let mut sums = Vec::new();
        prefix_sums(weights.iter().map(|&weight| i64::from(weight)), &mut sums);
        let primal_steps: Vec<f32> = sets.iter().map(|&set| 1.0 / problem.score(set, &sums).max(1) as f32).collect();
        prefix_sums(
            self.rates.iter().zip(weights).map(|(rate, &weight)| (rate * ONE) as i64 * i64::from(weight)),
            &mut sums,
        );

        let (mut changes, mut heights, mut levels) =
            (vec![0i32; weights.len() + 1], Vec::new(), vec![0.0; capacities.len()]);
        for _ in (0..steps).take_while(|_| !run.is_over()) {
            let mut first = 0;
            for members in self.shares.chunk_by_mut(|a, b| problem.groups[a.0 as usize] == problem.groups[b.0 as usize])
            {
                let (group, steps) = (problem.groups[members[0].0 as usize] as usize, &primal_steps[first..]);
                first += members.len();
                heights.clear();
                heights.extend(
                    members
                        .iter()
                        .zip(steps)
                        .map(|(&(set, share), &step)| (share + step * problem.score(set, &sums) as f32 / ONE, step)),
                );
                levels[group] = level(&heights, capacities[group] as f32, levels[group]);
                for ((set, share), (height, step)) in members.iter_mut().zip(&heights) {
                    let next = (height - step * levels[group]).clamp(0.0, 1.0);
                    let ahead = ((2.0 * next - std::mem::replace(share, next)) * ONE) as i32;
                    for &(start, end) in problem.sets[*set as usize].iter().take_while(|_| ahead != 0) {
                        changes[start as usize] = changes[start as usize].wrapping_add(ahead);
                        changes[end as usize] = changes[end as usize].wrapping_sub(ahead);
                    }
                }
            }
            let (mut depth, mut sum) = (0i32, 0);
            let elements = self.rates.iter_mut().zip(&dual_steps).zip(weights).zip(&mut changes).zip(&mut sums[1..]);
            for ((((rate, step), &weight), change), total) in elements {
                depth = depth.wrapping_add(std::mem::take(change));
                *rate = (*rate + step * (1.0 - depth as f32 / ONE)).clamp(0.0, 1.0);
                // Adding 2^23 leaves the whole number in the low bits, more quickly than a checked cast.
                sum += i64::from((*rate * ONE + 8_388_608.0).to_bits() & 0x7f_ffff) * i64::from(weight);
                *total = sum;
            }
        }
        steps * (2 * weights.len() + sets.iter().map(|&set| 2 * problem.sets[set as usize].len() + 16).sum::<usize>())
    }

    /// The working sets with the largest shares that there is room for.
    pub fn rounded(&self, problem: &Problem, capacities: &[usize]) -> Vec<u32> {
        let (mut shares, mut room) = (self.shares.clone(), capacities.to_vec());
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut takes_place = |set: u32| {
            let room = &mut room[problem.groups[set as usize] as usize];
            std::mem::replace(room, room.saturating_sub(1)) > 0
        };
        shares.into_iter().map(|(set, _)| set).filter(|&set| takes_place(set)).collect()
    }
}

/// The least level, from 0 up, at which the `(height, step)` pairs, each lowered by its step times the
/// level and clipped to one, sum to at most `capacity`. Newton's method from `guess`, within a bracket.
fn level(heights: &[(f32, f32)], capacity: f32, guess: f32) -> f32 {
    let (mut low, mut high) = (0.0, heights.iter().fold(0.0f32, |high, (height, step)| high.max(height / step)));
    let mut level = guess.min(high);
    for _ in 0..24 {
        let (excess, slope) = heights.iter().fold((-capacity, 0.0), |(excess, slope), (height, step)| {
            let share = height - step * level;
            (excess + share.clamp(0.0, 1.0), slope + if (0.0..1.0).contains(&share) { *step } else { 0.0 })
        });
        if excess.abs() < 1e-3 || (excess < 0.0 && level == 0.0) {
            break;
        }
        *(if excess > 0.0 { &mut low } else { &mut high }) = level;
        let newton = (level + excess / slope).max(0.0);
        level = if newton < high && (newton > low || low == 0.0 && excess < 0.0) { newton } else { (low + high) / 2.0 };
    }
    level
}
