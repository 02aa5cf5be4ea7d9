//! Tells the page's frame from a building's outer wall. All sizes are in metres.
//!
//! Both may be an unbroken rectangle round most of the page. A frame is drawn with a pen, and holds a whole building
//! with paper round it. An outer wall holds inner walls, which run up to it and need it to shut their rooms. A hall
//! with a free-standing core looks just like a framed building, so there the likelier reading comes with a warning.

use gridcover_grid::Cell;

use super::Ruler;
use super::indoors::{reached_from_beyond, swept_by_ball};
use super::mask::{Mask, Region, Regions, heavy_pen};
use super::probe::Probe;
use super::swings::Swing;

/// An inner wall may stop this far short of the next, for a door.
const DOORWAY: f64 = 1.3;

/// A building is shut to a ball of this radius, which its windows and its front door keep out.
const BALL: f64 = 1.1;

/// The shapes of rooms show well enough on pixels of this side.
const ROUGH_PIXEL: f64 = 0.1;

/// No pen is wider than this, or on a large page than this share of it, which is 1.4 mm of an A3 sheet.
const WIDEST_PEN: f64 = 0.15;
const PENS_A_PAGE: usize = 300;

/// Whatever is thinner than this is a wall only in a drawing whose other walls are as thin.
const THINNEST_OUTER_WALL: f64 = 0.08;

/// The long side of a sheet over its short side: the A series, Letter and Tabloid. A scan may be out by the tolerance.
const SHEET_SHAPES: [f64; 3] = [std::f64::consts::SQRT_2, 11.0 / 8.5, 17.0 / 11.0];
const SHEET_TOLERANCE: f64 = 0.006;

/// Strokes without the rectangle that might be a frame.
pub(super) fn without_frame(strokes: &Mask, ruler: Ruler) -> Mask {
    let regions = Regions::of_strokes(strokes);
    regions.keep(|number, _| Rectangle::round_a_building(&regions, number, ruler).is_none())
}

/// The page's frame with all that hangs on to it, where doors leave no doubt of it: it is drawn with a pen, and has
/// none, while something that it holds shuts in rooms and has some.
pub(super) fn doorless_frame(ink: &Mask, swings: &[Swing], ruler: Ruler) -> Option<Mask> {
    let regions = Regions::of_strokes(ink);
    let rectangle = (0..regions.regions.len()).find_map(|number| Rectangle::of(&regions, number, ruler))?;
    let near = rectangle.whole.clone().grown(ruler.pixels(WIDEST_PEN));
    let mut doors = swings.iter().filter(|swing| swing.is_surely_a_door()).peekable();
    let are_doors_apart = doors.peek().is_some() && doors.all(|door| !near.is_set_at(door.hinge));
    let is_a_line = heavy_pen(&rectangle.rim) < ruler.pixels(WIDEST_PEN);
    let holds_a_building = || Rough::of(&ink.without(&rectangle.whole), &rectangle.bounds, ruler).encloses_a_building();
    (are_doors_apart && is_a_line && holds_a_building()).then(|| rectangle.whole.grown(1))
}

/// What a rectangle was taken for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Frame,
    OuterWall,
}

pub(super) struct Walls {
    pub mask: Mask,
    /// What a rectangle was taken for, if it could well be the other thing.
    pub guess: Option<Role>,
}

/// Walls without the page's frame, if it is among them. `ink` is what they were found in.
pub(super) fn walls_within_frame(walls: &Mask, ink: &Mask, ruler: Ruler) -> Walls {
    // The margin between a frame and the page's edge may have been filled as if it were a wall's hollow.
    let drawn = walls.without(&reached_from_beyond(&ink.inverted()));
    let regions = Regions::of_strokes(&drawn);
    let mut numbers = 0..regions.regions.len();
    let Some(rectangle) = numbers.find_map(|number| Rectangle::round_a_building(&regions, number, ruler)) else {
        return Walls { mask: walls.clone(), guess: None };
    };
    let evidence = Evidence::of(&rectangle, &drawn, ruler);
    let role = evidence.role();
    let mask = match role {
        Role::OuterWall => walls.clone(),
        Role::Frame => walls.without(&Regions::of_strokes(walls).meeting(&rectangle.whole)),
    };
    Walls { mask, guess: evidence.leaves_doubt(role).then_some(role) }
}

