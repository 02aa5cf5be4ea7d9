//! Colours that stay apart under the common kinds of colour blindness: Okabe and Ito's, and Paul Tol's light set.

pub(super) type Colour = [u8; 3];

pub(super) const WHITE: Colour = [255, 255, 255];
pub(super) const INK: Colour = [28, 32, 38];
pub(super) const FLOOR: Colour = [250, 249, 245];
pub(super) const WALL: Colour = [58, 63, 72];
pub(super) const BEYOND: Colour = [226, 227, 230];
pub(super) const DROPPED: Colour = [240, 240, 240];
pub(super) const DOOR: Colour = [204, 60, 140];
pub(super) const GRID: Colour = [150, 155, 165];
pub(super) const SEEN: Colour = [205, 230, 247];
pub(super) const OVERLAP: Colour = [134, 193, 233];
pub(super) const BLUE: Colour = [0, 92, 155];
pub(super) const BLIND: Colour = [245, 178, 84];
pub(super) const ORANGE: Colour = [230, 148, 0];
pub(super) const ALARM: Colour = [176, 48, 16];

pub(super) const TOO_COARSE: Colour = [251, 221, 174];
pub(super) const PRIVATE: Colour = [216, 196, 226];
pub(super) const ZONE: Colour = [104, 48, 136];
pub(super) const OBSTACLE: Colour = [168, 162, 152];
pub(super) const GLASS: Colour = [72, 190, 170];

pub(super) const MASK: Colour = [200, 204, 210];

/// For what reaches so many of the `bands` of density.
pub(super) fn band_colour(reached: usize, bands: usize) -> Colour {
    mixed([238, 243, 248], [112, 174, 226], reached as f32 / bands as f32)
}

/// Neighbours in the list differ, and white reads on each.
pub(super) fn camera_colour(number: usize) -> Colour {
    const COLOURS: [Colour; 8] = [
        [0, 76, 140],
        [190, 60, 10],
        [17, 119, 51],
        [150, 40, 130],
        [130, 95, 0],
        [0, 120, 130],
        [90, 70, 200],
        [60, 60, 60],
    ];
    COLOURS[number % COLOURS.len()]
}

pub(super) const PIECES: [Colour; 8] = [
    [119, 170, 221],
    [238, 136, 102],
    [238, 221, 136],
    [68, 187, 153],
    [255, 170, 187],
    [153, 221, 255],
    [187, 204, 51],
    [170, 170, 0],
];

/// They follow [`PIECES`] where each piece needs a colour of its own. Most are from Tol's other sets.
const DARK_PIECES: [Colour; 8] = [
    [170, 68, 153],
    [0, 110, 180],
    [204, 51, 17],
    [17, 119, 51],
    [196, 176, 240],
    [150, 100, 60],
    [136, 34, 85],
    [96, 80, 190],
];

/// A different colour for each number. Past the chosen ones, they go round the colour wheel by the golden angle.
pub(super) fn piece_colour(number: usize) -> Colour {
    if let Some(&chosen) = PIECES.iter().chain(&DARK_PIECES).nth(number) {
        return chosen;
    }
    let hue = 2.399_963 * number as f32;
    let (middle, swing) = [(200.0, 50.0), (150.0, 85.0), (110.0, 55.0)][number % 3];
    [0.0, 1.0, 2.0].map(|third| (middle + swing * libm::cosf(hue - third * std::f32::consts::TAU / 3.0)) as u8)
}

/// `colour`, with `share` of it replaced by `other`.
pub(super) fn mixed(colour: Colour, other: Colour, share: f32) -> Colour {
    [0, 1, 2].map(|channel| (f32::from(colour[channel]) * (1.0 - share) + f32::from(other[channel]) * share) as u8)
}

/// Dark or white, whichever reads better on `ground`.
pub(super) fn ink_on(ground: Colour) -> Colour {
    let [red, green, blue] = ground.map(u32::from);
    if 3 * red + 6 * green + blue > 1300 { INK } else { WHITE }
}
