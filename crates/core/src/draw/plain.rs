//! A scene in plain symbols. A board's text reads back as that board.

use super::{Panel, Scene, Symbol};
use crate::tiles::Lattice;

impl Scene {
    /// The maps, each under its caption.
    pub fn plain(&self) -> String {
        self.panels.iter().map(|panel| panel.caption_line() + &panel.plain()).collect::<Vec<_>>().join("\n")
    }

    /// The first map, with `/` between its rows and `|` between its layers.
    pub fn one_line(&self) -> String {
        let layers = self.panels[0].layers();
        layers.iter().map(|rows| rows.join("/")).collect::<Vec<_>>().join("|")
    }
}

impl Panel {
    pub(super) fn caption_line(&self) -> String {
        if self.caption.is_empty() { String::new() } else { format!("{}\n", self.caption) }
    }

    /// The rows of each layer.
    fn layers(&self) -> Vec<Vec<String>> {
        let [rows, _, layers] = self.space.size(&self.cells);
        let text = |row: usize| self.cells.row(row).iter().map(|&(_, symbol)| symbol.character()).collect();
        (0..layers).map(|layer| (layer * rows..(layer + 1) * rows).map(text).collect()).collect()
    }

    fn plain(&self) -> String {
        if self.space.lattice == Lattice::Hex {
            return self.honeycomb();
        }
        let layers = self.layers();
        // Blank lines part the pieces of a list, so there the layers lie side by side.
        if !self.caption.is_empty() {
            let across = |row: usize| layers.iter().map(|rows| rows[row].as_str()).collect::<Vec<_>>().join("|") + "\n";
            return (0..layers[0].len()).map(across).collect();
        }
        layers.iter().map(|rows| rows.join("\n") + "\n").collect::<Vec<_>>().join("\n")
    }

    /// Hexagons as they look, without the blocked cells at the ends of the rows.
    fn honeycomb(&self) -> String {
        let is_open = |&(_, symbol): &(u8, Symbol)| symbol != Symbol(b'#');
        let mut rows = Vec::new();
        for row in 0..self.cells.rows() {
            let cells = self.cells.row(row);
            let first = cells.iter().position(is_open).unwrap_or(0);
            let last = cells.iter().rposition(is_open).unwrap_or(0);
            rows.push((row + 2 * first, &cells[first..=last]));
        }
        let margin = rows.iter().map(|&(indent, _)| indent).min().unwrap_or(0);
        let mut text = String::new();
        for (indent, cells) in rows {
            text.extend(std::iter::repeat_n(' ', indent - margin));
            text.extend(cells.iter().flat_map(|&(_, symbol)| [symbol.character(), ' ']));
            text.pop();
            text.push('\n');
        }
        text
    }
}
