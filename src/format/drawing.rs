//! Cleans a drawn plan: the page around the building is not floor, and labels and furniture are not walls.

use crate::grid::{Bounds, Cell, Grid};
use crate::run::InputError;
use crate::words::counted;

/// Strokes thinner than this many cells prompt the advice to erase them.
const THIN: usize = 3;

pub(super) struct Cleaning {
    pub keep_outside: bool,
    pub inside: Option<Cell>,
    /// In cells.
    pub min_wall: Option<usize>,
}

impl Cleaning {
    /// The floor among the `light` cells of a drawing.
    pub fn floor(
        &self,
        light: &Grid<bool>,
        notes: &mut Vec<String>,
        warnings: &mut Vec<String>,
    ) -> Result<Grid<bool>, InputError> {
        let count = |cells: &Grid<bool>| cells.count(|is_set| is_set);
        let thick = |side: usize| light.map(|is_light| !is_light).opened(side);
        let erased = self.min_wall.map_or_else(|| light.clone(), |side| thick(side).map(|is_wall| !is_wall));
        if self.inside.is_some_and(|cell| erased.get(cell) != Some(true)) {
            return Err(InputError::new(
                "the cell given as inside is on a wall or off the image",
                "pick a light pixel in a room",
            ));
        }
        let mut outside = self.outside(&erased);
        let mut floor = erased.without(&outside);
        if self.min_wall.is_some() {
            // Windows and the front door are often thin strokes too. If erasing them opened the building, they still enclose it.
            let enclosed_outside = self.outside(light);
            let rooms = light.without(&enclosed_outside);
            let is_opened = self
                .inside
                .map_or(6 * count(&floor) < count(&rooms), |cell| rooms[cell] && touches_border(&floor, cell));
            if is_opened {
                floor = erased.without(&enclosed_outside);
                let is_room = |region: &[Cell]| {
                    region.iter().any(|&cell| rooms[cell])
                        && region.iter().flat_map(|&cell| erased.neighbours(cell)).any(|cell| !erased[cell])
                };
                floor
                    .clone()
                    .into_regions()
                    .filter(|region| !is_room(region))
                    .flatten()
                    .for_each(|cell| floor[cell] = false);
                outside = erased.without(&floor);
            }
        }
        if let Some(cell) = self.inside {
            let mut other_buildings = outside.map(|is_outside| !is_outside);
            other_buildings.take_region(cell);
            floor = floor.without(&other_buildings);
        }

        let (kept, dropped) = (count(&floor), count(&erased) - count(&floor));
        if kept == 0 && dropped > 0 {
            return Err(InputError::new(
                "every light region touches the image's border, so none is inside",
                "close the outer doors in the drawing, or use `inside=ROW,COL` or `keep_outside`",
            ));
        }
        if dropped > 0 {
            let share = 100.0 * dropped as f64 / light.values().len() as f64;
            let cells = counted(dropped, "light cell");
            notes.push(format!("dropped {cells} ({share:.0}% of the image) as outside; `keep_outside` keeps them"));
        }
        // A wide margin around the drawing is no floor, but what lies among its strokes may be.
        if self.inside.is_none() && (within_the_drawing(&outside, light) > kept || dropped > 20 * kept) {
            warnings.push(format!(
                "most of the floor may have been dropped as outside, and only {} kept; name a pixel in the building with `inside=ROW,COL`, or close its outer doors",
                counted(kept, "cell")
            ));
        }
        if 20 * walled_in(&outside, &erased) > kept.max(400) {
            notes.push("much of the outside has walls all round, so an open door may have let it in; close the door in the drawing".to_owned());
        }
        if self.min_wall.is_none() {
            let (dark, walls) = (light.values().len() - count(light), count(&thick(THIN)));
            if 25 * (dark - walls) > dark && 3 * walls > dark {
                notes.push(format!("many thin strokes, such as labels and door swings, count as walls; `min_wall={THIN}cells` erases them"));
            }
        }
        Ok(floor)
    }

    /// The light regions that touch the border, except the one that was picked.
    fn outside(&self, light: &Grid<bool>) -> Grid<bool> {
        let (mut unvisited, mut outside) = (light.clone(), light.map(|_| false));
        if let Some(cell) = self.inside {
            unvisited.take_region(cell);
        }
        for cell in border(light).filter(|_| !self.keep_outside) {
            unvisited.take_region(cell).into_iter().for_each(|cell| outside[cell] = true);
        }
        outside
    }
}

fn border(grid: &Grid<bool>) -> impl Iterator<Item = Cell> + use<> {
    let (rows, cols) = (grid.rows(), grid.cols());
    let sides = (0..rows).flat_map(move |row| [Cell::new(row, 0), Cell::new(row, cols - 1)]);
    sides.chain((0..cols).flat_map(move |col| [Cell::new(0, col), Cell::new(rows - 1, col)]))
}

fn touches_border(cells: &Grid<bool>, start: Cell) -> bool {
    let mut others = cells.clone();
    others.take_region(start);
    border(cells).any(|cell| cells[cell] && !others[cell])
}

/// How many `outside` cells lie within the rectangle around everything dark.
fn within_the_drawing(outside: &Grid<bool>, light: &Grid<bool>) -> usize {
    let Some(Bounds { corner, rows, cols }) = Bounds::around(light.find(|is_light| !is_light)) else { return 0 };
    let in_row = |row: usize| outside.row(row)[corner.col()..][..cols].iter().filter(|&&is_outside| is_outside).count();
    (corner.row()..corner.row() + rows).map(in_row).sum()
}

/// How many `outside` cells have something dark on all four sides.
fn walled_in(outside: &Grid<bool>, light: &Grid<bool>) -> usize {
    let (mut rows, mut cols) = (vec![(usize::MAX, 0); light.rows()], vec![(usize::MAX, 0); light.cols()]);
    let widen = |span: &mut (usize, usize), place: usize| *span = (span.0.min(place), span.1.max(place));
    for cell in light.find(|is_light| !is_light) {
        widen(&mut rows[cell.row()], cell.col());
        widen(&mut cols[cell.col()], cell.row());
    }
    let is_within = |(first, last): (usize, usize), place: usize| first < place && place < last;
    outside
        .find(|is_outside| is_outside)
        .filter(|cell| is_within(rows[cell.row()], cell.col()) && is_within(cols[cell.col()], cell.row()))
        .count()
}
