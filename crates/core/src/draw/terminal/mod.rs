//! A scene in ANSI colours, from the 256 that nearly every terminal has.

mod lattices;

use super::palette::{Colour, ink_on};
use super::tiles::VOID;
use super::{Panel, Scene, Style, Symbol};
use crate::grid::Cell;

const RESET: &str = "\x1b[0m";

/// A map that must be sampled to fit the width is no taller than this.
const MOST_SAMPLED_ROWS: usize = 2000;

/// The nearest entry of the colour cube or the grey ramp.
fn ansi(colour: Colour) -> u8 {
    let entry = |number: u8| match number.checked_sub(232) {
        Some(grey) => [8 + 10 * grey; 3],
        None => [36, 6, 1].map(|place| [0, 95, 135, 175, 215, 255][usize::from((number - 16) / place % 6)]),
    };
    let distance =
        |number: &u8| entry(*number).iter().zip(colour).map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>();
    (16..=u8::MAX).min_by_key(distance).unwrap_or(16)
}

/// One character on the screen.
#[derive(Clone, Copy, PartialEq)]
struct Glyph {
    /// `None` is the terminal's own.
    ground: Option<u8>,
    ink: u8,
    symbol: char,
}

impl Glyph {
    const BLANK: Self = Self { ground: None, ink: 244, symbol: ' ' };

    fn showing(self, symbol: char) -> Self {
        Self { symbol, ..self }
    }
}

/// Joins `glyphs`, naming a colour only where it changes.
fn line(glyphs: impl Iterator<Item = Glyph>) -> String {
    let mut text = String::new();
    let mut current = None;
    for Glyph { ground, ink, symbol } in glyphs {
        if current.replace((ground, ink)) != Some((ground, ink)) {
            text += &ground.map_or("\x1b[49m".to_owned(), |ground| format!("\x1b[48;5;{ground}m"));
            text += &format!("\x1b[38;5;{ink}m");
        }
        text.push(symbol);
    }
    text + RESET + "\n"
}

impl Scene {
    /// The maps, at most `width` characters wide. A map that is too wide for its symbols is drawn in blocks, and shrunk if need be.
    pub fn coloured(&self, width: usize) -> String {
        let blank =
            |style: &Style| Glyph { ground: Some(ansi(style.colour)), ink: ansi(ink_on(style.colour)), symbol: ' ' };
        let blanks: Vec<Glyph> = self.styles.iter().map(blank).collect();
        let text = |panel: &Panel| panel.caption_line() + &self.coloured_panel(panel, &blanks, width.max(8));
        self.panels.iter().map(text).collect::<Vec<_>>().join("\n")
    }

    /// One line, or nothing if the colours need no explaining.
    pub fn coloured_legend(&self) -> String {
        let keys: Vec<String> = self
            .legend()
            .iter()
            .map(|style| format!("\x1b[48;5;{}m  {RESET} {}", ansi(style.colour), style.label))
            .collect();
        if keys.is_empty() { String::new() } else { keys.join("  ") + "\n" }
    }

    /// `blanks` has an empty cell of each style.
    fn coloured_panel(&self, panel: &Panel, blanks: &[Glyph], width: usize) -> String {
        if !panel.has_squares() {
            let in_blocks = || self.in_blocks(&panel.sampled([width, MOST_SAMPLED_ROWS], VOID), blanks, width);
            return lattices::as_it_looks(panel, blanks, width).unwrap_or_else(in_blocks);
        }
        let cols = panel.cells.cols();
        if cols > width {
            return self.in_blocks(panel, blanks, width);
        }
        let cell = |&(style, symbol): &(u8, Symbol)| {
            let blank = blanks[usize::from(style)];
            [blank.showing(symbol.character()), blank].into_iter().take(if 2 * cols <= width { 2 } else { 1 })
        };
        (0..panel.cells.rows()).map(|row| line(panel.cells.row(row).iter().flat_map(cell))).collect()
    }

    /// Two rows to a line, in colours alone.
    fn in_blocks(&self, panel: &Panel, blanks: &[Glyph], width: usize) -> String {
        let shrunk = panel.shrunk(panel.cells.cols().div_ceil(width), &self.styles);
        let colour =
            |row: usize, col: usize| blanks[usize::from(shrunk[Cell::new(row.min(shrunk.rows() - 1), col)])].ground;
        let block = |row: usize, col: usize| Glyph {
            ground: colour(row + 1, col),
            ink: colour(row, col).unwrap_or(0),
            symbol: '▀',
        };
        (0..shrunk.rows()).step_by(2).map(|row| line((0..shrunk.cols()).map(|col| block(row, col)))).collect()
    }
}
