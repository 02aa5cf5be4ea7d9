//! The drawing of one piece.

use crate::format::honeycomb::honeycomb;
use crate::run::InputError;
use crate::text::{Part, is_blank, plain_symbols, quoted};
use crate::tiles::Lattice;
use crate::tiles::lattice::Spot;
use crate::tiles::shape::Shape;

const DRAWING: &str = "draw a piece with 'X' or '#' for its cells and '.' for the rest";

fn symbols(row: &str) -> impl Iterator<Item = (usize, char)> + Clone {
    plain_symbols(row).filter(|&(_, symbol)| !is_blank(symbol))
}

fn is_cell_symbol(symbol: char) -> bool {
    matches!(symbol, 'X' | 'x' | '#' | '.')
}

pub(super) fn row_width(row: &str) -> usize {
    symbols(row).count()
}

/// Bars alone, as under a table's heading, are no drawing.
pub(super) fn is_drawing(row: &str) -> bool {
    symbols(row).any(|(_, symbol)| is_cell_symbol(symbol))
        && symbols(row).all(|(_, symbol)| is_cell_symbol(symbol) || symbol == '|')
}

/// Mostly a drawing, so that its stray character is an error and not the start of another piece.
pub(super) fn is_misdrawn(row: &str) -> bool {
    2 * symbols(row).filter(|&(_, symbol)| is_cell_symbol(symbol)).count() > row_width(row)
}

/// The shape that `parts` draw. In each, `|` parts layers that lie side by side, and `/` parts rows.
pub(super) fn drawn(parts: &[Part], lattice: Lattice) -> Result<Shape, InputError> {
    let mut layers: Vec<Vec<Part>> = Vec::new();
    for &(line, text) in parts {
        if let Some(bar) = text.find('|').filter(|_| !lattice.is_solid()) {
            let remedy = "give `lattice=cube`, or draw the piece in one layer";
            return Err(line.error(line.offset_of(text) + bar, "this piece is solid, but the board is flat", remedy));
        }
        for (layer, rows) in text.split('|').enumerate() {
            layers.resize(layers.len().max(layer + 1), Vec::new());
            layers[layer].extend(rows.split('/').map(|row| (line, row)));
        }
    }
    let mut spots = Vec::new();
    for (rows, layer) in layers.iter().zip(0..) {
        spots.extend(cells_of_layer(rows, lattice)?.into_iter().map(|[row, col, _]| [row, col, layer]));
    }
    let (line, first) = parts[0];
    Shape::new(lattice, spots).ok_or_else(|| line.error(line.offset_of(first), "this drawing has no cells", DRAWING))
}

fn cells_of_layer(rows: &[Part], lattice: Lattice) -> Result<Vec<Spot>, InputError> {
    let as_it_looks = if lattice == Lattice::Hex { honeycomb(rows)? } else { None };
    let mut spots = Vec::new();
    for (number, &(line, row)) in rows.iter().enumerate() {
        if as_it_looks.is_none() && is_unclear(row, rows[0].1) {
            return Err(line.error(line.offset_of(row), "blanks leave it unclear where this row's cells are", DRAWING));
        }
        for (place, (offset, symbol)) in symbols(row).enumerate() {
            if !is_cell_symbol(symbol) {
                let cause = format!("unknown character {}", quoted(&symbol.to_string()));
                return Err(line.error(line.offset_of(row) + offset, cause, DRAWING));
            }
            let col = as_it_looks.as_ref().map_or(place, |cols| cols[number][place]);
            spots.extend((symbol != '.').then_some([number as i64, col as i64, 0]));
        }
    }
    Ok(spots)
}

/// Whether blanks in `row` may stand for cells.
fn is_unclear(row: &str, first_row: &str) -> bool {
    let indent = |row: &str| row.chars().take_while(|&symbol| is_blank(symbol)).count();
    let words = row.split(is_blank).filter(|word| !word.is_empty());
    let is_spaced_evenly =
        words.clone().all(|word| word.chars().count() == 1) && row_width(row) == row_width(first_row);
    let has_hole = words.count() > 1 && !is_spaced_evenly;
    indent(row) != indent(first_row) || has_hole || row_width(row) == 0
}
