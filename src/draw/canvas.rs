//! A picture as plain shapes at pixel positions, which SVG and PNG both draw.

use ab_glyph::{Font, FontRef};

use super::palette::Colour;
use crate::grid::Grid;

/// x and y, from the top left.
pub(super) type Point = [f32; 2];

pub(super) struct Canvas {
    pub width: u32,
    pub height: u32,
    pub shapes: Vec<Shape>,
}

pub(super) enum Shape {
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

impl Shape {
    pub fn rectangle([x, y]: Point, [width, height]: Point, colour: Colour) -> Self {
        Self::Polygon { corners: vec![[x, y], [x + width, y], [x + width, y + height], [x, y + height]], colour }
    }
}

/// The font is built in, so that a PNG is the same on every machine.
pub(super) fn font() -> FontRef<'static> {
    FontRef::try_from_slice(notosans::REGULAR_TTF).expect("the built-in font is valid")
}

pub(super) fn text_width(font: &FontRef, text: &str, size: f32) -> f32 {
    let em = font.units_per_em().unwrap_or(1000.0);
    let advance = |symbol| {
        Some(font.glyph_id(symbol)).filter(|glyph| glyph.0 != 0).map_or(em, |glyph| font.h_advance_unscaled(glyph))
    };
    text.chars().map(advance).sum::<f32>() * size / em
}
