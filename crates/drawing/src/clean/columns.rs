//! Columns that stand alone and are drawn in outline. All sizes are in metres.
//!
//! A stool or a small table has the same shape. But furniture comes in groups, where a column keeps its distance from
//! other things, or stands in line with its twin a structural bay away.

use kurbo::Point;

use super::Ruler;
use super::mask::{Mask, Region, Regions};

const SIDES: std::ops::RangeInclusive<f64> = 0.2..=1.1;

/// A lone shape that is larger than this is more likely a table.
const LARGEST_ALONE: f64 = 0.75;

const CLEARANCE: f64 = 0.3;
const BAYS: std::ops::RangeInclusive<f64> = 2.4..=13.0;

/// The columns of a structural grid are set out more exactly than this.
const OUT_OF_LINE: f64 = 0.1;

/// So many shapes are compared with each other at most. More are a pattern.
const MOST_COLUMNS: usize = 3000;

pub(super) fn columns(ink: &Mask, letters: &Mask, ruler: Ruler) -> Mask {
    find(ink, letters, false, ruler)
}

/// Only those that have clear twins both along their row and along their column, for a drawing in which an outline is
/// otherwise furniture.
pub(super) fn columns_on_a_grid(ink: &Mask, letters: &Mask, ruler: Ruler) -> Mask {
    find(ink, letters, true, ruler)
}

fn find(ink: &Mask, letters: &Mask, needs_a_grid: bool, ruler: Ruler) -> Mask {
    let sides = ruler.pixels(*SIDES.start())..=ruler.pixels(*SIDES.end());
    let small = Regions::of_strokes(ink).keep(|_, region| region.span() <= *sides.end());
    let shapes = small.filled_in();
    let regions = Regions::of_strokes(&shapes);
    // A tag or a grid's bubble has writing in it, where concrete is drawn with a few flecks.
    let outlines = Regions::of_strokes(&small).meeting(&shapes.within(&shapes.inverted().grown(1)));
    // A tint is no writing: no letter has strokes as stout as the least column's half.
    let tints = letters.clone().opened(ruler.pixels(SIDES.start() / 2.0));
    let lettered = regions.sums(&letters.without(&outlines.grown(2)).without(&tints));
    let is_shaped = |number: usize| {
        let region = &regions.regions[number];
        let is_stout = 2 * region.height().min(region.width()) >= region.span()
            && sides.contains(&region.height().min(region.width()));
        is_stout && 100 * region.area >= 72 * region.height() * region.width() && 25 * lettered[number] < region.area
    };
    let candidates: Vec<usize> =
        (0..regions.regions.len()).filter(|&number| is_shaped(number)).take(MOST_COLUMNS).collect();
    let is_crowded = |number: usize| {
        let around = regions.regions[number].inflated(ruler.pixels(CLEARANCE), ink);
        around.cells().any(|cell| ink[cell] && regions.at(cell) != Some(number))
    };
    let is_clear: Vec<bool> = candidates.iter().map(|&number| !is_crowded(number)).collect();

    let mut is_column = vec![false; regions.regions.len()];
    for (&number, &is_alone) in candidates.iter().zip(&is_clear) {
        let own = &regions.regions[number];
        let mut has_close_twin = false;
        let mut has_twin_in_line = false;
        let mut has_twin_along = [false; 2];
        for (&other, &is_other_alone) in candidates.iter().zip(&is_clear) {
            let twin = &regions.regions[other];
            if other != number && 4 * own.area.abs_diff(twin.area) <= own.area {
                let offset = (middle(twin) - middle(own)) * ruler.pixel;
                has_close_twin |= offset.length() < *BAYS.start();
                has_twin_in_line |= is_other_alone
                    && BAYS.contains(&offset.length())
                    && (is_alone || offset.x.abs().min(offset.y.abs()) < 0.6);
                if is_other_alone && BAYS.contains(&offset.length()) {
                    has_twin_along[0] |= offset.y.abs() < OUT_OF_LINE;
                    has_twin_along[1] |= offset.x.abs() < OUT_OF_LINE;
                }
            }
        }
        let is_small_and_alone = is_alone && own.span() <= ruler.pixels(LARGEST_ALONE);
        let stands_like_one = if needs_a_grid {
            is_small_and_alone && has_twin_along == [true; 2]
        } else {
            has_twin_in_line || is_small_and_alone
        };
        is_column[number] = !has_close_twin && stands_like_one;
    }
    regions.keep(|number, _| is_column[number])
}

fn middle(region: &Region) -> Point {
    Point::new((region.left + region.right) as f64 / 2.0, (region.top + region.bottom) as f64 / 2.0)
}
