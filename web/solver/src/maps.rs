//! A pasted map, as rows of the symbols that the page paints with.

use gridcover::ask::FrontEnd;
use gridcover::cameras::Spot;
use gridcover::format::{Parsed, read_ray_map, read_towers};
use gridcover::grid::Cell;
use gridcover::run::InputError;
use gridcover::towers::Ground;
use serde::Deserialize;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MapKind {
    Towers,
    Rays,
}

pub fn rows(kind: MapKind, text: &str, front_end: &dyn FrontEnd) -> Result<Vec<String>, InputError> {
    match kind {
        MapKind::Towers => {
            let map = told(read_towers(text.as_bytes())?, front_end);
            Ok(written(map.rows(), map.cols(), |cell| match map.ground(cell) {
                Some(Ground::Tower) => 'T',
                Some(Ground::Clone) => 'n',
                Some(Ground::Wall) => '#',
                _ => '.',
            }))
        }
        MapKind::Rays => {
            let map = told(read_ray_map(text.as_bytes())?, front_end);
            Ok(written(map.rows(), map.cols(), |cell| match map.spot(cell) {
                Some(Spot::Camera(rays)) => char::from(b'0' + rays as u8),
                Some(Spot::Wall) => '6',
                _ => '0',
            }))
        }
    }
}

/// What was read, once the front end has heard of anything that the reader skipped or assumed.
fn told<Map>(parsed: Parsed<Map>, front_end: &dyn FrontEnd) -> Map {
    for note in parsed.notes() {
        front_end.note(note);
    }
    for warning in parsed.warnings() {
        front_end.warn(warning);
    }
    parsed.into_value()
}

fn written(rows: usize, cols: usize, symbol: impl Fn(Cell) -> char) -> Vec<String> {
    (0..rows).map(|row| (0..cols).map(|col| symbol(Cell::new(row, col))).collect()).collect()
}
