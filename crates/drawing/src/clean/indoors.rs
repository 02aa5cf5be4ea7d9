//! Tells indoors from outdoors. All sizes are in metres.
//!
//! Outdoors is where a ball can roll from beyond the page without crossing ink, so that doors and windows are shut.
//! Thin lines also enclose what is not indoors, such as a porch or the boxes between dimension lines. Those are told by
//! how few of the eight directions from them meet a wall.

use gridcover_grid::Grid;

use super::Ruler;
use super::mask::{Mask, Regions};

/// The radii of the balls, which shut openings up to twice as wide: a crack, a door, and wider entrances.
const CRACK: f64 = 0.1;
const DOOR: f64 = 0.65;
const ENTRANCES: [f64; 3] = [1.1, 2.0, 3.2];

/// On average, a room has walls in more than this many directions of eight. The corner between two wings has four.
const LEAST_ENCLOSURE: f64 = 4.6;

/// The space that a front door swings through has walls in nearly all directions, and a window's reveal has not.
const ENCLOSURE_OF_A_DOORWAY: f64 = 6.0;

/// The square of a courtyard's perimeter over its area is less than this. It is 16 for a square.
const MOST_SPRAWL: usize = 70;

/// The mean width of the paper between a building and a fence or a row of dimensions.
const WIDEST_ALLEY: f64 = 1.2;

/// A window is within this of the spaces on its two sides.
const REVEAL: f64 = 0.3;

/// What keeps the outdoors out. The walls hold the windows, and the ink holds the walls.
pub(super) struct Shell {
    pub windows: Mask,
    /// With their doors.
    pub walls: Mask,
    /// Every stroke.
    pub ink: Mask,
    /// What the walls would enclose if their plain openings had gates.
    pub gated: Mask,
}

/// What is indoors, walls included.
pub(super) fn find_indoors(shell: &Shell, ruler: Ruler) -> Mask {
    let Shell { windows, walls, ink, gated } = shell;
    let enclosure = enclosure(walls);
    let mut indoors = indoors_for(ruler.pixels(CRACK), walls, ink, &enclosure);
    for radius in [DOOR].into_iter().chain(ENTRANCES) {
        // A larger ball also misses the building's corners and recesses. A room is larger than its entrance is wide.
        let least_area = 1.5 * (2.0 * radius) * (2.0 * radius);
        let wider = indoors_for(ruler.pixels(radius), walls, ink, &enclosure);
        let gains = Regions::of_spaces(&wider.without(&indoors));
        let enclosures = gains.sums(&enclosure);
        // A courtyard has the rooms' windows on it, where a hall has windows of its own.
        let at_windows_on = |side: Mask| {
            let reach = ruler.pixels(REVEAL);
            gains.sums(&windows.within(&side.opened(2 * reach).grown(reach)).grown(reach))
        };
        let looked_on = at_windows_on(indoors.without(walls));
        let looking_out = at_windows_on(wider.inverted());
        // A yard between the building and something else is open in several places, which are no gateways.
        let open_sides = wider.within(&wider.with(ink).inverted().grown(1)).without(ink);
        let mouths = gains.contacts(&open_sides, usize::MAX);
        let mouth_widths = gains.sums(&open_sides);
        let rims = gains.sums(&indoors.with(&wider.inverted()).grown(1));
        let behind_gates = gains.sums(gated);
        indoors = indoors.with(&gains.keep(|number, region| {
            let is_doorway = radius == DOOR && enclosures[number] as f64 >= ENCLOSURE_OF_A_DOORWAY * region.area as f64;
            let is_thoroughfare = mouths[number] > 1 && 2 * behind_gates[number] < region.area;
            let is_open_yard = is_thoroughfare && 10 * mouth_widths[number] > rims[number];
            let is_alley = is_thoroughfare && 2 * region.area < rims[number] * ruler.pixels(WIDEST_ALLEY);
            // Offices look onto a corridor too, but that is long and narrow.
            let is_compact = rims[number] * rims[number] < MOST_SPRAWL * region.area;
            let is_overlooked = is_compact && looked_on[number] > looking_out[number];
            let is_courtyard = radius > DOOR && (is_overlooked || is_open_yard);
            is_doorway || (ruler.square_metres(region.area) >= least_area && !is_courtyard && !is_alley)
        }));
    }
    indoors
}

fn indoors_for(radius: usize, walls: &Mask, ink: &Mask, enclosure: &Grid<u8>) -> Mask {
    let swept = swept_by_ball(ink, radius);
    let spaces = Regions::of_spaces(&ink.with(&swept).inverted());
    let enclosures = spaces.sums(enclosure);
    let exposed_spaces =
        spaces.keep(|number, region| (enclosures[number] as f64) < LEAST_ENCLOSURE * region.area as f64);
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
    open.inverted().filled_in().inverted()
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
