//! Rulers along a plan's bottom and left, from which to read off the x and y of a zone or a camera.

use super::{Frame, Page};
use crate::draw::lettering::text_width;
use crate::draw::palette;

/// The largest of 1, 2 or 5 times a power of ten that is at most `most`.
pub(super) fn round_figure(most: f64) -> f64 {
    let power = libm::exp10(libm::log10(most).floor());
    [5.0, 2.0, 1.0].into_iter().map(|digit| digit * power).find(|&figure| figure <= most).unwrap_or(power)
}

impl Page<'_> {
    /// For so many `cells` across and up, of `scale` metres each, from `origin`.
    pub(super) fn rulers(&mut self, frame: Frame, cells: [usize; 2], origin: [f64; 2], scale: f64) {
        const MOST_TICKS: usize = 200;
        let size = 0.7 * self.em;
        let tick = 0.3 * self.em;
        let step = round_figure(f64::from(6.0 * self.em / frame.side) * scale);
        let [left, bottom] = frame.at(cells[1] as f32, 0.0);
        let mut ticks = Vec::new();
        for axis in [0, 1] {
            let first = (origin[axis] / step).ceil();
            for metres in (0..MOST_TICKS).map(|number| (first + number as f64) * step) {
                let along = (metres - origin[axis]) / scale;
                if along > cells[axis] as f64 + 1e-6 {
                    break;
                }
                let pixels = along as f32 * frame.side;
                let text = (metres as f32 + 0.0).to_string();
                let width = text_width(&text, size);
                let (mark, at) = match axis {
                    0 => (
                        [[left + pixels, bottom], [left + pixels, bottom + tick]],
                        [left + pixels, bottom + tick + 1.1 * size],
                    ),
                    _ => (
                        [[left - tick, bottom - pixels], [left, bottom - pixels]],
                        [left - 1.8 * tick - width / 2.0, bottom - pixels + 0.35 * size],
                    ),
                };
                ticks.push(mark);
                // A map's own origin may give figures too long for the margin.
                if width < 1.8 * self.em {
                    self.text(at, size, text, palette::WALL, true);
                }
            }
        }
        self.lines(ticks, 1.0, palette::WALL, 1.0);
    }
}
