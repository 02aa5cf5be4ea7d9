//! Lays a drawing's structure on a plan's cells, and finds its rooms. All sizes are in metres.

use super::doors::draw_lines;
use super::mask::{Mask, Regions};
use super::structure::Structure;
use super::{Page, Ruler, THINNEST_WALL};

/// A room has this many square metres and this width, and a cupboard with a door this many. No floor is a sliver.
const SMALLEST_ROOM: f64 = 1.0;
const NARROWEST_ROOM: f64 = 0.6;
const SMALLEST_CUPBOARD: f64 = 0.25;
const SLIVER: f64 = 0.15;

/// A space with no way in is a pier if it is narrower than this, and is drawn with one line where walls have two.
const WIDEST_PIER: f64 = 3.0;

/// The letters of a line of writing are closer together than this.
const WORD_SPACE: f64 = 0.4;

/// All that is enclosed on a sheet, on the plan's cells. That still takes in its tables.
pub(super) struct Floor {
    pub rooms: Mask,
    pub doors: Mask,
    /// Those two, with their walls.
    pub indoors: Mask,
    pub openings: Mask,
    pub writing: Mask,
    /// The walls that are drawn with one line.
    pub single_lines: Mask,
    pub cells: Ruler,
}

impl Floor {
    pub fn of(structure: &Structure, page: &Page, rows: usize, cols: usize) -> Self {
        let pixels = Ruler { pixel: page.pixel };
        let scale = cols as f64 / structure.walls.cols() as f64;
        let cells = Ruler { pixel: page.pixel / scale };
        let thinner_than = |side: usize| structure.walls.without(&structure.walls.clone().opened(side).grown(1));
        // A cell is wall if its centre is. Only a wall that could slip between the centres takes every cell that it meets.
        let slippery = thinner_than((1.0 / scale).ceil() as usize).grown(1).within(&structure.walls);
        let walls = structure.walls.sampled(rows, cols).with(&slippery.covering(rows, cols));
        let drawn = |lines| {
            let mut mask = walls.map(|_| false);
            draw_lines(lines, scale, &mut mask);
            mask.without(&walls)
        };
        let doors = drawn(&structure.doors);
        let indoors = structure.indoors.sampled(rows, cols).with(&walls).with(&doors);
        let writing = structure.letters.covering(rows, cols).closed(cells.pixels(WORD_SPACE));

        let single_lines = thinner_than(pixels.pixels(THINNEST_WALL).max(2));
        let has_thick_walls = 10 * single_lines.area() < structure.walls.area();
        let single_lines = single_lines.covering(rows, cols);
        let rooms = rooms(&indoors, &walls, &doors, &writing, has_thick_walls.then(|| single_lines.clone()), cells);
        let doors = Regions::of_strokes(&doors).meeting(&rooms.clone().grown(1));

        // What is too small for a room is a hollow in a wall, unless it lies open to the outside.
        let slivers = Regions::of_spaces(&indoors.without(&rooms).without(&doors).without(&walls));
        let indoors = indoors.without(&slivers.meeting(&rim_of(&indoors)));
        Self { rooms, doors, indoors, openings: drawn(&structure.openings), writing, single_lines, cells }
    }
}

/// The outermost cells of `mask`.
pub(super) fn rim_of(mask: &Mask) -> Mask {
    mask.within(&mask.padded(1, false).inverted().grown(1).cropped(1))
}

/// The spaces that a person could be in. One with a door or a name is no pier.
fn rooms(indoors: &Mask, walls: &Mask, doors: &Mask, writing: &Mask, pier_lines: Option<Mask>, cells: Ruler) -> Mask {
    let open = indoors.without(walls).opened(cells.pixels(SLIVER));
    let beside_doors = doors.clone().grown(1);
    // The threshold of a door in a thin wall may be narrower than a sliver.
    let open = open.with(&indoors.without(walls).within(&doors.clone().grown(cells.pixels(SLIVER)))).without(doors);
    let spaces = Regions::of_spaces(&open);
    let wide = spaces.sums(&open.clone().opened(cells.pixels(NARROWEST_ROOM)));
    let very_wide = spaces.sums(&open.clone().opened(cells.pixels(WIDEST_PIER)));
    let cupboards = spaces.sums(&open.clone().opened(cells.pixels(2.0 * SLIVER)));
    let at_doors = spaces.sums(&beside_doors);
    let named = spaces.sums(writing);
    let rims = open.within(&open.inverted().grown(1));
    let rim = spaces.sums(&rims);
    let thin_rim = pier_lines.map(|lines| spaces.sums(&rims.within(&lines.grown(2))));
    spaces.keep(|number, region| {
        let area = cells.square_metres(region.area);
        if at_doors[number] > 0 {
            return cupboards[number] > 0 && area >= SMALLEST_CUPBOARD;
        }
        let has_one_line = thin_rim.as_ref().is_some_and(|thin| 3 * thin[number] > rim[number]);
        let is_pier = has_one_line && very_wide[number] == 0 && named[number] == 0;
        wide[number] > 0 && area >= SMALLEST_ROOM && !is_pier
    })
}
