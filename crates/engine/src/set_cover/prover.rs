//! Raises the bound: by duals, and once they leave few sets viable, by exact search.
//!
//! 1. The linear relaxation is improved for a while, and its duals give a Lagrangian bound.
//! 2. Where sets differ in cost, the bound is raised past every mix of whole sets that those duals rule out.
//! 3. Reduced-cost fixing strikes out each set that cannot be in a better selection than the best so far.
//! 4. Once the duals have stalled, branch and bound searches the sets that are left, or branch and cut for a full cover.
//!    While too many are left for that, the cheapest mixes are ruled out one at a time, each with duals of its own.
//!
//! A search is resumed from round to round. If it runs out of branches, the best selection is optimal.

use gridcover_base::run::Stop;
use rustc_hash::FxHashMap;

use super::cuts::BranchAndCut;
use super::duals::Certificate;
use super::exact::BranchAndBound;
use super::lagrangian::Lagrangian;
use super::mix_prover::MixProver;
use super::mixes::cheapest_mix;
use super::relax::{Relaxation, STEPS};
use super::task::Task;
use super::{BUDGETED, Choice, Goal};

/// An exact search starts only among this many sets or fewer.
const MOST_SEARCHED: usize = 4000;

/// Duals have stalled once a round leaves more than this share of the gap.
const STALLED_GAP: f32 = 0.8;

/// The share of its headroom that the relaxation's budget keeps from one round to the next.
const HEADROOM_KEPT: f32 = 0.75;

/// A set with a smaller share than this is not counted as in use.
const LEAST_USE: f32 = 0.02;

/// How many of the dearest sets local search gets. It needs a dozen or so rivals for each chosen set, since most are
/// near copies of each other, and a floor for small selections. Each of its moves scans them all, so more would slow it.
fn favoured_count(best: &Choice) -> usize {
    500 + 12 * best.sets.len()
}

/// How many sets join the relaxation at a time: enough to replace the whole selection twice over, and few enough that
/// its steps stay far cheaper than a pass over every set.
fn renewed_count(best: &Choice) -> usize {
    200 + 2 * best.sets.len()
}

pub(super) struct Prover {
    /// The sets that local search should choose among.
    pub favoured: Vec<u32>,
    pub bound: u64,
    pub certificate: Certificate,
    relaxation: Relaxation,
    search: Option<BranchAndBound>,
    /// Where it suits a full cover, it takes the place of `search`.
    cuts: Option<BranchAndCut>,
    /// It takes the place of a search for as long as too many sets are viable for one.
    mix_prover: Option<MixProver>,
    /// The share of the gap by which the relaxation's budget lies above the bound.
    headroom: f32,
    have_duals_stalled: bool,
}

impl Prover {
    pub fn new(task: &Task, best: &Choice) -> Self {
        Self {
            favoured: Vec::new(),
            bound: 0,
            certificate: Certificate::default(),
            relaxation: Relaxation::new(task.searched(), &best.sets),
            search: None,
            cuts: BranchAndCut::new(task),
            mix_prover: None,
            headroom: if task.problem.has_required() { 1.0 } else { 0.0 },
            have_duals_stalled: false,
        }
    }

    /// Raises the bound, and returns selections that may be better than `best`.
    pub fn advance(&mut self, task: &Task, best: &Choice, work: usize) -> Vec<Vec<u32>> {
        let gap_before = best.cost - self.bound;
        let relaxing = if self.is_searching() { work / 4 } else { work };
        let Some(lagrangian) = self.relax(task, best, relaxing) else { return Vec::new() };
        self.headroom *= HEADROOM_KEPT;
        if let Goal::Need(need) = task.goal {
            self.bound = cheapest_mix(task.problem, &lagrangian, need, self.bound..best.cost, &[]).0;
        }
        if self.bound >= best.cost || task.run.is_over() {
            return Vec::new();
        }

        // To beat `best`, a selection must cover `target` within `budget`.
        let (budget, target) = match task.goal {
            Goal::Budget(budget) => (budget, best.covered + 1),
            Goal::Need(need) => (best.cost - 1, need),
        };
        let capacities = task.problem.capacities(budget);
        let mut found = vec![self.relaxation.rounded(task.problem, &capacities)];
        self.search.take_if(|search| search.budget != budget);
        // While the duals close the gap quickly, they are cheaper than a search, and make it smaller.
        self.have_duals_stalled = (best.cost - self.bound) as f32 > STALLED_GAP * gap_before as f32;
        if let Some(cuts) = &mut self.cuts {
            // It rules out a cover that costs just the bound, rather than all that beat `best`, so a run that is cut short
            // has something to show. `cheapest_mix` then raises the bound to the next whole number of sets.
            let viable = lagrangian.viable(task.problem, &task.problem.capacities(self.bound), target);
            if self.have_duals_stalled
                && let Some(finding) = cuts.advance(task.problem, &viable, self.bound + 1, work, &task.run)
            {
                self.bound = self.bound.max(finding.bound);
                found.push(finding.sets);
            }
            return found;
        }
        if self.have_duals_stalled {
            self.start_search(task, &lagrangian.viable(task.problem, &capacities, target), budget, target);
        }
        if let Some(search) = &mut self.search {
            found.extend(search.resume(target, work, &task.run));
            if search.is_exhausted() {
                self.bound = best.cost;
            }
        } else if let Goal::Need(need) = task.goal {
            if self.have_duals_stalled && self.mix_prover.is_none() {
                self.mix_prover = MixProver::new(task, &self.relaxation);
            }
            if let Some(prover) = &mut self.mix_prover {
                self.bound = prover.advance(task, &lagrangian, need, self.bound..best.cost, work);
            }
        }
        found
    }

