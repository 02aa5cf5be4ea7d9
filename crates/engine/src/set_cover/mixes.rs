//! The ways to spend a budget on sets of a few different costs.
//!
//! A relaxation spends its last money on a fraction of a set, which no selection can. Once it is settled how many sets
//! of each cost there are, that slack is gone, and most such mixes are ruled out by the duals at once.

use std::ops::Range;

use super::lagrangian::{Lagrangian, Valued, scaled};
use super::problem::{BUDGETED, Problem, Terms};

/// With more mixes than this, or more steps to find them, the budget is better searched as it is.
const MOST_MIXES: usize = 400;
const MOST_STEPS: usize = 100_000;

/// The budgeted sets of one cost.
struct Class {
    cost: u64,
    /// The worth of its best none, one, two and so on.
    worths: Vec<i128>,
    /// The worthiest set for its cost, of this class and the later ones.
    best_from_here: Valued,
}

/// The mixes that may cover `target` within `budget`, as far as `lagrangian` can tell, with the most promising last.
/// `None` if they are too many.
///
/// A mix says how many sets of each cost there are, the highest first. Any selection that is wanted fits within one.
pub(super) fn mixes(problem: &Problem, lagrangian: &Lagrangian, budget: u64, target: u64) -> Option<Vec<Vec<u64>>> {
    let classes = classes(problem, lagrangian);
    let mut search = Search::new(&classes);
    search.extend(budget, lacking(problem, lagrangian, target))?;
    search.found.sort();
    Some(search.found.into_iter().map(|(_, counts)| counts).collect())
}

/// The least of `budgets` for which some mix may cover `target`, or else their end, with that mix if it is known.
///
/// Mixes that cost less than the first of `budgets`, and those within one that is `ruled_out`, are known not to. Only
/// the mixes with no money for another set are looked at: one that may cover `target` lies within such a mix, which is
/// worth no less and costs no less, and so is not known to fail either.
pub(super) fn cheapest_mix(
    problem: &Problem,
    lagrangian: &Lagrangian,
    target: u64,
    mut budgets: Range<u64>,
    ruled_out: &[Vec<u64>],
) -> (u64, Option<Vec<u64>>) {
    let classes = classes(problem, lagrangian);
    let lacking = lacking(problem, lagrangian, target);
    let least = budgets.start;
    let is_open = |counts: &Vec<u64>| {
        let cost: u64 = classes.iter().zip(counts).map(|(class, count)| class.cost * count).sum();
        let is_within = |other: &Vec<u64>| counts.iter().zip(other).all(|(count, most)| count <= most);
        cost >= least && !ruled_out.iter().any(is_within)
    };
    let mut cheapest = None;
    while !budgets.is_empty() {
        let middle = budgets.start.midpoint(budgets.end);
        let mut search = Search::new(&classes);
        let is_complete = search.extend(middle, lacking).is_some();
        let open = search.found.into_iter().map(|(_, counts)| counts).find(is_open);
        if is_complete && open.is_none() {
            budgets.start = middle + 1;
        } else {
            budgets.end = middle;
            cheapest = open.filter(|_| is_complete);
        }
    }
    (budgets.start, cheapest)
}

/// Whether so many sets of each cost, the highest first, may cover `target`, as far as `lagrangian` can tell.
pub(super) fn may_cover(problem: &Problem, lagrangian: &Lagrangian, counts: &[u64], target: u64) -> bool {
    let classes = classes(problem, lagrangian);
    let worth: i128 = classes.iter().zip(counts).map(|(class, &count)| class.worths[count as usize]).sum();
    worth >= lacking(problem, lagrangian, target)
}

/// `problem` with a further free group for the budgeted sets of each cost, the highest first, which are only counted.
pub(super) fn regrouped(problem: &Problem) -> Problem {
    let mut costs: Vec<u64> =
        problem.all().filter(|&set| problem.is_budgeted(set)).map(|set| problem.cost(set)).collect();
    costs.sort_unstable_by(|a, b| b.cmp(a));
    costs.dedup();
    let mut regrouped = Problem { free_groups: problem.free_groups + costs.len(), ..problem.clone() };
    for terms in regrouped.terms.iter_mut().filter(|terms| terms.group == BUDGETED) {
        let class = costs.partition_point(|&cost| cost > terms.cost);
        *terms = Terms { group: (1 + problem.free_groups + class) as u32, cost: 1, ..*terms };
    }
    regrouped
}

/// The worth that the budgeted sets must have between them.
fn lacking(problem: &Problem, lagrangian: &Lagrangian, target: u64) -> i128 {
    scaled(target) - lagrangian.fill(problem, &problem.capacities(0)).bound
}

fn classes(problem: &Problem, lagrangian: &Lagrangian) -> Vec<Class> {
    let budgeted = lagrangian.ranking.iter().filter(|valued| problem.is_budgeted(valued.set));
    let mut sets: Vec<Valued> = budgeted.clone().copied().collect();
    // The sort is stable, so each class stays in order of worth.
    sets.sort_by_key(|valued| std::cmp::Reverse(valued.cost));
    let mut classes = Vec::new();
    for members in sets.chunk_by(|a, b| a.cost == b.cost) {
        let cost = members[0].cost;
        let mut worths = vec![0];
        for member in members {
            worths.push(worths[worths.len() - 1] + i128::from(member.worth));
        }
        let best_from_here = *budgeted.clone().find(|valued| valued.cost <= cost).unwrap_or(&members[0]);
        classes.push(Class { cost, worths, best_from_here });
    }
    classes
}

struct Search<'a> {
    classes: &'a [Class],
    /// For the classes that are settled.
    counts: Vec<u64>,
    /// Each with the worth that it has to spare.
    found: Vec<(i128, Vec<u64>)>,
    steps: usize,
}

impl<'a> Search<'a> {
    fn new(classes: &'a [Class]) -> Self {
        Self { classes, counts: Vec::new(), found: Vec::new(), steps: 0 }
    }

    /// Settles the other classes, which have `money` to find the worth that is `lacking`. `None` once it gives up.
    fn extend(&mut self, money: u64, lacking: i128) -> Option<()> {
        self.steps += 1;
        if self.steps > MOST_STEPS || self.found.len() > MOST_MIXES {
            return None;
        }
        let Some(class) = self.classes.get(self.counts.len()) else {
            let has_room_for =
                |(class, &count): (&Class, &u64)| class.cost <= money && count + 1 < class.worths.len() as u64;
            let is_within_another = self.classes.iter().zip(&self.counts).any(has_room_for);
            if lacking <= 0 && !is_within_another {
                self.found.push((-lacking, self.counts.clone()));
            }
            return Some(());
        };
        if class.best_from_here.pro_rata(money) < lacking {
            return Some(());
        }
        let most = (money / class.cost).min(class.worths.len() as u64 - 1);
        let is_last = self.counts.len() + 1 == self.classes.len();
        for count in if is_last { most } else { 0 }..=most {
            self.counts.push(count);
            self.extend(money - count * class.cost, lacking - class.worths[count as usize])?;
            self.counts.pop();
        }
        Some(())
    }
}
