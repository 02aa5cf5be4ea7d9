//! Improves a packing by a random walk that moves the bare cells toward each other until a piece fits in them.
//!
//! A step lays a piece over a bare cell and lifts whatever is in its way. Steps that keep the covered
//! area are biased to move bare cells toward a gathering point, which changes from time to time.

use crate::grid::{Cell, Grid};
use crate::run::{Random, Run};
use crate::tiles::lattice::{Laying, PartialTiling, minus};

/// How strongly a bare cell is drawn toward the gathering point, for each cell of distance.
const PULL: f32 = 0.25;

/// The walk returns to its best packing after this many changes without matching it.
const LONGEST_DETOUR: usize = 1 << 14;

pub(in crate::tiles) struct Walk<'a, 'b> {
    partial: &'b mut PartialTiling<'a>,
    limits: &'b [usize],
    /// Holds every bare cell that a piece could cover, and may hold stale entries.
    bare: Vec<Cell>,
    is_listed: Grid<bool>,
    /// What was laid (true) or lifted since the packing last was at its best.
    detour: Vec<(Laying, bool)>,
    best: usize,
    random: Random,
}

impl<'a, 'b> Walk<'a, 'b> {
    /// `limits` caps each piece's copies, and `coverable` marks the cells worth trying.
    pub fn new(
        partial: &'b mut PartialTiling<'a>,
        limits: &'b [usize],
        coverable: &Grid<bool>,
        random: Random,
    ) -> Self {
        let bare: Vec<Cell> = partial.bare_cells().filter(|&cell| coverable[cell]).collect();
        let mut is_listed = coverable.map(|_| false);
        for &cell in &bare {
            is_listed[cell] = true;
        }
        Self { best: partial.covered, partial, limits, bare, is_listed, detour: Vec::new(), random }
    }

    /// Walks until `goal` cells are covered or the steps run out, and leaves the partial at its best.
    pub fn improve(mut self, goal: usize, steps: usize, run: &Run) {
        if self.partial.layout.stances.is_empty() {
            return;
        }
        let span = self.partial.space.size(&self.is_listed).iter().sum::<usize>() - 1;
        let mut gathering = Cell::default();
        let mut chill = 0.0;
        let mut next_change = 0;
        let mut lifted = Vec::new();
        for step in 0..steps {
            if self.best >= goal || self.bare.is_empty() || run.check_sometimes(step).is_err() {
                break;
            }
            if step >= next_change {
                gathering = self.random.pick(&self.bare);
                chill = self.random.pick(&[2.5, 4.0, 6.0, 9.0]) + libm::logf(self.bare.len() as f32);
                next_change = step + 100 * span * self.bare.len().min(200);
            }
            self.step(gathering, chill, &mut lifted);
            if self.detour.len() > LONGEST_DETOUR {
                self.return_to_best();
            }
        }
        self.return_to_best();
    }

    fn step(&mut self, gathering: Cell, chill: f32, lifted: &mut Vec<Laying>) {
        let place = self.random.below(self.bare.len());
        let held = self.bare[place];
        if !self.partial.is_bare(held) {
            self.is_listed[self.bare.swap_remove(place)] = false;
            return;
        }
        let partial = &*self.partial;
        let laying = Laying { stance: self.random.below(partial.layout.stances.len()), held };
        if !partial.is_on_board(laying) {
            return;
        }
        lifted.clear();
        for other in partial.cells(laying).filter_map(|cell| partial.piece_at(cell)) {
            if !lifted.contains(&other) {
                lifted.push(other);
            }
        }
        let stance = partial.stance(laying);
        let returned = lifted.iter().filter(|&&other| partial.stance(other).kind == stance.kind).count();
        if lifted.len() > 2 || partial.used[stance.kind] - returned >= self.limits[stance.kind] {
            return;
        }
        let size = |laying: Laying| partial.stance(laying).size() as f32;
        let distance = |cell: Cell| {
            let [down, across, up] = minus(partial.space.spot(cell), partial.space.spot(gathering));
            ((down * down + across * across + up * up) as f32).sqrt()
        };
        let gain = size(laying) - lifted.iter().map(|&other| size(other)).sum::<f32>();
        let log_odds = if gain == 0.0 {
            let remoteness = |laying: Laying| partial.cells(laying).map(distance).sum::<f32>();
            PULL * (remoteness(laying) - lifted.iter().map(|&other| remoteness(other)).sum::<f32>())
        } else {
            chill * (gain / size(laying)).min(0.5) + chill * gain.signum() / 4.0
        };
        if log_odds >= 0.0 || self.random.fraction() < libm::expf(log_odds) {
            for &other in lifted.iter() {
                self.change(other, false);
            }
            self.change(laying, true);
            self.detour.extend(lifted.iter().map(|&other| (other, false)).chain([(laying, true)]));
            if self.partial.covered >= self.best {
                self.best = self.partial.covered;
                self.detour.clear();
            }
        }
    }

    fn change(&mut self, laying: Laying, is_laid: bool) {
        if is_laid {
            return self.partial.lay(laying);
        }
        self.partial.lift(laying);
        self.bare
            .extend(self.partial.cells(laying).filter(|&cell| !std::mem::replace(&mut self.is_listed[cell], true)));
    }

    fn return_to_best(&mut self) {
        while let Some((laying, was_laid)) = self.detour.pop() {
            self.change(laying, !was_laid);
        }
    }
}