    /// Whether the duals have stalled, with no search to take over from them. A bound on the cost rises in whole steps,
    /// so it never tells that.
    pub fn is_stuck(&self, goal: Goal) -> bool {
        matches!(goal, Goal::Budget(_)) && self.have_duals_stalled && !self.is_searching()
    }

    fn is_searching(&self) -> bool {
        self.search.is_some() || self.mix_prover.is_some() || (self.cuts.is_some() && self.have_duals_stalled)
    }

    pub fn sets_in_use(&self) -> impl Iterator<Item = u32> {
        self.relaxation.shares.iter().filter(|&&(_, share)| share > LEAST_USE).map(|&(set, _)| set)
    }

    /// A search that is under way is started afresh only from far fewer sets.
    fn start_search(&mut self, task: &Task, viable: &[u32], budget: u64, target: u64) {
        let most = self.search.as_ref().map_or(MOST_SEARCHED, |search| search.sets / 2);
        if viable.len() > most || !task.problem.can_copy(viable, &task.run) {
            return;
        }
        let shares: FxHashMap<u32, f32> = self.relaxation.shares.iter().copied().collect();
        let start = Relaxation {
            shares: viable.iter().map(|set| (*set, shares.get(set).copied().unwrap_or(0.0))).collect(),
            rates: task.whole_rates(&self.relaxation.rates),
        };
        self.search = BranchAndBound::new(task.problem, start, budget, target, &task.run);
    }

    /// Improves the duals for about `work`, and returns the whole problem's Lagrangian at the last of them.
    fn relax(&mut self, task: &Task, best: &Choice, work: usize) -> Option<Lagrangian> {
        let searched = task.searched();
        let mut done = 0;
        loop {
            let budget = match task.goal {
                Goal::Budget(budget) => budget,
                Goal::Need(_) => self.budget_to_relax(best),
            };
            done += self.relaxation.improve(searched, &searched.capacities(budget), STEPS, &task.run);
            done += task.work_to_evaluate();
            // A deadline leaves time for one more bound, and an interruption does not.
            if task.run.check() == Err(Stop::Cancelled) {
                return None;
            }
            let mut lagrangian = Lagrangian::new(searched, &self.relaxation.rates, searched.all());
            self.relaxation.renew(searched, &lagrangian, BUDGETED as usize..BUDGETED as usize + 1, renewed_count(best));
            let is_last = done >= work || task.run.is_over();
            // A sample's bound does not hold for the whole, whose own is too slow to make each time.
            if task.sample.is_some() {
                if !is_last {
                    continue;
                }
                let whole = task.problem;
                lagrangian = Lagrangian::new(whole, &task.whole_rates(&self.relaxation.rates), whole.all());
            }
            self.take_bound(task, &lagrangian);
            if is_last || self.bound >= best.cost {
                let ranked = lagrangian.ranking.iter().map(|valued| valued.set);
                let dearest = ranked.filter(|&set| task.problem.is_budgeted(set)).take(favoured_count(best));
                self.favoured = dearest.chain(self.relaxation.sets()).collect();
                return Some(lagrangian);
            }
        }
    }

    /// The smallest budget that is not yet ruled out gives the duals that could rule it out. But one that cannot pay
    /// for the required elements drives their duals up without end, so then it is neared from above.
    fn budget_to_relax(&self, best: &Choice) -> u64 {
        let gap = best.cost.saturating_sub(self.bound + 1);
        (self.bound + (self.headroom * gap as f32) as u64).max(1)
    }

    /// Keeps the bound that `lagrangian` gives, with its duals, if it is the best so far.
    fn take_bound(&mut self, task: &Task, lagrangian: &Lagrangian) {
        let problem = task.problem;
        let (bound, budget) = match task.goal {
            Goal::Budget(budget) => {
                let most = lagrangian.most_covered(problem, &problem.capacities(budget));
                (task.total.saturating_sub(most), budget)
            }
            Goal::Need(need) => {
                let least = lagrangian.least_budget(problem, need);
                (least, least.saturating_sub(1))
            }
        };
        if bound > self.certificate.bound {
            self.certificate =
                Certificate::new(bound, task.whole_rates(&self.relaxation.rates), problem, lagrangian, budget);
            self.bound = self.bound.max(bound);
        }
    }
}
