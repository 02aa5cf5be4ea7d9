//! Floor plans, and where their cells lie in the world.

use std::sync::Arc;

use super::building::Building;
use crate::grid::{Bounds, Cell, Grid};
use crate::run::{InputError, InputErrorKind};
use crate::words::counted;

/// Floor and walls for cone cameras, with the floor that must be watched and perhaps a scale.
///
/// [`read_plan`](crate::format::read_plan) reads one from a file's bytes.
///
/// ```
/// # use gridcover_core as gridcover;
/// use gridcover::cameras::Plan;
/// use gridcover::grid::Cell;
///
/// let plan = Plan::from_fn(10, 20, |cell| cell.col() != 12)?.with_scale(0.5)?;
/// assert_eq!(plan.position(Cell::new(9, 0)), Some((0.25, 0.25)));
/// assert_eq!(plan.cell_at(9.9, 4.9), Some(Cell::new(0, 19)));
/// # Ok::<(), gridcover::run::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub(crate) floor: Grid<bool>,
    pub(crate) watched: Grid<bool>,
    scale: Option<f64>,
    /// The bottom-left corner's x and y in metres, and the plan's turn about it in radians, anticlockwise.
    pub(crate) origin: [f64; 3],
    /// A picture's cells are pixels, which nobody means as a unit of length.
    pub(crate) is_picture: bool,
    pub(crate) original: Option<Arc<Original>>,
    pub(crate) building: Option<Arc<Building>>,
    pub(crate) are_doors_open: bool,
    /// Whether its floor is the ground round a building.
    pub(crate) is_outdoors: bool,
    /// Out of doors, the other buildings of the sheet. They block sight, and hold no camera and no cable.
    pub(crate) neighbours: Option<Arc<Grid<bool>>>,
    /// Whether some of what is not floor is a quote's obstacles.
    pub(super) has_obstacles: bool,
    /// Out of doors, the cells that lie on the drawing's page.
    pub(super) page: Option<Bounds>,
}

/// The drawing that a plan was read from, for pictures to lie over.
#[derive(Debug, PartialEq)]
pub(crate) struct Original {
    /// The whole page, at a resolution of its own.
    pub greys: Grid<u8>,
    /// The plan's cells that are neither floor nor wall, such as the outside. Only a reading of the drawing knows them.
    pub(super) dropped: Option<Grid<bool>>,
}

impl Plan {
    pub(crate) fn new(floor: Grid<bool>) -> Self {
        Self {
            watched: floor.clone(),
            floor,
            scale: None,
            origin: [0.0; 3],
            is_picture: false,
            original: None,
            building: None,
            are_doors_open: false,
            is_outdoors: false,
            neighbours: None,
            has_obstacles: false,
            page: None,
        }
    }

    pub(crate) fn with_building(self, building: Building) -> Self {
        Self { building: Some(Arc::new(building)), ..self }
    }

    /// Lets sight through the doors that a drawing or a saved plan has. They are shut otherwise.
    #[must_use]
    pub fn with_doors_open(self) -> Self {
        Self { are_doors_open: true, ..self }
    }

    /// In reading order.
    pub(crate) fn door_cells(&self) -> &[Cell] {
        self.building.as_ref().map_or(&[], |building| &building.door_cells)
    }

    /// The cells of floor that sight does not cross, in reading order. One of them is seen where the floor in front
    /// of it is: that is, a cell beside it that is a row or a column nearer to the camera.
    pub(crate) fn shut_doors(&self) -> &[Cell] {
        self.building.as_ref().filter(|_| !self.are_doors_open).map_or(&[], |building| &building.shut_cells)
    }

    pub(crate) fn is_shut_door(&self, cell: Cell) -> bool {
        self.shut_doors().binary_search(&cell).is_ok()
    }

    pub(crate) fn floor_without(&self, cells: &[Cell]) -> Grid<bool> {
        let mut floor = self.floor.clone();
        for &cell in cells {
            floor[cell] = false;
        }
        floor
    }

    /// This plan with `floor`, as it was found in a drawing.
    pub(crate) fn with_original(self, floor: Grid<bool>, greys: Grid<u8>, dropped: Grid<bool>) -> Self {
        let original = Some(Arc::new(Original { greys, dropped: Some(dropped) }));
        Self { watched: floor.clone(), floor, is_picture: true, original, ..self }
    }

    /// This plan, over a drawing that it was not read from.
    pub(crate) fn with_backdrop(self, greys: Grid<u8>) -> Self {
        Self { original: Some(Arc::new(Original { greys, dropped: self.dropped().cloned() })), ..self }
    }

    /// The cells that lie on the drawing's page.
    pub(crate) fn page(&self) -> Bounds {
        self.page.unwrap_or(Bounds { corner: Cell::CORNER, rows: self.rows(), cols: self.cols() })
    }

    /// That of a drawing is only where the paper ends.
    pub(crate) fn is_edge_a_wall(&self) -> bool {
        !self.is_picture && !self.is_outdoors
    }

    pub(crate) fn dropped(&self) -> Option<&Grid<bool>> {
        self.original.as_ref()?.dropped.as_ref()
    }

    pub(crate) fn is_dropped(&self, cell: Cell) -> bool {
        self.dropped().is_some_and(|dropped| dropped[cell])
    }

