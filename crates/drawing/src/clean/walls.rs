//! Tells walls from text, furniture, door swings and the page's frame.
//!
//! Walls are drawn in one of three ways: solid, hollow, or as single lines like everything else. The first two are
//! thicker than any pen once the hollows are filled, so erasing what is thin leaves them. All sizes are in metres.

use gridcover_grid::Cell;
use kurbo::Line;

use super::bays::bay_lines;
use super::columns::{columns, columns_on_a_grid};
use super::grey_walls::grey_walls;
use super::hollows::Hollows;
use super::ink::Ink;
use super::mask::{Mask, Regions, heavy_pen};
use super::probe::Probe;
use super::swings::Swing;
use super::{Page, Ruler, THINNEST_WALL};

/// What stands alone and is shorter than this is a letter or a symbol, or if it is hollow, furniture.
pub(super) const LONGER_THAN_A_LETTER: f64 = 0.8;
const LONGER_THAN_FURNITURE: f64 = 2.0;

const SMALLEST_LETTER: f64 = 0.1;

/// The heavy line round a wall that is cut through is thinner than this.
const STOUTER_THAN_AN_OUTLINE: f64 = 0.09;

const THINNEST_PILLAR: f64 = 0.2;
const SHORTEST_STUB: f64 = 0.3;

/// How most of a drawing's walls are drawn.
enum Style {
    Solid,
    Hollow,
    Lines,
}

/// `min_wall` overrides the thickness that is found from the page.
pub(super) fn find_walls(ink: &Ink, page: &Page, swings: &[Swing], min_wall: Option<f64>) -> Mask {
    let ruler = Ruler { pixel: page.pixel };
    let grain = page.grain;
    let long_strokes =
        Regions::of_strokes(&ink.dark).keep(|_, region| region.span() >= ruler.pixels(LONGER_THAN_FURNITURE));
    let plan = main_drawing(&long_strokes, swings, ruler);
    let area = |mask: &Mask| mask.within(&plan).area();
    let heavy_pen = heavy_pen(&long_strokes.within(&plan));
    // One of the original's pixels is a line, and never a wall.
    let thinnest = ruler.pixels(THINNEST_WALL).max((1.3 * ruler.length(grain)).ceil() as usize).max(2);
    // A slanting line has longer runs than it is wide.
    let has_solid_walls =
        heavy_pen >= thinnest && 6 * area(&long_strokes.clone().opened(thinnest)) >= area(&long_strokes);
    let side = min_wall.map_or(thinnest, |metres| ruler.pixels(metres));
    // A sketch has one pen, whose strokes are about as wide as a wall, but have pale edges and flecks.
    let is_sketch = has_solid_walls && heavy_pen < 2 * thinnest && min_wall.is_none();
    let mut thick = ink.dark.clone().opened(if is_sketch { 2 } else { side });
    if is_sketch {
        let shading = ink.any.clone().opened(4 * side);
        thick = thick.with(&ink.any.without(&shading).opened(side));
    }
    let structure =
        Structure { ink, long_strokes: &long_strokes, jambs: beside_doors(swings, &ink.dark, ruler), ruler };
    let solid = structure.among(&thick, LONGER_THAN_A_LETTER);

    let letters = letters(&ink.any, page.known.text.as_ref(), ruler);
    let hollows = Hollows { dark: &ink.dark, side, ruler };
    let hollow = structure.among(&hollows.walls(&letters, &ink.erased), LONGER_THAN_FURNITURE);
    let stout = solid.clone().opened(ruler.pixels(STOUTER_THAN_AN_OUTLINE).max(thinnest + 1));
    let grey = grey_walls(ink, &stout, &plan, grain, ruler);
    let heavy = page.known.heavy.as_ref().map(|heavy| {
        let lines = Hollows { dark: &heavy.within(&ink.dark).with(&stout), side, ruler };
        structure.among(&lines.walls(&letters, &ink.erased), LONGER_THAN_A_LETTER)
    });
    if area(&grey) > 0 && 2 * area(&grey.with(&stout)) > area(&hollow.without(&grey).without(&stout)) {
        // Beside walls that are filled, double lines are walls only if they are thin partitions.
        let walls = grey.with(&structure.among(&stout, LONGER_THAN_A_LETTER));
        let walls = heavy.map_or(walls.clone(), |heavy| walls.with(&heavy));
        return hollows.partitions(&walls).with(&walls);
    }
    // So they are if they are drawn with the lightest pen, and most walls are not.
    let hollow = match heavy.filter(|heavy| 2 * area(heavy) > area(&hollow)) {
        Some(heavy) => hollows.partitions(&heavy).with(&heavy),
        None => hollow,
    };

    let columns = || columns(&ink.dark, &letters, ruler);
    let has_hollow_runs =
        3 * area(&hollow.without(&ink.dark).grown(side).within(&hollow).within(&long_strokes)) >= area(&long_strokes);
    // Beside walls that are plainly solid, it takes far more to show that double lines are not furniture.
    let odds = if heavy_pen >= 2 * thinnest { 4 } else { 1 };
    let style = if !has_solid_walls && !has_hollow_runs && min_wall.is_none() {
        Style::Lines
    } else if area(&hollow.without(&solid)) > odds * area(&solid) {
        Style::Hollow
    } else {
        Style::Solid
    };
    let walls = match style {
        Style::Lines => long_strokes.with(&solid).with(&columns()),
        Style::Hollow => {
            // A blurred line that stands apart, such as a dimension, may be as thick as the thinnest wall.
            let walls = hollow.with(&solid);
            let walls = Regions::of_strokes(&walls).meeting(&walls.without(&ink.dark).with(&stout));
            hollows.without_door_leaves(&hollows.with_columns(&walls)).with(&columns())
        }
        Style::Solid => {
            // In a scan, a partition's fine lines are pale.
            let pale = Hollows { dark: &ink.any, side, ruler }.partitions(&solid);
            let partitions = hollows.partitions(&solid).with(&pale).with(&hollows.free_partitions());
            partitions.with(&solid).with(&columns_on_a_grid(&ink.dark, &letters, ruler))
        }
    };
    walls.without(&bay_lines(&walls, ruler)).with(&grey)
}

