//! Branch and bound, for problems that reduced costs have cut down to few sets.
//!
//! A node either takes the set with the largest fractional share or bans it. Its relaxation starts from
//! its parent's, and the sets that cannot reach the target are dropped at once.

use super::problem::Problem;
use super::relax::{Appraisal, Relaxation};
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
pub(super) struct Search {
    problem: Problem,
    /// The caller's number for each set.
    origins: Vec<u32>,
    pub budget: usize,
    open: Vec<Node>,
}

impl Search {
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
        let (problem, mut done) = (&self.problem, 0);
        while done < work
            && !run.is_over()
            && run.afford(0, 8 * self.open.len() * (problem.weights.len() + problem.len())).is_ok()
        {
            let mut node = self.open.pop()?;
            let (rest, steps) = (target.saturating_sub(node.covered), if node.taken.is_empty() { 120 } else { 40 });
            let mut is_viable = true;
            for _ in 0..3 {
                done += node.relaxation.improve(problem, &node.weights, &node.capacities, steps, run) + 1000;
                let sets = node.relaxation.shares.iter().map(|&(set, _)| set);
                let appraisal = Appraisal::new(problem, &node.weights, node.relaxation.rates.iter().copied(), sets);
                let mut viable = appraisal.viable(problem, &node.capacities, rest);
                viable.sort_unstable();
                node.relaxation.shares.retain(|(set, _)| viable.binary_search(set).is_ok());
                is_viable = !viable.is_empty();
                if !is_viable {
                    break;
                }
            }
            let guess = [node.taken.clone(), node.relaxation.rounded(problem, &node.capacities)].concat();
            if problem.covered(&guess) >= target {
                self.open.push(node);
                return Some(guess.into_iter().map(|set| self.origins[set as usize]).collect());
            }
            if is_viable {
                let shares = &mut node.relaxation.shares;
                let urgency = |place: usize| if shares[place].1 < 0.95 { shares[place].1 } else { 0.05 };
                let place = (0..shares.len()).max_by(|&a, &b| urgency(a).total_cmp(&urgency(b)))?;
                let set = shares.swap_remove(place).0;
                self.open.push(node.clone());
                node.taken.push(set);
                node.capacities[problem.groups[set as usize] as usize] -= 1;
                node.covered += problem
                    .elements(set)
                    .map(|element| u64::from(std::mem::take(&mut node.weights[element])))
                    .sum::<u64>();
                self.open.push(node);
            }
        }
        None
    }
}
