//! Finds the floor in a drawing: first the ink, then the walls among it, then what they enclose.
//!
//! Every threshold is a real size, such as a door's or a letter's, or is measured on the page itself.

mod erased;
mod frame;
mod hollows;
mod indoors;
mod ink;
mod mask;
mod walls;

use gridcover_base::run::{Error, InputError, Run, Stop};
use gridcover_base::words::counted;
use gridcover_base::{Parsed, WarningKind, Warnings};
use gridcover_grid::{Cell, Grid};

use crate::doubts::{count_specks, has_floor_along_the_edge, has_nearly_no_floor};
use erased::Erased;
use frame::{Role, Walls, without_frame};
use hollows::fill_walls;
use indoors::find_indoors;
use ink::Ink;
use mask::{Mask, Parts};
use walls::{LONGER_THAN_A_LETTER, find_walls};

/// In metres.
const THINNEST_WALL: f64 = 0.065;

/// Indoors is found on pixels of this side, in metres, or on two of the page's if those are larger.
const OUTLINE_PIXEL: f64 = 0.05;

/// Thin walls are lost on larger pixels than this.
const COARSEST_PIXEL: f64 = 0.12;

/// A room has this many square metres and this width. No floor is as narrow as a sliver.
const SMALLEST_ROOM: f64 = 1.0;
const NARROWEST_ROOM: f64 = 0.6;
const SLIVER: f64 = 0.15;

/// A drawing in greys, on pixels of a known size.
pub(super) struct Page {
    pub greys: Grid<u8>,
    /// The side of a pixel in metres, and that of the original's if it was coarser.
    pub pixel: f64,
    pub grain: f64,
    /// With the layers that `greys` leaves out, which may hold the doors and windows.
    pub all_layers: Option<Grid<u8>>,
    /// Whether every stroke of `greys` is known to be a wall.
    pub is_only_walls: bool,
}

/// Turns real sizes into pixels.
#[derive(Clone, Copy)]
struct Ruler {
    pixel: f64,
}

impl Ruler {
    /// At least one.
    fn pixels(self, metres: f64) -> usize {
        ((metres / self.pixel).round() as usize).max(1)
    }

    fn square_metres(self, pixels: usize) -> f64 {
        pixels as f64 * self.pixel * self.pixel
    }
}

/// The plan that is wanted, and what the user has overridden.
#[derive(Default)]
pub(super) struct Cleaning {
    pub rows: usize,
    pub cols: usize,
    pub threshold: Option<u8>,
    /// In metres.
    pub min_wall: Option<f64>,
    pub keep_outside: bool,
    /// A cell of the plan.
    pub inside: Option<Cell>,
}

pub(super) struct Found {
    pub floor: Mask,
    /// What is neither floor nor wall.
    pub dropped: Mask,
}

/// A reading of the page, on the plan's cells.
struct Reading {
    walls: Mask,
    indoors: Mask,
    rooms: Mask,
    /// What a rectangle round the page was taken for, if that is in doubt.
    guess: Option<Role>,
}

fn doubt_about(role: Role) -> &'static str {
    match role {
        Role::Frame => {
            "a rectangle round the plan was taken for the page's frame; if it is the outer wall, draw a door in it"
        }
        Role::OuterWall => {
            "a rectangle round the plan was taken for the outer wall; if it is the page's frame, crop it off"
        }
    }
}

impl Cleaning {
    pub fn clean(&self, page: &Page, run: &Run) -> Result<Parsed<Found>, Error> {
        let ruler = Ruler { pixel: page.pixel };
        let mut ink = match page.is_only_walls && self.threshold.is_none() {
            true => Ink::of_walls(&page.greys),
            false => Ink::of(&page.greys, self.threshold, ruler),
        };
        let mut reading = self.read(page, &ink, run)?;
        let may_have_pale_walls = reading.rooms.area() == 0 && self.threshold.is_none();
        if may_have_pale_walls {
            ink.dark = ink.any.clone();
            reading = self.read(page, &ink, run)?;
        }

        let cells = self.ruler(page);
        let building = self.building(&reading)?;
        let mut floor = reading.rooms.within(&building);
        let mut notes = Vec::new();
        let elsewhere = cells.square_metres(reading.rooms.area() - floor.area());
        if elsewhere >= 4.0 * SMALLEST_ROOM && self.inside.is_none() {
            notes.push(format!(
                "dropped {elsewhere:.0} m² that stands apart from the building; `inside=ROW,COL` picks it"
            ));
        }
        let mut warnings = Warnings::default();
        let kind = if floor.area() == 0 { WarningKind::Empty } else { WarningKind::Drawing };
        warnings.extend(kind, self.doubts(&floor, &ink, page));
        warnings.extend(WarningKind::Drawing, reading.guess.map(|role| doubt_about(role).to_owned()));
        // What is too small for a room is a hollow in a wall, unless it lies open to the outside.
        let slivers = Parts::of_spaces(&building.without(&floor).without(&reading.walls));
        let masonry = building.without(&floor).without(&slivers.meeting(&building.inverted().grown(1)));
        if self.keep_outside {
            floor = floor.with(&building.grown(1).inverted());
        }
        let dropped = floor.with(&masonry).inverted();
        Ok(Parsed { value: Found { floor, dropped }, notes, warnings })
    }

