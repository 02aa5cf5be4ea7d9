//! Branch and bound, for problems that reduced costs have cut down to few sets.
//!
//! Where costs differ, there is a root for each mix of them. A node either takes the set with the largest fractional
//! share or bans it. Its relaxation starts from its parent's, the sets that cannot reach the target are dropped at
//! once, and what is left is simplified again, so the problems shrink quickly on the way down.

use std::sync::Arc;

use gridcover_base::run::Run;

use super::lagrangian::{Lagrangian, scaled};
use super::mixes::{mixes, regrouped};
use super::problem::Problem;
use super::relax::Relaxation;
use super::simplify::Simplified;

/// A node relaxes in turns of this many steps.
const NODE_STEPS: usize = 30;

/// A turn that leaves this share of the slack has stalled, and after so many of those the node branches.
const STALLED_SLACK: f32 = 0.85;
const MOST_STALLS: usize = 2;

/// What is left of the problem at some node, which its descendants share until they simplify it again.
struct Rest {
    problem: Problem,
    /// The caller's number for each set.
    origins: Vec<u32>,
}

#[derive(Clone)]
struct Node {
    rest: Arc<Rest>,
    /// The sets that were taken on the way to `rest`, by the caller's numbers, and the weight that they cover.
    taken: Vec<u32>,
    covered: u64,
    capacities: Vec<u64>,
    /// Its working sets are all those that are still allowed.
    relaxation: Relaxation,
}

/// A search for selections that cover `target`, which can be paused and resumed.
pub(super) struct BranchAndBound {
    pub budget: u64,
    /// How many sets it started with.
    pub sets: usize,
    open: Vec<Node>,
}

impl BranchAndBound {
    /// Searches among the working sets of `start`, which must hold every set of every selection that is wanted.
    pub fn new(whole: &Problem, start: Relaxation, budget: u64, target: u64, run: &Run) -> Option<Self> {
        let sets = start.shares.len();
        let origins = Vec::from_iter(start.sets());
        let shares = (0..).zip(start.shares).map(|(number, (_, share))| (number, share)).collect();
        let mut root = Node {
            rest: Arc::new(Rest { problem: whole.narrowed(&origins), origins }),
            taken: Vec::new(),
            covered: 0,
            capacities: whole.capacities(budget),
            relaxation: Relaxation { shares, rates: start.rates },
        };
        let open = match root.simplify(None, run) {
            Simplifying::Done => root.split_by_mix(budget, target),
            Simplifying::Impossible => Vec::new(),
            Simplifying::CutShort => return None,
        };
        Some(Self { budget, sets, open })
    }

    /// Whether nothing that covers the latest target is left to find.
    pub fn is_exhausted(&self) -> bool {
        self.open.is_empty()
    }

    /// Goes on for about `work`, or until it finds a selection that covers `target`, which must never fall.
    pub fn resume(&mut self, target: u64, work: usize, run: &Run) -> Option<Vec<u32>> {
        let mut done = 0;
        while done < work && !run.is_over() && run.afford(0, self.open.iter().map(Node::bytes).sum()).is_ok() {
            let mut node = self.open.pop()?;
            done += node.drop_hopeless_sets(target, run);
            if let Some(found) = node.rounded(target) {
                self.open.push(node);
                return Some(found);
            }
            let mut with_it = node.clone();
            let Some(set) = node.ban_branching_set() else { continue };
            match with_it.simplify(Some(set), run) {
                Simplifying::Done => self.open.extend([node, with_it]),
                Simplifying::Impossible => self.open.push(node),
                Simplifying::CutShort => {
                    self.open.push(with_it);
                    return None;
                }
            }
        }
        None
    }
}

enum Simplifying {
    Done,
    /// A required element can no longer be covered.
    Impossible,
    /// By a limit. The node is as it was.
    CutShort,
}

impl Node {
    fn bytes(&self) -> usize {
        let problem = &self.rest.problem;
        problem.sets.bytes() / Arc::strong_count(&self.rest) + 16 * (problem.weights.len() + problem.len())
    }

