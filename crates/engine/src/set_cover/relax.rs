//! Suggests duals, by solving the linear relaxation roughly.
//!
//! This is the primal-dual method with diagonal step sizes (Pock and Chambolle). It runs on a few working sets, which
//! are renewed as in column generation. Nothing here need be exact, since a [`Lagrangian`] turns any duals into a
//! true bound.

use std::borrow::Cow;
use std::ops::Range;

use gridcover_base::collections::spans::prefix_sums;
use gridcover_base::run::Run;

use super::lagrangian::{Lagrangian, SCALE, duals, highest_rate};
use super::problem::Problem;
use super::projection::{Ascent, multiplier};

/// Shares and rates are summed in fixed point, where this stands for 1.
const ONE: f32 = SCALE as f32;

/// About this many sets are near copies of any one, so that many are looked at for each that is taken in.
const NEAR_COPIES: usize = 60;

/// The relaxation takes this many steps between two evaluations of the bound.
pub(super) const STEPS: usize = 50;

/// An approximate solution of the linear relaxation over some working sets, and of its dual.
#[derive(Clone)]
pub(super) struct Relaxation {
    /// Each working set, with the share of it that is chosen.
    pub shares: Vec<(u32, f32)>,
    /// Each element's dual, as a share of its weight.
    pub rates: Vec<f32>,
}

impl Relaxation {
    pub fn new(problem: &Problem, chosen: &[u32]) -> Self {
        Self { shares: chosen.iter().map(|&set| (set, 1.0)).collect(), rates: vec![0.5; problem.weights.len()] }
    }

    pub fn sets(&self) -> impl Iterator<Item = u32> {
        self.shares.iter().map(|&(set, _)| set)
    }

    /// In each of `groups`, drops the working sets that are idle, and takes in up to `most` of the dearest others.
    /// The other groups are small, and keep all their sets.
    pub fn renew(&mut self, problem: &Problem, lagrangian: &Lagrangian, groups: Range<usize>, most: usize) {
        let mut old_shares = vec![None; problem.len()];
        for (set, share) in self.shares.drain(..) {
            old_shares[set as usize] = Some(share);
        }
        let others = problem.all().filter(|&set| !groups.contains(&problem.group(set)));
        self.shares.extend(others.map(|set| (set, old_shares[set as usize].unwrap_or(0.0))));
        for group in groups {
            let ranked = lagrangian.ranking.iter().map(|valued| valued.set).filter(|&set| problem.group(set) == group);
            self.take_in(problem, &Vec::from_iter(ranked), &old_shares, most);
        }
    }

    /// `ranked` are the sets of one group, the dearest first.
    fn take_in(&mut self, problem: &Problem, ranked: &[u32], old_shares: &[Option<f32>], most: usize) {
        let is_used = |set: u32| old_shares[set as usize].is_some_and(|share| share > 0.0);
        // An idle set that ranks above one in use may soon be used itself.
        let last_used = ranked.iter().rposition(|&set| is_used(set)).unwrap_or(0);
        // How many of the sets just taken in hold each element.
        let mut crowding = vec![0u8; problem.weights.len()];
        let mut taken = 0;
        for (rank, &set) in ranked.iter().enumerate() {
            let old_share = old_shares[set as usize];
            let is_promising = old_share.is_some() && rank < last_used;
            if is_used(set) || is_promising {
                self.shares.push((set, old_share.unwrap_or(0.0)));
            } else if taken < most && rank < NEAR_COPIES * most && !is_crowded_out(problem, set, &crowding) {
                for &(start, end) in &problem.sets[set as usize] {
                    for holders in &mut crowding[start as usize..end as usize] {
                        *holders = holders.saturating_add(1);
                    }
                }
                self.shares.push((set, 0.0));
                taken += 1;
            }
        }
    }

    /// Takes `steps` steps, and returns the work done, in elements and runs visited.
    pub fn improve(&mut self, problem: &Problem, capacities: &[u64], steps: usize, run: &Run) -> usize {
        self.shares.sort_unstable_by_key(|&(set, _)| (problem.group(set), set));
        let mut stepper = Stepper::new(self, problem, capacities);
        for _ in (0..steps).take_while(|_| !run.is_over()) {
            stepper.step_shares(&mut self.shares);
            stepper.step_rates(&mut self.rates);
        }
        let work_on_sets: usize = self.sets().map(|set| 2 * problem.sets[set as usize].len() + 16).sum();
        steps * (2 * problem.weights.len() + work_on_sets)
    }

