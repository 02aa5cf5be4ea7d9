//! How a lattice's cells lie in a grid of rows and columns.

use super::{Lattice, Spot, Wrap, is_dark, plus};
use crate::grid::{Bounds, Cell, Grid};
use crate::run::{Run, Stop};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Space {
    pub lattice: Lattice,
    /// The rows in each layer of a solid.
    layer_rows: Option<usize>,
    pub wrap: Option<Wrap>,
}

impl Space {
    /// `rows` are those of one layer.
    pub fn new(lattice: Lattice, rows: usize) -> Self {
        Self { lattice, layer_rows: lattice.is_solid().then_some(rows), wrap: None }
    }

    /// The same with no edge joined.
    pub fn opened(self) -> Self {
        Self { wrap: None, ..self }
    }

    pub fn wraps_along(self, axis: usize) -> bool {
        matches!((self.wrap, axis), (Some(_), 1) | (Some(Wrap::Torus), 0))
    }

    pub fn layer_rows(self) -> Option<usize> {
        self.layer_rows
    }

    /// The rows, columns and layers that `grid` stands for.
    pub fn size<T: Copy>(self, grid: &Grid<T>) -> [usize; 3] {
        let rows = self.layer_rows.unwrap_or(grid.rows());
        [rows, grid.cols(), grid.rows().div_ceil(rows)]
    }

    #[inline]
    pub fn spot(self, cell: Cell) -> Spot {
        match self.layer_rows {
            Some(rows) => [(cell.row() % rows) as i64, cell.col() as i64, (cell.row() / rows) as i64],
            None => [cell.row() as i64, cell.col() as i64, 0],
        }
    }

    /// The cell of `grid` at `spot`, if there is one.
    pub fn cell<T: Copy>(self, grid: &Grid<T>, [row, col, layer]: Spot) -> Option<Cell> {
        let rows = self.layer_rows.unwrap_or(grid.rows()) as i64;
        let row = if self.wraps_along(0) { row.rem_euclid(rows) } else { row };
        let col = if self.wraps_along(1) { col.rem_euclid(grid.cols() as i64) } else { col };
        if !(0..rows).contains(&row) {
            return None;
        }
        grid.shifted(Cell::CORNER, (layer * rows + row, col))
    }

    pub fn is_dark(self, cell: Cell) -> bool {
        is_dark(self.spot(cell))
    }

    pub fn neighbours<T: Copy>(self, grid: &Grid<T>, cell: Cell) -> impl Iterator<Item = Cell> {
        let spot = self.spot(cell);
        self.lattice.steps(spot).iter().filter_map(move |&step| self.cell(grid, plus(spot, step)))
    }

    /// The cells within `radius` rows, columns and layers of `centre`, in reading order.
    pub fn around<T: Copy>(self, grid: &Grid<T>, centre: Cell, radius: usize) -> impl Iterator<Item = Cell> + use<T> {
        let size = self.size(grid);
        let spot = self.spot(centre);
        let [rows, cols, layers] = [0, 1, 2].map(|axis| {
            let middle = spot[axis] as usize;
            middle.saturating_sub(radius)..size[axis].min(middle + radius + 1)
        });
        let grid_rows = grid.rows();
        let rows = layers.flat_map(move |layer| rows.clone().map(move |row| layer * size[0] + row));
        rows.filter(move |&row| row < grid_rows).flat_map(move |row| cols.clone().map(move |col| Cell::new(row, col)))
    }

    /// The regions of set cells, in the reading order of their first cells. Each lists the nearest cells first.
    pub fn regions(self, mut unmet: Grid<bool>, run: &Run) -> Result<Vec<Vec<Cell>>, Stop> {
        let mut regions = Vec::new();
        let mut met = 0;
        let mut index = 0;
        while let Some(passed) = unmet.values()[index..].iter().position(|&is_unmet| is_unmet) {
            index += passed;
            unmet.values_mut()[index] = false;
            let mut region = vec![unmet.cell_at(index)];
            let mut next = 0;
            while let Some(&cell) = region.get(next) {
                next += 1;
                met += 1;
                run.check_sometimes(met)?;
                self.take_neighbours(cell, &mut unmet, &mut region);
            }
            regions.push(region);
        }
        Ok(regions)
    }

    /// Moves the neighbours of `cell` from `unmet` to `region`.
    #[inline]
    fn take_neighbours(self, cell: Cell, unmet: &mut Grid<bool>, region: &mut Vec<Cell>) {
        if self == Self::default() {
            return unmet.take_neighbours(cell, region);
        }
        let spot = self.spot(cell);
        for &step in self.lattice.steps(spot) {
            let neighbour = self.cell(unmet, plus(spot, step));
            region.extend(neighbour.filter(|&neighbour| std::mem::take(&mut unmet[neighbour])));
        }
    }

    /// A rectangle around `cells` that can be moved to the corner: it has whole layers, and keeps triangles upright.
    pub(in crate::tiles) fn frame(self, cells: &[Cell]) -> Option<Frame> {
        let Bounds { corner, mut rows, mut cols } = Bounds::around(cells.iter().copied())?;
        let mut top = corner.row();
        let mut left = corner.col() as i64;
        if let Some(layer_rows) = self.layer_rows {
            rows = (top % layer_rows + rows).next_multiple_of(layer_rows);
            top -= top % layer_rows;
        }
        if !self.lattice.allows_shift(self.spot(Cell::new(top, corner.col()))) {
            left -= 1;
            cols += 1;
        }
        Some(Frame { top, left, rows, cols })
    }

    /// `cell` for people, who count from 1.
    pub fn describe(self, cell: Cell) -> String {
        let [row, col, layer] = self.spot(cell);
        let in_its_layer = Cell::new(row as usize, col as usize);
        if self.layer_rows.is_some() { format!("{in_its_layer}, layer {}", layer + 1) } else { cell.to_string() }
    }

    /// The numbers that name `cell` in files: its row, its column, and in space its layer.
    pub fn coordinates(self, cell: Cell) -> impl Iterator<Item = i64> + Clone {
        self.spot(cell).into_iter().take(if self.layer_rows.is_some() { 3 } else { 2 })
    }
}

#[derive(Clone, Copy, Debug)]
pub(in crate::tiles) struct Frame {
    top: usize,
    /// It may lie one column off the board.
    left: i64,
    pub rows: usize,
    pub cols: usize,
}

impl Frame {
    /// `cell`, counted from the frame's corner.
    pub fn inner(self, cell: Cell) -> Cell {
        Cell::new(cell.row() - self.top, (cell.col() as i64 - self.left) as usize)
    }

    /// Undoes [`Frame::inner`].
    pub fn outer(self, cell: Cell) -> Cell {
        Cell::new(cell.row() + self.top, (cell.col() as i64 + self.left) as usize)
    }
}
