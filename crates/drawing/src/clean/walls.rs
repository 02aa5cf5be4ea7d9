//! Tells walls from text, furniture, door swings and the page's frame.
//!
//! Walls are drawn in one of three ways: solid, hollow, or as single lines like everything else. The first two are
//! thicker than any pen once the hollows are filled, so erasing what is thin leaves them. All sizes are in metres.

use super::frame::{Walls, walls_within_frame};
use super::hollows::Hollows;
use super::ink::Ink;
use super::mask::{Mask, Parts, heavy_pen};
use super::{Ruler, THINNEST_WALL};

/// What stands alone and is shorter than this is a letter or a symbol, or if it is hollow, furniture.
pub(super) const LONGER_THAN_A_LETTER: f64 = 0.8;
const LONGER_THAN_FURNITURE: f64 = 2.0;

const THINNEST_PILLAR: f64 = 0.2;
const SHORTEST_STUB: f64 = 0.3;

/// How most of a drawing's walls are drawn.
enum Style {
    Solid,
    Hollow,
    Lines,
}

/// `grain` is the size of the original's pixels. `min_wall` overrides the thickness that is found from the page.
pub(super) fn find_walls(ink: &Ink, grain: f64, min_wall: Option<f64>, ruler: Ruler) -> Walls {
    let long_strokes = Parts::of_strokes(&ink.dark).keep(|_, part| part.span() >= ruler.pixels(LONGER_THAN_FURNITURE));
    let heavy_pen = heavy_pen(&long_strokes);
    let thinnest = ruler.pixels(THINNEST_WALL.max(1.3 * grain)).max(2);
    let has_solid_walls = heavy_pen >= thinnest;
    let side = min_wall.map_or(thinnest, |metres| ruler.pixels(metres));
    // A sketch has one pen, whose strokes are about as wide as a wall, but have pale edges and flecks.
    let is_sketch = has_solid_walls && heavy_pen < 2 * thinnest && min_wall.is_none();
    let mut thick = ink.dark.clone().opened(if is_sketch { 2 } else { side });
    if is_sketch {
        let shading = ink.any.clone().opened(4 * side);
        thick = thick.with(&ink.any.without(&shading).opened(side));
    }
    let structure = Structure { ink, long_strokes: &long_strokes, ruler };
    let solid = structure.among(&thick, LONGER_THAN_A_LETTER);

    let hollows = Hollows { dark: &ink.dark, side, ruler };
    let hollow = structure.among(&hollows.walls(), LONGER_THAN_FURNITURE);
    let has_hollow_runs = 3 * hollow.within(&long_strokes).area() >= long_strokes.area();
    // Beside walls that are plainly solid, it takes far more to show that double lines are not furniture.
    let odds = if heavy_pen >= 2 * thinnest { 4 } else { 1 };
    let style = if !has_solid_walls && !has_hollow_runs && min_wall.is_none() {
        Style::Lines
    } else if hollow.without(&solid).area() > odds * solid.area() {
        Style::Hollow
    } else {
        Style::Solid
    };
    let walls = match style {
        Style::Lines => long_strokes.with(&solid),
        Style::Hollow => hollows.without_door_leaves(&hollows.with_columns(&hollow.with(&solid))),
        Style::Solid => hollows.partitions(&solid).with(&solid),
    };
    walls_within_frame(&walls, &ink.dark, ruler)
}

/// What decides whether a thick part of the drawing belongs to the building.
struct Structure<'a> {
    ink: &'a Ink,
    long_strokes: &'a Mask,
    ruler: Ruler,
}

impl Structure<'_> {
    /// The parts of `thick` that are `long`, the pillars, and the stubs of wall between doors.
    fn among(&self, thick: &Mask, long: f64) -> Mask {
        let ruler = self.ruler;
        let parts = Parts::of_strokes(thick);
        let inked = parts.sums(&self.ink.dark);
        let attached = parts.sums(self.long_strokes);
        parts.keep(|number, part| {
            let is_black = 10 * inked[number] >= 9 * part.area;
            let is_pillar = is_black && part.height().min(part.width()) >= ruler.pixels(THINNEST_PILLAR);
            let is_stub = attached[number] > 0 && part.span() >= ruler.pixels(SHORTEST_STUB);
            let is_stout = is_black && part.area >= part.span() * ruler.pixels(THINNEST_PILLAR);
            part.span() >= ruler.pixels(long)
                || (part.is_solid() && is_pillar)
                || (is_stub && (part.is_solid() || is_stout))
        })
    }
}
