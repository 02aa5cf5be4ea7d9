//! One tiling of each class, by the fewest-first search.

use crate::engine::Halt;
use crate::engine::exact_cover::search::Search;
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
        let guide_in = |(number, branch): (usize, &Branch)| {
            let has_leader = |form: &&Form| branch.taken.first().is_none_or(|leader| form.contains(leader));
            Some((number, forms.iter().filter(has_leader).min()?))
        };
        let (number, guide) = branches.iter().enumerate().find_map(guide_in).expect("each class lies in some branch");
        let first = branches.remove(number);
        let mut options = first.options().to_vec();
        options.sort_by_cached_key(|option| guide.binary_search(option).is_err());

        let strategy = problem.strategy;
        let mut search = Search::new(problem, strategy);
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
