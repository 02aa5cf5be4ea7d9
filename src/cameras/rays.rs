//! Ray cameras, as in the contest: each looks along rows and columns, and turns in quarter turns.

use std::time::Duration;

use super::ray_model::RayModel;
use super::verify;
use crate::engine::weighted_csp;
use crate::grid::{Cell, Direction, Grid};
use crate::run::{Error, InputError, Proof, Run};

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

    /// The turns that leave the fewest blind cells. If the run is cut short, the best so far with a true bound.
    ///
    /// The problem is NP-hard. Maps with walls take about linear time, and open halls take longest.
    pub fn aim(&self, run: &Run) -> Result<RayAiming, Error> {
        let cells = self.grid.values().len();
        let run = &run.reserving(Duration::from_nanos(20 * cells as u64)).holding(2 * cells);
        // A first try with few cameras for each cell is enough for crowded maps, whose full model is huge.
        // It gets half the time.
        let abridged = RayModel::abridged(self, run)?
            .map(|translation| self.solve(&translation, &run.first_half()))
            .transpose()?;
        match abridged {
            Some(aiming) if aiming.is_optimal() || run.is_over() => Ok(aiming),
            Some(aiming) => {
                match RayModel::full(self, run).map_err(Error::from).and_then(|full| self.solve(&full, run)) {
                    Ok(second) => {
                        let (bound, proof) = (second.bound, second.proof);
                        Ok(RayAiming { bound, proof, ..if second.blind <= aiming.blind { second } else { aiming } })
                    }
                    Err(Error::Stopped(_)) => Ok(aiming),
                    Err(fault) => Err(fault),
                }
            }
            None => self.solve(&RayModel::full(self, run)?, run),
        }
    }

    fn solve(&self, translation: &RayModel, run: &Run) -> Result<RayAiming, Error> {
        let best = weighted_csp::minimise(&translation.model, run)?;
        let mut cameras = translation.turned(&best.values);
        let seen = verify::look_along_rays(self, &mut cameras).map_err(Error::Fault)?;
        let floor = self.grid.count(|spot| spot == Spot::Floor);
        let blind = floor - seen.count(|is_seen| is_seen);
        let bound = if translation.is_exact { best.bound as usize } else { translation.unreachable };
        if !(bound..=best.cost as usize).contains(&blind) {
            return Err(Error::Fault(format!("{blind} cells are blind, not from {bound} to {}", best.cost)));
        }
        let unreachable = translation.unreachable;
        let proof = if bound == 0 || bound == unreachable { Proof::Checked } else { Proof::Search };
        if proof == Proof::Checked && bound > 0 {
            Error::unless(verify::out_of_reach(self) == bound, "the floor out of reach is not what the solver found")?;
        }
        Ok(RayAiming { cameras, seen, floor, blind, unreachable, bound, proof })
    }
}

/// A ray camera, turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RayCamera {
    pub(super) cell: Cell,
    /// A bit for each of [`Direction::ALL`].
    pub(super) looks: u8,
    pub(super) sees: usize,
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
