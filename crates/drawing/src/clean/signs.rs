//! Coloured signs, routes and tints, which are no walls however dark they are. All sizes are in metres.

use gridcover_grid::Grid;

use super::Ruler;
use super::mask::{Mask, Regions};
use crate::picture::Rgb;

/// A colour's largest part less its smallest. Brown paper under a lamp has less.
const LEAST_CHROMA: u8 = 70;

/// A wall may be drawn in colour, but is narrower than this and far longer than it is wide.
const THICKEST_COLOURED_WALL: f64 = 0.55;
const LARGEST_SIGN: f64 = 1.5;

/// A sign's picture is drawn in white strokes up to this wide, or is a white shape up to this large.
const PICTOGRAM: f64 = 0.2;
const LARGEST_PICTOGRAM: f64 = 1.0;

/// The pixels of signs and wide areas of colour, with their blurred rims.
pub(super) fn signs(colours: &Grid<Rgb>, ruler: Ruler) -> Option<Mask> {
    let chroma = |[red, green, blue]: Rgb| red.max(green).max(blue) - red.min(green).min(blue);
    let coloured = colours.map(|colour| chroma(colour) >= LEAST_CHROMA);
    let thick = coloured.clone().opened(3);
    // A blueprint is all colour.
    if thick.area() == 0 || 3 * thick.area() > 2 * thick.values().len() {
        return None;
    }
    let patches = thick.closed(ruler.pixels(PICTOGRAM));
    let holes = Regions::of_spaces(&patches.filled_in().without(&patches));
    let patches = patches.with(&holes.keep(|_, hole| hole.span() <= ruler.pixels(LARGEST_PICTOGRAM)));
    let regions = Regions::of_strokes(&patches);
    let wide = regions.sums(&patches.clone().opened(ruler.pixels(THICKEST_COLOURED_WALL)));
    let is_sign = |number: usize| {
        regions.regions[number].span() <= ruler.pixels(LARGEST_SIGN) && !regions.regions[number].is_strip()
    };
    let is_wide = |number: usize| 2 * wide[number] > regions.regions[number].area;
    // Where the walls are in colour, so are the columns.
    let strips = regions.keep(|number, _| !is_sign(number) && !is_wide(number));
    let is_black = |colour: Rgb| chroma(colour) < LEAST_CHROMA && colour.iter().all(|&level| level < 128);
    let has_coloured_walls = strips.area() > colours.count(is_black);
    let erased = regions.keep(|number, _| is_wide(number) || (is_sign(number) && !has_coloured_walls));
    let is_tinged = colours.map(|colour| chroma(colour) >= LEAST_CHROMA / 3 && !is_black(colour));
    Some(erased.grown(2).within(&is_tinged.with(&coloured)))
}
