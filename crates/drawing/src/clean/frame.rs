//! Tells the page's frame from a building's outer wall. All sizes are in metres.
//!
//! Both may be an unbroken rectangle round most of the page. A frame is drawn with a pen, and holds a whole building
//! with paper round it. An outer wall holds inner walls, which run up to it and need it to shut their rooms.

use gridcover_grid::Cell;

use super::Ruler;
use super::indoors::{reached_from_beyond, swept_by_ball};
use super::mask::{Mask, Part, Parts};
use super::walls::heavy_pen;

/// An inner wall may stop this far short of the next, for a door.
const DOORWAY: f64 = 1.3;

/// A building is shut to a ball of this radius, which its windows and its front door keep out.
const BALL: f64 = 1.1;

/// The shapes of rooms show well enough on pixels of this side.
const ROUGH_PIXEL: f64 = 0.1;

/// No pen is wider than this, or on a large page than this share of it, which is 1.4 mm of an A3 sheet.
const WIDEST_PEN: f64 = 0.15;
const PENS_A_PAGE: usize = 300;

/// Strokes without the rectangle that might be a frame.
pub(super) fn without_frame(strokes: &Mask, ruler: Ruler) -> Mask {
    let parts = Parts::of_strokes(strokes);
    parts.keep(|number, _| Rectangle::round_a_building(&parts, number, ruler).is_none())
}

pub(super) struct Walls {
    pub mask: Mask,
    /// Whether a frame was dropped that is drawn just as a wall would be.
    pub is_frame_in_doubt: bool,
}

/// Walls without the page's frame, if it is among them. `ink` is what they were found in.
pub(super) fn walls_within_frame(walls: &Mask, ink: &Mask, ruler: Ruler) -> Walls {
    // The margin between a frame and the page's edge may have been filled as if it were a wall's hollow.
    let drawn = walls.without(&reached_from_beyond(&ink.inverted()));
    let parts = Parts::of_strokes(&drawn);
    let mut numbers = 0..parts.parts.len();
    let Some(rectangle) = numbers.find_map(|number| Rectangle::round_a_building(&parts, number, ruler)) else {
        return Walls { mask: walls.clone(), is_frame_in_doubt: false };
    };
    let contents = drawn.without(&rectangle.rim);
    let own_pen = heavy_pen(&rectangle.rim);
    let inner_pen = heavy_pen(&contents);
    let is_thick = own_pen >= ruler.pixels(WIDEST_PEN).max(walls.cols() / PENS_A_PAGE);
    let may_be_a_wall = is_thick || 5 * own_pen >= 4 * inner_pen;
    let is_the_thickest = is_thick && 3 * own_pen >= 4 * inner_pen;

    let rough = Rough::of(&contents, &rectangle.bounds, ruler);
    // A title block, or a porch near the frame, meets up to two sides too.
    let sides_met = rough.sides_met();
    let is_outer_wall =
        sides_met >= 3 || is_the_thickest || (may_be_a_wall && (sides_met >= 2 || !rough.encloses_a_building()));
    if is_outer_wall {
        return Walls { mask: walls.clone(), is_frame_in_doubt: false };
    }
    let frame = Parts::of_strokes(walls).meeting(&rectangle.whole);
    Walls { mask: walls.without(&frame), is_frame_in_doubt: is_thick && 5 * own_pen >= 4 * inner_pen }
}

/// An unbroken rectangle round most of the page.
struct Rectangle {
    bounds: Part,
    /// Its pixels along its sides, and those with all that hangs on to them.
    rim: Mask,
    whole: Mask,
}

impl Rectangle {
    /// The part of that `number`, if it is one, and has something larger in it than what hangs on to it.
    fn round_a_building(parts: &Parts, number: usize, ruler: Ruler) -> Option<Self> {
        let bounds = parts.parts[number];
        let [rows, cols] = parts.size();
        if 4 * bounds.height() < 3 * rows || 4 * bounds.width() < 3 * cols {
            return None;
        }
        let band = ruler.pixels(0.3).max(cols / 100);
        let whole = parts.keep(|other, _| other == number);
        let is_unbroken = shares_of_sides(&whole, &bounds, band).iter().all(|&share| share >= 0.97);
        let rim =
            Mask::from_fn(rows, cols, |cell| whole[cell] && depths(cell, &bounds).iter().any(|&depth| depth < band));

        let others = parts.parts.iter().enumerate().filter(|&(other, _)| other != number).map(|(_, part)| part);
        let holds_a_building = others.clone().any(|other| 5 * other.span() >= bounds.span());
        let holds_more_than_hangs_on = others.map(|other| other.area).sum::<usize>() > bounds.area - rim.area();
        (is_unbroken && holds_a_building && holds_more_than_hangs_on).then_some(Self { bounds, rim, whole })
    }
}

/// How far `cell` lies from the top, the bottom, the left and the right of `bounds`, which hold it.
fn depths(cell: Cell, bounds: &Part) -> [usize; 4] {
    [cell.row() - bounds.top, bounds.bottom - 1 - cell.row(), cell.col() - bounds.left, bounds.right - 1 - cell.col()]
}

/// For each side of `bounds`, the share of its length that has some of `pixels` within a `band`.
fn shares_of_sides(pixels: &Mask, bounds: &Part, band: usize) -> [f64; 4] {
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
    bounds: Part,
    ruler: Ruler,
}

impl Rough {
    fn of(contents: &Mask, bounds: &Part, fine: Ruler) -> Self {
        let ruler = Ruler { pixel: ROUGH_PIXEL.max(fine.pixel) };
        let rough = |pixels: usize| (pixels as f64 * fine.pixel / ruler.pixel).round() as usize;
        let bounds = Part {
            top: rough(bounds.top),
            bottom: rough(bounds.bottom),
            left: rough(bounds.left),
            right: rough(bounds.right),
            ..*bounds
        };
        Self { contents: contents.covering(rough(contents.rows()), rough(contents.cols())), bounds, ruler }
    }

    /// How many sides the main body of walls runs up to. A wall that runs along a side does not count.
    fn sides_met(&self) -> usize {
        let bodies = Parts::of_strokes(&self.contents.grown_by_disc(self.ruler.pixels(DOORWAY / 2.0)));
        let main = (0..bodies.parts.len()).max_by_key(|&number| bodies.parts[number].area);
        let body = self.contents.within(&bodies.keep(|number, _| Some(number) == main));
        let shares = shares_of_sides(&body, &self.bounds, self.ruler.pixels(DOORWAY));
        shares.into_iter().filter(|&share| share > 0.0 && share < 0.25).count()
    }

    /// Shelves and free-standing walls shut in next to nothing, where a building takes up a good part of its sheet.
    fn encloses_a_building(&self) -> bool {
        let open = swept_by_ball(&self.contents, self.ruler.pixels(BALL));
        let shut_in = open.with(&self.contents).inverted().opened(self.ruler.pixels(2.0 * BALL));
        25 * shut_in.area() >= self.bounds.height() * self.bounds.width()
    }
}