    fn ruler(&self, page: &Page) -> Ruler {
        Ruler { pixel: page.pixel * page.greys.cols() as f64 / self.cols as f64 }
    }

    fn read(&self, page: &Page, ink: &Ink, run: &Run) -> Result<Reading, Stop> {
        run.check()?;
        let ruler = Ruler { pixel: page.pixel };
        let Walls { mask: walls, guess } = match page.is_only_walls && self.min_wall.is_none() {
            true => Walls { mask: fill_walls(&ink.dark, ruler), guess: None },
            false => find_walls(ink, page.grain, self.min_wall, ruler),
        };
        run.check()?;
        let mut strokes = ink.any.clone();
        if let Some(greys) = &page.all_layers {
            strokes = strokes.with(&Ink::of(greys, None, ruler).any);
        }

        let coarse = Ruler { pixel: OUTLINE_PIXEL.max(2.0 * page.pixel) };
        let [rows, cols] = [walls.rows(), walls.cols()].map(|pixels| coarse.pixels(pixels as f64 * page.pixel));
        let coarse_walls = walls.covering(rows, cols);
        let lines = Parts::of_strokes(&strokes.covering(rows, cols).with(&coarse_walls))
            .keep(|_, part| part.span() >= coarse.pixels(LONGER_THAN_A_LETTER));
        let indoors = find_indoors(&coarse_walls, &without_frame(&lines, coarse).with(&coarse_walls), coarse);
        run.check()?;

        let cells = self.ruler(page);
        let walls = walls.covering(self.rows, self.cols);
        let indoors = indoors.sampled(self.rows, self.cols).with(&walls);
        let open = indoors.without(&walls).opened(cells.pixels(SLIVER));
        let spaces = Parts::of_spaces(&open);
        let wide = spaces.sums(&open.opened(cells.pixels(NARROWEST_ROOM)));
        let rooms = spaces.keep(|number, part| wide[number] > 0 && cells.square_metres(part.area) >= SMALLEST_ROOM);
        Ok(Reading { walls, indoors, rooms, guess })
    }

    /// The building that was picked, or else those with at least a fifth of the largest one's floor.
    fn building(&self, reading: &Reading) -> Result<Mask, InputError> {
        let buildings = Parts::of_strokes(&reading.indoors);
        let floors = buildings.sums(&reading.rooms);
        let largest = floors.iter().copied().max().unwrap_or(0);
        let Some(cell) = self.inside else {
            return Ok(buildings.keep(|number, _| floors[number] > 0 && 5 * floors[number] >= largest));
        };
        match buildings.at(cell) {
            Some(picked) if !reading.walls[cell] => Ok(buildings.keep(|number, _| number == picked)),
            _ => Err(InputError::new("the cell given as inside is on a wall or outdoors", "pick one in a room")),
        }
    }

    fn doubts(&self, floor: &Mask, ink: &Ink, page: &Page) -> Vec<String> {
        const TOUCH_UP: &str = "or touch up the plan from `save_plan`";
        let cells = self.ruler(page);
        let area = cells.square_metres(floor.area());
        let mut doubts = Vec::new();
        if floor.area() == 0 {
            doubts.push(
                "the plan has no floor: no walls enclose a room; check the scale, or try `min_wall=2cm`".to_owned(),
            );
        } else if has_nearly_no_floor(floor) && self.inside.is_none() {
            doubts.push(format!(
                "under 1% of the page was read as floor; check the scale, try `min_wall=2cm`, {TOUCH_UP}"
            ));
        }
        if has_floor_along_the_edge(floor) && page.all_layers.is_none() && !page.is_only_walls {
            doubts.push(format!(
                "floor runs along the page's edge; if its frame was taken for a wall, crop it off, {TOUCH_UP}"
            ));
        }
        if page.pixel > COARSEST_PIXEL {
            let remedy = "check the scale, or crop it to the building";
            doubts.push(format!(
                "the page is so large that walls under {:.2} m thick may be lost; {remedy}",
                2.0 * page.pixel
            ));
        }
        let erased = |strokes: &Mask| Erased::of(&strokes.covering(self.rows, self.cols), floor, cells);
        let thin_lines = erased(&ink.dark).count_suspects();
        if thin_lines > 0 && self.min_wall.is_none() {
            let lines = counted(thin_lines, "long thin line");
            doubts.push(format!("erased {lines}; if they are walls, try `min_wall=2cm`, {TOUCH_UP}"));
        }
        let pale_bands = erased(&ink.pale_bands(Ruler { pixel: page.pixel })).count_partitions();
        if pale_bands > 0 && self.threshold.is_none() {
            let bands = counted(pale_bands, "long pale band");
            doubts.push(format!("erased {bands}; if they are walls, try `threshold=205`, {TOUCH_UP}"));
        }
        let specks = count_specks(floor, cells.pixels(0.5));
        if specks >= 20 && specks as f64 > area / 15.0 {
            doubts.push(format!("{specks} specks stand on the floor as pillars; try a larger `min_wall`, {TOUCH_UP}"));
        }
        doubts
    }
}
