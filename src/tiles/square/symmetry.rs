//! The symmetries of a puzzle, and what they save or make necessary.

use crate::engine::exact_cover::{Claim, Cover};
use crate::grid::{Bounds, Cell, Symmetry};
use crate::tiles::square::GAP;
use crate::tiles::{Copies, Puzzle};

/// The turns and mirrorings that map both the free cells and the piece set to themselves.
pub(in crate::tiles) struct Group {
    /// The identity comes first.
    pub members: Vec<Member>,
}

pub(in crate::tiles) struct Member {
    symmetry: Symmetry,
    bounds: Bounds,
    /// The piece that each piece becomes.
    kinds: Vec<usize>,
}

impl Member {
    pub fn apply(&self, cell: Cell) -> Cell {
        self.bounds.outer(self.symmetry.apply(self.bounds.inner(cell), self.bounds.rows, self.bounds.cols))
    }

    /// The item that each item becomes, where the items are the free `cells`.
    pub fn permutation(&self, puzzle: &Puzzle, cells: &[Cell]) -> Vec<u32> {
        let mut numbers = puzzle.board.free.map(|_| 0);
        cells.iter().zip(0..).for_each(|(&cell, number)| numbers[cell] = number);
        cells.iter().map(|&cell| numbers[self.apply(cell)]).collect()
    }

    /// The cover whose solutions are those of `cover` that this symmetry maps to themselves. Its items are
    /// the orbits of cells, and its options the orbits of placements that do not overlap themselves.
    pub fn fixed_cover(&self, puzzle: &Puzzle, cells: &[Cell], cover: &Cover, claims: &[Option<Claim>]) -> Cover {
        let next = self.permutation(puzzle, cells);
        let (mut orbits, mut count) = (vec![u32::MAX; cells.len()], 0);
        for mut item in 0..cells.len() {
            count += u32::from(orbits[item] == u32::MAX);
            while orbits[item] == u32::MAX {
                (orbits[item], item) = (count - 1, next[item] as usize);
            }
        }
        let mut fixed = Cover::new(count as usize, count as usize, cover.quotas().to_vec());
        'options: for (items, option) in cover.options().iter().zip(0..) {
            let (mut label, mut image, mut total) = (cover.label(option), items.to_vec(), Vec::<Claim>::new());
            loop {
                if let Some(claim) = claims[if label == GAP { claims.len() - 1 } else { label as usize }] {
                    match total.iter_mut().find(|known| known.quota == claim.quota) {
                        Some(known) => known.copies += 1,
                        None => total.push(claim),
                    }
                }
                image.iter_mut().for_each(|item| *item = next[*item as usize]);
                image.sort_unstable();
                label = if label == GAP { GAP } else { self.kinds[label as usize] as u32 };
                if image == items {
                    break;
                }
                // The least placement of an orbit stands for it.
                if *image < *items || image.iter().any(|item| items.contains(item)) {
                    continue 'options;
                }
            }
            image.iter_mut().for_each(|item| *item = orbits[*item as usize]);
            image.sort_unstable();
            image.dedup();
            fixed.add(&mut image, &total, label);
        }
        fixed
    }
}

impl Group {
    pub fn of(puzzle: &Puzzle) -> Self {
        let free = || puzzle.board.free.find(|is_free| is_free);
        let bounds = Bounds::around(free()).unwrap_or(Bounds { corner: Cell::default(), rows: 1, cols: 1 });
        let member = |symmetry| {
            let member = Member { symmetry, bounds, kinds: puzzle.pieces.permutation(symmetry)? };
            free().all(|cell| puzzle.board.is_free(member.apply(cell))).then_some(member)
        };
        Self { members: Symmetry::all().filter_map(member).collect() }
    }

    /// Smaller puzzles whose counts, each times its weight, add up to the puzzle's. A piece with a single
    /// copy is laid first, in one place from each set of symmetric places: the one nearest the start of `cells`.
    pub fn pinned(&self, puzzle: &Puzzle, cells: &[Cell], cover: &Cover) -> Option<Vec<(Puzzle, usize)>> {
        let placements =
            |kind: usize| (0..cover.options().len() as u32).filter(move |&option| cover.label(option) == kind as u32);
        let keeping = |kind: usize| self.members.iter().filter(move |member| member.kinds[kind] == kind);
        let singles =
            (0..puzzle.pieces.kinds.len()).filter(|&kind| puzzle.pieces.kinds[kind].copies == Copies::exactly(1));
        let kind = singles
            .filter(|&kind| keeping(kind).count() > 1)
            .min_by_key(|&kind| placements(kind).count() / keeping(kind).count())?;
        let permutations: Vec<_> = keeping(kind).map(|member| member.permutation(puzzle, cells)).collect();
        let pin = |option: u32| {
            let items = &cover.options()[option as usize];
            let mut images: Vec<Vec<u32>> =
                permutations.iter().map(|next| items.iter().map(|&item| next[item as usize]).collect()).collect();
            images.iter_mut().for_each(|image| image.sort_unstable());
            images.sort_unstable();
            images.dedup();
            (images[0] == items).then(|| {
                let mut rest = puzzle.clone();
                rest.pieces.kinds.remove(kind);
                items.iter().for_each(|&item| rest.board.free[cells[item as usize]] = false);
                (rest, images.len())
            })
        };
        Some(placements(kind).filter_map(pin).collect())
    }
}
