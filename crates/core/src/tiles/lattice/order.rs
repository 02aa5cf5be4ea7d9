//! The orders in which solvers take a board's cells.
//!
//! A board may have hundreds of millions of cells, so every pass over them looks at the run.

use super::{Lattice, Motion, Space};
use crate::grid::Cell;
use crate::run::{Run, Stop};
use crate::tiles::{Instance, Pieces};

/// The free cells, region by region, each the narrow way.
pub(in crate::tiles) struct SweepOrder {
    pub cells: Vec<Cell>,
    /// The most cells in a line of that order.
    pub width: usize,
}

/// How many cells lie in each of some parallel lines, from the `first` line on.
struct Lines {
    first: i64,
    lengths: Vec<usize>,
}

impl Lines {
    fn of(cells: &[Cell], line_of: impl Fn(Cell) -> i64, run: &Run) -> Result<Self, Stop> {
        let mut first = i64::MAX;
        for (step, &cell) in (1..).zip(cells) {
            run.check_sometimes(step)?;
            first = first.min(line_of(cell));
        }
        let mut lengths = Vec::new();
        for (step, &cell) in (1..).zip(cells) {
            run.check_sometimes(step)?;
            let index = (line_of(cell) - first) as usize;
            lengths.resize(lengths.len().max(index + 1), 0);
            lengths[index] += 1;
        }
        Ok(Self { first, lengths })
    }
}

/// The cells in the fullest line.
fn fullest(cells: &[Cell], line_of: impl Fn(Cell) -> i64, run: &Run) -> Result<usize, Stop> {
    Ok(Lines::of(cells, line_of, run)?.lengths.into_iter().max().unwrap_or(0))
}

/// Appends `cells` to `order`, by their lines and then by their places in those. It is a counting sort on the lines.
fn append_sorted<Rank: Ord>(
    order: &mut Vec<Cell>,
    cells: &[Cell],
    key: impl Fn(Cell) -> (i64, Rank),
    run: &Run,
) -> Result<(), Stop> {
    let Lines { first, lengths } = Lines::of(cells, |cell| key(cell).0, run)?;
    let mut ends = Vec::with_capacity(lengths.len());
    for &length in &lengths {
        run.check_sometimes(ends.len() + 1)?;
        ends.push(order.len());
        order.resize(order.len() + length, Cell::CORNER);
    }
    for (step, &cell) in (1..).zip(cells) {
        run.check_sometimes(step)?;
        let end = &mut ends[(key(cell).0 - first) as usize];
        order[*end] = cell;
        *end += 1;
    }
    for (step, (end, length)) in (1..).zip(ends.into_iter().zip(lengths)) {
        run.check_after(step, length)?;
        order[end - length..end].sort_unstable_by_key(|&cell| key(cell).1);
    }
    Ok(())
}

/// Whether a sweep along the rows has a narrower frontier than one along the columns, and the fuller line's cells.
pub(in crate::tiles) fn narrow_way(cells: &[Cell], pieces: &Pieces, run: &Run) -> Result<(bool, usize), Stop> {
    let row = fullest(cells, |cell| cell.row() as i64, run)?;
    let col = fullest(cells, |cell| cell.col() as i64, run)?;
    let (down, across) = pieces.reach();
    Ok(if row * (down - 1) <= col * (across - 1) { (true, row) } else { (false, col) })
}

impl SweepOrder {
    fn add_squares(&mut self, region: &[Cell], pieces: &Pieces, run: &Run) -> Result<(), Stop> {
        let (is_by_rows, width) = narrow_way(region, pieces, run)?;
        self.width = self.width.max(width);
        let key = |cell: Cell| {
            let cell = if is_by_rows { cell } else { cell.transposed() };
            (cell.row() as i64, cell.col())
        };
        append_sorted(&mut self.cells, region, key, run)
    }

    /// Adds the cells as they read once they are turned to have the smallest rows, or in space the smallest slices and
    /// then the shortest lines in those.
    fn add_turned(&mut self, region: &[Cell], space: Space, run: &Run) -> Result<(), Stop> {
        let lattice = space.lattice;
        let turned = |cell: Cell, (motion, first_axis): (Motion, usize)| {
            let mut spot = lattice.moved(space.spot(cell), motion);
            spot.rotate_left(first_axis);
            spot
        };
        // Any other motion only reverses some axis of one of these.
        let keeps_directions = |motion: &Motion| match lattice {
            Lattice::Cube => motion.apply([1; 3]) == [1; 3],
            _ => motion.is_turn(),
        };
        // No motion turns the layers of prisms or spheres into rows.
        let first_axes: &[usize] = if matches!(lattice, Lattice::Prism | Lattice::Sphere) { &[0, 2] } else { &[0] };
        let mut best = (Motion::IDENTITY, 0);
        let mut least_widths = [usize::MAX; 2];
        for motion in Motion::all(lattice).iter().copied().filter(keeps_directions) {
            for &first_axis in first_axes {
                let width = |axis: usize| fullest(region, |cell| turned(cell, (motion, first_axis))[axis], run);
                let widths = [width(0)?, width(1)?];
                if widths < least_widths {
                    best = (motion, first_axis);
                    least_widths = widths;
                }
            }
        }
        self.width = self.width.max(least_widths[0]);
        let key = |cell: Cell| {
            let spot = turned(cell, best);
            (spot[0], spot)
        };
        append_sorted(&mut self.cells, region, key, run)
    }

    /// The same on a wrapped board. A sweep toward a seam must remember its first line too, which counts as a second one.
    fn add_with_seams(&mut self, region: &[Cell], space: Space, run: &Run) -> Result<(), Stop> {
        let mut best_axis = 0;
        let mut least_width = usize::MAX;
        for axis in 0..3 {
            let lines = if space.wraps_along(axis) { 2 } else { 1 };
            let width = lines * fullest(region, |cell| space.spot(cell)[axis], run)?;
            if width < least_width {
                best_axis = axis;
                least_width = width;
            }
        }
        self.width = self.width.max(least_width);
        append_sorted(&mut self.cells, region, |cell| (space.spot(cell)[best_axis], cell), run)
    }
}

impl Instance {
    pub(in crate::tiles) fn sweep_order(&self, run: &Run) -> Result<SweepOrder, Stop> {
        let space = self.board.space;
        let mut order = SweepOrder { cells: Vec::with_capacity(self.board.area()), width: 0 };
        for (step, region) in (1..).zip(self.regions(run)?) {
            run.check_after(step, region.len())?;
            if self.is_wrapped() {
                order.add_with_seams(&region, space, run)?;
            } else if space.lattice == Lattice::Square {
                order.add_squares(&region, &self.pieces, run)?;
            } else {
                order.add_turned(&region, space, run)?;
            }
        }
        Ok(order)
    }

    /// The free cells, each region from its far side in to its first cell. What is left is then always connected.
    pub(in crate::tiles) fn shrinking_order(&self, run: &Run) -> Result<Vec<Cell>, Stop> {
        let regions = self.board.space.regions(self.board.free.clone(), run)?;
        Ok(regions.into_iter().flat_map(|region| region.into_iter().rev()).collect())
    }
}
