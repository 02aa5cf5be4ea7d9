//! Where pieces fit on a board, and the exact cover that this makes.

use super::{Allowance, Group, Stance};
use crate::collections::Lists;
use crate::engine::exact_cover::Cover;
use crate::grid::{Cell, Grid};
use crate::run::{Run, Stop};
use crate::tiles::Instance;
use crate::tiles::label::GAP;
use crate::tiles::problem::Problem;

const ABSENT: u32 = u32::MAX;

/// Turns any set of a board's cells into a cover.
pub(in crate::tiles) struct Layout<'a> {
    instance: &'a Instance,
    pub stances: Vec<Stance>,
    numbers: Grid<u32>,
}

impl<'a> Layout<'a> {
    pub fn new(instance: &'a Instance, run: &Run) -> Result<Self, Stop> {
        let free = &instance.board.free;
        run.afford(0, 4 * free.values().len())?;
        Ok(Self { instance, stances: Stance::all(instance), numbers: free.map(|_| ABSENT) })
    }

    /// The cover whose items are `cells`, of which the first `required` must be covered.
    pub fn cover(&mut self, cells: &[Cell], required: usize, allowance: &Allowance, run: &Run) -> Result<Cover, Stop> {
        let is_wanted = |stance: &&Stance| stance.is_held_by_first() && allowance.copies[stance.kind].max != Some(0);
        let stances: Vec<&Stance> = self.stances.iter().filter(is_wanted).collect();
        let entries_a_cell = stances.iter().map(|stance| stance.size()).sum::<usize>() + 1;
        let Instance { board, pieces, .. } = self.instance;
        let (quotas, claims) = allowance.quotas(pieces, cells.len());
        let mut cover = Cover::new(cells.len(), required, quotas);
        if board.lattice().has_chessboard() {
            cover.colour(cells.iter().map(|&cell| board.space.is_dark(cell)).collect());
        }
        for (&cell, number) in cells.iter().zip(0..) {
            self.numbers[cell] = number;
        }
        let mut items = Vec::new();
        let built = cells.iter().zip(0..).try_for_each(|(&cell, number)| {
            for stance in stances.iter().filter(|stance| stance.fits(&self.numbers, cell, |number| number != ABSENT)) {
                items.clear();
                items.extend(stance.cells(&self.numbers, cell).map(|cell| self.numbers[cell]));
                cover.add(&mut items, claims[stance.kind].as_slice(), stance.label);
            }
            if allowance.gaps > 0 && (allowance.are_gaps_anywhere || board.is_optional(cell)) {
                cover.add(&mut [number], claims[pieces.kinds.len()].as_slice(), GAP);
            }
            if number % 64 == 63 {
                if !Lists::<u32>::can_hold(cover.options().entries().len() + 64 * entries_a_cell) {
                    return Err(Stop::MEMORY);
                }
                run.afford(0, cover.working_bytes())?;
            }
            run.check_sometimes(number as usize + 1)
        });
        for &cell in cells {
            self.numbers[cell] = ABSENT;
        }
        built.map(|()| cover)
    }
}

impl Instance {
    /// The most memory that the instance's cover takes, with an engine's tables for it.
    pub(in crate::tiles) fn cover_bytes(&self) -> usize {
        let sizes = self.pieces.shapes().map(|(_, shape)| shape.cells.len()).chain(self.may_leave_bare().then_some(1));
        self.board.area() * (sizes.map(|size| 8 * size + 32).sum::<usize>() + 24)
    }

    /// The instance with its geometry left behind. Its cells are `cells`, the free ones in some order.
    pub(in crate::tiles) fn problem(&self, cells: &[Cell], group: &Group, run: &Run) -> Result<Problem, Stop> {
        let problem = Problem::new(self.cover(cells, run)?, group.permutations(self, cells));
        Ok(problem.with_partial_mirrorings(group.partial_permutations(self, cells)))
    }

    /// The instance as a cover of `cells`, which are the free cells in some order.
    pub(in crate::tiles) fn cover(&self, cells: &[Cell], run: &Run) -> Result<Cover, Stop> {
        self.cover_within(cells, &Allowance::of(self), run)
    }

    pub(in crate::tiles) fn cover_within(
        &self,
        cells: &[Cell],
        allowance: &Allowance,
        run: &Run,
    ) -> Result<Cover, Stop> {
        if self.is_wrapped() {
            return self.wrapped_cover(cells, allowance, run);
        }
        Layout::new(self, run)?.cover(cells, cells.len(), allowance, run)
    }
}
