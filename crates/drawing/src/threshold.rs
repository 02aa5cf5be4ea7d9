//! Reads an image pixel for pixel: what is light is floor, unless it lies outside, and thin strokes may be erased.

use gridcover_base::Parsed;
use gridcover_base::WarningKind;
use gridcover_base::run::InputError;
use gridcover_base::words::counted;
use gridcover_grid::{Bounds, Cell, Grid};

use super::doubts::{count_specks, has_floor_along_the_edge, has_nearly_no_floor};

/// Strokes thinner than this many cells prompt the advice to erase them.
const THIN: usize = 3;

/// A floor that shrinks by this factor has been lost to the outside.
const COLLAPSE: usize = 6;

/// No page's margin is more times the floor than this.
const WIDEST_MARGIN: usize = 20;

/// Outside that has walls all round is remarked on if it is this share of the floor, or of a small one.
const LEAK_PERCENT: usize = 5;
const SMALL_FLOOR: usize = 400;

/// An image with fewer cells than this along a side is a grid that was drawn cell by cell.
const SMALLEST_DRAWING: usize = 200;

pub struct Thresholding {
    pub keep_outside: bool,
    pub inside: Option<Cell>,
    /// In cells.
    pub min_wall: Option<usize>,
    /// Whether it may hold more than floor and walls. A plan that gridcover saved does not.
    pub is_drawing: bool,
}

pub struct Reading {
    pub floor: Grid<bool>,
    /// The cells that are neither floor nor wall.
    pub dropped: Grid<bool>,
}

impl Thresholding {
    /// Finds the floor among the `light` cells of an image.
    pub fn read(&self, light: &Grid<bool>) -> Result<Parsed<Reading>, InputError> {
        // The cells that are no wall, once the thin strokes are erased.
        let open = match self.min_wall {
            Some(side) => thick_strokes(light, side).inverted(),
            None => light.clone(),
        };
        if self.inside.is_some_and(|cell| open.get(cell) != Some(true)) {
            let cause = "the cell given as inside is on a wall or off the image";
            return Err(InputError::new(cause, "pick a light pixel in a room"));
        }
        let mut floor = self.enclosed(&open);
        if self.min_wall.is_some() {
            // Windows and the front door are often thin strokes too. If erasing them opened the building, they still enclose it.
            let rooms = self.enclosed(light);
            if self.is_building_opened(&floor, &rooms) {
                floor = rooms_without_thin_strokes(&rooms, light, &open);
            }
        }
        let outside = open.without(&floor);
        if let Some(cell) = self.inside {
            let mut other_buildings = outside.inverted();
            other_buildings.clear_region(cell);
            floor = floor.without(&other_buildings);
        }
        if floor.area() == 0 && open.area() > 0 {
            return Err(InputError::new(
                "every light region touches the image's border, so none is inside",
                "try `clean`, which shuts outer doors, or use `inside=ROW,COL` or `keep_outside`",
            ));
        }
        let mut parsed = Parsed::new(floor, Vec::new());
        self.remark_on_the_outside(&mut parsed, &outside, light, &open);
        drop(outside);
        if self.is_drawing && self.min_wall.is_none() && has_many_thin_strokes(light) {
            parsed.notes.push(format!(
                "many thin strokes, such as labels and door swings, count as walls; `clean` or `min_wall={THIN}cells` erases them"
            ));
        }
        if self.is_drawing && light.rows().max(light.cols()) >= SMALLEST_DRAWING {
            parsed.warnings.extend(WarningKind::Drawing, self.doubts(&parsed.value, light));
        }
        Ok(parsed.map(|floor| Reading { dropped: open.without(&floor), floor }))
    }

    fn doubts(&self, floor: &Grid<bool>, light: &Grid<bool>) -> Vec<String> {
        const MANY_SPECKS: usize = 40;
        let side = floor.rows().max(floor.cols());
        let mut doubts = Vec::new();
        if floor.area() > 0 && self.inside.is_none() && has_nearly_no_floor(floor) {
            doubts.push(
                "under 1% of the image was read as floor; if it is a photograph or a scan, try `clean`".to_owned(),
            );
        }
        if !self.keep_outside && self.inside.is_none() && has_floor_along_the_edge(floor) {
            doubts.push("floor runs along the page's edge, so the outside may count as floor; try `clean`".to_owned());
        }
        if self.min_wall.is_some() && has_long_stroke(floor.without(light), side / 5) {
            doubts.push("`min_wall` erased long strokes that look like walls; lower it, or try `clean`".to_owned());
        }
        let specks = count_specks(floor, side / 40);
        if specks >= MANY_SPECKS {
            doubts.push(format!("{specks} specks, such as letters, stand on the floor as pillars; try `clean`"));
        }
        doubts
    }

    /// `cells` without the regions that touch the border, except the one that was picked as inside.
    fn enclosed(&self, cells: &Grid<bool>) -> Grid<bool> {
        if self.keep_outside {
            return cells.clone();
        }
        let mut others = cells.clone();
        if let Some(cell) = self.inside {
            others.clear_region(cell);
        }
        let mut enclosed = cells.clone();
        for cell in border(cells).filter(|&cell| others[cell]) {
            enclosed.clear_region(cell);
        }
        enclosed
    }

