//! A scene in ANSI colours, from the 256 that nearly every terminal has.

use super::palette::{Colour, ink_on};
use super::{Panel, Scene, Symbol};
use crate::grid::Cell;

const RESET: &str = "\x1b[0m";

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

/// Joins `(ground, ink, text)` cells, naming a colour only where it changes.
fn line(cells: impl Iterator<Item = (u8, u8, String)>) -> String {
    let mut current = None;
    let coloured = cells.map(|(ground, ink, text)| match current.replace((ground, ink)) {
        Some(before) if before == (ground, ink) => text,
        _ => format!("\x1b[48;5;{ground}m\x1b[38;5;{ink}m{text}"),
    });
    coloured.collect::<String>() + RESET + "\n"
}

impl Scene {
    /// The maps, at most `width` characters wide. A map that is too wide for its symbols is drawn in blocks, and shrunk if need be.
    pub fn coloured(&self, width: usize) -> String {
        let colours: Vec<(u8, u8)> =
            self.styles.iter().map(|style| (ansi(style.colour), ansi(ink_on(style.colour)))).collect();
        self.panels
            .iter()
            .map(|panel| self.coloured_panel(panel, &colours, width.max(8)))
            .collect::<Vec<_>>()
            .join("\n")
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

    /// The maps in plain symbols, each under its caption.
    pub fn plain(&self) -> String {
        let text = |panel: &Panel| {
            let rows = (0..panel.cells.rows())
                .flat_map(|row| panel.cells.row(row).iter().map(|&(_, symbol)| symbol.character()).chain(['\n']));
            panel.caption_line() + &rows.collect::<String>()
        };
        self.panels.iter().map(text).collect::<Vec<_>>().join("\n")
    }

    fn coloured_panel(&self, panel: &Panel, colours: &[(u8, u8)], width: usize) -> String {
        let cols = panel.cells.cols();
        let rows: String = if cols <= width {
            let cell = |&(style, symbol): &(u8, Symbol)| {
                let (ground, ink) = colours[usize::from(style)];
                (ground, ink, format!("{:<1$}", symbol.character(), if 2 * cols <= width { 2 } else { 1 }))
            };
            (0..panel.cells.rows()).map(|row| line(panel.cells.row(row).iter().map(cell))).collect()
        } else {
            let shrunk = panel.shrunk(cols.div_ceil(width), &self.styles);
            let colour =
                |row: usize, col: usize| colours[usize::from(shrunk[Cell::new(row.min(shrunk.rows() - 1), col)])].0;
            let pair = |row: usize| {
                line((0..shrunk.cols()).map(|col| (colour(row + 1, col), colour(row, col), "▀".to_owned())))
            };
            (0..shrunk.rows()).step_by(2).map(pair).collect()
        };
        panel.caption_line() + &rows
    }
}

impl Panel {
    fn caption_line(&self) -> String {
        if self.caption.is_empty() { String::new() } else { format!("{}\n", self.caption) }
    }
}
