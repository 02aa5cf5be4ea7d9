//! The legend and the scale bar.

use super::rulers::round_figure;
use super::{FALLBACK_WIDTH, Page};
use crate::draw::canvas::{Figure, Point};
use crate::draw::lettering::text_width;
use crate::draw::palette;

impl Page<'_> {
    /// Returns the y of its bottom.
    pub(super) fn legend(&mut self, [left, mut y]: Point, width: f32, pixels_per_metre: Option<f64>) -> f32 {
        let em = self.em;
        let mut x = left;
        let mut bottom = y;
        let mut place = |needed: f32| {
            if x > left && x + needed > left + width {
                x = left;
                y += 1.8 * em;
            }
            x += needed + 1.4 * em;
            [x - needed - 1.4 * em, y]
        };
        let side = 1.2 * em;
        for style in self.scene.legend() {
            let [x, y] = place(side + 0.4 * em + FALLBACK_WIDTH * text_width(style.label, em));
            self.figures.push(Figure::rectangle([x - 1.0, y - 1.0], [side + 2.0; 2], palette::GRID));
            self.figures.push(Figure::rectangle(
                [x, y],
                [side; 2],
                style.token.map_or(style.colour, |(_, ground)| ground),
            ));
            self.token(style, [x + side / 2.0, y + side / 2.0], 1.25 * side, None);
            self.text([x + side + 0.4 * em, y + 0.95 * em], em, style.label.to_owned(), palette::INK, false);
            bottom = y + side;
        }
        if let Some(pixels_per_metre) = pixels_per_metre {
            let metres = round_figure(f64::from(width) / 5.0 / pixels_per_metre);
            let length = (metres * pixels_per_metre) as f32;
            let text = format!("{} m", metres as f32);
            let [x, y] = place(length + 0.5 * em + text_width(&text, em));
            let tick = |x: f32| [[x, y + 0.2 * em], [x, y + em]];
            self.lines(
                vec![tick(x), tick(x + length), [[x, y + 0.6 * em], [x + length, y + 0.6 * em]]],
                em / 9.0,
                palette::INK,
                1.0,
            );
            self.text([x + length + 0.5 * em, y + 0.95 * em], em, text, palette::INK, false);
            bottom = y + side;
        }
        bottom
    }
}
