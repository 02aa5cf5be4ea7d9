//! Finds the buildings in a drawing.
//!
//! 1. Ink is told from paper, and from signs ([`ink`]).
//! 2. Door swings are found and erased ([`swings`]).
//! 3. Walls are taken from their layers, or found among the ink ([`walls`]), less the page's frame ([`frame`]).
//! 4. The gaps in them are told apart as doors, windows and plain openings ([`gaps`], [`doors`]).
//! 5. What they enclose is indoors ([`buildings`]).
//! 6. That is laid on the plan's cells as rooms ([`floor`]), and sorted into [`parts`], less the sheet's tables.
//!
//! Every threshold is a real size, such as a door's or a letter's, or is measured on the page itself.

mod bays;
mod buildings;
mod columns;
mod doors;
mod erased;
mod floor;
mod frame;
mod gaps;
mod grey_walls;
mod hollows;
mod indoors;
mod ink;
mod mask;
mod outline;
mod panels;
mod parts;
mod probe;
mod signs;
mod structure;
mod swings;
mod walls;

use gridcover_base::run::{Run, Stop};
use gridcover_base::words::counted;
use gridcover_base::{Parsed, WarningKind};
use gridcover_grid::{Grid, Symmetry};

use crate::doubts::{count_specks, has_nearly_no_floor};
use crate::picture::Rgb;
use erased::Erased;
use floor::Floor;
use frame::Role;
use ink::Ink;
use mask::{Mask, Regions};
pub(super) use parts::Found;
use structure::Structure;

/// In metres.
const THINNEST_WALL: f64 = 0.065;

/// Thin walls are lost on larger pixels than this.
const COARSEST_PIXEL: f64 = 0.12;

/// A drawing on pixels of a known size.
pub(super) struct Page {
    /// What walls are looked for in, unless they are all known.
    pub searched: Option<Grid<Rgb>>,
    pub known: Known,
    /// The side of a pixel in metres, and that of the original's if it was coarser.
    pub pixel: f64,
    pub grain: f64,
    pub may_have_frame: bool,
}

/// The strokes that a vector file says something of.
#[derive(Default)]
pub(super) struct Known {
    pub walls: Option<Mask>,
    pub doors: Option<Mask>,
    pub windows: Option<Mask>,
    /// Those of the layers whose names say nothing, which are not searched.
    pub others: Option<Mask>,
    pub text: Option<Mask>,
    /// The searched lines that are drawn with a heavier pen than most.
    pub heavy: Option<Mask>,
}

impl Known {
    pub fn strokes(colours: &Grid<Rgb>) -> Mask {
        ink::strokes(colours)
    }
}

/// Turns real sizes into pixels.
#[derive(Clone, Copy)]
struct Ruler {
    pixel: f64,
}

impl Ruler {
    fn length(self, metres: f64) -> f64 {
        metres / self.pixel
    }

    /// At least one.
    fn pixels(self, metres: f64) -> usize {
        (self.length(metres).round() as usize).max(1)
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
    /// Whether the page was measured by a robot, and so holds no symbols.
    pub is_measured: bool,
    /// Whether the user cropped the page at its top, its left, its bottom and its right.
    pub is_cropped: [bool; 4],
    /// The cells that the user has painted as wall.
    pub painted: Option<Mask>,
}

impl Cleaning {
    pub fn clean(&self, page: &Page, run: &Run) -> Result<Parsed<Found>, Stop> {
        let ruler = Ruler { pixel: page.pixel };
        let mut ink = page.searched.as_ref().map(|colours| Ink::of(colours, self.threshold, ruler));
        let mut structure = Structure::of(page, ink.clone(), self, run)?;
        let mut parsed = self.lay_out(&structure, page);
        let cells = self.cells(&structure, page);
        let is_missed =
            |structure: &Structure, floor: &Mask| floor.area() == 0 || structure.has_stray_doors(floor, cells);
        let may_have_pale_walls = self.threshold.is_none() && is_missed(&structure, &parsed.value.floor);
        if let Some(ink) = ink.as_mut().filter(|_| may_have_pale_walls) {
            ink.dark = ink.any.clone();
            let pale = Structure::of(page, Some(ink.clone()), self, run)?;
            let laid_out = self.lay_out(&pale, page);
            if parsed.value.floor.area() == 0 || !is_missed(&pale, &laid_out.value.floor) {
                structure = pale;
                parsed = laid_out;
            }
        }
        run.check()?;
        let floor = &parsed.value.floor;
        let kind = if floor.area() == 0 { WarningKind::Empty } else { WarningKind::Drawing };
        let doubts = self.doubts(floor, &structure, page);
        parsed.warnings.extend(kind, doubts);
        Ok(parsed)
    }

