//! Places a scene's title, maps, marks, legend and scale bar on a canvas.

mod legend;
mod map;
mod pins;
mod print;
mod rulers;

use std::borrow::Cow;

use super::canvas::{Canvas, Figure, Point};
use super::lettering::text_width;
use super::palette::{self, Colour};
use super::sketch::Sketch;
use super::tiles::VOID;
use super::{Corner, Panel, Scene};
use crate::grid::Cell;

/// The size in pixels that the maps aim for together.
const COMFORTABLE: usize = 1100;

/// The same for sketches, whose sloping sides need more, and for the maps that are too large to sketch.
const SAMPLED: usize = 1600;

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

    fn segments(self, edges: &[[Corner; 2]]) -> Vec<[Point; 2]> {
        edges.iter().map(|edge| edge.map(|[row, col]| self.at(row as f32, col as f32))).collect()
    }

    fn centre(self, cell: Cell) -> Point {
        self.at(cell.row() as f32 + 0.5, cell.col() as f32 + 0.5)
    }
}

/// A panel, as it is to be drawn.
enum Map<'a> {
    Squares(Cow<'a, Panel>),
    Sketched(Sketch),
}

impl<'a> Map<'a> {
    fn of(panel: &'a Panel, scene: &Scene, most_pixels: usize) -> Self {
        if panel.has_squares() {
            return Self::Squares(Cow::Borrowed(panel));
        }
        let most = most_pixels.min(SAMPLED) / scene.panels.len().isqrt();
        Sketch::of(panel, &scene.styles)
            .map_or_else(|| Self::Squares(Cow::Owned(panel.sampled([most; 2], VOID))), Self::Sketched)
    }

    /// Across and down, in cells.
    fn size(&self) -> [usize; 2] {
        match self {
            Self::Squares(panel) => [panel.cells.cols(), panel.cells.rows()],
            Self::Sketched(sketch) => sketch.size.map(|length| (length.ceil() as usize).max(1)),
        }
    }
}

/// How a scene's panels, which all get the room of the largest, are set out and scaled.
struct Sheet {
    across: usize,
    down: usize,
    /// Every `step`th cell is drawn, `side` pixels wide.
    step: usize,
    side: usize,
    /// A panel's size in pixels.
    size: Point,
}

impl Sheet {
    fn new(maps: &[Map], most_pixels: usize) -> Self {
        let [cols, rows] = [0, 1].map(|axis| maps.iter().map(|map| map.size()[axis]).max().unwrap_or(1));
        let count = maps.len().max(1);
        let for_a_landscape_page = (1.4 * (count * rows) as f64 / cols as f64).sqrt().round() as usize;
        let across = for_a_landscape_page.clamp(1, count);
        let down = count.div_ceil(across);
        let longest = (across * cols).max(down * rows);
        let step = longest.div_ceil(most_pixels);
        let least_side = if 2 * longest <= most_pixels.min(2000) { 2 } else { 1 };
        let most_side = if count > 1 { 28 } else { 64 };
        let comfortable = if matches!(maps.first(), Some(Map::Sketched(_))) { SAMPLED } else { COMFORTABLE };
        let side = (comfortable.min(most_pixels) / longest).clamp(least_side, most_side);
        Self { across, down, step, side, size: [cols, rows].map(|cells| (cells.div_ceil(step) * side) as f32) }
    }
}

/// The maps take at most about `most_pixels` along a side.
pub(super) fn arrange(scene: &Scene, most_pixels: usize) -> Canvas {
    if let Some(cell) = scene.print {
        return print::arrange(scene, cell, most_pixels);
    }
    let maps: Vec<Map> = scene.panels.iter().map(|panel| Map::of(panel, scene, most_pixels)).collect();
    let Sheet { across, down, step, side, size } = Sheet::new(&maps, most_pixels);
    let em = (across as f32 * size[0] / 70.0).clamp(15.0, 44.0).round();
    let mut page = Page { scene, figures: Vec::new(), em, taken: Vec::new() };

    let has_rulers = scene.panels.iter().any(|panel| panel.origin.is_some());
    let margin = (if has_rulers { 2.4 } else { 1.6 } * em).round();
    let has_captions = scene.panels.iter().any(|panel| !panel.caption.is_empty());
    let caption = if has_captions { (1.5 * em).round() } else { 0.0 };
    let widest_caption = scene.panels.iter().map(|panel| text_width(&panel.caption, em)).fold(0.0, f32::max);
    let pitch = [size[0].max(widest_caption.ceil()) + margin, size[1] + caption + margin];
    let inner = (across as f32 * pitch[0] - margin).max(22.0 * em);
    let mut top = page.title([margin; 2], inner);
    let left = margin + ((inner + margin - across as f32 * pitch[0]) / 2.0).round();
    for (index, (panel, map)) in scene.panels.iter().zip(maps).enumerate() {
        let corner = [left + (index % across) as f32 * pitch[0], top + (index / across) as f32 * pitch[1] + caption];
        page.text([corner[0], corner[1] - 0.5 * em], em, panel.caption.clone(), palette::INK, false);
        let frame = Frame { corner, side: side as f32 / step as f32, size };
        match map {
            Map::Squares(panel) => page.panel(&panel, frame, step),
            Map::Sketched(sketch) => page.figures.extend(sketch.placed(corner, frame.side)),
        }
    }
    top += down as f32 * pitch[1] - if has_rulers { 0.25 } else { 0.6 } * margin;
    let bottom = page.legend([margin, top], inner, scene.scale.map(|metres| side as f64 / step as f64 / metres));
    Canvas {
        width: (inner + 2.0 * margin).ceil() as u32,
        height: (bottom + 0.7 * margin).ceil() as u32,
        pixels_a_millimetre: None,
        figures: page.figures,
    }
}

impl Page<'_> {
    /// Returns the y at which the maps may start.
    fn title(&mut self, [left, mut top]: Point, width: f32) -> f32 {
        let em = self.em;
        for line in self.wrapped(&self.scene.title, 1.2 * em, width / FALLBACK_WIDTH) {
            self.text([left, top + em], 1.2 * em, line, palette::INK, false);
            top += (1.7 * em).round();
        }
        top + (0.5 * em).round()
    }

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
}
