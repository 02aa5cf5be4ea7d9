//! What a drawing shows beyond floor and walls: its parts, rooms and doors.

use std::ops::Range;

pub(crate) use gridcover_drawing::Part;

use crate::grid::{Bounds, Cell, Grid};

#[derive(Debug, PartialEq)]
pub(crate) struct Building {
    /// The largest first. A saved plan has none, since it does not tell the walls from the outside.
    pub parts: Vec<Part>,
    /// These three are in reading order.
    pub rooms: Vec<Room>,
    pub doors: Vec<Door>,
    pub door_cells: Vec<Cell>,
    /// Those of the doors that the user has not opened.
    pub shut_cells: Vec<Cell>,
}

/// What walls and doors enclose.
#[derive(Debug, PartialEq)]
pub(crate) struct Room {
    pub name: String,
    /// Whether that name is written on the drawing.
    pub is_labelled: bool,
    /// In cells.
    pub floor: usize,
    /// One of those, well clear of the walls.
    pub cell: Cell,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Door {
    pub name: String,
    /// The one in its middle.
    pub cell: Cell,
    /// In cells.
    pub width: f64,
}

impl Building {
    /// Each room is called by the first of the `names` that is written in it.
    pub fn new(floor: &Grid<bool>, doors: &Grid<bool>, parts: Vec<Part>, names: &[(Cell, String)]) -> Self {
        let mut rooms = Vec::new();
        let open = floor.without(doors);
        for mut cells in open.clone().into_regions() {
            cells.sort_unstable();
            let label = names.iter().find(|(cell, _)| cells.binary_search(cell).is_ok());
            let name = label.map_or_else(|| format!("Room {}", rooms.len() + 1), |(_, name)| name.clone());
            rooms.push(Room { name, is_labelled: label.is_some(), floor: cells.len(), cell: middle(&cells, &open) });
        }
        let door_cells: Vec<Cell> = doors.find(|is_door| is_door).collect();
        Self {
            parts,
            rooms,
            doors: doors_among(doors.clone(), &door_cells),
            shut_cells: door_cells.clone(),
            door_cells,
        }
    }

    /// With the doors on these cells standing open.
    pub fn with_open(mut self, open: &Grid<bool>) -> Self {
        self.shut_cells.retain(|&cell| !open[cell]);
        self
    }
}

/// Of the middles of a room's runs, the one with the most room round it. The `cells` are in reading order.
fn middle(cells: &[Cell], open: &Grid<bool>) -> Cell {
    let bounds = Bounds::around(cells.iter().copied()).expect("a room has a cell");
    let middle_row = bounds.corner.row() + bounds.rows / 2;
    let runs = cells.chunk_by(|a, b| (a.row(), a.col() + 1) == (b.row(), b.col()));
    let merit = |run: &&[Cell]| {
        let cell = run[run.len() / 2];
        let is_open = |down: i64| open.shifted(cell, (down, 0)).is_some_and(|other| open[other]);
        let clearance = (1..=run.len() as i64 / 2).take_while(|&rows| is_open(rows) && is_open(-rows)).count();
        (clearance, std::cmp::Reverse(cell.row().abs_diff(middle_row)))
    };
    runs.max_by_key(merit).map_or(cells[0], |run| run[run.len() / 2])
}

/// Takes the door that has the cell `start` out of `doors`, and gives its cells in reading order. They touch at their
/// sides or their corners.
pub(super) fn take_door(doors: &mut Grid<bool>, start: Cell) -> Vec<Cell> {
    let mut cells = Vec::from_iter(std::mem::take(&mut doors[start]).then_some(start));
    let mut next = 0;
    while let Some(&cell) = cells.get(next) {
        next += 1;
        for step in (-1..=1).flat_map(|down| (-1..=1).map(move |across| (down, across))) {
            let beside = doors.shifted(cell, step);
            cells.extend(beside.filter(|&beside| std::mem::take(&mut doors[beside])));
        }
    }
    cells.sort_unstable();
    cells
}

fn doors_among(mut is_left: Grid<bool>, door_cells: &[Cell]) -> Vec<Door> {
    let mut doors = Vec::new();
    for &start in door_cells {
        let cells = take_door(&mut is_left, start);
        if cells.is_empty() {
            continue;
        }
        let bounds = Bounds::around(cells.iter().copied()).expect("a door has a cell");
        let width = libm::hypot(bounds.rows as f64 - 1.0, bounds.cols as f64 - 1.0) + 1.0;
        doors.push(Door { name: format!("D{}", doors.len() + 1), cell: cells[cells.len() / 2], width });
    }
    doors
}

impl super::Plan {
    /// The names that are written on the drawing, each with a cell of its room.
    pub(crate) fn room_names(&self) -> Vec<(Cell, String)> {
        let rooms = self.building.iter().flat_map(|building| &building.rooms);
        rooms.filter(|room| room.is_labelled).map(|room| (room.cell, room.name.clone())).collect()
    }

    /// The places of the room that holds a floor `cell`, as runs in reading order. A door's cell is in no room.
    pub(crate) fn room_at(&self, cell: Cell) -> Vec<Range<usize>> {
        let open = self.floor_without(self.door_cells());
        let mut rest = open.clone();
        rest.clear_region(cell);
        let room = open.without(&rest);
        let mut runs = Vec::new();
        for row in 0..room.rows() {
            let start = row * room.cols();
            runs.extend(room.runs_in_row(row, true).map(|cols| start + cols.start..start + cols.end));
        }
        runs
    }
}
