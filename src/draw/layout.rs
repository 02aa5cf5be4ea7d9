//! Places a scene's title, maps, marks, legend and scale bar on a canvas.

use super::canvas::{Canvas, Figure, Point};
use super::lettering::{is_drawable, text_width};
use super::palette::{self, Colour, ink_on};
use super::{Mark, Panel, Scene, Style, Token};
use crate::grid::Cell;

/// The size in pixels that the maps aim for together.
const COMFORTABLE: usize = 1100;

/// An SVG viewer may set text in a font that is this much wider than the built-in one.
const FALLBACK_WIDTH: f32 = 1.12;

struct Page<'a> {
    scene: &'a Scene,
    figures: Vec<Figure>,
    /// The height of ordinary text, by which everything but the maps is sized.
    em: f32,
    /// The boxes that labels must keep clear of.
    taken: Vec<[Point; 2]>,
}

/// Where a panel's cells lie.
#[derive(Clone, Copy)]
struct Frame {
    corner: Point,
    side: f32,
    size: Point,
}

impl Frame {
    fn at(self, row: f32, col: f32) -> Point {
        [self.corner[0] + col * self.side, self.corner[1] + row * self.side]
    }

    fn centre(self, cell: Cell) -> Point {
        self.at(cell.row() as f32 + 0.5, cell.col() as f32 + 0.5)
    }
}

/// The maps take at most about `most_pixels` along a side.
pub(super) fn arrange(scene: &Scene, most_pixels: usize) -> Canvas {
    let largest = |size: fn(&Panel) -> usize| scene.panels.iter().map(size).max().unwrap_or(1);
    let rows = largest(|panel| panel.cells.rows());
    let cols = largest(|panel| panel.cells.cols());
    let count = scene.panels.len().max(1);
    let across = ((1.4 * (count * rows) as f64 / cols as f64).sqrt().round() as usize).clamp(1, count);
    let longest = (across * cols).max(count.div_ceil(across) * rows);
    let step = longest.div_ceil(most_pixels);
    let side = (COMFORTABLE.min(most_pixels) / longest)
        .clamp(if 2 * longest <= most_pixels.min(2000) { 2 } else { 1 }, if count > 1 { 28 } else { 64 });
    let size = [cols, rows].map(|cells| (cells.div_ceil(step) * side) as f32);
    let em = (across as f32 * size[0] / 70.0).clamp(15.0, 44.0).round();
    let mut page = Page { scene, figures: Vec::new(), em, taken: Vec::new() };

    let margin = (1.6 * em).round();
    let has_captions = scene.panels.iter().any(|panel| !panel.caption.is_empty());
    let caption = if has_captions { (1.5 * em).round() } else { 0.0 };
    let widest_caption = scene.panels.iter().map(|panel| text_width(&panel.caption, em)).fold(0.0, f32::max);
    let pitch = [size[0].max(widest_caption.ceil()) + margin, size[1] + caption + margin];
    let inner = (across as f32 * pitch[0] - margin).max(22.0 * em);
    let mut top = margin;
    for line in page.wrapped(&scene.title, 1.2 * em, inner / FALLBACK_WIDTH) {
        page.text([margin, top + em], 1.2 * em, line, palette::INK, false);
        top += (1.7 * em).round();
    }
    top += (0.5 * em).round();
    let left = margin + ((inner + margin - across as f32 * pitch[0]) / 2.0).round();
    for (index, panel) in scene.panels.iter().enumerate() {
        let corner = [left + (index % across) as f32 * pitch[0], top + (index / across) as f32 * pitch[1] + caption];
        page.text([corner[0], corner[1] - 0.5 * em], em, panel.caption.clone(), palette::INK, false);
        page.panel(panel, Frame { corner, side: side as f32 / step as f32, size }, step);
    }
    top += count.div_ceil(across) as f32 * pitch[1] - 0.6 * margin;
    let bottom = page.legend([margin, top], inner, scene.scale.map(|metres| side as f64 / step as f64 / metres));
    Canvas {
        width: (inner + 2.0 * margin).ceil() as u32,
        height: (bottom + 0.7 * margin).ceil() as u32,
        figures: page.figures,
    }
}

