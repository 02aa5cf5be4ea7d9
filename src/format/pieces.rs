//! Piece lists and pieces files.

use super::Parsed;
use super::foreign::read_text;
use super::text::{Line, is_blank, lines, plain_symbols, quoted};
use crate::grid::Cell;
use crate::run::InputError;
use crate::tiles::shape::{NAMED, SETS, Shape};
use crate::tiles::{Copies, Pieces};

const DRAWING: &str = "draw a piece with 'X' or '#' for its cells and '.' for the rest";

/// Adds to `pieces` a list such as `L3,T4:2,XXX/X..:0-1,pentominoes:1`.
///
/// An entry is a name, a set or a drawing with `/` between rows, and then perhaps `:COPIES` or `:MIN-MAX`.
///
/// ```
/// use gridcover::tiles::{Moves, Pieces};
///
/// let one_sided = gridcover::format::read_piece_list("pentominoes:1", Pieces::new(Moves::Rotate))?;
/// assert_eq!(one_sided.iter().len(), 18);
/// # Ok::<(), gridcover::run::InputError>(())
/// ```
pub fn read_piece_list(list: &str, mut pieces: Pieces) -> Result<Pieces, InputError> {
    let line = Line { number: 1, text: list };
    for entry in list.split(',') {
        let (name, copies) = heading(line, entry)?;
        pieces = if is_drawing(&name.replace('/', "")) {
            let shape = drawn(name.split('/').map(|row| (line, row)))?;
            let drawn_name = shape.name(pieces.moves());
            add(pieces, &drawn_name, shape, copies, line, name)?
        } else {
            add_known(pieces, line, name, copies)?
        };
    }
    Ok(pieces)
}

/// Adds to `pieces` those of a pieces file: blocks between blank lines, each a line `NAME` or
/// `NAME:COPIES` and then its drawing. A known name needs no drawing.
///
/// ```
/// use gridcover::tiles::{Moves, Pieces};
///
/// let file = b"hook:2\nXXX\nX..\n\ndomino\n";
/// let pieces = gridcover::format::read_pieces_file(file, Pieces::new(Moves::All))?.into_value();
/// assert!(pieces.iter().map(|piece| piece.name()).eq(["hook", "domino"]));
/// # Ok::<(), gridcover::run::InputError>(())
/// ```
pub fn read_pieces_file(bytes: &[u8], pieces: Pieces) -> Result<Parsed<Pieces>, InputError> {
    read_text(bytes, |text| pieces_file(text, pieces))
}

fn pieces_file(text: &str, mut pieces: Pieces) -> Result<Parsed<Pieces>, InputError> {
    let all: Vec<Line> = lines(text).filter(|line| !line.is_fence()).collect();
    let mut notes = Vec::new();
    let mut is_first = true;
    for mut block in all.split(|line| line.text.chars().all(is_blank)) {
        while let [first, rest @ ..] = block {
            // A name such as X is also a drawing. It is the name if it heads its block and something follows.
            let is_lone_name =
                first.text.trim_matches(is_blank) == "X" && rest.first().is_some_and(|next| row_width(next.text) > 1);
            let is_named = !is_drawing(first.text) || is_lone_name;
            let after = if is_named { rest } else { block };
            let rows;
            (rows, block) =
                after.split_at(after.iter().take_while(|line| is_drawing(line.text) || is_misdrawn(line.text)).count());
            let parsed = if is_named { heading(*first, first.text) } else { Ok((first.text, Copies::UNLIMITED)) };
            let is_unknown = !parsed.as_ref().is_ok_and(|(name, _)| is_known(name));
            if rows.is_empty() && is_unknown && (is_comment(first.text) || (is_first && is_title(first.text))) {
                notes.push(first.skipped());
                continue;
            }
            let (name, copies) = parsed?;
            pieces = if rows.is_empty() {
                add_known(pieces, *first, name, copies)?
            } else {
                let shape = drawn(rows.iter().map(|&line| (line, line.text)))?;
                let label = if is_named { name.to_owned() } else { shape.name(pieces.moves()) };
                add(pieces, &label, shape, copies, *first, name)?
            };
            is_first = false;
        }
    }
    if is_first {
        return Err(InputError::new(
            "the file is empty of pieces",
            "give each piece a line with its name, and then its drawing",
        ));
    }
    Ok(Parsed::new(pieces, notes))
}

fn drawing_symbols(row: &str) -> impl Iterator<Item = (usize, char)> + Clone {
    plain_symbols(row).filter(|&(_, symbol)| !is_blank(symbol))
}

fn is_drawing_symbol(symbol: char) -> bool {
    matches!(symbol, 'X' | 'x' | '#' | '.')
}

fn row_width(row: &str) -> usize {
    drawing_symbols(row).count()
}

fn is_drawing(row: &str) -> bool {
    row_width(row) > 0 && drawing_symbols(row).all(|(_, symbol)| is_drawing_symbol(symbol))
}

/// Mostly a drawing, so that its stray character is an error and not the start of another piece.
fn is_misdrawn(row: &str) -> bool {
    2 * drawing_symbols(row).filter(|&(_, symbol)| is_drawing_symbol(symbol)).count() > row_width(row)
}

