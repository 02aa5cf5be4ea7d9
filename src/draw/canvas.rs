//! A picture as plain figures at pixel positions, which SVG and PNG both draw.

use super::palette::Colour;
use crate::grid::Grid;

/// x and y, from the top left.
pub(super) type Point = [f32; 2];

pub(super) struct Canvas {
    pub width: u32,
    pub height: u32,
    pub figures: Vec<Figure>,
}

pub(super) enum Figure {
    /// Squares of `side` whole pixels.
    Cells {
        corner: Point,
        side: u32,
        colours: Grid<Colour>,
    },
    Lines {
        segments: Vec<[Point; 2]>,
        width: f32,
        colour: Colour,
        opacity: f32,
    },
    Polygon {
        corners: Vec<Point>,
        colour: Colour,
    },
    /// Filled, unless it has a `rim` of that width.
    Circle {
        centre: Point,
        radius: f32,
        colour: Colour,
        rim: Option<f32>,
    },
    /// `at` is on the baseline: the text's start, or its middle.
    Text {
        at: Point,
        size: f32,
        text: String,
        colour: Colour,
        is_centred: bool,
    },
}

impl Figure {
    pub fn rectangle([x, y]: Point, [width, height]: Point, colour: Colour) -> Self {
        Self::Polygon { corners: vec![[x, y], [x + width, y], [x + width, y + height], [x, y + height]], colour }
    }
}
