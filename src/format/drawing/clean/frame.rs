//! Tells the page's frame from a building's outer wall.

use super::Ruler;
use super::mask::{Mask, Part, Parts};

/// A frame is an unbroken rectangle round most of the page, with something larger in it than what hangs on to it.
pub(super) fn without_frame(walls: &Mask, ruler: Ruler) -> Mask {
    let parts = Parts::of_strokes(walls);
    let band = ruler.pixels(0.3).max(walls.cols() / 100);
    let is_frame = |number: usize, part: &Part| {
        if 4 * part.height() < 3 * walls.rows() || 4 * part.width() < 3 * walls.cols() {
            return false;
        }
        let rim = Rim::of(&parts.keep(|other, _| other == number), part, band);
        let others = parts.parts.iter().enumerate().filter(|&(other, _)| other != number);
        let holds_a_building = others.clone().any(|(_, other)| 5 * other.span() >= part.span());
        rim.is_unbroken && holds_a_building && others.map(|(_, other)| other.area).sum::<usize>() > part.area - rim.area
    };
    parts.keep(|number, part| !is_frame(number, part))
}

/// What a part has along the sides of the rectangle around it.
struct Rim {
    area: usize,
    is_unbroken: bool,
}

impl Rim {
    fn of(pixels: &Mask, part: &Part, band: usize) -> Self {
        let mut sides = [part.width(), part.width(), part.height(), part.height()].map(|length| vec![false; length]);
        let mut area = 0;
        for cell in pixels.find(|is_set| is_set) {
            let down = cell.row() - part.top;
            let across = cell.col() - part.left;
            let depths = [down, part.height() - 1 - down, across, part.width() - 1 - across];
            for ((side, depth), along) in sides.iter_mut().zip(depths).zip([across, across, down, down]) {
                side[along] |= depth < band;
            }
            area += usize::from(depths.iter().any(|&depth| depth < band));
        }
        let is_whole = |side: &Vec<bool>| 100 * side.iter().filter(|&&is_drawn| is_drawn).count() >= 97 * side.len();
        Self { area, is_unbroken: sides.iter().all(is_whole) }
    }
}
