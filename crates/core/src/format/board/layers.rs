//! A board's symbols: as rows, as a honeycomb, or as layers.

use super::{BLOCKED, Position};
use crate::format::Parsed;
use crate::format::grid_text::{Alphabet, Reader, is_separator, size_line};
use crate::format::honeycomb::honeycomb;
use crate::grid::{Cell, Grid, check_size};
use crate::run::InputError;
use crate::text::{Line, Part};
use crate::tiles::Lattice;
use crate::tiles::lattice::Space;
use crate::words::counted;

pub(super) struct Layer<'a> {
    pub symbols: Grid<u8>,
    pub first_row: Part<'a>,
}

pub(super) fn read_layers(
    lines: Vec<Line>,
    lattice: Lattice,
    alphabet: &Alphabet<u8>,
) -> Result<Parsed<Position>, InputError> {
    let blocks = blocks(lines, lattice);
    let is_title = |line: &Line| alphabet.is_title(*line, None);
    let has_rows = blocks.iter().flatten().any(|line| !is_title(line));
    let mut notes = Vec::new();
    let mut layers = Vec::new();
    for block in &blocks {
        // A title may stand apart, but a layer that is drawn with a wrong symbol must not be dropped.
        if has_rows
            && layers.is_empty()
            && block.len() <= 2
            && block.iter().all(|line| is_title(line) && is_varied(line))
        {
            notes.extend(block.iter().map(Line::skipped));
            continue;
        }
        let mut reader = Reader::of_lines(block.iter().copied(), alphabet)?;
        layers.extend(layers_of_block(&mut reader, lattice, alphabet)?);
        notes.append(&mut reader.notes);
    }
    Ok(Parsed::new(stacked(layers, lattice)?, notes))
}

fn is_varied(line: &Line) -> bool {
    let mut symbols = line.text.chars().filter(|&symbol| !is_separator(symbol));
    let first = symbols.next();
    symbols.any(|symbol| Some(symbol) != first)
}

/// The lines of each layer, or for a flat board all of them. There is always a block, though it may be empty.
pub(super) fn blocks(lines: Vec<Line>, lattice: Lattice) -> Vec<Vec<Line>> {
    let mut rows = lines;
    rows.retain(|line| !line.text.chars().all(is_separator) && !line.is_fence());
    if !lattice.is_solid() || rows.is_empty() {
        return vec![rows];
    }
    // A file that was saved with a blank line after every row has more between its layers.
    let gaps = rows.windows(2).map(|pair| pair[1].number - pair[0].number);
    let least = gaps.clone().min().unwrap_or(1);
    let is_double_spaced = least == 2 && gaps.max() >= Some(4);
    let row_gap = if is_double_spaced { 2 } else { 1 };
    rows.chunk_by(|above, below| below.number - above.number <= row_gap).map(<[Line]>::to_vec).collect()
}

fn layers_of_block<'a>(
    reader: &mut Reader<'a, u8>,
    lattice: Lattice,
    alphabet: &Alphabet<u8>,
) -> Result<Vec<Layer<'a>>, InputError> {
    let lines = reader.after_titles();
    let size = size_line(lines[0]).filter(|_| lines.len() > 1);
    let rows: Vec<Part> = lines[usize::from(size.is_some())..].iter().map(|&line| (line, line.text)).collect();
    let is_split = size.is_none() && rows.iter().any(|(_, row)| row.contains(['|', '/']));
    if is_split {
        return split(&rows, lattice)?.iter().map(|rows| layer_of_parts(rows, alphabet)).collect();
    }
    let as_it_looks = if lattice == Lattice::Hex { honeycomb(&rows)? } else { None };
    let symbols = match as_it_looks {
        Some(_) if size.is_some_and(|(stated, _)| stated != rows.len()) => {
            let cause = format!("the size disagrees with the honeycomb's {}", counted(rows.len(), "row"));
            return Err(lines[0].error(0, cause, "correct the size, or leave it out"));
        }
        Some(cols) => symbols_of_honeycomb(&rows, &cols, alphabet)?,
        None => reader.grid()?,
    };
    Ok(vec![Layer { symbols, first_row: rows[0] }])
}

