//! Whether a whole cover has a solution, by exact methods whose budgets grow fourfold with each step of effort.

use super::repair::backtrack_then_learn;
use crate::engine::exact_cover::backtrack::Backtrack;
use crate::engine::exact_cover::fewest::restarts;
use crate::engine::exact_cover::{Cover, Verdict, trace};
use crate::run::{Run, Stop};
use crate::tiles::Instance;
use crate::tiles::problem::{Problem, Tree};

/// The steps of the fewest-first search at no effort.
const FIRST_BUDGET: u64 = 200_000;

/// That search is this many steps of effort ahead of the other methods. With a set of pieces, it takes those alone.
const LEAD: u32 = 2;

impl Instance {
    pub(super) fn search_budget(&self, effort: u32) -> u64 {
        let own_effort = if self.is_searched_first() { effort } else { effort + LEAD };
        FIRST_BUDGET << (2 * own_effort).min(40)
    }

    /// `None` while the search has the field to itself.
    pub(super) fn effort_of_other_methods(&self, effort: u32) -> Option<u32> {
        if self.is_searched_first() { effort.checked_sub(LEAD) } else { Some(effort) }
    }

    fn is_searched_first(&self) -> bool {
        self.suits_search() && self.pieces.are_a_set()
    }

    /// Decides `problem`, which has this puzzle's pieces and at most its cells, by the methods that suit those.
    pub(in crate::tiles) fn decide(&self, problem: &Problem, effort: u32, run: &Run) -> Result<Verdict, Stop> {
        let mut verdict = Verdict::Unknown;
        if self.suits_search() {
            verdict = decide_by_search(problem, self.search_budget(effort), effort, run)?;
        }
        if let (Verdict::Unknown, Some(effort)) = (&verdict, self.effort_of_other_methods(effort)) {
            verdict = decide_whole(&problem.cover, effort, run);
        }
        Ok(verdict)
    }
}

/// Short searches, which find a cover soonest, and then one that can show that there is none. Each gets `budget`.
pub(super) fn decide_by_search(problem: &Problem, budget: u64, stream: u32, run: &Run) -> Result<Verdict, Stop> {
    Ok(match restarts::find(&problem.cover, budget, &mut run.random(stream.into()), run) {
        Verdict::Unknown => Tree::new(problem, run)?.first(budget, run),
        verdict => verdict,
    })
}

/// The methods that take the items in order, and then clause learning.
pub(super) fn decide_whole(cover: &Cover, effort: u32, run: &Run) -> Verdict {
    let growth = 1u64 << (2 * effort).min(36);
    let mut random = run.random(effort.into());
    // Search times have heavy tails, so many short tries in fresh orders beat one long one.
    for _ in 0..growth.isqrt() {
        match Backtrack::new(cover, |_, _| random.bits()).first(50_000 * growth.isqrt(), run) {
            Verdict::Unknown if !run.is_over() => {}
            verdict => return verdict,
        }
    }
    let most_states = (1_000_000 * growth / (cover.items() as u64 + 100)).max(200);
    match trace::cheapest(cover, &|_| false, 0, usize::try_from(most_states).unwrap_or(usize::MAX), run) {
        Verdict::Unknown => backtrack_then_learn(cover, 1000 * growth, &mut random, run),
        verdict => verdict,
    }
}
