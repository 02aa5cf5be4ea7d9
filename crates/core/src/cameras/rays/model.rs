//! Ray cameras as a weighted CSP.
//!
//! Walls and cameras cut each row and column into stretches whose cells the same turns see. A cell's
//! clause joins its two stretches' literals. Cells that only one of them reaches merge into one clause.

use super::crossings::Crossings;
use super::mount::Mount;
use super::narrow::{needed_values, widened};
use super::stretches::{Mark, Stretches, UNSEEN};
use super::{RayCamera, RayMap, Spot};
use crate::collections::Lists;
use crate::engine::weighted_csp::Model;
use crate::grid::Direction;
use crate::run::{Run, Stop};

/// An abridged model keeps this many cameras on each side of a stretch.
const NEAREST: usize = 3;

pub(in crate::cameras) struct RayModel {
    pub model: Model,
    mounts: Vec<Mount>,
    /// For each of the mounts' variables, the values that the model has.
    kept: Vec<u8>,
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
        let mut sizes = Vec::new();
        let mut mounts = Vec::new();
        let mut marks = Vec::new();
        for cell in grid.find(|spot| spot != Spot::Floor) {
            match grid[cell] {
                Spot::Camera(rays) => {
                    marks.push((cell, Mark::camera(mounts.len())));
                    mounts.push(Mount::new(cell, rays, &mut sizes));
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
        let mut crossings = Crossings { literals: stretches.literals, across, down, mark_cols };
        let cells = crossings.cells(run)?;
        let unreachable = cells[UNSEEN as usize].lone as usize / 2;
        let kept = needed_values(&sizes, &crossings.literals, &cells);
        crossings.narrow(&kept);

        let mut model = Model::default();
        for values in &kept {
            model.add_variable(values.count_ones() as usize);
        }
        crossings.add_clauses(&mut model, run)?;
        Ok(Self { model, mounts, kept, unreachable, is_exact: nearest == usize::MAX })
    }

    pub fn turned(&self, values: &[u8]) -> Vec<RayCamera> {
        let values = widened(values, &self.kept);
        self.mounts.iter().map(|mount| mount.turned(&values)).collect()
    }
}
