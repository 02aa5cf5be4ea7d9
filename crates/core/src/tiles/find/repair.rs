//! Tiles a large board by advancing a frontier, and re-solving a small window exactly wherever it gets stuck.
//!
//! Cells are covered in an order that keeps the rest connected, so a shortfall is always carried
//! toward cells that can still absorb it. A window that has no tiling even when its pieces may reach
//! anywhere beyond it proves that the board has none.

use crate::engine::exact_cover::backtrack::Backtrack;
use crate::engine::exact_cover::{Cover, Verdict, sat};
use crate::grid::{Cell, Grid};
use crate::run::{Progress, Random, Run, Stop};
use crate::tiles::lattice::{Allowance, Layout};
use crate::tiles::lattice::{Laying, PartialTiling};
use crate::tiles::tiling::Laid;
use crate::tiles::{Copies, Instance};

pub(in crate::tiles) struct Repair<'a> {
    instance: &'a Instance,
    pub partial: PartialTiling<'a>,
    order: Vec<Cell>,
    ranks: Grid<u32>,
    /// The copies to aim for. Pieces with a minimum are laid first, since later there may be no room.
    targets: Vec<Copies>,
    /// The widest window, and the conflicts that it may take.
    radius: usize,
    conflicts: u64,
    random: Random,
    run: &'a Run,
}

impl<'a> Repair<'a> {
    /// Each `effort` has wider windows than the last, and its own random choices.
    pub fn new(instance: &'a Instance, targets: Vec<Copies>, effort: u32, run: &'a Run) -> Result<Self, Stop> {
        let order = instance.shrinking_order(run)?;
        let mut ranks = instance.board.free.map(|_| 0);
        for (&cell, rank) in order.iter().zip(0..) {
            ranks[cell] = rank;
        }
        let radius = 3 << effort.min(20);
        let conflicts = 100 << (2 * effort).min(40);
        Ok(Self {
            instance,
            partial: PartialTiling::new(instance, run)?,
            order,
            ranks,
            targets,
            radius,
            conflicts,
            random: run.random(effort.into()),
            run,
        })
    }

    /// Covers the cells in order. Where one cannot be covered, `on_stuck` says whether to go on without it.
    pub fn fill(&mut self, mut on_stuck: impl FnMut(Cell) -> bool) -> Result<(), Stop> {
        for rank in 0..self.order.len() {
            self.run.check_sometimes(rank)?;
            if rank % 8192 == 8191 {
                self.run.report(Progress::Done(rank as f64 / self.order.len() as f64));
            }
            let cell = self.order[rank];
            let is_owed = self.partial.is_bare(cell) && !self.instance.board.is_optional(cell);
            if is_owed && !self.lay_greedily(cell) && !self.mend(cell)? && !on_stuck(cell) {
                break;
            }
        }
        Ok(())
    }

    /// Lays the piece that keeps closest to the frontier.
    fn lay_greedily(&mut self, held: Cell) -> bool {
        let partial = &self.partial;
        let has_copy = |&laying: &Laying| {
            let kind = partial.stance(laying).kind;
            self.targets[kind].max.is_none_or(|max| partial.used[kind] < max)
        };
        let preference = |&laying: &Laying| {
            let stance = partial.stance(laying);
            let owed = self.targets[stance.kind].min.saturating_sub(partial.used[stance.kind]);
            let lead: usize =
                partial.cells(laying).map(|cell| self.ranks[cell].saturating_sub(self.ranks[held]) as usize).sum();
            (std::cmp::Reverse((owed > 0, stance.size())), lead)
        };
        let layings = (0..partial.layout.stances.len()).map(|stance| Laying { stance, held });
        let best = layings.filter(|laying| partial.fits(*laying) && has_copy(laying)).min_by_key(preference);
        if let Some(laying) = best {
            self.partial.lay(laying);
        }
        best.is_some()
    }

    fn mend(&mut self, centre: Cell) -> Result<bool, Stop> {
        let mut radius = 1;
        while radius <= self.radius {
            if self.mend_within(centre, radius)? {
                return Ok(true);
            }
            if self.instance.board.space.size(&self.ranks).into_iter().all(|side| radius >= side) {
                break;
            }
            radius += 1 + radius / 3;
        }
        Ok(false)
    }

