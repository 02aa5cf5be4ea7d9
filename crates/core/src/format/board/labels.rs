//! Boards with a word on each cell, as on a calendar.

use std::collections::BTreeMap;

use super::layers::{Layer, blocks, stacked};
use super::{BLOCKED, Position, without_summaries};
use crate::WarningKind;
use crate::format::Parsed;
use crate::format::foreign::read_text;
use crate::format::grid_text::{size_line, words};
use crate::format::honeycomb::honeycomb;
use crate::grid::{Cell, Grid};
use crate::run::InputError;
use crate::text::{Line, Part, half_width, quoted};
use crate::tiles::{Board, Lattice};
use crate::words::{counted, first_few};

/// An error lists no more labels than this.
const MOST_LISTED: usize = 80;

const ONE_WORD: &str = "give each cell one word, with a blank after it, and '#' for a blocked cell";

/// Reads a board of labels, and blocks the cells that `leave` lists. With `has_letters`, a lone letter is a laid piece.
pub(crate) fn read_labels(
    bytes: &[u8],
    lattice: Lattice,
    leave: &str,
    has_letters: bool,
) -> Result<Parsed<Position>, InputError> {
    read_text(bytes, |text| {
        let mut warnings = Vec::new();
        let mut layers = Vec::new();
        let mut labels: Vec<(Cell, Part)> = Vec::new();
        let mut rows_above = 0;
        for block in blocks(without_summaries(text, lattice)?, lattice) {
            let (rows, cols) = match as_honeycomb(&block, lattice)? {
                Some(cols) => (&block[..], cols),
                None => as_rows(&block, &mut warnings)?,
            };
            let width = cols.iter().flatten().max().map_or(0, |last| last + 1);
            let mut symbols = Grid::checked(rows.len(), width, |_| BLOCKED)?;
            for (row, &line) in rows.iter().enumerate() {
                for (&col, word) in cols[row].iter().zip(words(line.text)) {
                    let symbol = symbol_of((line, word), has_letters)?;
                    symbols[Cell::new(row, col)] = symbol.unwrap_or(b'.');
                    labels.extend(symbol.is_none().then_some((Cell::new(rows_above + row, col), (line, word))));
                }
            }
            rows_above += rows.len();
            layers.push(Layer { symbols, first_row: (rows[0], rows[0].text) });
        }
        let mut position = stacked(layers, lattice)?;
        leave_showing(&mut position.board, &labels, leave)?;
        position.board.labels = labels.iter().map(|&(cell, (_, word))| (cell, word.to_owned())).collect();
        let mut parsed = Parsed::new(position, Vec::new());
        parsed.warnings.extend(WarningKind::Unused, warnings);
        if lattice == Lattice::Hex && labels.iter().any(|(_, (_, word))| word.chars().nth(1).is_some()) {
            parsed
                .notes
                .push("each row of labels is read as lying half a cell to the right of the one above".to_owned());
        }
        Ok(parsed)
    })
}

/// For each row, the column of each of its words.
type Columns = Vec<Vec<usize>>;

/// Only labels of one character line up as a honeycomb does.
fn as_honeycomb(block: &[Line], lattice: Lattice) -> Result<Option<Columns>, InputError> {
    let are_short = block.iter().flat_map(|line| words(line.text)).all(|word| word.chars().count() == 1);
    let has_commas = block.iter().any(|line| line.text.contains([',', ';', '"']));
    if lattice != Lattice::Hex || !are_short || has_commas || is_sized(block) {
        return Ok(None);
    }
    honeycomb(&Vec::from_iter(block.iter().map(|&line| (line, line.text))))
}

fn width(line: &Line) -> usize {
    words(line.text).count()
}

/// Whether the first line gives the size of the rest.
fn is_sized(block: &[Line]) -> bool {
    matches!(block, [first, rows @ ..] if !rows.is_empty() && size_line(*first) == Some((rows.len(), width(&rows[0]))))
}

/// The rows, without any title or size line. They must be equally wide.
fn as_rows<'a, 'b>(block: &'b [Line<'a>], warnings: &mut Vec<String>) -> Result<(&'b [Line<'a>], Columns), InputError> {
    let mut tallies = BTreeMap::new();
    for line in &block[usize::from(is_sized(block))..] {
        *tallies.entry(width(line)).or_insert(0) += 1;
    }
    let Some((cols, _)) = tallies.into_iter().max_by_key(|&(_, lines)| lines) else {
        return Err(InputError::new("the input is empty", "give rows of labels, with '#' for a blocked cell"));
    };
    let mut rows = block;
    // A row that lacks a '#' or two is nearly as wide as the others, and must not be dropped.
    while !is_sized(rows) && 2 * width(&rows[0]).abs_diff(cols) > cols {
        warnings.push(rows[0].skipped());
        rows = &rows[1..];
    }
    let rows = &rows[usize::from(is_sized(rows))..];
    if let Some(line) = rows.iter().find(|line| width(line) != cols) {
        let cause = format!("this row has {}, but the others have {cols}", counted(width(line), "word"));
        return Err(line.error(0, cause, ONE_WORD));
    }
    Ok((rows, vec![Vec::from_iter(0..cols); rows.len()]))
}

/// `None` for a label.
fn symbol_of((line, word): Part, has_letters: bool) -> Result<Option<u8>, InputError> {
    let is_symbol = |symbol: &char| matches!(symbol, '.' | '#' | '+');
    match Vec::from_iter(word.chars().map(half_width))[..] {
        [only] if is_symbol(&only) || (has_letters && only.is_ascii_alphabetic()) => Ok(Some(only as u8)),
        ref symbols if symbols.iter().all(is_symbol) || symbols.iter().any(|symbol| symbol.is_control()) => {
            Err(line.error(line.offset_of(word), format!("{} is neither a label nor one cell", quoted(word)), ONE_WORD))
        }
        _ => Ok(None),
    }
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
    let shown = labels.iter().map(|(_, (_, label))| label.chars().take(20).collect());
    let remedy = match labels {
        [] => "write a word on each cell, with blanks between them".to_owned(),
        _ => format!("`leave` takes any of {}", first_few(shown, MOST_LISTED)),
    };
    InputError::new(format!("{} is not a label of the board", quoted(word)), remedy)
}
