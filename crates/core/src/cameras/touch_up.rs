//! Corrections that a user has drawn on a plan: wall, floor and doors.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::building::Building;
use super::{Original, Plan};
use crate::grid::{Cell, Grid};

/// Shares of the page's width and height, from its top left. So a position keeps its place at a new scale.
pub(crate) type Position = [f64; 2];

/// In cells. A narrower stroke could slip between the cells' centres, and let sight through.
const LEAST_REACH: f64 = 0.75;

/// In metres: how far a press may miss a door, and half of the thickest wall that a new door goes through.
const DOOR_REACH: f64 = 0.3;

/// A stroke of the brush, or a change to one door.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct TouchUp {
    pub is_wall: bool,
    /// As a share of the page's width.
    pub radius: f64,
    pub points: Vec<Position>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub door: Option<DoorChange>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum DoorChange {
    /// From the first point to the second.
    Add,
    /// The door at the point becomes a plain opening.
    Remove,
    Open,
    Shut,
}

/// Across and down from the page's top left, in cells.
type Point = [f64; 2];

fn point_of([x, y]: Position, cells: &Grid<bool>) -> Point {
    [x * cells.cols() as f64, y * cells.rows() as f64]
}

/// The cells whose centres are within `reach` of a segment. Each comes with how far along the segment it is, where the
/// ends are 0 and 1.
fn cells_near([from, to]: [Point; 2], reach: f64, cells: &Grid<bool>) -> Vec<(Cell, f64)> {
    let span = |axis: usize, length: usize| {
        (from[axis].min(to[axis]) - reach) as usize..((from[axis].max(to[axis]) + reach + 1.0) as usize).min(length)
    };
    let way = [to[0] - from[0], to[1] - from[1]];
    let length_squared = (way[0] * way[0] + way[1] * way[1]).max(f64::MIN_POSITIVE);
    let mut near = Vec::new();
    for row in span(1, cells.rows()) {
        for col in span(0, cells.cols()) {
            let offset = [col as f64 + 0.5 - from[0], row as f64 + 0.5 - from[1]];
            let along = (offset[0] * way[0] + offset[1] * way[1]) / length_squared;
            let nearest = along.clamp(0.0, 1.0);
            if libm::hypot(offset[0] - nearest * way[0], offset[1] - nearest * way[1]) <= reach {
                near.push((Cell::new(row, col), along));
            }
        }
    }
    near
}

impl TouchUp {
    fn stroke(&self, cells: &Grid<bool>) -> Vec<Cell> {
        let reach = (self.radius * cells.cols() as f64).max(LEAST_REACH);
        let mut stroke = Vec::new();
        for (number, &to) in self.points.iter().enumerate() {
            let ends = [self.points[number.saturating_sub(1)], to].map(|end| point_of(end, cells));
            stroke.extend(cells_near(ends, reach, cells).into_iter().map(|(cell, _)| cell));
        }
        stroke
    }
}

/// The cells that the brush has left as wall, on a plan of this size.
pub(crate) fn painted_walls(touch_ups: &[TouchUp], rows: usize, cols: usize) -> Grid<bool> {
    let mut walls = Grid::filled(rows, cols, false);
    for touch_up in touch_ups.iter().filter(|touch_up| touch_up.door.is_none()) {
        for cell in touch_up.stroke(&walls) {
            walls[cell] = touch_up.is_wall;
        }
    }
    walls
}

/// A plan's cells while they are touched up.
struct Canvas {
    floor: Grid<bool>,
    doors: Grid<bool>,
    open: Grid<bool>,
    /// Whether a door is open until it is shut.
    starts_open: bool,
    dropped: Option<Grid<bool>>,
    /// [`DOOR_REACH`], in cells.
    door_reach: f64,
}

impl Canvas {
    fn set(&mut self, cell: Cell, is_floor: bool, is_door: bool) {
        self.floor[cell] = is_floor;
        self.doors[cell] = is_door;
        self.open[cell] = self.starts_open;
        if let Some(dropped) = &mut self.dropped {
            dropped[cell] = false;
        }
    }

    /// It shuts the floor that it crosses. If it lies mostly along a wall, it makes a way through that first.
    fn add_door(&mut self, ends: [Point; 2]) {
        let line = cells_near(ends, LEAST_REACH, &self.floor);
        let is_in_a_wall = 4 * line.iter().filter(|&&(cell, _)| self.floor[cell]).count() < line.len();
        if is_in_a_wall {
            for (cell, along) in cells_near(ends, self.door_reach, &self.floor) {
                let is_dropped = self.dropped.as_ref().is_some_and(|dropped| dropped[cell]);
                if (0.0..=1.0).contains(&along) && !self.floor[cell] && !is_dropped {
                    self.set(cell, true, false);
                }
            }
        }
        for (cell, _) in line {
            if self.floor[cell] {
                self.set(cell, true, true);
            }
        }
    }

    /// The cells of the door that is nearest to `point`. There are none if no door is near.
    fn door_at(&self, point: Point) -> Vec<Cell> {
        let distance =
            |cell: &Cell| libm::hypot(cell.col() as f64 + 0.5 - point[0], cell.row() as f64 + 0.5 - point[1]);
        let near = cells_near([point; 2], self.door_reach, &self.doors).into_iter().map(|(cell, _)| cell);
        let nearest = near.filter(|&cell| self.doors[cell]).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.map_or(Vec::new(), |cell| super::building::take_door(&mut self.doors.clone(), cell))
    }

    fn apply(&mut self, touch_up: &TouchUp) {
        let points = Vec::from_iter(touch_up.points.iter().map(|&position| point_of(position, &self.floor)));
        match (touch_up.door, &points[..]) {
            (None, _) => {
                for cell in touch_up.stroke(&self.floor) {
                    self.set(cell, !touch_up.is_wall, false);
                }
            }
            (Some(DoorChange::Add), &[from, .., to]) => self.add_door([from, to]),
            (Some(DoorChange::Add), _) | (_, []) => {}
            (Some(change), &[point, ..]) => {
                for cell in self.door_at(point) {
                    self.doors[cell] = change != DoorChange::Remove;
                    self.open[cell] = change == DoorChange::Open;
                }
            }
        }
    }
}

impl Plan {
    /// With all its floor watched.
    pub(crate) fn touched_up(mut self, touch_ups: &[TouchUp]) -> Self {
        if touch_ups.is_empty() {
            return self;
        }
        let mut canvas = Canvas {
            doors: self.floor.without(&self.floor_without(self.door_cells())),
            open: self.floor.map(|_| self.are_doors_open),
            starts_open: self.are_doors_open,
            floor: self.floor.clone(),
            dropped: self.dropped().cloned(),
            door_reach: self.scale().map_or(0.0, |scale| DOOR_REACH / scale).max(1.5),
        };
        for touch_up in touch_ups {
            canvas.apply(touch_up);
        }
        let Canvas { floor, doors, open, dropped, .. } = canvas;
        if self.building.is_some() || doors.area() > 0 {
            let parts = self.building.as_ref().map_or(Vec::new(), |building| building.parts.clone());
            let building = Building::new(&floor, &doors, parts, &self.room_names()).with_open(&open);
            self.building = Some(Arc::new(building));
        }
        self.original = self.original.map(|original| Arc::new(Original { greys: original.greys.clone(), dropped }));
        self.are_doors_open &= self.building.as_ref().is_none_or(|building| building.shut_cells.is_empty());
        self.watched = floor.clone();
        self.floor = floor;
        self
    }
}