    /// The working sets with the largest shares that there is room for.
    pub fn rounded(&self, problem: &Problem, capacities: &[u64]) -> Vec<u32> {
        let mut shares = self.shares.clone();
        shares.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        let mut room = capacities.to_vec();
        let mut chosen = Vec::new();
        for (set, _) in shares {
            if room[problem.group(set)] >= problem.cost(set) {
                room[problem.group(set)] -= problem.cost(set);
                chosen.push(set);
            }
        }
        chosen
    }
}

/// Near copies of one set rank together, so a set is passed over if several others hold most of a sample of it.
fn is_crowded_out(problem: &Problem, set: u32, crowding: &[u8]) -> bool {
    let sample = problem.sets[set as usize].iter().step_by(3).map(|&(start, end)| (start + end) as usize / 2);
    let crowded = sample.clone().filter(|&element| crowding[element] >= 4).count();
    10 * crowded > 7 * sample.count()
}

/// What stays the same, or is handed on, from one step to the next.
struct Stepper<'a> {
    problem: &'a Problem,
    capacities: &'a [u64],
    /// Each working set's cost, as a share of the highest in its group.
    costs: Vec<f32>,
    highest_costs: Vec<f32>,
    /// A set steps by the inverse of its weight, and an element by the inverse of how many working sets hold it.
    share_steps: Vec<f32>,
    rate_steps: Vec<f32>,
    /// Prefix sums of the current duals.
    dual_sums: Vec<i64>,
    /// How much more each element is covered than the one before it. It is all 0 between steps.
    cover_changes: Vec<i32>,
    /// Each group's latest multiplier, which is a good guess at its next.
    multipliers: Vec<f32>,
    ascents: Vec<Ascent>,
}

impl<'a> Stepper<'a> {
    fn new(relaxation: &Relaxation, problem: &'a Problem, capacities: &'a [u64]) -> Self {
        let weights = &problem.weights;
        let dual_scales = dual_scales(relaxation, problem);
        let mut sums = Vec::new();
        prefix_sums(dual_scales.iter().map(|&dual_scale| i64::from(dual_scale)), &mut sums);
        let share_steps = relaxation.sets().map(|set| 1.0 / problem.score(set, &sums).max(1) as f32).collect();
        let mut rate_steps: Vec<f32> =
            problem.depths(relaxation.sets()).into_iter().map(|depth| 1.0 / depth.max(1) as f32).collect();
        for element in problem.plain()..weights.len() {
            rate_steps[element] *= dual_scales[element] as f32 / weights[element].max(1) as f32;
        }
        let mut highest_costs = vec![1.0f32; capacities.len()];
        for set in relaxation.sets() {
            highest_costs[problem.group(set)] = highest_costs[problem.group(set)].max(problem.cost(set) as f32);
        }
        prefix_sums(duals(problem, &relaxation.rates), &mut sums);
        Self {
            problem,
            capacities,
            costs: relaxation.sets().map(|set| problem.cost(set) as f32 / highest_costs[problem.group(set)]).collect(),
            highest_costs,
            share_steps,
            rate_steps,
            dual_sums: sums,
            cover_changes: vec![0; weights.len() + 1],
            multipliers: vec![0.0; capacities.len()],
            ascents: Vec::new(),
        }
    }