/// What the page tells of a rectangle.
struct Evidence {
    /// Its pen over that of the walls within it.
    weight: f64,
    is_wider_than_a_pen: bool,
    /// It is thin for a wall, and lighter than the walls within it.
    is_hairline: bool,
    /// It lies round a standard sheet, with a frame's margins.
    borders_a_sheet: bool,
    /// How many of its sides the walls within it run up to. A title block, or a porch near a frame, meets up to two.
    sides_met: usize,
    /// The walls within it shut in a good part of it by themselves.
    holds_a_building: bool,
    /// They are no mere rows of shelves, though they may shut in little.
    holds_an_outline: bool,
}

impl Evidence {
    /// Weights within which two pens are the same but for pixels and scanning, and past which one is clearly heavier.
    const AS_HEAVY: f64 = 0.8;
    const FAR_HEAVIER: f64 = 4.0 / 3.0;

    fn of(rectangle: &Rectangle, drawn: &Mask, ruler: Ruler) -> Self {
        let contents = drawn.without(&rectangle.rim);
        let own_pen = heavy_pen(&rectangle.rim);
        let weight = own_pen as f64 / heavy_pen(&contents).max(1) as f64;
        let rough = Rough::of(&contents, &rectangle.bounds, ruler);
        let body = rough.main_body();
        Self {
            weight,
            is_wider_than_a_pen: own_pen >= ruler.pixels(WIDEST_PEN).max(drawn.cols() / PENS_A_PAGE),
            is_hairline: own_pen < ruler.pixels(THINNEST_OUTER_WALL) && weight < Self::AS_HEAVY,
            borders_a_sheet: borders_a_sheet(&rectangle.bounds, drawn.rows(), drawn.cols()),
            sides_met: rough.sides_met(&body),
            holds_a_building: rough.encloses_a_building(),
            holds_an_outline: rough.is_outline(&body),
        }
    }

    fn is_as_heavy(&self) -> bool {
        self.weight >= Self::AS_HEAVY
    }

    /// Whether inner walls run up to it as they would to an outer wall.
    fn is_joined(&self) -> bool {
        match self.sides_met {
            0 | 1 => false,
            2 => self.is_wider_than_a_pen || self.is_as_heavy(),
            _ => !(self.is_hairline && self.holds_a_building),
        }
    }

    fn role(&self) -> Role {
        let is_outer_wall = if self.is_joined() {
            true
        } else if self.is_hairline {
            false
        } else if self.borders_a_sheet {
            let is_the_thickest_wall = self.is_wider_than_a_pen && self.weight >= Self::FAR_HEAVIER;
            is_the_thickest_wall || (!self.holds_a_building && !self.holds_an_outline)
        } else {
            !self.holds_a_building || self.is_as_heavy()
        };
        if is_outer_wall { Role::OuterWall } else { Role::Frame }
    }

    fn leaves_doubt(&self, role: Role) -> bool {
        match role {
            Role::Frame if self.borders_a_sheet => self.is_wider_than_a_pen && self.is_as_heavy(),
            Role::Frame => !self.holds_a_building,
            Role::OuterWall if self.is_joined() => false,
            Role::OuterWall if self.borders_a_sheet => self.holds_a_building || self.holds_an_outline,
            Role::OuterWall => self.holds_an_outline && self.weight < Self::FAR_HEAVIER,
        }
    }
}

/// Whether a page of so many `rows` and `cols` has a standard shape, and `bounds` leave it the same narrow margin on
/// three sides. The fourth may be wider, for binding.
fn borders_a_sheet(bounds: &Region, rows: usize, cols: usize) -> bool {
    let long_side = rows.max(cols);
    let shape = long_side as f64 / rows.min(cols) as f64;
    let is_standard = SHEET_SHAPES.iter().any(|standard| (shape / standard - 1.0).abs() < SHEET_TOLERANCE);
    let mut margins = [bounds.top, rows - bounds.bottom, bounds.left, cols - bounds.right];
    margins.sort_unstable();
    is_standard && margins[2] - margins[0] <= long_side / 100 && margins[2] <= long_side / 15
}

/// An unbroken rectangle round most of the page.
struct Rectangle {
    bounds: Region,
    /// Its pixels along its sides, and those with all that hangs on to them.
    rim: Mask,
    whole: Mask,
}

impl Rectangle {
    /// The region of that `number`, if it is one.
    fn of(regions: &Regions, number: usize, ruler: Ruler) -> Option<Self> {
        let bounds = regions.regions[number];
        let [rows, cols] = regions.size();
        if 4 * bounds.height() < 3 * rows || 4 * bounds.width() < 3 * cols {
            return None;
        }
        let band = ruler.pixels(0.3).max(cols / 100);
        let whole = regions.keep(|other, _| other == number);
        // A scan loses a little of a line.
        let is_unbroken = shares_of_sides(&whole, &bounds, band).iter().all(|&share| share >= 0.97);
        let rim =
            Mask::from_fn(rows, cols, |cell| whole[cell] && depths(cell, &bounds).iter().any(|&depth| depth < band));
        is_unbroken.then_some(Self { bounds, rim, whole })
    }

