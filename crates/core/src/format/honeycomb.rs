//! Hexagons that are drawn as they look: a blank between cells, and each row between the cells of the last.

use super::text::{Part, is_blank, plain_symbols};
use crate::run::InputError;

/// Where each symbol of `row` stands, counted in characters, with its byte offset.
fn positions(row: &str) -> impl Iterator<Item = (i64, usize)> {
    let visible = plain_symbols(row).filter(|&(_, symbol)| symbol != '\u{feff}');
    (0..).zip(visible).filter(|&(_, (_, symbol))| !is_blank(symbol)).map(|(position, (offset, _))| (position, offset))
}

/// For each row, the lattice's column of each of its symbols, or `None` if the rows are not drawn so.
pub(super) fn honeycomb(rows: &[Part]) -> Result<Option<Vec<Vec<usize>>>, InputError> {
    let start = |row: usize| Some(positions(rows.get(row)?.1).next()?.0);
    let Some((first, _)) = start(0).zip(start(1)).filter(|(first, second)| (first + second) % 2 == 1) else {
        return Ok(None);
    };
    let mut cols: Vec<Vec<i64>> = Vec::new();
    for (&(line, row), number) in rows.iter().zip(0..) {
        let mut own = Vec::new();
        for (position, offset) in positions(row) {
            let half_cells = position - first - number;
            if half_cells % 2 != 0 || row[..offset].contains('\t') {
                let remedy = "put one space between cells, and indent each row by one space more or less than the last";
                return Err(line.error(line.offset_of(row) + offset, "this cell is off the honeycomb", remedy));
            }
            own.push(half_cells / 2);
        }
        cols.push(own);
    }
    let least = cols.iter().flatten().copied().min().unwrap_or(0);
    Ok(Some(cols.into_iter().map(|row| row.into_iter().map(|col| (col - least) as usize).collect()).collect()))
}