/// The rows of each layer, where `|` parts layers that lie side by side and `/` parts rows.
fn split<'a>(rows: &[Part<'a>], lattice: Lattice) -> Result<Vec<Vec<Part<'a>>>, InputError> {
    let mut layers: Vec<Vec<Part>> = Vec::new();
    for &(line, text) in rows {
        if let Some(bar) = text.find('|').filter(|_| !lattice.is_solid()) {
            return Err(line.error(
                bar,
                "a bar parts layers, but the board is flat",
                "give `lattice=cube`, or leave out the bars",
            ));
        }
        if let Some(slash) = text.find('/').filter(|_| rows.len() > 1) {
            return Err(line.error(
                slash,
                "a slash parts rows, but there are several lines",
                "give one board on one line, or a row on each line",
            ));
        }
        for (layer, rows) in text.split('|').enumerate() {
            layers.resize(layers.len().max(layer + 1), Vec::new());
            layers[layer].extend(rows.split('/').map(|row| (line, row)));
        }
    }
    Ok(layers)
}

fn layer_of_parts<'a>(rows: &[Part<'a>], alphabet: &Alphabet<u8>) -> Result<Layer<'a>, InputError> {
    let mut symbols = Vec::new();
    let mut cols = None;
    for &(line, row) in rows {
        let before = symbols.len();
        alphabet.append(line, row, &mut symbols)?;
        let width = symbols.len() - before;
        let wanted = *cols.get_or_insert(width);
        if width == 0 {
            return Err(line.error(line.offset_of(row), "a row is empty", "take out the stray '|' or '/'"));
        }
        if width != wanted {
            let cause = format!("this row has {}, but the first has {wanted}", counted(width, "cell"));
            return Err(line.error(line.offset_of(row), cause, "make every row that wide"));
        }
    }
    Ok(Layer { symbols: Grid::new(rows.len(), symbols.len() / rows.len(), symbols), first_row: rows[0] })
}

/// `cols` has the column of each symbol of each row. What is not drawn is blocked.
fn symbols_of_honeycomb(rows: &[Part], cols: &[Vec<usize>], alphabet: &Alphabet<u8>) -> Result<Grid<u8>, InputError> {
    let width = cols.iter().flatten().max().map_or(0, |last| last + 1);
    let mut grid = Grid::checked(rows.len(), width, |_| BLOCKED)?;
    for (number, &(line, row)) in rows.iter().enumerate() {
        if let Some(separator) = row.find([',', ';', '"']) {
            return Err(line.error(separator, "a honeycomb has only spaces between its cells", "take this out"));
        }
        let mut symbols = Vec::new();
        alphabet.append(line, row, &mut symbols)?;
        for (&col, symbol) in cols[number].iter().zip(symbols) {
            grid[Cell::new(number, col)] = symbol;
        }
    }
    Ok(grid)
}

/// There must be a layer.
pub(super) fn stacked(layers: Vec<Layer>, lattice: Lattice) -> Result<Position, InputError> {
    let size = |layer: &Layer| (layer.symbols.rows(), layer.symbols.cols());
    let (rows, cols) = size(&layers[0]);
    check_size(rows.saturating_mul(layers.len()), cols)?;
    let mut symbols = Vec::new();
    for (layer, number) in layers.iter().zip(1..) {
        let (own_rows, own_cols) = size(layer);
        if (own_rows, own_cols) != (rows, cols) {
            let (line, row) = layer.first_row;
            let cause = format!("layer {number} is {own_rows} x {own_cols}, but the first is {rows} x {cols}");
            return Err(line.error(
                line.offset_of(row),
                cause,
                "make the layers one size, with '#' where there is no cell",
            ));
        }
        symbols.extend(layer.symbols.values());
    }
    Ok(Position::new(&Grid::new(rows * layers.len(), cols, symbols), Space::new(lattice, rows)))
}