/// The box round the drawing on the sheet that tells how walls are drawn. That is the one with the most doors, or else
/// with the most ink away from the margins, where the title block is.
fn main_drawing(long_strokes: &Mask, swings: &[Swing], ruler: Ruler) -> Mask {
    let drawings = Regions::of_strokes(&long_strokes.clone().grown(ruler.pixels(LONGER_THAN_A_LETTER)));
    let margin = long_strokes.rows().min(long_strokes.cols()) / 8;
    let inks = drawings.sums(&long_strokes.cropped(margin).padded(margin, false));
    let mut doors = vec![0; inks.len()];
    for swing in swings.iter().filter(|swing| swing.has_free_leaf) {
        if let Some(drawing) = drawings.at(Cell::new(swing.hinge.y as usize, swing.hinge.x as usize)) {
            doors[drawing] += 1;
        }
    }
    let main =
        (0..inks.len()).max_by_key(|&number| (doors[number], drawings.regions[number].span() > margin, inks[number]));
    let Some(bounds) = main.map(|number| drawings.regions[number]) else { return long_strokes.map(|_| true) };
    let mut within = long_strokes.map(|_| false);
    for row in bounds.top..bounds.bottom {
        within.row_mut(row)[bounds.left..bounds.right].fill(true);
    }
    within
}

/// Where the walls that plain doors hang in must be: just past each end of the shut leaf.
fn beside_doors(swings: &[Swing], page: &Mask, ruler: Ruler) -> Mask {
    let mut jambs = page.map(|_| false);
    for swing in swings.iter().filter(|swing| swing.is_surely_a_door()) {
        for along in [-ruler.length(0.15), swing.radius + ruler.length(0.15)] {
            let face = swing.hinge + swing.shut() * along;
            jambs.paint_band(Line::new(face, face - swing.opens_to() * ruler.length(0.1)), 1.0, true);
        }
    }
    jambs
}

/// What is known to be `text`, and the marks that stand alone and have a letter's size, not a dot's.
pub(super) fn letters(ink: &Mask, text: Option<&Mask>, ruler: Ruler) -> Mask {
    let sizes = ruler.pixels(SMALLEST_LETTER)..ruler.pixels(LONGER_THAN_A_LETTER);
    let marks = Regions::of_strokes(ink).keep(|_, region| sizes.contains(&region.span()));
    match text {
        Some(text) => marks.with(text),
        None => marks,
    }
}

/// What decides whether a thick part of the drawing belongs to the building.
struct Structure<'a> {
    ink: &'a Ink,
    long_strokes: &'a Mask,
    jambs: Mask,
    ruler: Ruler,
}

impl Structure<'_> {
    /// The regions of `thick` that are `long`, the pillars, and the stubs of wall between doors.
    fn among(&self, thick: &Mask, long: f64) -> Mask {
        let ruler = self.ruler;
        let regions = Regions::of_strokes(thick);
        let inked = regions.sums(&self.ink.dark);
        let attached = regions.sums(self.long_strokes);
        let at_doors = regions.sums(&self.jambs);
        regions.keep(|number, region| {
            let is_black = 10 * inked[number] >= 9 * region.area;
            let is_pillar = is_black && region.height().min(region.width()) >= ruler.pixels(THINNEST_PILLAR);
            let is_stub = attached[number] > 0 && region.span() >= ruler.pixels(SHORTEST_STUB);
            let is_stout = is_black && region.area >= region.span() * ruler.pixels(THINNEST_PILLAR);
            region.span() >= ruler.pixels(long)
                || (region.is_solid() && is_pillar)
                || (at_doors[number] > 0 && region.span() >= ruler.pixels(SHORTEST_STUB))
                || (is_stub && (region.is_solid() || is_stout))
        })
    }
}
