//! Whether a whole cover has a solution, by exact methods whose budgets grow fourfold with each step of effort.

use super::method::{effort_of_other_methods, search_budget};
use super::repair::backtrack_then_learn;
use crate::engine::exact_cover::backtrack::Backtrack;
use crate::engine::exact_cover::fewest::restarts;
use crate::engine::exact_cover::{Cover, Verdict, trace};
use crate::run::{Random, Run, Stop};
use crate::tiles::Instance;
use crate::tiles::problem::{Problem, Tree};

/// A burr's placements shrink far more once symmetry has confined a piece, so the search without that gets little time.
const SHARE_WITHOUT_SYMMETRY: u64 = 8;

impl Instance {
    /// `problem`, which has this instance's pieces, set to the search that finds one tiling soonest.
    pub(in crate::tiles) fn to_decide(&self, problem: Problem) -> Problem {
        if self.has_large_pieces() { problem.by_conflicts() } else { problem }
    }

    /// Decides `problem`, which has this instance's pieces and at most its cells, by the methods that suit those.
    pub(in crate::tiles) fn decide(&self, problem: &Problem, effort: u32, run: &Run) -> Result<Verdict, Stop> {
        let mut verdict = Verdict::Unknown;
        if self.suits_search() {
            verdict = decide_by_search(problem, search_budget(self, effort), effort, run)?;
        }
        if let (Verdict::Unknown, Some(effort)) = (&verdict, effort_of_other_methods(self, effort)) {
            verdict = decide_whole(&problem.cover, effort, run);
        }
        Ok(verdict)
    }
}

/// Short searches, which find a cover soonest, and then one that can show that there is none. Each gets `budget`.
pub(super) fn decide_by_search(problem: &Problem, budget: u64, stream: u32, run: &Run) -> Result<Verdict, Stop> {
    let random = &mut run.random(stream.into());
    let verdict = if problem.is_by_conflicts() {
        let mut options = Vec::from_iter(problem.cover.all());
        random.shuffle(&mut options);
        let mut search = problem.search();
        search.start(&[], &options);
        search.first(budget / SHARE_WITHOUT_SYMMETRY, run)
    } else {
        restarts::find(&problem.cover, budget, random, run)
    };
    Ok(match verdict {
        Verdict::Unknown => Tree::new(problem, run)?.first(budget, run),
        verdict => verdict,
    })
}

/// Backtracking on the items in order. Its times have heavy tails, so many short tries, each with the options in a
/// fresh order, beat one long one.
pub(super) fn restart_in_order(cover: &Cover, tries: u64, steps: u64, random: &mut Random, run: &Run) -> Verdict {
    for _ in 0..tries {
        match Backtrack::new(cover, |_, _| random.bits()).first(steps, run) {
            Verdict::Unknown if !run.is_over() => {}
            verdict => return verdict,
        }
    }
    Verdict::Unknown
}

/// The methods that take the items in order, and then clause learning.
pub(super) fn decide_whole(cover: &Cover, effort: u32, run: &Run) -> Verdict {
    let growth = 1u64 << (2 * effort).min(36);
    let mut random = run.random(effort.into());
    match restart_in_order(cover, growth.isqrt(), 50_000 * growth.isqrt(), &mut random, run) {
        Verdict::Unknown if !run.is_over() => {}
        verdict => return verdict,
    }
    let most_states = (1_000_000 * growth / (cover.items() as u64 + 100)).max(200);
    match trace::cheapest(cover, &|_| false, 0, usize::try_from(most_states).unwrap_or(usize::MAX), run) {
        Verdict::Unknown => backtrack_then_learn(cover, 1000 * growth, &mut random, run),
        verdict => verdict,
    }
}
