//! Boards to tile, perhaps with pieces that are down already.

mod labels;
mod layers;
#[cfg(test)]
mod tests;

use super::Parsed;
use super::foreign::read_text;
use super::grid_text::{Alphabet, Reader, size_line, words};
use super::grids::read_grid;
use super::text::{Line, is_blank, lines};
use crate::WarningKind;
use crate::grid::{Cell, Grid};
use crate::run::InputError;
use crate::tiles::lattice::Space;
use crate::tiles::{Board, Lattice};
pub(crate) use labels::read_labels;
use layers::read_layers;

const BLOCKED: u8 = b'#';
const OPTIONAL: u8 = b'+';

/// How the lines under a printed tiling start.
const SUMMARIES: [&str; 8] =
    ["Board: ", "Left showing: ", "Pieces: ", "Key: ", "Laid: ", "Covered ", "Hint: ", "Challenge: "];

static FREE: Alphabet<bool> =
    Alphabet::new(&[(b".", true), (b"#", false)], "'.' for a cell to cover and '#' for a blocked one");

static CELLS: Alphabet<u8> =
    Alphabet::verbatim(b".#+", "'.' for a cell to cover, '#' for a blocked one and '+' for one that may stay bare");

static LETTERED: Alphabet<u8> = Alphabet::verbatim(
    b".#+ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789",
    "'.' for a cell to cover, '#' for a blocked one, and a letter from A to Z or a digit for a laid piece",
);

/// A board, and the letters that stand on some of its free cells, in reading order.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    pub board: Board,
    pub letters: Vec<(Cell, char)>,
}

impl Position {
    fn new(symbols: &Grid<u8>, space: Space) -> Self {
        let mut board = Board::new(symbols.map(|symbol| symbol != BLOCKED), space);
        board.optional.extend(symbols.find(|symbol| symbol == OPTIONAL));
        let lettered = symbols.find(|symbol| symbol.is_ascii_alphanumeric());
        Self { board, letters: lettered.map(|cell| (cell, char::from(symbols[cell]))).collect() }
    }
}

/// Reads rows of `.` for a cell to cover, `#` for a blocked one and `+` for one that may stay bare.
///
/// ```
/// # use gridcover_core as gridcover;
/// assert_eq!(gridcover::format::read_board(b"#..\n...\n")?.into_value().area(), 5);
/// # Ok::<(), gridcover::run::InputError>(())
/// ```
pub fn read_board(bytes: &[u8]) -> Result<Parsed<Board>, InputError> {
    read_board_on(bytes, Lattice::Square)
}

/// As [`read_board`], on any lattice. Blank lines part the layers of a solid, and hexagons may be drawn as they look.
///
/// ```
/// # use gridcover_core as gridcover;
/// use gridcover::tiles::Lattice;
///
/// let steps = gridcover::format::read_board_on(b"..\n..\n\n.#\n.#\n", Lattice::Cube)?.into_value();
/// assert_eq!((steps.layers(), steps.area()), (2, 6));
/// # Ok::<(), gridcover::run::InputError>(())
/// ```
pub fn read_board_on(bytes: &[u8], lattice: Lattice) -> Result<Parsed<Board>, InputError> {
    read_text(bytes, |text| {
        // In format 1, a line such as `+---+` is a title, so that reading comes first.
        let plain = (lattice == Lattice::Square).then(|| read_grid(text, &FREE).ok()).flatten();
        let mut parsed = match plain {
            Some(free) => free.map(Board::of_squares),
            None => read_layers(lines(text).collect(), lattice, &CELLS)?.map(|position| position.board),
        };
        add_doubts(&mut parsed, text);
        Ok(parsed)
    })
}

fn add_doubts(parsed: &mut Parsed<Board>, text: &str) {
    let board = &parsed.value;
    let first_lines = lines(text).filter(|line| !line.text.chars().all(is_blank)).take(parsed.notes.len());
    for title in first_lines {
        let symbols = title.text.trim_matches(is_blank);
        if symbols.len() == board.cols() && looks_laid(symbols.as_bytes()) {
            let warning = format!("line {} is left out, but looks like laid pieces, which need `laid`", title.number);
            parsed.warnings.push(WarningKind::Unused, warning);
        }
    }
    parsed.notes.extend(doubt_about_layers(text, board));
}

/// Pieces' letters come in runs or beside bare cells, as a word's seldom do.
fn looks_laid(row: &[u8]) -> bool {
    let runs = Vec::from_iter(row.chunk_by(|a, b| a == b));
    let has_runs = runs.iter().any(|run| run.len() > 2) || 3 * runs.len() <= 2 * row.len();
    row.iter().all(|symbol| symbol.is_ascii_alphabetic() || b".#+".contains(symbol))
        && (has_runs || row.contains(&b'.'))
}