    /// The same, if it has something larger in it than what hangs on to it.
    fn round_a_building(regions: &Regions, number: usize, ruler: Ruler) -> Option<Self> {
        let rectangle = Self::of(regions, number, ruler)?;
        let Self { bounds, rim, .. } = &rectangle;
        let others = regions.regions.iter().enumerate().filter(|&(other, _)| other != number).map(|(_, region)| region);
        let holds_a_building = others.clone().any(|other| 5 * other.span() >= bounds.span());
        let holds_more_than_hangs_on = others.map(|other| other.area).sum::<usize>() > bounds.area - rim.area();
        (holds_a_building && holds_more_than_hangs_on).then_some(rectangle)
    }
}

/// How far `cell` lies from the top, the bottom, the left and the right of `bounds`, which hold it.
fn depths(cell: Cell, bounds: &Region) -> [usize; 4] {
    [cell.row() - bounds.top, bounds.bottom - 1 - cell.row(), cell.col() - bounds.left, bounds.right - 1 - cell.col()]
}

/// For each side of `bounds`, the share of its length that has some of `pixels` within a `band`.
fn shares_of_sides(pixels: &Mask, bounds: &Region, band: usize) -> [f64; 4] {
    let mut sides =
        [bounds.width(), bounds.width(), bounds.height(), bounds.height()].map(|length| vec![false; length]);
    let is_within = |cell: &Cell| {
        (bounds.top..bounds.bottom).contains(&cell.row()) && (bounds.left..bounds.right).contains(&cell.col())
    };
    for cell in pixels.find(|is_set| is_set).filter(is_within) {
        let depths = depths(cell, bounds);
        let [down, _, across, _] = depths;
        for ((side, depth), along) in sides.iter_mut().zip(depths).zip([across, across, down, down]) {
            side[along] |= depth < band;
        }
    }
    sides.map(|side| side.iter().filter(|&&is_near| is_near).count() as f64 / side.len() as f64)
}

/// What a rectangle holds, on rough pixels.
struct Rough {
    contents: Mask,
    bounds: Region,
    ruler: Ruler,
}

impl Rough {
    fn of(contents: &Mask, bounds: &Region, fine: Ruler) -> Self {
        let ruler = Ruler { pixel: ROUGH_PIXEL.max(fine.pixel) };
        let rough = |pixels: usize| (pixels as f64 * fine.pixel / ruler.pixel).round() as usize;
        let bounds = Region {
            top: rough(bounds.top),
            bottom: rough(bounds.bottom),
            left: rough(bounds.left),
            right: rough(bounds.right),
            ..*bounds
        };
        Self { contents: contents.covering(rough(contents.rows()), rough(contents.cols())), bounds, ruler }
    }

    /// The largest set of walls that only doorways part.
    fn main_body(&self) -> Mask {
        let bodies = Regions::of_strokes(&self.contents.grown_by_disc(self.ruler.pixels(DOORWAY / 2.0)));
        let main = (0..bodies.regions.len()).max_by_key(|&number| bodies.regions[number].area);
        self.contents.within(&bodies.keep(|number, _| Some(number) == main))
    }

    /// How many sides a `body` of walls runs up to. A wall that runs along a quarter of a side does not count.
    fn sides_met(&self, body: &Mask) -> usize {
        let shares = shares_of_sides(body, &self.bounds, self.ruler.pixels(DOORWAY));
        shares.into_iter().filter(|&share| share > 0.0 && share < 0.25).count()
    }

    /// Whether some wall of a `body` turns a corner round open space, as no shelf or pillar does.
    fn is_outline(&self, body: &Mask) -> bool {
        let is_broad = |region: &Region| region.height().min(region.width()) >= self.ruler.pixels(DOORWAY);
        Regions::of_strokes(body).regions.iter().any(|region| is_broad(region) && !region.is_solid())
    }

    /// Shelves and free-standing walls shut in next to nothing, where a building takes up a good part of its sheet.
    fn encloses_a_building(&self) -> bool {
        let open = swept_by_ball(&self.contents, self.ruler.pixels(BALL));
        let shut_in = open.with(&self.contents).inverted().opened(self.ruler.pixels(2.0 * BALL));
        25 * shut_in.area() >= self.bounds.height() * self.bounds.width()
    }
}
