//! Pictures. Each problem describes a [`Scene`], which is then drawn on a terminal, as SVG or as PNG.

mod cameras;
mod canvas;
mod footprint;
mod geometry;
mod json;
mod layout;
mod lettering;
mod outline;
mod palette;
mod plain;
mod png;
mod quote;
#[cfg(feature = "png")]
mod raster;
mod simulated;
mod sketch;
mod svg;
mod terminal;
#[cfg(test)]
mod tests;
mod tiles;
mod towers;

use std::sync::Arc;

pub use cameras::ray_symbols;
use canvas::Canvas;
pub(crate) use footprint::footprint;
use palette::Colour;
pub(crate) use quote::{band_colours, camera_colour};
pub(crate) use simulated::SimulatedView;
pub use tiles::{FirstFit, line_of, own_letter, own_letters};

use crate::cameras::Original;
use crate::grid::{Cell, Grid};
use crate::run::{Run, Stop};
use crate::tiles::Lattice;
use crate::tiles::lattice::Space;

/// Marks on single cells are left out of a map with a longer side than this, where they would be too small to see.
const DETAILED: usize = 160;

/// The most pixels along a map's side: as a rule, and when the time is short.
const LARGEST: usize = 4000;
const QUICK: usize = 1200;

/// A cell's character in one byte, which matters on a large map. It is ASCII, or else one of [`ARROWS`].
#[derive(Clone, Copy, Debug, PartialEq)]
struct Symbol(u8);

const ARROWS: [char; 8] = ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'];

impl Symbol {
    fn arrow(heading: f64) -> Self {
        Self(0x80 + (heading / 45.0).round() as u8 % 8)
    }

    fn character(self) -> char {
        self.0.checked_sub(0x80).map_or(char::from(self.0), |turn| ARROWS[usize::from(turn)])
    }
}

/// One or more maps, with a title and a legend.
#[derive(Clone)]
pub struct Scene {
    title: String,
    panels: Vec<Panel>,
    /// What a panel's cells refer to, by number.
    styles: Vec<Style>,
    /// The metres in a cell, for a scale bar.
    scale: Option<f64>,
    /// For a sheet to print and cut out.
    print: Option<CellSize>,
}

#[derive(Clone, Copy)]
enum CellSize {
    ToFitAPage,
    Millimetres(f32),
}

#[derive(Clone)]
struct Style {
    colour: Colour,
    /// What the legend calls it. The legend leaves out a style with no label, or that no cell has.
    label: &'static str,
    /// Drawn in `colour` on a cell of `ground`, where the cells are large enough.
    token: Option<(Token, Colour)>,
}

impl Style {
    const fn flat(colour: Colour, label: &'static str) -> Self {
        Self { colour, label, token: None }
    }

    const fn token(colour: Colour, label: &'static str, token: Token, ground: Colour) -> Self {
        Self { colour, label, token: Some((token, ground)) }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Disc,
    /// A square that shows its cell's symbol.
    Badge,
    Cross,
}

#[derive(Clone)]
struct Panel {
    caption: String,
    /// Each cell's style, and its symbol in text.
    cells: Grid<(u8, Symbol)>,
    space: Space,
    /// What lies on each cell, if the map is small enough for each piece to have an outline.
    owners: Option<Grid<Owner>>,
    /// Whether a solid is drawn without its layers beside it.
    is_only_whole: bool,
    marks: Vec<Mark>,
    /// A drawing that shows through the cells' colours.
    original: Option<Arc<Original>>,
    /// The x and y of its bottom-left corner in metres, if it is to have rulers.
    origin: Option<[f64; 2]>,
}

#[derive(Clone, Copy, PartialEq)]
enum Owner {
    /// The cell is no part of the board.
    Void,
    Bare,
    Marked,
    Piece(u32),
}

/// A corner of a cell: the lines between rows and between columns, counted from the top left.
type Corner = [u32; 2];

#[derive(Clone)]
enum Mark {
    /// From one cell's centre through another's.
    Arrow {
        from: Cell,
        to: Cell,
        colour: Colour,
    },
    /// The edge of a camera's view.
    View {
        edges: Vec<[Corner; 2]>,
        colour: Colour,
    },
    /// Draws the eye to a cell, however small the cells are.
    Ring(Cell),
    /// Written on some of `cells`, which are in reading order.
    Name {
        cells: Vec<Cell>,
        text: String,
    },
    /// The name of a room, or of something that stands at `cell`.
    Room {
        cell: Cell,
        name: String,
    },
    Zone {
        edges: Vec<[Corner; 2]>,
        name: String,
        is_met: bool,
    },
    /// A cone camera.
    Pin {
        cell: Cell,
        heading: f64,
        fov: f64,
        name: String,
        number: usize,
        colour: Colour,
    },
}

impl Panel {
    fn new(cells: Grid<(u8, Symbol)>) -> Self {
        Self {
            caption: String::new(),
            cells,
            space: Space::default(),
            owners: None,
            is_only_whole: false,
            marks: Vec::new(),
            original: None,
            origin: None,
        }
    }

