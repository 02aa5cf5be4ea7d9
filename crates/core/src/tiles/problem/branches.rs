//! Parts a search among subtrees, so that a symmetric problem is searched about once for each class of tilings.
//!
//! Every tiling takes one of an item's options. Their images under the symmetries fall into classes, and each class
//! gets a branch: its first option is taken, and the earlier classes are barred. A tiling whose first class is K, and
//! which has t options in K, is then met in t / |K| of its images. So each one that is met stands for |K| / t tilings.
//! The symmetries that keep the taken option can part its branch in the same way.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Problem;
use crate::engine::exact_cover::search::Search;
use crate::engine::exact_cover::{Cover, Quota};
use crate::run::{Run, Stop};
use crate::tiles::label::{GAP, kind_of};

#[derive(Clone)]
pub(in crate::tiles) struct Branch {
    pub taken: Vec<u32>,
    /// It may take those from `first_allowed` on. Its siblings share the list.
    pool: Arc<[u32]>,
    first_allowed: usize,
    /// The product of its classes' sizes.
    pub weight: u64,
    /// Those of its classes, each sorted, in which a tiling may have several options.
    pub classes: Vec<Vec<u32>>,
    /// The numbers of the symmetries that it may still be parted by, but for the identity.
    symmetries: Vec<usize>,
    /// The symmetries, but for the identity, that may move one of its tilings to another with its first option. Each
    /// comes with the option that the tiling must have for that, unless every tiling has.
    leading_back: Arc<[(usize, Option<u32>)]>,
}

impl Branch {
    pub fn options(&self) -> &[u32] {
        &self.pool[self.first_allowed..]
    }

    /// The symmetries, but for the identity, that move the tiling of `options` to one with the branch's first option.
    pub(super) fn symmetries_within(&self, options: &[u32]) -> impl Iterator<Item = usize> {
        let applies = |needed: &Option<u32>| needed.is_none_or(|needed| options.contains(&needed));
        self.leading_back.iter().filter(move |(_, needed)| applies(needed)).map(|&(symmetry, _)| symmetry)
    }
}

impl Problem {
    /// Symmetry is used for up to `levels` choices. Then there are plain ones, until there are `least` branches.
    pub fn branches(&self, levels: usize, least: usize, run: &Run) -> Result<Vec<Branch>, Stop> {
        let root = Branch {
            taken: Vec::new(),
            pool: self.cover.all().collect(),
            first_allowed: 0,
            weight: 1,
            classes: Vec::new(),
            symmetries: (1..self.symmetries.len()).collect(),
            leading_back: (1..self.symmetries.len()).map(|symmetry| (symmetry, None)).collect(),
        };
        let mut splitter = Splitter::new(self);
        let mut waiting = VecDeque::from([root]);
        let mut settled = Vec::new();
        while let Some(mut branch) = waiting.pop_front() {
            run.check()?;
            if branch.taken.len() >= levels {
                branch.symmetries.clear();
            }
            let are_too_few = settled.len() + waiting.len() + 1 < least;
            let is_wanted = are_too_few || !branch.symmetries.is_empty();
            match is_wanted.then(|| splitter.children(&branch)).flatten() {
                Some(children) => waiting.extend(children),
                None => settled.push(branch),
            }
        }
        Ok(settled)
    }
}

/// Something of which every tiling takes exactly one option.
#[derive(Clone, Copy)]
enum Item {
    Cell(u32),
    Piece(usize),
}

struct Splitter<'a> {
    problem: &'a Problem,
    search: Search<&'a Cover>,
    /// The cells that a cover of this search need not have an option for.
    is_spare: Vec<bool>,
}

impl<'a> Splitter<'a> {
    fn new(problem: &'a Problem) -> Self {
        let cover = &problem.cover;
        let mut is_spare = vec![false; cover.items()];
        for option in cover.all().filter(|&option| problem.is_by_conflicts() && cover.label(option) == GAP) {
            is_spare[cover.options()[option as usize][0] as usize] = true;
        }
        Self { problem, search: problem.search(), is_spare }
    }

