//! One tiling of each class, by the fewest-first search.

use crate::engine::Halt;
use crate::engine::exact_cover::fewest::Search;
use crate::grid::Cell;
use crate::run::{Run, Stop};
use crate::tiles::problem::{Branch, Form, Problem};
use crate::tiles::stream::Source;
use crate::tiles::tiling::Laid;

pub(super) struct Searched {
    search: Search<Problem>,
    /// Those still to finish. The last is being searched.
    branches: Vec<Branch>,
    /// The cell that each item stands for.
    cells: Vec<Cell>,
}

impl Searched {
    /// Starts with the class of a known tiling, which has these `forms`.
    pub fn new(problem: Problem, cells: Vec<Cell>, forms: &[Form], run: &Run) -> Result<Self, Stop> {
        let mut branches = problem.branches(1, 1, run)?;
        let guide_in = |(number, branch)| Some((number, problem.least_in(forms, branch)?));
        let (number, guide) = branches.iter().enumerate().find_map(guide_in).expect("each class lies in some branch");
        let first = branches.remove(number);
        let mut options = first.options().to_vec();
        options.sort_by_cached_key(|&option| !problem.is_in(option, guide));

        let mut search = Search::new(problem);
        search.start(&first.taken, &options);
        branches.push(first);
        Ok(Self { search, branches, cells })
    }
}

impl Source for Searched {
    fn next(&mut self, run: &Run) -> Result<Option<Laid>, Stop> {
        while let Some(branch) = self.branches.last() {
            while self.search.find_next(u64::MAX, run).map_err(Halt::into_stop)? {
                let chosen = self.search.chosen();
                let problem = self.search.problem();
                if problem.class_size(&chosen, branch).is_some() {
                    return Ok(Some(Laid::of_options(&problem.cover, &self.cells, &chosen)));
                }
            }
            self.branches.pop();
            if let Some(next) = self.branches.last() {
                self.search.start(&next.taken, next.options());
            }
        }
        Ok(None)
    }
}
