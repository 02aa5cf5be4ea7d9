//! Splits a board into the parts that can be packed alone, and puts their packings together.
//!
//! Where copies are unlimited each region is a part, and regions of one shape are packed once. Otherwise
//! the regions compete for the copies, and are one part together.

use rustc_hash::FxHashMap;

use super::packer::{Packer, Standing};
use crate::grid::Cell;
use crate::run::{Run, Stop};
use crate::tiles::Instance;
use crate::tiles::lattice::{Frame, Space};
use crate::tiles::pack::ceiling::Ceiling;
use crate::tiles::tiling::Laid;

/// Some cells, moved to the corner, with what is known about packing them.
struct Part {
    cells: Vec<Cell>,
    /// How often the board has this shape.
    repeats: usize,
    standing: Standing,
}

pub(super) struct Parts<'a> {
    /// The instance as it was given, if its minimums can guide the search for a tiling.
    guide: Option<&'a Instance>,
    /// The pieces as a packing may use them, on the cells that some piece fits over.
    open: Instance,
    uncoverable: Vec<Cell>,
    is_split: bool,
    parts: Vec<Part>,
    /// For each stretch of the board in order, where it lies and which part it is.
    homes: Vec<(Frame, usize)>,
}

impl<'a> Parts<'a> {
    pub fn new(instance: &'a Instance, run: &Run) -> Result<Self, Stop> {
        let mut open = instance.for_packing();
        open.pieces.drop_idle_maximums(instance.board.area());
        // Taking every cell for coverable only weakens the bound. The first packing needs time too.
        let coverable = open.coverable(&run.first_half()).unwrap_or_else(|_| instance.board.free.clone());
        let uncoverable: Vec<Cell> = instance.board.free.without(&coverable).find(|is_left| is_left).collect();
        open.board = open.board.reduced_to(coverable);

        let is_split = open.pieces.iter().all(|piece| matches!(piece.copies.max, None | Some(0)));
        let has_minimums = instance.pieces.iter().any(|piece| piece.copies.min > 0);
        let guide = (has_minimums && !is_split && uncoverable.is_empty()).then_some(instance);
        let regions = open.regions(&run.with_grace())?;
        let mut parts = Self { guide, open, uncoverable, is_split, parts: Vec::new(), homes: Vec::new() };
        if is_split {
            parts.add_regions(regions);
        } else {
            parts.add_whole(&regions);
        }
        Ok(parts)
    }

    fn add_regions(&mut self, regions: Vec<Vec<Cell>>) {
        let mut numbers = FxHashMap::default();
        let mut repeats = Vec::new();
        for mut cells in regions {
            let Some(frame) = move_to_corner(&mut cells, self.open.board.space) else { continue };
            // A flood fill visits equal shapes in the same order.
            let number = *numbers.entry(cells).or_insert(repeats.len());
            repeats.resize(repeats.len().max(number + 1), 0);
            repeats[number] += 1;
            self.homes.push((frame, number));
        }
        let mut shapes: Vec<(Vec<Cell>, usize)> = numbers.into_iter().collect();
        shapes.sort_unstable_by_key(|&(_, number)| number);
        for (cells, number) in shapes {
            let standing = Standing::new(&self.open.pieces, &[cells.len()]);
            self.parts.push(Part { cells, repeats: repeats[number], standing });
        }
    }

    fn add_whole(&mut self, regions: &[Vec<Cell>]) {
        let mut cells = regions.concat();
        let Some(frame) = move_to_corner(&mut cells, self.open.board.space) else { return };
        let areas: Vec<usize> = regions.iter().map(Vec::len).collect();
        self.parts.push(Part { cells, repeats: 1, standing: Standing::new(&self.open.pieces, &areas) });
        self.homes.push((frame, 0));
    }

    fn covered(&self) -> usize {
        self.parts.iter().map(|part| part.repeats * part.standing.laid.covered()).sum()
    }

    pub fn bound(&self) -> usize {
        self.parts.iter().map(|part| part.repeats * part.standing.bound()).sum()
    }

    /// Works until every part is proven, or the run is over.
    pub fn improve(&mut self, run: &Run) -> Result<(), Stop> {
        // A run that is already over still lays a few pieces.
        self.round(&run.with_grace(), |packer| packer.fit_greedily())?;
        let mut effort = 0;
        while self.covered() < self.bound() && !run.is_over() {
            self.round(run, |packer| packer.advance(effort))?;
            effort += 1;
        }
        Ok(())
    }

    /// Does `work` on each part that is not proven yet, the smallest first.
    fn round(&mut self, run: &Run, work: impl Fn(&mut Packer) + Sync) -> Result<(), Stop> {
        run.report_gap(self.covered() as u64, self.bound() as u64);
        let mut unproven: Vec<&mut Part> = self.parts.iter_mut().filter(|part| !part.standing.is_proven()).collect();
        unproven.sort_by_key(|part| part.cells.len());
        let inner = match (unproven.len(), self.homes.len()) {
            (1, 1) => run.clone(),
            (1, _) => run.silent(),
            _ => run.single().silent(),
        };
        let ended = run.map(unproven, |part| {
            if inner.is_over() {
                return Ok(());
            }
            let instance = self.open.restricted_to(&part.cells);
            let guide = self.guide.map(|guide| guide.on(instance.board.clone()).gaps(false));
            let mut packer = Packer::new(&instance, guide.as_ref(), &mut part.standing, &inner)?;
            work(&mut packer);
            packer.finish();
            Ok(())
        });
        ended.into_iter().collect()
    }

    /// Every part's pieces, in their places on the board.
    pub fn laid(&self) -> Laid {
        let mut laid = Laid::default();
        for &(frame, number) in &self.homes {
            for (label, cells) in self.parts[number].standing.laid.labelled() {
                laid.push(label, cells.iter().map(|&cell| frame.outer(cell)));
            }
        }
        laid
    }

    pub fn into_ceiling(mut self) -> Ceiling {
        let mut ceiling = Ceiling { uncoverable: self.uncoverable, ..Ceiling::default() };
        if self.is_split {
            for &(_, number) in &self.homes {
                ceiling.regions.push(self.parts[number].standing.best_argument().clone());
            }
        } else if let Some(Part { standing, .. }) = self.parts.pop() {
            ceiling.regions = standing.regions.into_iter().map(|bound| bound.argument).collect();
            ceiling.whole = standing.whole.argument;
        }
        ceiling
    }
}

/// Returns the rectangle that the cells came from, if there are any.
fn move_to_corner(cells: &mut [Cell], space: Space) -> Option<Frame> {
    let frame = space.frame(cells)?;
    for cell in cells {
        *cell = frame.inner(*cell);
    }
    Some(frame)
}
