//! Ray cameras as a weighted CSP.
//!
//! Walls and cameras cut each row and column into stretches whose cells the same turns see. A cell's
//! clause joins its two stretches' literals. Cells that only one of them reaches merge into one clause.

use super::mount::Mount;
use super::stretches::{Mark, SEEN, Stretches, UNSEEN};
use super::{RayCamera, RayMap, Spot};
use crate::collections::Lists;
use crate::engine::weighted_csp::{Literal, Model};
use crate::grid::{Direction, Grid};
use crate::run::{Run, Stop};

/// An abridged model keeps this many cameras on each side of a stretch.
const NEAREST: usize = 3;

pub(in crate::cameras) struct RayModel {
    pub model: Model,
    mounts: Vec<Mount>,
    pub unreachable: usize,
    /// If not, the model overstates what is blind.
    pub is_exact: bool,
}

impl RayModel {
    pub fn full(map: &RayMap, run: &Run) -> Result<Self, Stop> {
        Self::new(map, usize::MAX, run)
    }

    /// A model with only the nearest cameras for each cell, if the map is crowded enough to call for it.
    pub fn abridged(map: &RayMap, run: &Run) -> Result<Option<Self>, Stop> {
        let cameras = map.grid.count(|spot| matches!(spot, Spot::Camera(_)));
        // About how many walled-off parts the rows have, and likewise the columns.
        let corridors = map.grid.count(|spot| spot == Spot::Wall) + (map.rows() + map.cols()) / 2;
        let is_crowded = cameras > 4 * NEAREST * corridors;
        is_crowded.then(|| Self::new(map, NEAREST, run)).transpose()
    }

    fn new(map: &RayMap, nearest: usize, run: &Run) -> Result<Self, Stop> {
        let grid = &map.grid;
        run.afford(0, 4 * grid.values().len())?;
        let mut model = Model::default();
        let mut mounts = Vec::new();
        let mut marks = Vec::new();
        for cell in grid.find(|spot| spot != Spot::Floor) {
            match grid[cell] {
                Spot::Camera(rays) => {
                    marks.push((cell, Mark::camera(mounts.len())));
                    mounts.push(Mount::new(cell, rays, &mut model));
                }
                _ => marks.push((cell, Mark::WALL)),
            }
        }
        let by_row = Lists::grouped(grid.rows(), marks.iter().map(|&(cell, mark)| (cell.row(), mark)));
        let by_col = Lists::grouped(grid.cols(), marks.iter().map(|&(cell, mark)| (cell.col(), mark)));
        let mark_cols = Lists::grouped(grid.rows(), marks.iter().map(|&(cell, _)| (cell.row(), cell.col() as u32)));
        drop(marks);

        let mut stretches = Stretches::new(&mounts, nearest);
        let across = stretches.cut(&by_row, Direction::Right, run)?;
        let down = stretches.cut(&by_col, Direction::Down, run)?;
        let crossings = Crossings { literals: stretches.literals, across, down, mark_cols };
        let unreachable = crossings.add_clauses(grid, &mut model, run)?;
        Ok(Self { model, mounts, unreachable, is_exact: nearest == usize::MAX })
    }

    pub fn turned(&self, values: &[u8]) -> Vec<RayCamera> {
        self.mounts.iter().map(|mount| mount.turned(values)).collect()
    }
}

/// Each floor cell is where a stretch of its row crosses one of its column.
struct Crossings {
    /// For each stretch, the turns that see it.
    literals: Lists<Literal>,
    /// The stretches of each row, and of each column, in order.
    across: Lists<u32>,
    down: Lists<u32>,
    /// For each row, the columns of its walls and cameras.
    mark_cols: Lists<u32>,
}

impl Crossings {
    /// Gives every floor cell its clause, and returns how many cells no camera can see.
    fn add_clauses(&self, grid: &Grid<Spot>, model: &mut Model, run: &Run) -> Result<usize, Stop> {
        let mut later_in_col: Vec<_> = self.down.iter().map(|stretches| stretches.iter().copied()).collect();
        // The stretch that each column has in the current row.
        let mut in_cols: Vec<u32> = later_in_col.iter_mut().map(|later| later.next().unwrap_or(UNSEEN)).collect();
        // For each stretch, its cells that nothing sees along the other axis.
        let mut lone_cells = vec![0u32; self.literals.len()];
        let mut afforded = 0;
        for row in 0..grid.rows() {
            run.check_sometimes(row + 1)?;
            let mut start = 0;
            let ends = self.mark_cols[row].iter().map(|&col| col as usize).chain([grid.cols()]);
            for (end, &in_row) in ends.zip(&self.across[row]) {
                self.add_stretch(in_row, &in_cols[start..end], &mut lone_cells, model);
                if end < grid.cols() {
                    in_cols[end] = later_in_col[end].next().unwrap_or(UNSEEN);
                }
                start = end + 1;
            }
            model.afford_growth(&mut afforded, run)?;
        }
        for (stretch, &cells) in lone_cells.iter().enumerate() {
            if stretch != SEEN as usize && cells > 0 {
                model.add_clause(cells.into(), self.literals[stretch].iter().copied());
            }
        }
        Ok(lone_cells[UNSEEN as usize] as usize)
    }

    /// `in_cols` are the columns' stretches that cross the stretch `in_row`.
    fn add_stretch(&self, in_row: u32, in_cols: &[u32], lone_cells: &mut [u32], model: &mut Model) {
        match in_row {
            SEEN => {}
            UNSEEN => {
                for &in_col in in_cols {
                    lone_cells[in_col as usize] += 1;
                }
            }
            _ => {
                lone_cells[in_row as usize] += in_cols.iter().filter(|&&in_col| in_col == UNSEEN).count() as u32;
                for &in_col in in_cols.iter().filter(|&&in_col| !matches!(in_col, SEEN | UNSEEN)) {
                    let literals = self.literals[in_row as usize].iter().chain(&self.literals[in_col as usize]);
                    model.add_clause(1, literals.copied());
                }
            }
        }
    }
}
