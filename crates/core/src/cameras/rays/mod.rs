//! Ray cameras, as in the contest: each looks along rows and columns, and turns in quarter turns.

mod aim;
mod crossings;
mod greedy;
mod model;
mod mount;
mod narrow;
mod stretches;
#[cfg(test)]
mod tests;

use crate::grid::{Cell, Direction, Grid};
use crate::run::{InputError, Proof};

/// The ways that a ray camera looks at once. The judge numbers them from 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rays {
    /// One way.
    One = 1,
    /// Two opposite ways.
    Opposite,
    /// Two ways at a right angle.
    Corner,
    /// Three ways.
    Three,
    /// All four ways.
    Four,
}

/// What stands on a cell of a [`RayMap`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Spot {
    /// Floor, which is blind unless a camera sees it.
    Floor,
    /// A wall, which blocks sight.
    Wall,
    /// A camera, which neither blocks sight nor needs watching.
    Camera(Rays),
}

/// Floor, walls and ray cameras. [`read_ray_map`](crate::format::read_ray_map) reads one from text.
///
/// ```
/// # use gridcover_core as gridcover;
/// use gridcover::grid::Direction;
///
/// let map = gridcover::format::read_ray_map(b"1 4\n0 1 0 0")?.into_value();
/// let aiming = map.aim(&gridcover::run::Run::new())?;
/// assert_eq!((aiming.blind(), aiming.is_optimal()), (1, true));
/// assert!(aiming.cameras()[0].directions().eq([Direction::Right]));
/// # Ok::<(), gridcover::run::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RayMap {
    pub(crate) grid: Grid<Spot>,
}

impl RayMap {
    /// A map with `spot(cell)` on each cell. It needs from one to [`MAX_CELLS`](crate::grid::MAX_CELLS) cells.
    pub fn from_fn(rows: usize, cols: usize, spot: impl FnMut(Cell) -> Spot) -> Result<Self, InputError> {
        Grid::checked(rows, cols, spot).map(|grid| Self { grid })
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.grid.rows()
    }

    /// The width.
    pub fn cols(&self) -> usize {
        self.grid.cols()
    }

    /// What stands on `cell`, if it is on the map.
    pub fn spot(&self, cell: Cell) -> Option<Spot> {
        self.grid.get(cell)
    }

    /// Whether any camera stands on it.
    pub fn has_cameras(&self) -> bool {
        self.grid.count(|spot| matches!(spot, Spot::Camera(_))) > 0
    }
}

/// A ray camera, turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RayCamera {
    pub(in crate::cameras) cell: Cell,
    /// A bit for each of [`Direction::ALL`].
    pub(in crate::cameras) looks: u8,
    pub(in crate::cameras) sees: usize,
}

impl RayCamera {
    /// Where it stands.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The ways that it looks, clockwise from the top.
    pub fn directions(&self) -> impl Iterator<Item = Direction> + Clone + use<> {
        crate::collections::ones(self.looks.into()).map(|bit| Direction::ALL[bit])
    }

    /// How many floor cells it sees.
    pub fn sees(&self) -> usize {
        self.sees
    }
}

/// A rechecked turn for every camera of a [`RayMap`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RayAiming {
    cameras: Vec<RayCamera>,
    pub(crate) seen: Grid<bool>,
    floor: usize,
    blind: usize,
    unreachable: usize,
    bound: usize,
    proof: Proof,
    /// Whether the full model did not fit.
    pub(crate) lacked_memory: bool,
}

impl RayAiming {
    /// The cameras, in reading order.
    pub fn cameras(&self) -> &[RayCamera] {
        &self.cameras
    }

    /// Whether `cell` is floor that some camera sees.
    pub fn is_seen(&self, cell: Cell) -> bool {
        self.seen.get(cell) == Some(true)
    }

    /// How many cells are floor.
    pub fn floor(&self) -> usize {
        self.floor
    }

    /// How many floor cells no camera sees.
    pub fn blind(&self) -> usize {
        self.blind
    }

    /// How many of the blind cells no camera could see, however it turned.
    pub fn unreachable(&self) -> usize {
        self.unreachable
    }

    /// No aiming leaves fewer blind cells than this.
    pub fn bound(&self) -> usize {
        self.bound
    }

    /// What the bound rests on.
    pub fn proof(&self) -> Proof {
        self.proof
    }

    /// Whether it is proven that no aiming does better.
    pub fn is_optimal(&self) -> bool {
        self.bound == self.blind
    }
}
