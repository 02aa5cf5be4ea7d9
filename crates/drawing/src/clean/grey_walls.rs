//! Walls that are filled with grey, or with hatching too fine to show. All sizes are in metres.

use super::ink::Ink;
use super::mask::{Mask, Regions};
use super::{Ruler, THINNEST_WALL};

const THICKEST_PARTITION: f64 = 0.35;
const NARROWER_THAN_A_WORKTOP: f64 = 0.45;
const SHORTEST_BAND: f64 = 1.5;

/// Two fills are of one grey within this many levels.
const SAME_GREY: usize = 14;

/// Rugs, beds and worktops are grey too. So a grey fill is a wall if it has an outline and most walls are drawn that
/// way, or if it is a long narrow band with paper on both sides that runs up to the `dark_walls`.
pub(super) fn grey_walls(ink: &Ink, dark_walls: &Mask, plan: &Mask, grain: f64, ruler: Ruler) -> Mask {
    // The blur beside a dark line is as wide as the original's pixels.
    let thinnest = ruler.pixels(THINNEST_WALL.max(2.2 * grain)).max(3);
    let fills = ink.any.without(&ink.dark).opened(thinnest);
    if fills.area() == 0 {
        return fills;
    }
    let regions = Regions::of_spaces(&fills);
    let rim_width = ruler.pixels(grain) + 1;
    let rims = fills.within(&fills.inverted().grown(1));
    let rim = regions.sums(&rims);
    let outlined = regions.sums(&rims.within(&ink.dark.clone().grown(rim_width)));
    let against_walls = regions.sums(&rims.within(&dark_walls.clone().grown(rim_width)));
    let wide = regions.sums(&fills.clone().opened(ruler.pixels(THICKEST_PARTITION)));
    let in_plan = regions.sums(plan);
    let greys = regions.sums(&ink.greys);
    let grey = |number: usize| greys[number] / regions.regions[number].area;
    let has_outline = |number: usize| 10 * outlined[number] >= 7 * rim[number];
    let is_long = |number: usize| {
        let region = &regions.regions[number];
        // A strip's rim is twice its length, so this asks that it be four times as long as it is wide.
        region.span() >= ruler.pixels(SHORTEST_BAND) && rim[number] * rim[number] >= 25 * region.area
    };
    let stands_free = |number: usize| 10 * against_walls[number] < 3 * rim[number];

    // A wall's own outline may be heavy enough to pass for a dark wall.
    let is_a_core = |number: usize| wide[number] == 0 && has_outline(number);

    let mut area_by_grey = [0; 256];
    for number in
        (0..regions.regions.len()).filter(|&number| is_long(number) && (stands_free(number) || is_a_core(number)))
    {
        let weight = if has_outline(number) || wide[number] == 0 { in_plan[number] } else { 0 };
        area_by_grey[grey(number)] += weight;
    }
    let area_near = |level: usize| {
        (0..256).filter(|other| level.abs_diff(*other) <= SAME_GREY / 2).map(|other| area_by_grey[other]).sum::<usize>()
    };
    let usual = (0..256).max_by_key(|&level| (area_near(level), area_by_grey[level])).unwrap_or(0);
    let dark_area = dark_walls.within(plan).area();
    let are_most_walls = area_near(usual) > dark_area;
    // Thick walls may be grey where thin ones have run together into black.
    let are_many_walls = 4 * area_near(usual) > dark_area;
    let very_wide = regions.sums(&fills.clone().opened(ruler.pixels(NARROWER_THAN_A_WORKTOP)));
    let walls = regions.keep(|number, _| {
        let may_be_wall = are_most_walls || (are_many_walls && very_wide[number] == 0);
        let is_usual =
            may_be_wall && grey(number).abs_diff(usual) <= SAME_GREY && (has_outline(number) || is_long(number));
        let is_partition = is_long(number) && wide[number] == 0 && against_walls[number] > 0 && stands_free(number);
        is_usual || is_partition
    });
    walls.grown(rim_width + 1).within(&ink.any)
}