    /// Takes a set if one is given, and starts a smaller problem with the sets that are still allowed.
    fn simplify(&mut self, taken: Option<u32>, run: &Run) -> Simplifying {
        let Rest { problem, origins } = &*self.rest;
        let mut capacities = self.capacities.clone();
        if let Some(set) = taken {
            capacities[problem.group(set)] -= problem.cost(set);
        }
        let is_allowed = |set: u32| Some(set) != taken && problem.cost(set) <= capacities[problem.group(set)];
        let (left, shares): (Vec<u32>, Vec<f32>) =
            self.relaxation.shares.iter().copied().filter(|&(set, _)| is_allowed(set)).unzip();
        let Some((rest, covered)) = problem.after_taking(taken.as_slice(), &left) else {
            return Simplifying::Impossible;
        };
        let Some(Simplified { problem: smaller, origins: kept, numbers }) = rest.simplified(&[], run) else {
            return Simplifying::CutShort;
        };

        let mut rates = vec![0.0; smaller.weights.len()];
        for ((&number, &weight), &rate) in numbers.iter().zip(&rest.weights).zip(&self.relaxation.rates) {
            rates[number as usize] += rate * weight as f32 / smaller.weights[number as usize].max(1) as f32;
        }
        self.relaxation =
            Relaxation { shares: (0..).zip(kept.iter().map(|&set| shares[set as usize])).collect(), rates };
        self.taken.extend(taken.map(|set| origins[set as usize]));
        self.covered += covered;
        self.capacities = capacities;
        let origins = kept.iter().map(|&set| origins[left[set as usize] as usize]).collect();
        self.rest = Arc::new(Rest { problem: smaller, origins });
        Simplifying::Done
    }

    /// A node for each mix of costs, in which the sets of each cost are a group that is only counted.
    fn split_by_mix(self, budget: u64, target: u64) -> Vec<Self> {
        let Rest { problem, origins } = &*self.rest;
        let lagrangian = Lagrangian::new(problem, &self.relaxation.rates, problem.all());
        let Some(mixes) = mixes(problem, &lagrangian, budget, target) else { return vec![self] };
        let rest = Arc::new(Rest { problem: regrouped(problem), origins: origins.clone() });
        let for_mix =
            |counts| Self { rest: rest.clone(), capacities: [problem.capacities(0), counts].concat(), ..self.clone() };
        mixes.into_iter().map(for_mix).collect()
    }

    /// Keeps the sets that can still help to cover `target`, and returns the work done. It relaxes for as long as the
    /// bound falls quickly.
    fn drop_hopeless_sets(&mut self, target: u64, run: &Run) -> usize {
        let mut done = 0;
        let mut least_slack = i128::MAX;
        let mut stalls = 0;
        loop {
            let problem = &self.rest.problem;
            let lacking = target.saturating_sub(self.covered);
            let lagrangian = Lagrangian::new(problem, &self.relaxation.rates, self.relaxation.sets());
            let mut is_viable = vec![false; problem.len()];
            for set in lagrangian.viable(problem, &self.capacities, lacking) {
                is_viable[set as usize] = true;
            }
            self.relaxation.shares.retain(|&(set, _)| is_viable[set as usize]);
            let slack = lagrangian.fill(problem, &self.capacities).bound - scaled(lacking);
            stalls += usize::from(slack as f32 >= STALLED_SLACK * least_slack as f32);
            least_slack = least_slack.min(slack);
            done += 1000 + 20 * problem.len();
            if self.relaxation.shares.is_empty() || stalls >= MOST_STALLS || run.is_over() {
                return done;
            }
            if 2 * self.relaxation.shares.len() < problem.len() {
                done += 4 * problem.entries();
                if matches!(self.simplify(None, run), Simplifying::Impossible) {
                    self.relaxation.shares.clear();
                    return done;
                }
            }
            done += self.relaxation.improve(&self.rest.problem, &self.capacities, NODE_STEPS, run);
        }
    }

    /// The taken sets with those that have the largest shares, if they cover `target`.
    fn rounded(&self, target: u64) -> Option<Vec<u32>> {
        let Rest { problem, origins } = &*self.rest;
        let guess = self.relaxation.rounded(problem, &self.capacities);
        let is_enough = self.covered + problem.covered(&guess)? >= target;
        is_enough.then(|| self.taken.iter().copied().chain(guess.iter().map(|&set| origins[set as usize])).collect())
    }

    /// Takes the set to branch on out of those left, if there are any. One that is all but chosen tells little.
    fn ban_branching_set(&mut self) -> Option<u32> {
        let shares = &mut self.relaxation.shares;
        let urgency = |place: usize| if shares[place].1 < 0.95 { shares[place].1 } else { 0.05 };
        let place = (0..shares.len()).max_by(|&a, &b| urgency(a).total_cmp(&urgency(b)))?;
        Some(shares.swap_remove(place).0)
    }
}
