//! Tells indoors from outdoors. All sizes are in metres.
//!
//! Outdoors is where a ball can roll from beyond the page without crossing ink, so that doors and windows are shut.
//! Thin lines also enclose what is not indoors, such as a porch or the boxes between dimension lines. Those are told by
//! how few of the eight directions from them meet a wall.

use gridcover_grid::{Cell, Grid};

use super::Ruler;
use super::mask::{Mask, Parts};

/// The radii of the balls, which shut openings up to twice as wide: a crack, a door, and wider entrances.
const CRACK: f64 = 0.1;
const DOOR: f64 = 0.65;
const ENTRANCES: [f64; 3] = [1.1, 2.0, 3.2];

/// On average, a room has walls in more than this many directions of eight. The corner between two wings has four.
const LEAST_ENCLOSURE: f64 = 4.6;

/// The space that a front door swings through has walls in nearly all directions, and a window's reveal has not.
const ENCLOSURE_OF_A_DOORWAY: f64 = 6.0;

/// What is indoors, walls included. `ink` is every stroke, and holds the `walls`.
pub(super) fn find_indoors(walls: &Mask, ink: &Mask, ruler: Ruler) -> Mask {
    let enclosure = enclosure(walls);
    let mut indoors = indoors_for(ruler.pixels(CRACK), walls, ink, &enclosure);
    for radius in [DOOR].into_iter().chain(ENTRANCES) {
        // A larger ball also misses the building's corners and recesses. A room is larger than its entrance is wide.
        let least_area = 1.5 * (2.0 * radius) * (2.0 * radius);
        let gains = Parts::of_spaces(&indoors_for(ruler.pixels(radius), walls, ink, &enclosure).without(&indoors));
        let enclosures = gains.sums(&enclosure);
        indoors = indoors.with(&gains.keep(|number, part| {
            let is_doorway = radius == DOOR && enclosures[number] as f64 >= ENCLOSURE_OF_A_DOORWAY * part.area as f64;
            is_doorway || ruler.square_metres(part.area) >= least_area
        }));
    }
    indoors
}

fn indoors_for(radius: usize, walls: &Mask, ink: &Mask, enclosure: &Grid<u8>) -> Mask {
    let swept = swept_by_ball(ink, radius);
    let spaces = Parts::of_spaces(&ink.with(&swept).inverted());
    let enclosures = spaces.sums(enclosure);
    let exposed_spaces = spaces.keep(|number, part| (enclosures[number] as f64) < LEAST_ENCLOSURE * part.area as f64);
    let exposed_ink = ink.without(walls).within(&enclosure.map(|directions| f64::from(directions) < LEAST_ENCLOSURE));
    reached_from_beyond(&swept.with(&exposed_spaces).with(&exposed_ink)).inverted()
}

pub(super) fn swept_by_ball(ink: &Mask, radius: usize) -> Mask {
    let centres = reached_from_beyond(&ink.padded(radius + 1, false).grown_by_disc(radius).inverted());
    // The ball stops a pixel short of the ink, and a little more on a slant.
    centres.grown_by_disc(radius + 1).cropped(radius + 1).without(ink)
}

/// The pixels of `open` that are joined to the page's edge.
pub(super) fn reached_from_beyond(open: &Mask) -> Mask {
    let mut unreached = open.padded(1, true);
    unreached.clear_region(Cell::CORNER);
    open.without(&unreached.cropped(1))
}

/// For each pixel, how many of the eight directions meet a wall.
fn enclosure(walls: &Mask) -> Grid<u8> {
    let cols = walls.cols();
    let mut enclosure = walls.map(|_| 0);
    for row in 0..walls.rows() {
        let pixels = walls.row(row);
        let (Some(first), Some(last)) =
            (pixels.iter().position(|&is_wall| is_wall), pixels.iter().rposition(|&is_wall| is_wall))
        else {
            continue;
        };
        for (col, directions) in enclosure.row_mut(row).iter_mut().enumerate() {
            *directions += u8::from(col >= first) + u8::from(col <= last);
        }
    }
    // A line that slants by a column a row keeps its place in a list that is read from a moving start.
    let downward: Vec<usize> = (0..walls.rows()).collect();
    let upward: Vec<usize> = (0..walls.rows()).rev().collect();
    for rows in [downward, upward] {
        for slant in [-1, 0, 1] {
            let mut has_met_a_wall = vec![false; cols + 2 * rows.len()];
            for (step, &row) in rows.iter().enumerate() {
                let lines = &mut has_met_a_wall[rows.len().wrapping_add_signed(slant * step as isize)..];
                for ((has_met, &is_wall), directions) in
                    lines.iter_mut().zip(walls.row(row)).zip(enclosure.row_mut(row))
                {
                    *has_met |= is_wall;
                    *directions += u8::from(*has_met);
                }
            }
        }
    }
    enclosure
}
