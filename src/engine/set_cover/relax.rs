//! Suggests prices, by solving the linear relaxation roughly.
//!
//! This is the primal-dual method with diagonal step sizes (Pock and Chambolle). It runs on a few working sets, which
//! are renewed as in column generation. Nothing here need be exact, since an [`Appraisal`] turns any prices into a
//! true bound.

use super::appraisal::{Appraisal, SCALE};
use super::problem::{Problem, prefix_sums};
use crate::run::Run;

/// Shares and rates are summed in fixed point, where this stands for 1.
const ONE: f32 = SCALE as f32;

/// An approximate solution of the linear relaxation over some working sets, and of its dual.
#[derive(Clone)]
pub(super) struct Relaxation {
    /// Each working set, with the share of it that is chosen.
    pub shares: Vec<(u32, f32)>,
    /// Each element's price, as a share of its weight.
    pub rates: Vec<f32>,
}

impl Relaxation {
    pub fn new(problem: &Problem, chosen: &[u32]) -> Self {
        Self { shares: chosen.iter().map(|&set| (set, 1.0)).collect(), rates: vec![0.5; problem.weights.len()] }
    }

    pub fn sets(&self) -> impl Iterator<Item = u32> {
        self.shares.iter().map(|&(set, _)| set)
    }

    /// Drops the working sets that are idle, and takes in up to `most` of the dearest others.
    pub fn renew(&mut self, problem: &Problem, appraisal: &Appraisal, most: usize) {
        let mut old_shares = vec![None; problem.len()];
        for (set, share) in self.shares.drain(..) {
            old_shares[set as usize] = Some(share);
        }
        let is_used = |set: u32| old_shares[set as usize].is_some_and(|share| share > 0.0);
        let last_used =
            appraisal.ranking.iter().rposition(|&(_, set)| is_used(set) && problem.is_budgeted(set)).unwrap_or(0);
        // How many of the sets just taken in hold each element.
        let mut crowding = vec![0u8; problem.weights.len()];
        let mut taken = 0;
        for (rank, &(_, set)) in appraisal.ranking.iter().enumerate() {
            let old_share = old_shares[set as usize];
            let is_promising = old_share.is_some() && rank < last_used;
            if is_used(set) || is_promising || !problem.is_budgeted(set) {
                self.shares.push((set, old_share.unwrap_or(0.0)));
            } else if taken < most && rank < 60 * most && !is_crowded_out(problem, set, &crowding) {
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
    pub fn improve(
        &mut self,
        problem: &Problem,
        weights: &[u32],
        capacities: &[usize],
        steps: usize,
        run: &Run,
    ) -> usize {
        self.shares.sort_unstable_by_key(|&(set, _)| (problem.group(set), set));
        let mut stepper = Stepper::new(self, problem, weights, capacities);
        for _ in (0..steps).take_while(|_| !run.is_over()) {
            stepper.step_shares(&mut self.shares);
            stepper.step_rates(&mut self.rates);
        }
        let work_on_sets: usize = self.sets().map(|set| 2 * problem.sets[set as usize].len() + 16).sum();
        steps * (2 * weights.len() + work_on_sets)
    }

    /// The working sets with the largest shares that there is room for.
    pub fn rounded(&self, problem: &Problem, capacities: &[usize]) -> Vec<u32> {
        let mut shares = self.shares.clone();
        shares.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        let mut room = capacities.to_vec();
        let mut chosen = Vec::new();
        for (set, _) in shares {
            if room[problem.group(set)] > 0 {
                room[problem.group(set)] -= 1;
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
    weights: &'a [u32],
    capacities: &'a [usize],
    /// A set steps by the inverse of its weight, and an element by the inverse of how many working sets hold it.
    share_steps: Vec<f32>,
    rate_steps: Vec<f32>,
    /// Prefix sums of the current prices.
    price_sums: Vec<i64>,
    /// How much more each element is covered than the one before it. It is all 0 between steps.
    cover_changes: Vec<i32>,
    /// Each group's latest multiplier, which is a good guess at its next.
    multipliers: Vec<f32>,
    ascents: Vec<Ascent>,
}

impl<'a> Stepper<'a> {
    fn new(relaxation: &Relaxation, problem: &'a Problem, weights: &'a [u32], capacities: &'a [usize]) -> Self {
        let mut sums = Vec::new();
        prefix_sums(weights.iter().map(|&weight| i64::from(weight)), &mut sums);
        let share_steps = relaxation.sets().map(|set| 1.0 / problem.score(set, &sums).max(1) as f32).collect();
        let rate_steps = problem.depths(relaxation.sets()).into_iter().map(|depth| 1.0 / depth.max(1) as f32).collect();
        let prices =
            relaxation.rates.iter().zip(weights).map(|(rate, &weight)| (rate * ONE) as i64 * i64::from(weight));
        prefix_sums(prices, &mut sums);
        Self {
            problem,
            weights,
            capacities,
            share_steps,
            rate_steps,
            price_sums: sums,
            cover_changes: vec![0; weights.len() + 1],
            multipliers: vec![0.0; capacities.len()],
            ascents: Vec::new(),
        }
    }

    /// Each share rises by its set's worth, and is then projected back within its group's capacity. `shares` are
    /// sorted by group.
    fn step_shares(&mut self, shares: &mut [(u32, f32)]) {
        let problem = self.problem;
        let mut steps = self.share_steps.iter();
        for members in shares.chunk_by_mut(|&(a, _), &(b, _)| problem.group(a) == problem.group(b)) {
            let group = problem.group(members[0].0);
            self.ascents.clear();
            for (&(set, share), &step) in members.iter().zip(&mut steps) {
                let worth = problem.score(set, &self.price_sums) as f32;
                self.ascents.push(Ascent { height: share + step * worth / ONE, step });
            }
            let multiplier = multiplier(&self.ascents, self.capacities[group] as f32, self.multipliers[group]);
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

    /// An element's rate rises while it is covered less than once, and falls while it is covered more.
    fn step_rates(&mut self, rates: &mut [f32]) {
        // Slices of one length spare the loop its bounds checks.
        let elements = self.weights.len();
        let rates = &mut rates[..elements];
        let steps = &self.rate_steps[..elements];
        let changes = &mut self.cover_changes[..elements];
        let sums = &mut self.price_sums[1..][..elements];
        let mut cover = 0i32;
        let mut sum = 0;
        for (element, &weight) in self.weights.iter().enumerate() {
            cover = cover.wrapping_add(std::mem::take(&mut changes[element]));
            let rate = (rates[element] + steps[element] * (1.0 - cover as f32 / ONE)).clamp(0.0, 1.0);
            rates[element] = rate;
            sum += i64::from(rounded_quickly(rate * ONE)) * i64::from(weight);
            sums[element] = sum;
        }
    }
}

/// For a number from 0 to 2^23. Adding 2^23 leaves the whole number in the low bits, more quickly than a checked cast.
fn rounded_quickly(number: f32) -> u32 {
    (number + 8_388_608.0).to_bits() & 0x7f_ffff
}

/// A share after its step up, before it is projected.
struct Ascent {
    height: f32,
    step: f32,
}

impl Ascent {
    fn lowered(&self, multiplier: f32) -> f32 {
        self.height - self.step * multiplier
    }
}

/// The least multiplier, from 0 up, at which the lowered shares, clipped to one, sum to at most `capacity`.
/// It is found by Newton's method from `guess`, with bisection for a step that leaves the bracket.
fn multiplier(ascents: &[Ascent], capacity: f32, guess: f32) -> f32 {
    let mut low = 0.0;
    let mut high = ascents.iter().map(|ascent| ascent.height / ascent.step).fold(0.0, f32::max);
    let mut multiplier = guess.min(high);
    for _ in 0..24 {
        let mut excess = -capacity;
        let mut slope = 0.0;
        for ascent in ascents {
            let share = ascent.lowered(multiplier);
            excess += share.clamp(0.0, 1.0);
            slope += if (0.0..1.0).contains(&share) { ascent.step } else { 0.0 };
        }
        let has_room_to_spare = excess < 0.0 && multiplier == 0.0;
        if excess.abs() < 1e-3 || has_room_to_spare {
            break;
        }
        if excess > 0.0 {
            low = multiplier;
        } else {
            high = multiplier;
        }
        let newton = (multiplier + excess / slope).max(0.0);
        let may_be_zero = low == 0.0 && excess < 0.0;
        let is_in_bracket = newton < high && (newton > low || may_be_zero);
        multiplier = if is_in_bracket { newton } else { (low + high) / 2.0 };
    }
    multiplier
}
