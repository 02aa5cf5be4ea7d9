//! Sample files for the readers' tests.

use crate::cameras::Plan;
use crate::grid::{Cell, Grid};

pub(super) const TOWERS: &str = "3 5\nT...n\n.#...\nn..T.\n";
pub(super) const RAYS: &str = "3 4\n0 0 6 0\n0 2 0 0\n1 0 0 5\n";
pub(super) const BOARD: &str = "3 7\n#.....#\n#.....#\n##..###\n";
pub(super) const YAML: &str =
    "image: a.pgm\nresolution: 0.5\norigin: [1.0, 2.0, 0.0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";
pub(super) const MOVING_AI: &str = "type octile\nheight 2\nwidth 4\nmap\n.@GT\nSOW.\n";
pub(super) const CAMERAS: &str = "name,x,y,heading,fov,range,fixed\nhall,0.25,1.25,100,70,2.5,yes\n";
pub(super) const PIECES: &str = "hook:2\nXXX\nX..\n\ndomino:0-3\n";

pub(super) fn room() -> Plan {
    Plan::from_fn(8, 10, |cell| cell.col() != 5).unwrap().with_scale(0.5).unwrap()
}

pub(super) fn pgm(dark: &Grid<bool>) -> Vec<u8> {
    format!("P5 {} {} 255\n", dark.cols(), dark.rows())
        .into_bytes()
        .into_iter()
        .chain(dark.values().iter().map(|&dark| if dark { 0 } else { 255 }))
        .collect()
}

/// A room of 34 x 34 inside walls of 3, with a thin desk in it and a thin ring outside. `door` fills a gap in its wall.
pub(super) fn drawing(door: impl Fn(Cell) -> bool) -> Vec<u8> {
    let within =
        |cell: Cell, low: usize, high: usize| (low..high).contains(&cell.row()) && (low..high).contains(&cell.col());
    let ring = |cell, low, high, thickness| within(cell, low, high) && !within(cell, low + thickness, high - thickness);
    let is_doorway = |cell: Cell| cell.row() < 13 && (28..34).contains(&cell.col());
    pgm(&Grid::from_fn(60, 60, |cell| {
        (ring(cell, 10, 50, 3) && (!is_doorway(cell) || door(cell))) || ring(cell, 20, 30, 1) || ring(cell, 52, 57, 1)
    }))
}

pub(super) fn encoded(format: image::ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::load_from_memory(&drawing(|_| true)).unwrap().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}
