//! Boards with a word on each cell, as on a calendar.

use std::collections::BTreeMap;

use super::Position;
use super::layers::{Layer, blocks, stacked};
use crate::format::Parsed;
use crate::format::foreign::read_text;
use crate::format::grid_text::{size_line, words};
use crate::format::text::{Line, Part, half_width, lines, quoted};
use crate::grid::{Cell, Grid};
use crate::run::InputError;
use crate::tiles::{Board, Lattice};
use crate::words::counted;

/// An error lists no more labels than this.
const MOST_LISTED: usize = 80;

/// Reads a board of labels, and blocks the cells that `leave` lists. With `has_letters`, a lone letter is a laid piece.
pub(crate) fn read_labels(
    bytes: &[u8],
    lattice: Lattice,
    leave: &str,
    has_letters: bool,
) -> Result<Parsed<Position>, InputError> {
    read_text(bytes, |text| {
        let mut notes = Vec::new();
        let mut layers = Vec::new();
        let mut labels: Vec<(Cell, Part)> = Vec::new();
        let mut rows_above = 0;
        for block in blocks(lines(text).collect(), lattice) {
            let (rows, cols) = rows_of(&block, &mut notes)?;
            let mut symbols = Grid::checked(rows.len(), cols, |_| b'.')?;
            for (row, &line) in rows.iter().enumerate() {
                for (col, word) in words(line.text).enumerate() {
                    match symbol_of(word, has_letters) {
                        Some(symbol) => symbols[Cell::new(row, col)] = symbol,
                        None => labels.push((Cell::new(rows_above + row, col), (line, word))),
                    }
                }
            }
            rows_above += rows.len();
            layers.push(Layer { symbols, first_row: (rows[0], rows[0].text) });
        }
        let mut position = stacked(layers, lattice)?;
        leave_showing(&mut position.board, &labels, leave)?;
        position.board.labels = labels.iter().map(|&(cell, (_, word))| (cell, word.to_owned())).collect();
        Ok(Parsed::new(position, notes))
    })
}

/// The rows, without any title or size line, and their width.
fn rows_of<'a, 'b>(block: &'b [Line<'a>], notes: &mut Vec<String>) -> Result<(&'b [Line<'a>], usize), InputError> {
    let width = |line: &Line| words(line.text).count();
    let mut tallies = BTreeMap::new();
    for line in block {
        *tallies.entry(width(line)).or_insert(0) += 1;
    }
    let Some((cols, _)) = tallies.into_iter().max_by_key(|&(_, lines)| lines) else {
        return Err(InputError::new("the input is empty", "give rows of labels, with '#' for a blocked cell"));
    };
    // A row that lacks a '#' or two is nearly as wide as the others, and must not be dropped.
    let titles = block.iter().take_while(|line| 2 * width(line).abs_diff(cols) > cols).count();
    let rows = &block[titles..];
    let is_size = |line: &&Line| size_line(**line) == Some((rows.len(), cols));
    notes.extend(block[..titles].iter().filter(|line| !is_size(line)).map(Line::skipped));
    if let Some(line) = rows.iter().find(|line| width(line) != cols) {
        let cause = format!("this row has {}, but the others have {cols}", counted(width(line), "word"));
        return Err(line.error(0, cause, "give each cell one word, with a blank after it, and '#' for a blocked cell"));
    }
    Ok((rows, cols))
}

/// `None` for a label.
fn symbol_of(word: &str, has_letters: bool) -> Option<u8> {
    let mut symbols = word.chars().map(half_width);
    let only = symbols.next().filter(|_| symbols.next().is_none())?;
    let is_symbol = matches!(only, '.' | '#' | '+') || (has_letters && only.is_ascii_alphabetic());
    is_symbol.then_some(only as u8)
}

/// The same for every way to type a label: `Dec` and `dec`, or `05` and `5`.
fn key(label: &str) -> String {
    let plain: String = label.chars().map(half_width).collect();
    plain.parse::<u64>().map_or_else(|_| plain.to_lowercase(), |number| number.to_string())
}

fn leave_showing(board: &mut Board, labels: &[(Cell, Part)], leave: &str) -> Result<(), InputError> {
    for word in words(leave) {
        let mut places = labels.iter().filter(|(_, (_, label))| key(label) == key(word));
        let Some(&(cell, _)) = places.next() else { return Err(missing(word, labels)) };
        if let Some(&(_, (line, again))) = places.next() {
            let cause = format!("{} is on the board twice, so it is unclear which to leave", quoted(word));
            return Err(line.error(line.offset_of(again), cause, "give each cell a label of its own"));
        }
        board.free[cell] = false;
    }
    Ok(())
}

fn missing(word: &str, labels: &[(Cell, Part)]) -> InputError {
    let mut listed: Vec<String> =
        labels.iter().take(MOST_LISTED).map(|(_, (_, label))| label.chars().take(20).collect()).collect();
    if labels.len() > MOST_LISTED {
        listed.push(format!("and {} more", labels.len() - MOST_LISTED));
    }
    let remedy = match labels {
        [] => "write a word on each cell, with blanks between them".to_owned(),
        _ => format!("`leave` takes any of {}", listed.join(", ")),
    };
    InputError::new(format!("{} is not a label of the board", quoted(word)), remedy)
}
