//! Branch and bound, for problems that reduced costs have cut down to few sets.
//!
//! A node either takes the set with the largest fractional share or bans it. Its relaxation starts from
//! its parent's, and the sets that cannot reach the target are dropped at once.

use super::appraisal::Appraisal;
use super::problem::Problem;
use super::relax::Relaxation;
use super::simplify::Simplified;
use crate::run::Run;

#[derive(Clone)]
struct Node {
    taken: Vec<u32>,
    /// The weight that the taken sets cover, which is zeroed in `weights`.
    covered: u64,
    weights: Vec<u32>,
    capacities: Vec<usize>,
    relaxation: Relaxation,
}

/// A search for selections that cover `target`, which can be paused and resumed.
pub(super) struct BranchAndBound {
    problem: Problem,
    /// The caller's number for each set.
    origins: Vec<u32>,
    pub budget: usize,
    open: Vec<Node>,
}

impl BranchAndBound {
    /// Searches among `sets` of `whole`, which must hold every set of every selection that is wanted.
    pub fn new(whole: &Problem, sets: &[u32], budget: usize, run: &Run) -> Option<Self> {
        let Simplified { problem, origins: kept, .. } = whole.narrowed(sets).simplified(run)?;
        let relaxation =
            Relaxation { shares: problem.all().map(|set| (set, 0.0)).collect(), ..Relaxation::new(&problem, &[]) };
        let root = Node {
            taken: Vec::new(),
            covered: 0,
            weights: problem.weights.clone(),
            capacities: problem.capacities(budget),
            relaxation,
        };
        Some(Self {
            problem,
            origins: kept.into_iter().map(|set| sets[set as usize]).collect(),
            budget,
            open: vec![root],
        })
    }

    /// Whether nothing that covers the latest target is left to find.
    pub fn is_exhausted(&self) -> bool {
        self.open.is_empty()
    }

    /// Goes on for about `work`, or until it finds a selection that covers `target`, which must never fall.
    pub fn resume(&mut self, target: u64, work: usize, run: &Run) -> Option<Vec<u32>> {
        let problem = &self.problem;
        let bytes_a_node = 8 * (problem.weights.len() + problem.len());
        let mut done = 0;
        while done < work && !run.is_over() && run.afford(0, self.open.len() * bytes_a_node).is_ok() {
            let mut node = self.open.pop()?;
            done += node.drop_hopeless_sets(problem, target, run);
            let guess = [node.taken.clone(), node.relaxation.rounded(problem, &node.capacities)].concat();
            if problem.covered(&guess) >= target {
                self.open.push(node);
                return Some(guess.into_iter().map(|set| self.origins[set as usize]).collect());
            }
            if let Some(set) = node.ban_branching_set() {
                self.open.push(node.clone());
                node.take(set, problem);
                self.open.push(node);
            }
        }
        None
    }
}

impl Node {
    /// Keeps the sets that can still help to cover `target`, and returns the work done.
    fn drop_hopeless_sets(&mut self, problem: &Problem, target: u64, run: &Run) -> usize {
        let lacking = target.saturating_sub(self.covered);
        let steps = if self.taken.is_empty() { 120 } else { 40 };
        let mut done = 0;
        for _ in 0..3 {
            done += self.relaxation.improve(problem, &self.weights, &self.capacities, steps, run) + 1000;
            let appraisal = Appraisal::new(problem, &self.weights, &self.relaxation.rates, self.relaxation.sets());
            let mut viable = appraisal.viable(problem, &self.capacities, lacking);
            viable.sort_unstable();
            self.relaxation.shares.retain(|(set, _)| viable.binary_search(set).is_ok());
            if viable.is_empty() {
                break;
            }
        }
        done
    }

    /// Takes the set to branch on out of those left, if there are any. One that is all but chosen tells little.
    fn ban_branching_set(&mut self) -> Option<u32> {
        let shares = &mut self.relaxation.shares;
        let urgency = |place: usize| if shares[place].1 < 0.95 { shares[place].1 } else { 0.05 };
        let place = (0..shares.len()).max_by(|&a, &b| urgency(a).total_cmp(&urgency(b)))?;
        Some(shares.swap_remove(place).0)
    }

    fn take(&mut self, set: u32, problem: &Problem) {
        self.taken.push(set);
        self.capacities[problem.group(set)] -= 1;
        for element in problem.elements(set) {
            self.covered += u64::from(std::mem::take(&mut self.weights[element]));
        }
    }
}
