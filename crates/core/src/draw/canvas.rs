//! A picture as plain figures at pixel positions, which SVG and PNG both draw.

use super::palette::Colour;
use crate::grid::Grid;

/// x and y, from the top left.
pub(super) type Point = [f32; 2];

pub(super) struct Canvas {
    pub width: u32,
    pub height: u32,
    /// For a picture that is to be printed at its true size.
    pub pixels_a_millimetre: Option<f32>,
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
    /// Filled as one shape, so that no seam shows where they meet.
    Polygons {
        polygons: Vec<Vec<Point>>,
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
    pub fn polygon(corners: Vec<Point>, colour: Colour) -> Self {
        Self::Polygons { polygons: vec![corners], colour }
    }

    pub fn rectangle([x, y]: Point, [width, height]: Point, colour: Colour) -> Self {
        Self::polygon(vec![[x, y], [x + width, y], [x + width, y + height], [x, y + height]], colour)
    }

    /// Moves each of its points. Widths and sizes stay as they are.
    pub fn move_points(&mut self, moved: impl Fn(Point) -> Point) {
        let points: Vec<&mut Point> = match self {
            Self::Cells { corner: point, .. } | Self::Circle { centre: point, .. } | Self::Text { at: point, .. } => {
                vec![point]
            }
            Self::Lines { segments, .. } => segments.iter_mut().flatten().collect(),
            Self::Polygons { polygons, .. } => polygons.iter_mut().flatten().collect(),
        };
        for point in points {
            *point = moved(*point);
        }
    }
}
