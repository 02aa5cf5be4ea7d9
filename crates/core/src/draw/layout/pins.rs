//! Cone cameras, and the names of cameras and zones.

use super::{FALLBACK_WIDTH, Frame, Page};
use crate::draw::canvas::{Figure, Point};
use crate::draw::lettering::{is_drawable, text_width};
use crate::draw::palette::{self, Colour};
use crate::draw::{Corner, Mark};

pub(super) fn zone_colour(is_met: bool) -> Colour {
    if is_met { palette::ZONE } else { palette::ALARM }
}

struct Label {
    text: String,
    size: f32,
    ground: Colour,
    /// The middle of what it names, and how far from there it keeps across and down.
    middle: Point,
    gap: Point,
}

impl Page<'_> {
    /// Every pin comes before any label, so that the labels can keep clear of them.
    pub(super) fn pins(&mut self, marks: &[Mark], frame: Frame) {
        let is_crowd = marks.iter().filter(|mark| matches!(mark, Mark::Pin { .. })).count() > 100;
        let radius = (if is_crowd { 0.25 } else { 0.36 } * self.em).max(0.25 * frame.side);
        for mark in marks {
            if let Mark::Pin { cell, heading, fov, colour, .. } = *mark {
                self.pin(frame.centre(cell), radius, heading as f32, fov as f32, colour);
            }
        }
        for mark in marks {
            if let Mark::Pin { cell, name, number, colour, .. } = mark {
                let text = if is_drawable(name) { name.clone() } else { format!("#{number}") };
                let size = if is_crowd { 0.62 } else { 0.75 } * self.em;
                let middle = frame.centre(*cell);
                self.label(frame, Label { text, size, ground: *colour, middle, gap: [1.2 * radius; 2] });
            }
        }
        let zones = marks.iter().filter(|mark| matches!(mark, Mark::Zone { .. }));
        for (mark, number) in zones.zip(1..) {
            if let Mark::Zone { edges, name, is_met } = mark {
                let text = if is_drawable(name) { name.clone() } else { format!("zone {number}") };
                self.name_zone(frame, edges, text, *is_met);
            }
        }
        for mark in marks {
            if let Mark::Room { cell, name } = mark {
                let label = Label {
                    text: name.clone(),
                    size: 0.62 * self.em,
                    ground: palette::BLUE,
                    middle: frame.centre(*cell),
                    gap: [0.0; 2],
                };
                self.label(frame, label);
            }
        }
    }

    /// Within the zone if that is large, and otherwise beside it.
    fn name_zone(&mut self, frame: Frame, edges: &[[Corner; 2]], text: String, is_met: bool) {
        let corners = frame.segments(edges).concat();
        let low = [0, 1].map(|axis| corners.iter().map(|corner| corner[axis]).fold(f32::MAX, f32::min));
        let high = [0, 1].map(|axis| corners.iter().map(|corner| corner[axis]).fold(f32::MIN, f32::max));
        let middle = [0, 1].map(|axis| low[axis].midpoint(high[axis]));
        let half = [0, 1].map(|axis| high[axis] - middle[axis]);
        let size = 0.62 * self.em;
        let is_large = half[0].min(half[1]) > 3.0 * self.em;
        let gap = if is_large { [0.0; 2] } else { half };
        self.label(frame, Label { text, size, ground: zone_colour(is_met), middle, gap });
    }

    fn pin(&mut self, centre: Point, radius: f32, heading: f32, fov: f32, colour: Colour) {
        let rim = |step: u8| {
            let (across, up) = libm::sincosf((heading + fov * (f32::from(step) / 24.0 - 0.5)).to_radians());
            [centre[0] + 2.6 * radius * across, centre[1] - 2.6 * radius * up]
        };
        self.figures.push(Figure::polygon(std::iter::once(centre).chain((0..=24).map(rim)).collect(), colour));
        for (radius, colour) in [(radius, palette::WHITE), (0.72 * radius, palette::INK)] {
            self.figures.push(Figure::Circle { centre, radius, colour, rim: None });
        }
        self.taken.push([centre.map(|at| at - radius), centre.map(|at| at + radius)]);
    }

    /// On the first side that is clear, or not at all in a crowd.
    fn label(&mut self, frame: Frame, Label { text, size, ground, middle: [x, y], gap }: Label) {
        let width = FALLBACK_WIDTH * text_width(&text, size) + 0.4 * size;
        let height = 1.35 * size;
        let right = x + gap[0];
        let left = x - gap[0] - width;
        let below = y + gap[1];
        let above = y - gap[1] - height;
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
            self.figures.push(Figure::rectangle([x, y], [width, height], ground));
            self.text([x + width / 2.0, y + 1.03 * size], size, text, palette::WHITE, true);
        }
    }
}