    fn cells(&self, option: u32) -> &'a [u32] {
        &self.problem.cover.options()[option as usize]
    }

    fn kind(&self, option: u32) -> usize {
        kind_of(self.problem.cover.label(option))
    }

    /// `None` if every cell is covered.
    fn children(&mut self, branch: &Branch) -> Option<Vec<Branch>> {
        self.search.start(&branch.taken, branch.options());
        let fitting = self.search.fitting();
        let item = self.best_item(branch, fitting)?;
        let holds_item = |&&option: &&u32| match item {
            Item::Cell(cell) => self.cells(option).contains(&cell),
            Item::Piece(piece) => self.kind(option) == piece,
        };
        let mut met = FxHashSet::default();
        let mut classes: Vec<Vec<u32>> = Vec::new();
        for &option in fitting.iter().filter(holds_item) {
            let images = std::iter::once(option)
                .chain(branch.symmetries.iter().map(|&symmetry| self.problem.image(option, symmetry)));
            if !met.contains(&option) {
                classes.push(images.filter(|&image| met.insert(image)).collect());
            }
        }
        // Barring the large classes early spares the most.
        classes.sort_by_key(|class| Reverse(class.len()));
        let others = fitting.iter().filter(|option| !met.contains(option));
        let pool: Arc<[u32]> = classes.iter().flatten().chain(others).copied().collect();

        let mut children = Vec::new();
        let mut first_allowed = 0;
        for class in classes {
            let size = class.len();
            children.push(self.child(Branch { pool: pool.clone(), first_allowed, ..branch.clone() }, class));
            first_allowed += size;
        }
        Some(children)
    }

    /// `branch`, once it has taken the first option of `class`.
    fn child(&self, mut branch: Branch, mut class: Vec<u32>) -> Branch {
        let leader = class[0];
        branch.taken.push(leader);
        branch.weight *= class.len() as u64;
        let is_of_one_copy = self.is_single(leader) && class.iter().all(|&other| self.kind(other) == self.kind(leader));
        if branch.taken.len() == 1 {
            let mut leading_back = Vec::new();
            for &symmetry in &branch.symmetries {
                match class.iter().find(|&&option| self.problem.image(option, symmetry) == leader) {
                    Some(&option) if option == leader => leading_back.push((symmetry, None)),
                    Some(&option) if !is_of_one_copy => leading_back.push((symmetry, Some(option))),
                    _ => {}
                }
            }
            branch.leading_back = leading_back.into();
        }
        branch.symmetries.retain(|&symmetry| self.problem.image(leader, symmetry) == leader);
        if class.len() > 1 && !is_of_one_copy {
            class.sort_unstable();
            branch.classes.push(class);
        }
        branch
    }

    /// Whether every tiling has exactly one copy of the piece that `option` lays.
    fn is_single(&self, option: u32) -> bool {
        let cover = &self.problem.cover;
        // Where options stand for orbits, a label is not a piece.
        let has_pieces = !self.problem.symmetries.is_empty() && cover.label(option) != GAP;
        has_pieces
            && matches!(cover.claims(option), [claim] if cover.quotas()[claim.quota as usize] == Quota { min: 1, max: 1 })
    }

    /// The open item with about the fewest classes of options.
    fn best_item(&self, branch: &Branch, fitting: &[u32]) -> Option<Item> {
        let cover = &self.problem.cover;
        let mut by_cell = vec![0; cover.items()];
        let mut by_piece = std::collections::BTreeMap::new();
        for &option in fitting {
            for &cell in self.cells(option) {
                by_cell[cell as usize] += 1;
            }
            if self.is_single(option) {
                *by_piece.entry(self.kind(option)).or_insert(0) += 1;
            }
        }
        let covered: FxHashSet<u32> = branch.taken.iter().flat_map(|&option| self.cells(option)).copied().collect();
        let cells = (0..).zip(by_cell).filter(|(cell, _)| !covered.contains(cell) && !self.is_spare[*cell as usize]);
        let cells = cells.map(|(cell, options)| (Item::Cell(cell), options));
        let pieces = by_piece.into_iter().map(|(piece, options)| (Item::Piece(piece), options));
        let classes = |&(item, options): &(Item, usize)| {
            let keeps = |&&symmetry: &&usize| match item {
                Item::Cell(cell) => self.problem.symmetries[symmetry].cells[cell as usize] == cell,
                Item::Piece(piece) => self.problem.symmetries[symmetry].keeps(piece),
            };
            options.div_ceil(1 + branch.symmetries.iter().filter(keeps).count())
        };
        pieces.chain(cells).min_by_key(classes).map(|(item, _)| item)
    }
}