    /// Whether erasing thin strokes, which turned `rooms` into `floor`, let the outside in.
    fn is_building_opened(&self, floor: &Grid<bool>, rooms: &Grid<bool>) -> bool {
        match self.inside {
            Some(cell) => rooms[cell] && touches_border(floor, cell),
            None => floor.area() * COLLAPSE < rooms.area(),
        }
    }

    fn remark_on_the_outside(
        &self,
        parsed: &mut Parsed<Grid<bool>>,
        outside: &Grid<bool>,
        light: &Grid<bool>,
        open: &Grid<bool>,
    ) {
        let kept = parsed.value.area();
        let dropped = open.area() - kept;
        if dropped > 0 {
            let share = 100.0 * dropped as f64 / light.values().len() as f64;
            let cells = counted(dropped, "light cell");
            parsed
                .notes
                .push(format!("dropped {cells} ({share:.0}% of the image) as outside; `keep_outside` keeps them"));
        }
        // A wide margin around the drawing is no floor, but what lies among its strokes may be.
        let is_floor_lost = within_the_drawing(outside, light) > kept || dropped > kept * WIDEST_MARGIN;
        if self.inside.is_none() && is_floor_lost {
            parsed.warnings.push(WarningKind::Drawing, format!(
                "most of the floor may have been dropped as outside, and only {} kept; try `clean`, or name a pixel in the building with `inside=ROW,COL`",
                counted(kept, "cell")
            ));
        }
        let has_leaked_in = 100 * walled_in(outside, open) > LEAK_PERCENT * kept.max(SMALL_FLOOR);
        if has_leaked_in {
            parsed.notes.push("much of the outside has walls all round, so an open door may have let it in; close the door in the drawing".to_owned());
        }
    }
}

/// The dark cells that belong to a dark square of `side` cells.
fn thick_strokes(light: &Grid<bool>, side: usize) -> Grid<bool> {
    light.inverted().opened(side)
}

/// Whether some stroke is more than a hairline, and spans `length` cells.
fn has_long_stroke(strokes: Grid<bool>, length: usize) -> bool {
    let mut extents = strokes.opened(2).into_regions().filter_map(Bounds::around);
    extents.any(|bounds| bounds.rows.max(bounds.cols) >= length)
}

/// Whether thin strokes are a fair share of the ink, in a drawing that has thick walls too.
fn has_many_thin_strokes(light: &Grid<bool>) -> bool {
    let ink = light.values().len() - light.area();
    let thick = thick_strokes(light, THIN).area();
    let percent_thick = 100.0 * thick as f64 / ink as f64;
    (33.3..96.0).contains(&percent_thick)
}

/// `rooms` with the thin strokes in and around them. What thin strokes alone enclose, such as a letter's loop, is no room.
fn rooms_without_thin_strokes(rooms: &Grid<bool>, light: &Grid<bool>, open: &Grid<bool>) -> Grid<bool> {
    let mut floor = open.without(&light.without(rooms));
    for region in floor.clone().into_regions() {
        let holds_a_room = region.iter().any(|&cell| rooms[cell]);
        let meets_a_wall = region.iter().any(|&cell| open.neighbours(cell).any(|neighbour| !open[neighbour]));
        if !(holds_a_room && meets_a_wall) {
            floor.clear_region(region[0]);
        }
    }
    floor
}

fn border(grid: &Grid<bool>) -> impl Iterator<Item = Cell> + use<> {
    let rows = grid.rows();
    let cols = grid.cols();
    let sides = (0..rows).flat_map(move |row| [Cell::new(row, 0), Cell::new(row, cols - 1)]);
    sides.chain((0..cols).flat_map(move |col| [Cell::new(0, col), Cell::new(rows - 1, col)]))
}

fn touches_border(cells: &Grid<bool>, start: Cell) -> bool {
    let mut others = cells.clone();
    others.clear_region(start);
    border(cells).any(|cell| cells[cell] && !others[cell])
}

/// How many `outside` cells lie within the rectangle around everything dark.
fn within_the_drawing(outside: &Grid<bool>, light: &Grid<bool>) -> usize {
    let Some(Bounds { corner, rows, cols }) = Bounds::around(light.find(|is_light| !is_light)) else { return 0 };
    let in_row = |row: usize| outside.row(row)[corner.col()..][..cols].iter().filter(|&&is_outside| is_outside).count();
    (corner.row()..corner.row() + rows).map(in_row).sum()
}

/// How many `outside` cells have a wall on all four sides.
fn walled_in(outside: &Grid<bool>, open: &Grid<bool>) -> usize {
    let mut in_row = vec![Walls::NONE; open.rows()];
    let mut in_col = vec![Walls::NONE; open.cols()];
    for cell in open.find(|is_open| !is_open) {
        in_row[cell.row()].add(cell.col());
        in_col[cell.col()].add(cell.row());
    }
    let is_walled_in = |cell: &Cell| in_row[cell.row()].surround(cell.col()) && in_col[cell.col()].surround(cell.row());
    outside.find(|is_outside| is_outside).filter(is_walled_in).count()
}

/// The places of the outermost walls in a row or a column.
#[derive(Clone, Copy)]
struct Walls {
    first: usize,
    last: usize,
}

impl Walls {
    const NONE: Self = Self { first: usize::MAX, last: 0 };

    fn add(&mut self, place: usize) {
        self.first = self.first.min(place);
        self.last = self.last.max(place);
    }

    fn surround(self, place: usize) -> bool {
        self.first < place && place < self.last
    }
}