    fn mend_within(&mut self, centre: Cell, radius: usize) -> Result<bool, Stop> {
        let used_before = self.partial.used.clone();
        let mut lifted = Vec::new();
        let mut cells = vec![centre];
        let space = self.instance.board.space;
        for cell in space.around(&self.ranks, centre, radius) {
            if let Some(laying) = self.partial.piece_at(cell) {
                cells.extend(self.partial.cells(laying).filter(|&cell| self.ranks[cell] < self.ranks[centre]));
                self.partial.lift(laying);
                lifted.push(laying);
            }
        }
        cells.sort_unstable();
        let required = cells.len();
        let is_ahead = |&cell: &Cell| self.partial.is_bare(cell) && self.ranks[cell] > self.ranks[centre];
        cells.extend(space.around(&self.ranks, centre, radius + self.instance.pieces.longest_side()).filter(is_ahead));

        // The window keeps the owed copies that it held, and the last one must take all that are still owed.
        let is_last = self.partial.covered + required == self.order.len();
        let share = |((target, &before), &now): ((&Copies, &usize), &usize)| Copies {
            min: if is_last { target.min } else { target.min.min(before) }.saturating_sub(now),
            max: target.max.map(|max| max - now),
        };
        let copies = self.targets.iter().zip(&used_before).zip(&self.partial.used).map(share).collect();
        let mut found = None;
        if required.next_multiple_of(self.instance.pieces.unit()) <= cells.len() {
            let cover = self.partial.layout.cover(&cells, required, &Allowance::of_copies(copies), self.run);
            let solved =
                cover.map(|cover| match backtrack_then_learn(&cover, self.conflicts, &mut self.random, self.run) {
                    Verdict::Found(options) => Some(Laid::of_options(&cover, &cells, &options)),
                    _ => None,
                });
            found = solved.unwrap_or(None);
        }
        match &found {
            Some(laid) => self.partial.lay_all(laid),
            None => {
                for laying in lifted {
                    self.partial.lay(laying);
                }
            }
        }
        self.run.check().map(|()| found.is_some())
    }
}

/// A quick ordered search, and then clause learning for up to `conflicts` conflicts.
pub(in crate::tiles) fn backtrack_then_learn(cover: &Cover, conflicts: u64, random: &mut Random, run: &Run) -> Verdict {
    match Backtrack::new(cover, |_, _| random.bits()).first(20 * conflicts.min(100) + 2 * conflicts, run) {
        Verdict::Unknown => sat::decide(cover, conflicts, run),
        verdict => verdict,
    }
}

/// Whether it is proven that no pieces cover all of `cells`, however they reach beyond them.
fn is_unfillable(instance: &Instance, layout: &mut Layout, cells: &[Cell], run: &Run) -> bool {
    let free = &instance.board.free;
    let reached = |&held: &Cell| {
        layout
            .stances
            .iter()
            .filter(move |stance| stance.fits(free, held, |is_free| is_free))
            .flat_map(move |stance| stance.cells(free, held))
    };
    let mut beyond: Vec<Cell> =
        cells.iter().flat_map(reached).filter(|cell| cells.binary_search(cell).is_err()).collect();
    beyond.sort_unstable();
    beyond.dedup();
    let copies = instance.pieces.iter().map(|piece| Copies { min: 0, ..piece.copies }).collect();
    let cover = layout.cover(&[cells, &beyond].concat(), cells.len(), &Allowance::of_copies(copies), run);
    cover.is_ok_and(|cover| backtrack_then_learn(&cover, 2000, &mut Random::new(0, 0), run) == Verdict::Impossible)
}

/// Free cells within `radius` of `centre` that no pieces can cover together, if any are found. Few can be spared.
pub(in crate::tiles) fn unfillable_near(
    instance: &Instance,
    layout: &mut Layout,
    centre: Cell,
    radius: usize,
    run: &Run,
) -> Option<Vec<Cell>> {
    let window = |radius| {
        let board = &instance.board;
        let is_owed = |&cell: &Cell| board.is_free(cell) && !board.is_optional(cell);
        board.space.around(&board.free, centre, radius).filter(is_owed).collect::<Vec<_>>()
    };
    let radii =
        std::iter::successors(Some(0), |radius| Some(radius + 1 + radius / 3)).take_while(|&tried| tried <= radius);
    let mut cells = radii.map(window).find(|cells| is_unfillable(instance, layout, cells, run))?;
    // Leaves out ever smaller groups of cells, for as long as the rest still cannot be covered.
    let mut group = cells.len();
    let mut tries = 0;
    while group > 1 && tries < 200 {
        group = group.div_ceil(2);
        for start in (0..cells.len()).step_by(group).rev() {
            let rest = [&cells[..start], &cells[cells.len().min(start + group)..]].concat();
            tries += 1;
            if is_unfillable(instance, layout, &rest, run) {
                cells = rest;
            }
        }
    }
    Some(cells)
}