    /// A plan with floor wherever `is_floor(cell)`, all of it watched. It needs from one to
    /// [`MAX_CELLS`](crate::grid::MAX_CELLS) cells.
    pub fn from_fn(rows: usize, cols: usize, is_floor: impl FnMut(Cell) -> bool) -> Result<Self, InputError> {
        Grid::checked(rows, cols, is_floor).map(Self::new)
    }

    /// Sets the side of a cell, in metres.
    pub fn with_scale(self, metres_per_cell: f64) -> Result<Self, InputError> {
        if !(1e-9..=1e9).contains(&metres_per_cell) {
            return Err(InputError::new(
                format!("{metres_per_cell} metres cannot be the side of a cell"),
                "give a positive length",
            ));
        }
        Ok(Self { scale: Some(metres_per_cell), ..self })
    }

    /// Watches only the floor where `is_watched(cell)`. The rest stays see-through, and may hold cameras.
    #[must_use]
    pub fn with_area(self, mut is_watched: impl FnMut(Cell) -> bool) -> Self {
        Self { watched: Grid::from_fn(self.rows(), self.cols(), |cell| self.floor[cell] && is_watched(cell)), ..self }
    }

    /// The height, in cells.
    pub fn rows(&self) -> usize {
        self.floor.rows()
    }

    /// The width, in cells.
    pub fn cols(&self) -> usize {
        self.floor.cols()
    }

    /// The side of a cell in metres, if it is known.
    pub fn scale(&self) -> Option<f64> {
        self.scale
    }

    /// Whether `cell` is on the plan and not a wall.
    pub fn is_floor(&self, cell: Cell) -> bool {
        self.floor.get(cell) == Some(true)
    }

    /// The x and y of a cell's centre in metres, if the plan has a scale. Without an origin from a ROS map,
    /// they count from the bottom-left corner, with y upward.
    pub fn position(&self, cell: Cell) -> Option<(f64, f64)> {
        self.metres_at(cell.col() as f64 + 0.5, cell.row() as f64 + 0.5)
    }

    /// The same for a point that is so many cells across and down from the top left corner.
    pub(crate) fn metres_at(&self, across: f64, down: f64) -> Option<(f64, f64)> {
        let [x, y, yaw] = self.origin;
        let scale = self.scale?;
        let across = across * scale;
        let up = (self.rows() as f64 - down) * scale;
        Some((x + across * libm::cos(yaw) - up * libm::sin(yaw), y + across * libm::sin(yaw) + up * libm::cos(yaw)))
    }

    /// The cell that holds a position in metres, if the plan has a scale and reaches there.
    pub fn cell_at(&self, x: f64, y: f64) -> Option<Cell> {
        let (row, col) = self.coordinates(x, y)?;
        (row >= 0.0 && col >= 0.0)
            .then(|| Cell::new(row as usize, col as usize))
            .filter(|&cell| self.floor.get(cell).is_some())
    }

    /// The row and column of a position, which may be off the plan.
    pub(crate) fn coordinates(&self, x: f64, y: f64) -> Option<(f64, f64)> {
        let (up, across) = self.offsets(x, y)?;
        // A round position on a cell's edge must not slip into the cell before through rounding.
        let whole = |cells: f64| (cells + 1e-9).floor();
        Some((self.rows() as f64 - 1.0 - whole(up), whole(across)))
    }

    /// How many cells up and across from the bottom-left corner a position is.
    pub(crate) fn offsets(&self, x: f64, y: f64) -> Option<(f64, f64)> {
        let [left, bottom, yaw] = self.origin;
        let scale = self.scale?;
        let east = (x - left) / scale;
        let north = (y - bottom) / scale;
        Some((north * libm::cos(yaw) - east * libm::sin(yaw), east * libm::cos(yaw) + north * libm::sin(yaw)))
    }

    /// Refuses a place for `what` that is in a wall or off the plan, and names the nearest floor.
    pub(crate) fn require_floor(&self, what: &str, row: f64, col: f64) -> Result<Cell, InputError> {
        let cell = Some(Cell::new(row as usize, col as usize))
            .filter(|&cell| row >= 0.0 && col >= 0.0 && self.floor.get(cell).is_some());
        if let Some(cell) = cell.filter(|&cell| self.floor[cell]) {
            return Ok(cell);
        }
        let distance = |cell: &Cell| libm::hypot(cell.row() as f64 - row, cell.col() as f64 - col);
        let nearest =
            self.floor.find(|is_floor| is_floor).map(|cell| (distance(&cell), cell)).min_by(|a, b| a.0.total_cmp(&b.0));
        let remedy = nearest.map_or("the plan has no floor at all".to_owned(), |(_, cell)| {
            let metres = self.position(cell).map_or(String::new(), |(x, y)| format!(" (x,y = {x:.3},{y:.3})"));
            format!("the nearest floor is at row,col = {},{}{metres}", cell.row(), cell.col())
        });
        let fault = if cell.is_some() {
            if self.has_obstacles { "in a wall or an obstacle" } else { "in a wall" }.to_owned()
        } else {
            format!("off the plan of {} and {}", counted(self.rows(), "row"), counted(self.cols(), "column"))
        };
        Err(InputError::new(format!("{what} is {fault}"), remedy).of_kind(InputErrorKind::OffFloor))
    }
}