    /// Each share rises by its set's worth, and is then projected back within its group's capacity. `shares` are
    /// sorted by group.
    fn step_shares(&mut self, shares: &mut [(u32, f32)]) {
        let problem = self.problem;
        let mut steps = self.share_steps.iter().zip(&self.costs);
        for members in shares.chunk_by_mut(|&(a, _), &(b, _)| problem.group(a) == problem.group(b)) {
            let group = problem.group(members[0].0);
            self.ascents.clear();
            for (&(set, share), (&step, &cost)) in members.iter().zip(&mut steps) {
                let worth = problem.score(set, &self.dual_sums) as f32;
                self.ascents.push(Ascent { height: share + step * worth / ONE, step: step * cost, cost });
            }
            let capacity = self.capacities[group] as f32 / self.highest_costs[group];
            let multiplier = multiplier(&self.ascents, capacity, self.multipliers[group]);
            self.multipliers[group] = multiplier;
            for ((set, share), ascent) in members.iter_mut().zip(&self.ascents) {
                let next = ascent.lowered(multiplier).clamp(0.0, 1.0);
                // The rates answer to where the share is heading, which is what makes the method converge.
                let extrapolated = ((2.0 * next - *share) * ONE) as i32;
                *share = next;
                if extrapolated == 0 {
                    continue;
                }
                for &(start, end) in &problem.sets[*set as usize] {
                    self.cover_changes[start as usize] = self.cover_changes[start as usize].wrapping_add(extrapolated);
                    self.cover_changes[end as usize] = self.cover_changes[end as usize].wrapping_sub(extrapolated);
                }
            }
        }
    }

    /// An element's rate rises while it is covered less than it demands, and falls while it is covered more.
    fn step_rates(&mut self, rates: &mut [f32]) {
        let problem = self.problem;
        let plain = problem.plain();
        let (plain_rates, duty_rates) = rates.split_at_mut(plain);
        // Slices of one length spare the loop its bounds checks.
        let steps = &self.rate_steps[..plain];
        let changes = &mut self.cover_changes[..plain];
        let sums = &mut self.dual_sums[1..][..plain];
        let mut cover = 0i32;
        let mut sum = 0;
        for (element, &weight) in problem.weights[..plain].iter().enumerate() {
            cover = cover.wrapping_add(std::mem::take(&mut changes[element]));
            let rate = (plain_rates[element] + steps[element] * (1.0 - cover as f32 / ONE)).clamp(0.0, 1.0);
            plain_rates[element] = rate;
            sum += i64::from(rounded_quickly(rate * ONE)) * i64::from(weight);
            sums[element] = sum;
        }
        for ((element, rate), &duty) in (plain..).zip(duty_rates).zip(&problem.duties) {
            cover = cover.wrapping_add(std::mem::take(&mut self.cover_changes[element]));
            let shortage = duty.demand as f32 - cover as f32 / ONE;
            *rate = (*rate + self.rate_steps[element] * shortage).clamp(0.0, highest_rate(duty));
            sum += (*rate * ONE) as i64 * i64::from(problem.weights[element]);
            self.dual_sums[element + 1] = sum;
        }
    }
}

/// The size that each element's dual is expected to reach. That is its weight, unless it is required: a few of those
/// may have to pay for a whole set between them.
fn dual_scales<'a>(relaxation: &Relaxation, problem: &'a Problem) -> Cow<'a, [u32]> {
    if !problem.has_required() {
        return Cow::Borrowed(&problem.weights);
    }
    let mut weight_sums = Vec::new();
    prefix_sums(problem.weights.iter().map(|&weight| i64::from(weight)), &mut weight_sums);
    let mut required_sums = Vec::new();
    prefix_sums(
        (0..problem.weights.len()).map(|element| i64::from(problem.duty(element).is_required)),
        &mut required_sums,
    );
    let mut weight = 0;
    let mut required = 0;
    for set in relaxation.sets().filter(|&set| problem.score(set, &required_sums) > 0) {
        weight += problem.score(set, &weight_sums);
        required += problem.score(set, &required_sums);
    }
    let share_of_a_set = (weight / required.max(1)) as u32;
    let mut dual_scales = problem.weights.clone();
    for (dual_scale, _) in
        dual_scales[problem.plain()..].iter_mut().zip(&problem.duties).filter(|(_, duty)| duty.is_required)
    {
        *dual_scale = share_of_a_set.max(*dual_scale);
    }
    Cow::Owned(dual_scales)
}

/// For a number from 0 to 2^23. Adding 2^23 leaves the whole number in the low bits, more quickly than a checked cast.
fn rounded_quickly(number: f32) -> u32 {
    (number + 8_388_608.0).to_bits() & 0x7f_ffff
}