fn doubt_about_layers(text: &str, board: &Board) -> Option<String> {
    let blocks = equal_blocks(text, board.rows()).filter(|_| board.lattice() == Lattice::Square)?;
    Some(format!(
        "blank lines split the rows into {blocks} equal blocks, which are read as one flat board; `lattice=cube` makes them layers"
    ))
}

/// As [`read_board_on`], with letters for laid pieces. What gridcover prints under a tiling is passed over.
pub(crate) fn read_position(bytes: &[u8], lattice: Lattice) -> Result<Parsed<Position>, InputError> {
    read_text(bytes, |text| {
        let mut rows = without_summaries(text, lattice)?;
        let titles: Vec<String> = rows.extract_if(.., |line| is_prose(*line)).map(|line| line.skipped()).collect();
        let mut parsed = read_layers(rows, lattice, &LETTERED)?;
        parsed.notes.splice(..0, titles);
        parsed.notes.extend(doubt_about_layers(text, &parsed.value.board));
        Ok(parsed)
    })
}

/// The lines of `text`, but for those that gridcover prints under a map. One of those says what the cells are.
fn without_summaries(text: &str, lattice: Lattice) -> Result<Vec<Line<'_>>, InputError> {
    let starts_with = |line: &Line, start: &str| line.text.trim_start_matches(is_blank).starts_with(start);
    for line in lines(text).filter(|line| starts_with(line, "Board: ") && line.text.contains("free cell")) {
        let saved = Lattice::ALL.into_iter().find(|lattice| line.text.contains(lattice.cells())).unwrap_or_default();
        if saved != lattice {
            let cause = format!("this board is of {}, but it is being read as {}", saved.cells(), lattice.cells());
            return Err(line.error(0, cause, format!("give `lattice={}`", saved.name())));
        }
    }
    Ok(lines(text).filter(|line| !SUMMARIES.iter().any(|start| starts_with(line, start))).collect())
}

/// Where letters are cells, a title is told by its words. A row has no word of three different letters beside another.
fn is_prose(line: Line) -> bool {
    let is_word = |word: &str| {
        let letters = word.chars().filter(|symbol| symbol.is_alphabetic());
        letters.collect::<std::collections::BTreeSet<char>>().len() >= 3
    };
    let has_cells = line.text.contains("..") || line.text.contains('|');
    size_line(line).is_none() && !has_cells && words(line.text).nth(1).is_some() && words(line.text).any(is_word)
}

/// `error`, from [`read_board_on`], with a better remedy if the board has labels or laid pieces.
pub(crate) fn suggesting_a_reading(error: InputError, bytes: &[u8], lattice: Lattice) -> InputError {
    const LARGEST_TRIED: usize = 1 << 20;
    if bytes.len() > LARGEST_TRIED {
        return error;
    }
    if read_position(bytes, lattice).is_ok_and(|parsed| parsed.value.letters.len() > 2) {
        return error.with_more_remedy("letters for pieces that are down need `laid`");
    }
    if read_labels(bytes, lattice, "", false).is_ok_and(|parsed| parsed.value.board.labels.len() > 4) {
        return error.with_more_remedy("a board of labels needs `leave=WORD,...`");
    }
    error
}

/// How many blocks blank lines split the last `rows` rows into, if there are several of one height above a row.
fn equal_blocks(text: &str, rows: usize) -> Option<usize> {
    let mut heights = vec![0];
    for line in lines(text).filter(|line| !line.is_fence()) {
        match heights.last_mut() {
            Some(height) if !line.text.chars().all(is_blank) => *height += 1,
            _ => heights.push(0),
        }
    }
    heights.retain(|&height| height > 0);
    let height = *heights.last()?;
    let blocks = rows / height;
    // A title or a size line may lengthen the first block.
    let are_equal =
        heights.len() >= blocks && heights.iter().rev().take(blocks.saturating_sub(1)).all(|&other| other == height);
    (height > 1 && blocks > 1 && rows.is_multiple_of(height) && are_equal).then_some(blocks)
}

/// BOARDCOVER's input: a number of cases, and that many boards with size lines.
pub(crate) fn read_boards(bytes: &[u8]) -> Result<Parsed<Vec<Board>>, InputError> {
    read_text(bytes, |text| {
        let mut reader = Reader::new(text, &FREE)?;
        Ok(Parsed::new(reader.cases()?.into_iter().map(Board::of_squares).collect(), reader.notes))
    })
}
