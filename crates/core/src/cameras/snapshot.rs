//! A plan, whole but for its drawing's greys, as text. One of the page's workers reads the drawing once, and the others
//! get this. It is never stored, so it has no version.

use std::io::{Read, Write};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::{Deserialize, Serialize};

use super::building::{Building, Part};
use super::{Original, Plan};
use crate::grid::{Bounds, Cell, Grid};

/// The bits of a cell's byte.
const FLOOR: u8 = 1;
const WATCHED: u8 = 2;
const DROPPED: u8 = 4;
const DOOR: u8 = 8;
const OPEN: u8 = 16;
const NEIGHBOUR: u8 = 32;

#[derive(Serialize, Deserialize)]
struct Snapshot {
    size: [usize; 2],
    /// Deflated, in base64.
    cells: String,
    /// As bits, since a decimal may not read back to the same number.
    scale: Option<u64>,
    origin: [u64; 3],
    is_picture: bool,
    are_doors_open: bool,
    is_outdoors: bool,
    has_dropped: bool,
    has_neighbours: bool,
    /// Each with its floor, if there is a building.
    parts: Option<Vec<(Cell, usize)>>,
    room_names: Vec<(Cell, String)>,
    page: Option<(Cell, usize, usize)>,
}

impl Plan {
    pub(crate) fn snapshot(&self) -> String {
        const IN_MEMORY: &str = "writing to memory cannot fail";
        let mut cells = self.floor.map(|_| 0);
        let masks = [(FLOOR, Some(&self.floor)), (WATCHED, Some(&self.watched)), (DROPPED, self.dropped())];
        for (bit, mask) in masks.into_iter().chain([(NEIGHBOUR, self.neighbours.as_deref())]) {
            for cell in mask.iter().flat_map(|mask| mask.find(|is_set| is_set)) {
                cells[cell] |= bit;
            }
        }
        for &cell in self.door_cells() {
            cells[cell] |= if self.is_shut_door(cell) { DOOR } else { DOOR | OPEN };
        }
        let mut deflated = DeflateEncoder::new(Vec::new(), Compression::fast());
        deflated.write_all(cells.values()).expect(IN_MEMORY);
        let parts_of = |building: &Arc<Building>| building.parts.iter().map(|part| (part.cell, part.floor)).collect();
        let snapshot = Snapshot {
            size: [self.rows(), self.cols()],
            cells: STANDARD.encode(deflated.finish().expect(IN_MEMORY)),
            scale: self.scale().map(f64::to_bits),
            origin: self.origin.map(f64::to_bits),
            is_picture: self.is_picture,
            are_doors_open: self.are_doors_open,
            is_outdoors: self.is_outdoors,
            has_dropped: self.dropped().is_some(),
            has_neighbours: self.neighbours.is_some(),
            parts: self.building.as_ref().map(parts_of),
            room_names: self.room_names(),
            page: self.page.map(|page| (page.corner, page.rows, page.cols)),
        };
        serde_json::to_string(&snapshot).expect(IN_MEMORY)
    }

    pub(crate) fn of_snapshot(text: &str) -> Option<Self> {
        let snapshot: Snapshot = serde_json::from_str(text).ok()?;
        let [rows, cols] = snapshot.size;
        let mut bytes = Vec::new();
        DeflateDecoder::new(&STANDARD.decode(snapshot.cells).ok()?[..]).read_to_end(&mut bytes).ok()?;
        let cells = (bytes.len() == rows * cols).then(|| Grid::new(rows, cols, bytes))?;
        let mask = |bit: u8| cells.map(|byte| byte & bit != 0);
        let mut plan = Self::new(mask(FLOOR));
        if let Some(parts) = snapshot.parts {
            let parts = parts.into_iter().map(|(cell, floor)| Part { cell, floor }).collect();
            let building = Building::new(&plan.floor, &mask(DOOR), parts, &snapshot.room_names);
            plan = plan.with_building(building.with_open(&mask(OPEN)));
        }
        let white = Grid::filled(1, 1, u8::MAX);
        plan.original = snapshot.has_dropped.then(|| Arc::new(Original { greys: white, dropped: Some(mask(DROPPED)) }));
        plan.watched = mask(WATCHED);
        plan.origin = snapshot.origin.map(f64::from_bits);
        plan.is_picture = snapshot.is_picture;
        plan.are_doors_open = snapshot.are_doors_open;
        plan.is_outdoors = snapshot.is_outdoors;
        plan.neighbours = snapshot.has_neighbours.then(|| Arc::new(mask(NEIGHBOUR)));
        plan.page = snapshot.page.map(|(corner, rows, cols)| Bounds { corner, rows, cols });
        match snapshot.scale {
            Some(bits) => plan.with_scale(f64::from_bits(bits)).ok(),
            None => Some(plan),
        }
    }
}