impl Page<'_> {
    fn text(&mut self, at: Point, size: f32, text: String, colour: Colour, is_centred: bool) {
        self.figures.extend((!text.is_empty()).then_some(Figure::Text { at, size, text, colour, is_centred }));
    }

    fn lines(&mut self, segments: Vec<[Point; 2]>, width: f32, colour: Colour, opacity: f32) {
        self.figures.push(Figure::Lines { segments, width, colour, opacity });
    }

    fn wrapped(&self, text: &str, size: f32, width: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if text_width(&format!("{line} {word}"), size) <= width => *line += &format!(" {word}"),
                _ => lines.push(word.to_owned()),
            }
        }
        lines
    }

    fn panel(&mut self, panel: &Panel, frame: Frame, step: usize) {
        let styles = &self.scene.styles;
        let has_tokens = frame.side >= 6.0;
        let ground = |style: &Style| style.token.filter(|_| has_tokens).map_or(style.colour, |(_, ground)| ground);
        let colours = panel.shrunk(step, styles).map(|style| ground(&styles[usize::from(style)]));
        self.figures.push(Figure::Cells {
            corner: frame.corner,
            side: (frame.side * step as f32).round() as u32,
            colours,
        });
        if self.scene.panels.len() == 1 {
            self.rule(panel, frame);
        }
        for mark in &panel.marks {
            match mark {
                Mark::Arrow { from, to, colour } => {
                    self.arrow(frame.centre(*from), frame.centre(*to), frame.side, *colour);
                }
                Mark::Outline { edges, is_bold } => {
                    let segments =
                        edges.iter().map(|edge| edge.map(|[row, col]| frame.at(row as f32, col as f32))).collect();
                    let (width, colour, opacity) = if *is_bold {
                        ((frame.side / 14.0).clamp(0.6, 3.0), palette::INK, 1.0)
                    } else {
                        (1.0, palette::BLUE, 0.55)
                    };
                    self.lines(segments, width, colour, opacity);
                }
                Mark::Ring(_) | Mark::Pin { .. } => {}
            }
        }
        let tokens = has_tokens.then(|| panel.cells.find(|(style, _)| styles[usize::from(style)].token.is_some()));
        for cell in tokens.into_iter().flatten() {
            let (style, symbol) = panel.cells[cell];
            self.token(&styles[usize::from(style)], frame.centre(cell), frame.side, Some(symbol.character()));
        }
        let pins = panel.marks.iter().filter(|mark| matches!(mark, Mark::Pin { .. })).count();
        let radius = if pins > 100 { 0.25 * self.em } else { 0.36 * self.em }.max(0.25 * frame.side);
        for mark in &panel.marks {
            match *mark {
                Mark::Ring(cell) => {
                    let radius = (0.62 * frame.side).max(0.6 * self.em);
                    self.figures.push(Figure::Circle {
                        centre: frame.centre(cell),
                        radius,
                        colour: palette::ALARM,
                        rim: Some(self.em / 7.0),
                    });
                }
                Mark::Pin { cell, heading, fov, .. } => {
                    self.pin(frame.centre(cell), radius, heading as f32, fov as f32);
                }
                _ => {}
            }
        }
        for mark in &panel.marks {
            if let Mark::Pin { cell, name, number, .. } = mark {
                let text = if is_drawable(name) { name.clone() } else { format!("#{number}") };
                self.label(frame, frame.centre(*cell), radius, text, pins > 100);
            }
        }
    }

    /// The border, and the lines between cells that are large enough.
    fn rule(&mut self, panel: &Panel, frame: Frame) {
        let rows = panel.cells.rows();
        let cols = panel.cells.cols();
        let every =
            |cells: usize| (0..=cells).step_by(if frame.side >= 10.0 { 1 } else { cells }).map(|line| line as f32);
        let level = every(rows).map(|row| [frame.at(row, 0.0), frame.at(row, cols as f32)]);
        let upright = every(cols).map(|col| [frame.at(0.0, col), frame.at(rows as f32, col)]);
        self.lines(level.chain(upright).collect(), 1.0, palette::GRID, 0.35);
    }

    fn arrow(&mut self, from: Point, to: Point, side: f32, colour: Colour) {
        let length = libm::hypotf(to[0] - from[0], to[1] - from[1]).max(1.0);
        let [x, y] = [0, 1].map(|axis| (to[axis] - from[axis]) / length * side);
        let point = |ahead: f32, aside: f32| [to[0] + ahead * x - aside * y, to[1] + ahead * y + aside * x];
        self.lines(vec![[from, point(0.25, 0.0)]], (side / 16.0).max(1.0), colour, 1.0);
        self.figures
            .push(Figure::Polygon { corners: vec![point(0.48, 0.0), point(0.22, 0.14), point(0.22, -0.14)], colour });
    }

    fn token(&mut self, style: &Style, [x, y]: Point, side: f32, symbol: Option<char>) {
        let colour = style.colour;
        let half = 0.36 * side;
        match style.token.map(|(token, _)| token) {
            Some(Token::Disc) => {
                self.figures.push(Figure::Circle { centre: [x, y], radius: 0.24 * side, colour, rim: None });
            }
            Some(Token::Cross) => {
                let arm = 0.22 * side;
                self.lines(
                    [arm, -arm].map(|lean| [[x - arm, y - lean], [x + arm, y + lean]]).to_vec(),
                    side / 7.0,
                    colour,
                    1.0,
                );
            }
            Some(Token::Badge) => {
                self.figures.push(Figure::rectangle([x - half, y - half], [2.0 * half; 2], colour));
                let text = symbol.filter(|_| side >= 16.0).map(String::from).unwrap_or_default();
                self.text([x, y + 0.19 * side], 0.52 * side, text, ink_on(colour), true);
            }
            None => {}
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

    /// Returns the y of its bottom.
    fn legend(&mut self, [left, mut y]: Point, width: f32, pixels_per_metre: Option<f64>) -> f32 {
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
            let most = f64::from(width) / 5.0 / pixels_per_metre;
            let power = libm::exp10(libm::log10(most).floor());
            let metres =
                [5.0, 2.0, 1.0].into_iter().map(|digit| digit * power).find(|&metres| metres <= most).unwrap_or(power);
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