fn is_comment(line: &str) -> bool {
    ["#", "//"].iter().any(|mark| line.trim_start_matches(is_blank).starts_with(mark))
}

/// A single word above the first piece is more likely a misspelt name than a title.
fn is_title(line: &str) -> bool {
    line.split(':').next().is_some_and(|name| name.split_whitespace().count() > 1 || !name.is_ascii())
}

fn is_known(name: &str) -> bool {
    NAMED
        .iter()
        .map(|(known, _)| known)
        .chain(SETS.iter().map(|(known, _)| known))
        .any(|known| known.eq_ignore_ascii_case(name))
}

/// Splits `NAME:COPIES`, which is a part of `line`.
fn heading<'a>(line: Line, entry: &'a str) -> Result<(&'a str, Copies), InputError> {
    let Some((name, range)) = entry.rsplit_once(':') else {
        return Ok((entry.trim_matches(is_blank), Copies::UNLIMITED));
    };
    let number = |text: &str| text.trim_matches(is_blank).parse::<u32>().ok().map(|number| number as usize);
    let (min, max) = range.split_once(['-', '–']).unwrap_or((range, range));
    let copies = number(min).zip(number(max)).and_then(|(min, max)| Copies::between(min, max)).ok_or_else(|| {
        line.error(
            line.offset_of(range),
            format!("{} is not a number of copies", quoted(range)),
            "write it as in T4:2 or T4:0-2",
        )
    })?;
    Ok((name.trim_matches(is_blank), copies))
}

/// The shape that some rows draw. Each is a part of its line.
fn drawn<'a>(rows: impl Iterator<Item = (Line<'a>, &'a str)> + Clone) -> Result<Shape, InputError> {
    let indent = |row: &str| row.chars().take_while(|&symbol| is_blank(symbol)).count();
    let (first_line, first) = rows.clone().next().expect("a drawing has a row");
    let mut cells = Vec::new();
    for (number, (line, row)) in rows.enumerate() {
        let words = row.split(is_blank).filter(|word| !word.is_empty());
        let has_hole = words.clone().count() > 1
            && (words.clone().any(|word| word.chars().count() > 1) || row_width(row) != row_width(first));
        if indent(row) != indent(first) || has_hole || row_width(row) == 0 {
            return Err(line.error(line.offset_of(row), "blanks leave it unclear where this row's cells are", DRAWING));
        }
        for (col, (offset, symbol)) in drawing_symbols(row).enumerate() {
            if !is_drawing_symbol(symbol) {
                return Err(line.error(
                    line.offset_of(row) + offset,
                    format!("unknown character {}", quoted(&symbol.to_string())),
                    DRAWING,
                ));
            }
            cells.extend((symbol != '.').then(|| Cell::new(number, col)));
        }
    }
    Shape::new(cells).ok_or_else(|| first_line.error(first_line.offset_of(first), "this drawing has no cells", DRAWING))
}

/// Adds a piece. An error points at `source`, a part of `line`.
fn add(
    pieces: Pieces,
    name: &str,
    shape: Shape,
    copies: Copies,
    line: Line,
    source: &str,
) -> Result<Pieces, InputError> {
    pieces.with(name, shape.cells, copies).map_err(|error| error.at(line.number, line.text, line.offset_of(source)))
}

fn add_known(pieces: Pieces, line: Line, name: &str, copies: Copies) -> Result<Pieces, InputError> {
    if let Some((known, shape)) = Shape::named(name) {
        return add(pieces, known, shape, copies, line, name);
    }
    let Some(&(_, size)) = SETS.iter().find(|(set, _)| set.eq_ignore_ascii_case(name)) else {
        let names: Vec<&str> = NAMED.iter().map(|&(name, _)| name).chain(SETS.iter().map(|&(set, _)| set)).collect();
        let cause =
            if name.is_empty() { "a piece is missing".to_owned() } else { format!("unknown piece {}", quoted(name)) };
        return Err(line.error(
            line.offset_of(name),
            cause,
            format!("draw it with 'X' and '.', or use one of {}", names.join(", ")),
        ));
    };
    let moves = pieces.moves();
    Shape::all(size, moves)
        .into_iter()
        .try_fold(pieces, |pieces, shape| add(pieces, &shape.name(moves), shape, copies, line, name))
}

#[cfg(test)]
mod tests {
    use crate::format::*;
    use crate::tiles::{Copies, Moves, Pieces};

    #[test]
    fn pieces_merge_under_the_first_name() {
        let listed = |list, moves| {
            let pieces = read_piece_list(list, Pieces::new(moves)).unwrap();
            pieces.iter().map(|piece| (piece.name().to_owned(), piece.copies())).collect::<Vec<_>>()
        };
        assert_eq!(listed("j4:2, L4:0-1", Moves::All), [("J4".to_owned(), Copies::between(2, 3).unwrap())]);
        assert_eq!(
            listed("#../###:1,X.X", Moves::Rotate),
            [("J4".to_owned(), Copies::exactly(1)), ("X.X".to_owned(), Copies::UNLIMITED)]
        );
    }
}
