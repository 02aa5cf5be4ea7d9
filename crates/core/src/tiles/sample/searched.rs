//! Uniform tilings by search: count each branch, then go back into those that the drawn ranks lie in.
//!
//! The search meets one tiling for each class, which takes up as many ranks as the class has tilings. A random symmetry
//! then picks among those.

use std::ops::{ControlFlow, Range};

use num_bigint::BigUint;

use crate::engine::exact_cover::Cover;
use crate::engine::exact_cover::search::Search;
use crate::grid::Cell;
use crate::run::{Progress, Run, Stop};
use crate::tiles::problem::{Branch, Problem, Tree};
use crate::tiles::stream::Source;
use crate::tiles::tiling::Laid;

const BRANCHES: usize = 256;

/// About how many cells the tilings of one batch have together.
const BATCH_CELLS: usize = 1 << 21;

/// Up to this many steps, a set is searched without a look at the sweep. Past the second figure, nothing is searched.
const FEW_STEPS: f64 = 1e9;
const MOST_STEPS: f64 = 1e12;

pub(super) fn is_quicker(problem: &Problem, is_a_set: bool, run: &Run) -> Result<bool, Stop> {
    let tree = Tree::new(problem, run)?;
    let steps = tree.estimate(run)?;
    Ok((is_a_set && steps <= FEW_STEPS) || (steps <= MOST_STEPS && !tree.is_outdone_by_a_sweep(steps, run)))
}

pub(super) struct Searched {
    problem: Problem,
    /// The cell that each item stands for.
    cells: Vec<Cell>,
    /// Each with the ranks of its tilings.
    branches: Vec<(Branch, Range<u128>)>,
    batch: std::vec::IntoIter<Laid>,
    /// The streams of the samples that come after the batch.
    undrawn: Range<u64>,
}

/// One sample, before it is found.
struct Draw {
    rank: u128,
    symmetry: usize,
    stream: u64,
}

impl Searched {
    /// `None` if there is no tiling.
    pub fn new(problem: Problem, cells: Vec<Cell>, samples: u64, run: &Run) -> Result<Option<Self>, Stop> {
        let unranked = problem.branches(1, BRANCHES, run)?;
        let count = |search: &mut Search<&Cover>, (number, branch): (usize, &Branch)| {
            run.report(Progress::Done(number as f64 / unranked.len() as f64));
            let mut count = 0;
            problem.visit_classes::<Stop>(search, branch, run, |_, size| {
                count += size as u128;
                Ok(ControlFlow::Continue(()))
            })?;
            Ok::<u128, Stop>(count)
        };
        let counts = run.map_with(unranked.iter().enumerate(), || problem.search(), count);
        let mut branches = Vec::new();
        let mut total = 0;
        for (branch, count) in unranked.into_iter().zip(counts) {
            let ranks = total..total + count?;
            total = ranks.end;
            branches.push((branch, ranks));
        }
        Ok((total > 0).then(|| Self { problem, cells, branches, batch: Vec::new().into_iter(), undrawn: 0..samples }))
    }

    fn draw(&self, stream: u64, run: &Run) -> Draw {
        let mut random = run.random(stream);
        let total = self.branches.last().map_or(0, |(_, ranks)| ranks.end);
        let rank = u128::try_from(random.below_big(&total.into())).expect("a rank is below the total");
        let symmetry = random.below_big(&BigUint::from(self.problem.symmetries.len()));
        Draw { rank, symmetry: usize::try_from(symmetry).expect("so is a symmetry's number"), stream }
    }

    fn refill(&mut self, run: &Run) -> Result<(), Stop> {
        let size = BATCH_CELLS / (self.cells.len() + 16);
        let streams: Vec<u64> = self.undrawn.by_ref().take(size).collect();
        let mut draws: Vec<Draw> = streams.into_iter().map(|stream| self.draw(stream, run)).collect();
        draws.sort_by_key(|draw| draw.rank);
        let from = |rank: u128| draws.partition_point(|draw| draw.rank < rank);
        let wanted = self
            .branches
            .iter()
            .map(|(branch, ranks)| (branch, ranks.start, &draws[from(ranks.start)..from(ranks.end)]));
        let found = run.map_with(
            wanted.filter(|(_, _, draws)| !draws.is_empty()),
            || self.problem.search(),
            |search, (branch, first_rank, draws)| self.find(search, branch, first_rank, draws, run),
        );
        let mut batch = found.into_iter().collect::<Result<Vec<_>, Stop>>()?.concat();
        batch.sort_by_key(|&(stream, _)| stream);
        self.batch = Vec::from_iter(batch.into_iter().map(|(_, laid)| laid)).into_iter();
        Ok(())
    }

    /// The tilings of `draws`, which are sorted and lie in `branch`, each with its stream.
    fn find(
        &self,
        search: &mut Search<&Cover>,
        branch: &Branch,
        first_rank: u128,
        draws: &[Draw],
        run: &Run,
    ) -> Result<Vec<(u64, Laid)>, Stop> {
        let mut found = Vec::new();
        let mut end = first_rank;
        self.problem.visit_classes::<Stop>(search, branch, run, |options, size| {
            end += size as u128;
            while let Some(draw) = draws.get(found.len()).filter(|draw| draw.rank < end) {
                found.push((draw.stream, self.image(options, draw.symmetry)));
            }
            Ok(if found.len() < draws.len() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        })?;
        Ok(found)
    }

    fn image(&self, options: &[u32], symmetry: usize) -> Laid {
        let images = Vec::from_iter(options.iter().map(|&option| self.problem.image(option, symmetry)));
        Laid::of_options(&self.problem.cover, &self.cells, &images)
    }
}

impl Source for Searched {
    fn next(&mut self, run: &Run) -> Result<Option<Laid>, Stop> {
        run.check()?;
        if self.batch.len() == 0 {
            self.refill(run)?;
        }
        Ok(self.batch.next())
    }
}
