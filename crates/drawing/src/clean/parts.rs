//! Sorts what a sheet encloses into buildings and storeys, and leaves out its symbols and tables.

use std::cmp::Reverse;

use gridcover_base::Parsed;
use gridcover_base::words::counted;
use gridcover_grid::{Cell, Grid};

use super::floor::{Floor, rim_of};
use super::mask::{Mask, Regions};
use super::panels::{Enclosure, are_panels};
use super::structure::Structure;
use crate::Part;

/// A part has this many square metres, and this share of the largest one's. What is smaller is a symbol or a logo.
const SMALLEST_PART: f64 = 4.0;
const LEAST_SHARE: f64 = 0.01;

pub(crate) struct Found {
    pub floor: Mask,
    pub doors: Mask,
    /// The largest first.
    pub parts: Vec<Part>,
    /// For each cell of a part's floor or walls, the part's number from 1. It is 0 for any other.
    pub owners: Grid<u16>,
    pub is_surely_a_building: bool,
    pub has_thick_outer_walls: bool,
    pub may_lack_walls: bool,
}

impl Found {
    /// On a larger plan, with its top left at `corner`.
    pub fn laid_on(mut self, rows: usize, cols: usize, corner: Cell) -> Self {
        fn moved<T: Copy + Default>(grid: &Grid<T>, rows: usize, cols: usize, corner: Cell) -> Grid<T> {
            let mut larger = Grid::filled(rows, cols, T::default());
            for row in 0..grid.rows() {
                larger.row_mut(corner.row() + row)[corner.col()..][..grid.cols()].copy_from_slice(grid.row(row));
            }
            larger
        }
        for part in &mut self.parts {
            part.cell = Cell::new(corner.row() + part.cell.row(), corner.col() + part.cell.col());
        }
        Self {
            floor: moved(&self.floor, rows, cols, corner),
            doors: moved(&self.doors, rows, cols, corner),
            owners: moved(&self.owners, rows, cols, corner),
            ..self
        }
    }

    /// `part` counts from 1.
    pub fn keep_only(&mut self, part: usize) {
        let is_kept = self.owners.map(|owner| usize::from(owner) == part);
        self.floor = self.floor.within(&is_kept);
        self.doors = self.doors.within(&is_kept);
        self.owners = is_kept.map(u16::from);
        self.parts = vec![self.parts[part - 1]];
    }
}

pub(super) fn sort_into_parts(laid: &Floor, structure: &Structure) -> Parsed<Found> {
    let floor = laid.rooms.with(&laid.doors);
    let bodies = Regions::of_strokes(&laid.indoors);
    let floors = bodies.sums(&floor);
    let largest = floors.iter().copied().max().unwrap_or(0);
    let is_large = |&body: &usize| {
        let is_largest = floors[body] == largest && largest > 0;
        let is_a_good_share = floors[body] as f64 >= LEAST_SHARE * largest as f64;
        is_largest || (is_a_good_share && laid.cells.square_metres(floors[body]) >= SMALLEST_PART)
    };
    let large = Vec::from_iter((0..floors.len()).filter(is_large));
    let enclosures = enclosures(&large, &bodies, &floor, laid, structure);
    let are_panels = are_panels(&enclosures);
    let mut kept = Vec::from_iter((0..large.len()).filter(|&number| !are_panels[number]));
    kept.sort_by_key(|&number| Reverse(floors[large[number]]));

    let mut parts = Vec::new();
    let mut part_of_body = vec![0; floors.len()];
    for body in kept.iter().map(|&number| large[number]) {
        parts.push(Part { floor: floors[body], cell: near_the_middle(&bodies, body, &laid.rooms) });
        part_of_body[body] = parts.len() as u16;
    }
    let owners = bodies.map(|body| body.map_or(0, |body| part_of_body[body]));
    let is_owned = owners.map(|owner| owner > 0);
    let rim = rim_of(&is_owned);
    let found = Found {
        floor: floor.within(&is_owned),
        doors: laid.doors.within(&is_owned),
        parts,
        owners,
        is_surely_a_building: kept.iter().any(|&number| enclosures[number].is_surely_a_building()),
        has_thick_outer_walls: 2 * laid.single_lines.within(&rim).area() < rim.area(),
        may_lack_walls: structure.may_lack_walls,
    };
    let panels = large.len() - kept.len();
    let note = (panels > 0).then(|| format!("left out {}, such as a title block or a table", counted(panels, "panel")));
    Parsed::new(found, Vec::from_iter(note))
}

/// The measures of the `wanted` ones of the `bodies`.
fn enclosures(wanted: &[usize], bodies: &Regions, floor: &Mask, laid: &Floor, structure: &Structure) -> Vec<Enclosure> {
    let [rows, cols] = bodies.size();
    let rooms = Regions::of_spaces(&laid.rooms);
    let mut room_counts = vec![0; bodies.regions.len()];
    for room in 0..rooms.regions.len() {
        if let Some(body) = rooms.cells(room).next().and_then(|cell| bodies.at(cell)) {
            room_counts[body] += 1;
        }
    }
    let walls = &structure.walls;
    let pixel = laid.cells.pixel * cols as f64 / walls.cols() as f64;
    let on_pixels = bodies.sampled(walls.rows(), walls.cols());
    let wall_areas = on_pixels.sums(walls);
    let wall_edges = on_pixels.edges(walls);
    let floors = bodies.sums(floor);
    let openings = bodies.sums(&laid.openings);
    let written = bodies.sums(&laid.writing.within(floor));
    let enclosure = |&body: &usize| {
        let bounds = &bodies.regions[body];
        let margin = bounds.top.min(bounds.left).min(rows - bounds.bottom).min(cols - bounds.right);
        Enclosure {
            floor: laid.cells.square_metres(floors[body]),
            rooms: room_counts[body],
            pen: 2.0 * pixel * wall_areas[body] as f64 / wall_edges[body].max(1) as f64,
            has_openings: openings[body] > 0,
            writing: written[body] as f64 / floors[body] as f64,
            is_marginal: margin <= rows.max(cols) / 12,
        }
    };
    wanted.iter().map(enclosure).collect()
}

fn near_the_middle(bodies: &Regions, body: usize, rooms: &Mask) -> Cell {
    let bounds = &bodies.regions[body];
    let from_the_middle = |cell: &Cell| {
        (2 * cell.row()).abs_diff(bounds.top + bounds.bottom) + (2 * cell.col()).abs_diff(bounds.left + bounds.right)
    };
    bodies.cells(body).filter(|&cell| rooms[cell]).min_by_key(from_the_middle).unwrap_or(Cell::CORNER)
}