    fn lay_out(&self, structure: &Structure, page: &Page) -> Parsed<Found> {
        parts::sort_into_parts(&Floor::of(structure, page, self.rows, self.cols), structure)
    }

    fn cells(&self, structure: &Structure, page: &Page) -> Ruler {
        Ruler { pixel: page.pixel * structure.walls.cols() as f64 / self.cols as f64 }
    }

    /// Whether walls that belong with the `floor`, or any if there is none, run out through a cropped edge.
    fn cuts_a_building(&self, walls: &Mask, floor: &Mask, ruler: Ruler) -> bool {
        // In metres. A wall that reaches this far in from the edge, and is no thicker, is not one that lies along it.
        const THICKEST_WALL: f64 = 0.7;
        if self.is_cropped == [false; 4] {
            return false;
        }
        let beside_floor = floor.clone().grown(2).covering(walls.rows(), walls.cols());
        let own = if floor.area() == 0 { walls.clone() } else { Regions::of_strokes(walls).meeting(&beside_floor) };
        let depth = ruler.pixels(THICKEST_WALL);
        let turned = own.transformed(Symmetry::TRANSPOSE);
        let edges = [(&own, false), (&turned, false), (&own, true), (&turned, true)];
        edges.into_iter().zip(self.is_cropped).any(|((walls, is_last), is_cropped)| {
            let row = |inward: usize| if is_last { walls.rows() - 1 - inward } else { inward };
            let runs_inward = |col: usize| (0..depth.min(walls.rows())).all(|inward| walls.row(row(inward))[col]);
            is_cropped && walls.runs_in_row(row(0), true).any(|mut cols| cols.len() <= depth && cols.any(runs_inward))
        })
    }

    fn doubts(&self, floor: &Mask, structure: &Structure, page: &Page) -> Vec<String> {
        const TOUCH_UP: &str = "or touch up the plan from `save_plan`";
        let cells = self.cells(structure, page);
        let area = cells.square_metres(floor.area());
        let mut doubts = Vec::new();
        if floor.area() == 0 {
            let remedy = if page.searched.is_some() { "try `min_wall=2cm`" } else { "name more `layers`" };
            doubts.push(format!("the plan has no floor: no walls enclose a room; check the scale, or {remedy}"));
        } else if structure.has_stray_doors(floor, cells) {
            doubts.push("most of the doors lie where no floor was found; `crop` the page to the building".to_owned());
        } else if has_nearly_no_floor(floor) {
            doubts.push(format!(
                "under 1% of the page was read as floor; check the scale, try `min_wall=2cm`, {TOUCH_UP}"
            ));
        }
        if page.pixel > COARSEST_PIXEL {
            let lost = format!("doors, and walls under {:.2} m thick, may be lost", 2.0 * page.pixel);
            doubts.push(format!("the page is so large that {lost}; check the scale, or `crop` it to the building"));
        }
        if self.cuts_a_building(&structure.walls, floor, Ruler { pixel: page.pixel }) {
            let remedy = "widen it to the outer walls, and leave floor out with an ignore zone or `area`";
            doubts.push(format!("the `crop` cuts through walls, so the rooms that it opens are left out; {remedy}"));
        }
        doubts.extend(structure.guess.map(|role| doubt_about(role).to_owned()));
        let Some(erased) = &structure.erased else { return doubts };
        let thin_lines = Erased::of(&erased.covering(self.rows, self.cols), floor, cells).count_partitions();
        if thin_lines > 0 && self.min_wall.is_none() {
            let lines = counted(thin_lines, "long thin line");
            doubts.push(format!("erased {lines}; if they are walls, try `min_wall=2cm`, {TOUCH_UP}"));
        }
        // Columns are a structural bay apart, at the least.
        let specks = count_specks(floor, cells.pixels(0.5));
        if specks >= 20 && specks as f64 > area / 8.0 {
            doubts.push(format!("{specks} specks stand on the floor as pillars; try a larger `min_wall`, {TOUCH_UP}"));
        }
        doubts
    }
}

fn doubt_about(role: Role) -> &'static str {
    match role {
        Role::Frame => {
            "a rectangle round the plan was taken for the page's frame; if it is the outer wall, draw a door in it"
        }
        Role::OuterWall => {
            "a rectangle round the plan was taken for the outer wall; if it is the page's frame, `crop` it off"
        }
    }
}
