//! Cone cameras, and their names.

use super::{FALLBACK_WIDTH, Frame, Page};
use crate::draw::canvas::{Figure, Point};
use crate::draw::lettering::{is_drawable, text_width};
use crate::draw::{Mark, palette};

impl Page<'_> {
    /// Every pin comes before any label, so that the labels can keep clear of them.
    pub(super) fn pins(&mut self, marks: &[Mark], frame: Frame) {
        let is_crowd = marks.iter().filter(|mark| matches!(mark, Mark::Pin { .. })).count() > 100;
        let radius = (if is_crowd { 0.25 } else { 0.36 } * self.em).max(0.25 * frame.side);
        for mark in marks {
            if let Mark::Pin { cell, heading, fov, .. } = *mark {
                self.pin(frame.centre(cell), radius, heading as f32, fov as f32);
            }
        }
        for mark in marks {
            if let Mark::Pin { cell, name, number, .. } = mark {
                let text = if is_drawable(name) { name.clone() } else { format!("#{number}") };
                self.label(frame, frame.centre(*cell), radius, text, is_crowd);
            }
        }
    }

    fn pin(&mut self, centre: Point, radius: f32, heading: f32, fov: f32) {
        let rim = |step: u8| {
            let (across, up) = libm::sincosf((heading + fov * (f32::from(step) / 24.0 - 0.5)).to_radians());
            [centre[0] + 3.2 * radius * across, centre[1] - 3.2 * radius * up]
        };
        self.figures.push(Figure::Polygon {
            corners: std::iter::once(centre).chain((0..=24).map(rim)).collect(),
            colour: palette::BLUE,
        });
        for (radius, colour) in [(radius, palette::WHITE), (0.72 * radius, palette::INK)] {
            self.figures.push(Figure::Circle { centre, radius, colour, rim: None });
        }
        self.taken.push([centre.map(|at| at - radius), centre.map(|at| at + radius)]);
    }

    /// On the first side of its pin that is clear, or not at all in a crowd.
    fn label(&mut self, frame: Frame, [x, y]: Point, radius: f32, text: String, is_small: bool) {
        let size = if is_small { 0.62 } else { 0.85 } * self.em;
        let width = FALLBACK_WIDTH * text_width(&text, size) + 0.4 * size;
        let height = 1.35 * size;
        let gap = 1.2 * radius;
        let right = x + gap;
        let left = x - gap - width;
        let below = y + gap;
        let above = y - gap - height;
        let middle = x - width / 2.0;
        let level = y - height / 2.0;
        let spots = [
            [middle, above],
            [middle, below],
            [right, level],
            [left, level],
            [right, above],
            [left, above],
            [right, below],
            [left, below],
        ];
        let is_clear = |&[x, y]: &Point| {
            let is_on_page = |axis: usize, low: f32, high: f32| {
                low >= frame.corner[axis] - self.em && high <= frame.corner[axis] + frame.size[axis] + self.em
            };
            let misses =
                |[low, high]: &[Point; 2]| x >= high[0] || x + width <= low[0] || y >= high[1] || y + height <= low[1];
            is_on_page(0, x, x + width) && is_on_page(1, y, y + height) && self.taken.iter().all(misses)
        };
        if let Some([x, y]) = spots.into_iter().find(is_clear) {
            self.taken.push([[x, y], [x + width, y + height]]);
            self.figures.push(Figure::rectangle([x, y], [width, height], palette::INK));
            self.text([x + width / 2.0, y + 1.03 * size], size, text, palette::WHITE, true);
        }
    }
}