    fn has_squares(&self) -> bool {
        self.space.lattice == Lattice::Square
    }

    fn is_detailed(&self) -> bool {
        self.cells.rows().max(self.cells.cols()) <= DETAILED
    }

    /// Every `step`th row and column. Where cells merge, a token's style wins, so that it is not lost.
    fn shrunk(&self, step: usize, styles: &[Style]) -> Grid<u8> {
        let mut shrunk = Grid::from_fn(self.cells.rows().div_ceil(step), self.cells.cols().div_ceil(step), |cell| {
            self.cells[Cell::new(cell.row() * step, cell.col() * step)].0
        });
        let is_token = |(style, _): (u8, Symbol)| styles[usize::from(style)].token.is_some();
        if step > 1 && 10 * self.cells.count(is_token) < shrunk.values().len() {
            for cell in self.cells.find(is_token) {
                shrunk[Cell::new(cell.row() / step, cell.col() / step)] = self.cells[cell].0;
            }
        }
        shrunk
    }
}

impl Scene {
    fn single(panel: Panel, styles: impl Into<Vec<Style>>) -> Self {
        Self::of_panels(vec![panel], styles.into())
    }

    fn of_panels(panels: Vec<Panel>, styles: Vec<Style>) -> Self {
        Self { title: String::new(), panels, styles, scale: None, print: None }
    }

    /// Starts the line above the picture.
    #[must_use]
    pub fn titled(self, title: &str) -> Self {
        Self { title: format!("{} {}", crate::text::printable(title), self.title), ..self }
    }

    /// The picture as an SVG document. A large map is drawn smaller if the run's limits call for that.
    pub fn svg(&self, run: &Run) -> String {
        self.within_limits(svg::render, run)
    }

    /// The picture as a PNG file, likewise.
    #[cfg(feature = "png")]
    pub fn png(&self, run: &Run) -> Vec<u8> {
        self.within_limits(raster::render, run)
    }

    fn within_limits<T>(&self, render: fn(&Canvas, &Run) -> Result<T, Stop>, run: &Run) -> T {
        const BYTES_A_PIXEL: u64 = 10;
        // The question and its answer are in memory too.
        let cells: usize = self.panels.iter().map(|panel| panel.cells.values().len()).sum();
        let pixels = run.memory_left().saturating_sub(8 * cells as u64) / BYTES_A_PIXEL;
        let largest = pixels.isqrt().clamp(400, LARGEST as u64) as usize;
        let whole = run.check().and_then(|()| render(&layout::arrange(self, largest), run));
        let quick = |_| render(&layout::arrange(self, largest.min(QUICK)), &run.unlimited());
        whole.or_else(quick).expect("a run with no limits is not stopped")
    }

    /// The styles that the legend explains.
    fn legend(&self) -> Vec<&Style> {
        let mut is_used = [false; 256];
        for &(style, _) in self.panels.iter().flat_map(|panel| panel.cells.values()) {
            is_used[usize::from(style)] = true;
        }
        self.styles
            .iter()
            .zip(is_used)
            .filter(|(style, is_used)| *is_used && !style.label.is_empty())
            .map(|(style, _)| style)
            .collect()
    }
}

/// The sides between cells that differ, joined into straight edges. Off the grid is `outside`.
fn edges_between<T: Copy + PartialEq>(grid: &Grid<T>, outside: T) -> Vec<[Corner; 2]> {
    let mut edges: Vec<[Corner; 2]> = Vec::new();
    for (is_level, lines, length) in [(true, grid.rows(), grid.cols()), (false, grid.cols(), grid.rows())] {
        let at = |line: usize, along: usize| {
            grid.get(if is_level { Cell::new(line, along) } else { Cell::new(along, line) }).unwrap_or(outside)
        };
        let corner = |line: usize, along: usize| {
            if is_level { [line as u32, along as u32] } else { [along as u32, line as u32] }
        };
        for line in 0..=lines {
            let first = edges.len();
            for along in (0..length).filter(|&along| at(line.wrapping_sub(1), along) != at(line, along)) {
                match edges[first..].last_mut() {
                    Some([_, end]) if *end == corner(line, along) => *end = corner(line, along + 1),
                    _ => edges.push([corner(line, along), corner(line, along + 1)]),
                }
            }
        }
    }
    edges
}
