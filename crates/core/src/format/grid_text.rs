//! The one reader of text grids. It accepts the forms that people save, and refuses what is ambiguous.

use super::text::{Line, is_blank, lines, plain_symbols, quoted};
use crate::grid::{Grid, MAX_CELLS, check_size};
use crate::run::InputError;
use crate::words::counted;

/// The symbols of one kind of grid.
pub(crate) struct Alphabet<T> {
    values: [T; 256],
    known: [bool; 256],
    legend: &'static str,
}

impl Alphabet<u8> {
    /// Each of `symbols` is its own value.
    pub const fn verbatim(symbols: &[u8], legend: &'static str) -> Self {
        let mut alphabet = Self::new(&[(symbols, 0)], legend);
        let mut symbol = 0;
        while symbol < u8::MAX {
            alphabet.values[symbol as usize] = symbol;
            symbol += 1;
        }
        alphabet
    }
}

impl<T: Copy> Alphabet<T> {
    /// Each entry gives the ASCII symbols for one value. `legend` explains them in messages.
    pub const fn new(entries: &[(&[u8], T)], legend: &'static str) -> Self {
        let mut alphabet = Self { values: [entries[0].1; 256], known: [false; 256], legend };
        let mut entry = 0;
        while entry < entries.len() {
            let (mut symbols, value) = entries[entry];
            while let [symbol, rest @ ..] = symbols {
                alphabet.values[*symbol as usize] = value;
                alphabet.known[*symbol as usize] = true;
                symbols = rest;
            }
            entry += 1;
        }
        alphabet
    }

    fn get(&self, symbol: char) -> Option<T> {
        (symbol.is_ascii() && self.known[symbol as usize]).then(|| self.values[symbol as usize])
    }

    /// Appends the cells of a row in one of the two clean forms, which is all that a large file has time for.
    fn append_clean(&self, row: &[u8], cells: &mut Vec<T>) -> bool {
        let before = cells.len();
        let mut clean = true;
        let mut value = |symbol: u8| {
            clean &= self.known[usize::from(symbol)];
            self.values[usize::from(symbol)]
        };
        match row.as_chunks() {
            (pairs, &[last]) if row.get(1) == Some(&b' ') => {
                cells.extend(pairs.iter().map(|&[symbol, gap]| value(if gap == b' ' { symbol } else { 0 })));
                cells.push(value(last));
            }
            _ => cells.extend(row.iter().map(|&symbol| value(symbol))),
        }
        if !clean {
            cells.truncate(before);
        }
        clean
    }

    /// Appends the cells of `part` of a line, whatever stands between them.
    pub fn append(&self, line: Line, part: &str, cells: &mut Vec<T>) -> Result<(), InputError> {
        for (offset, symbol) in symbols(part) {
            cells.push(self.get(symbol).ok_or_else(|| {
                let shown =
                    if symbol.is_control() { format!("U+{:04X}", symbol as u32) } else { quoted(&symbol.to_string()) };
                line.error(
                    line.offset_of(part) + offset,
                    format!("unknown character {shown}"),
                    format!("use {}", self.legend),
                )
            })?);
        }
        Ok(())
    }

    fn append_row(&self, line: Line, cells: &mut Vec<T>) -> Result<(), InputError> {
        let row = line.text.trim_matches(is_separator);
        if self.append_clean(row.as_bytes(), cells) {
            return Ok(());
        }
        self.append(line, row, cells)?;
        if let Some(empty) = row.split([',', ';']).find(|field| field.chars().all(is_separator)) {
            return Err(line.error(line.offset_of(empty), "a cell is empty", format!("use {}", self.legend)));
        }
        match words(row).find(|word| symbols(word).nth(1).is_some()) {
            Some(word) if words(row).nth(1).is_some() => Err(line.error(
                line.offset_of(word),
                format!("{} is several cells, in a row whose other cells are separated", quoted(word)),
                "separate every cell of the row, or none, and put each row on its own line",
            )),
            _ => Ok(()),
        }
    }

    /// Whether `line` is a title or a comment, given the line that follows it.
    pub fn is_title(&self, line: Line, next: Option<Line>) -> bool {
        let total = symbols(line.text).count();
        let mut strangers = symbols(line.text).map(|(_, symbol)| symbol).filter(|&symbol| self.get(symbol).is_none());
        if 2 * strangers.clone().count() < total {
            return false;
        }
        // A row that is drawn with one wrong symbol is as wide as the next, and must not be dropped.
        let first = strangers.next();
        let is_misdrawn_row = strangers.all(|symbol| Some(symbol) == first)
            && next.is_some_and(|next| size_line(next).is_none() && symbols(next.text).count() == total);
        !is_misdrawn_row
    }
}

pub(super) fn is_separator(symbol: char) -> bool {
    is_blank(symbol) || matches!(symbol, ',' | ';' | '"')
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// The cells' symbols, with their byte offsets.
fn symbols(text: &str) -> impl Iterator<Item = (usize, char)> + Clone {
    plain_symbols(text).filter(|&(_, symbol)| !is_separator(symbol))
}

/// A number too large to hold saturates, and is then refused as past the limit.
pub(super) fn integer(word: &str) -> Option<usize> {
    symbols(word).try_fold(0usize, |value, (_, digit)| {
        Some(value.saturating_mul(10).saturating_add(digit.to_digit(10)? as usize))
    })
}

pub(super) fn size_line(line: Line) -> Option<(usize, usize)> {
    let mut words = words(line.text);
    let rows = words.next()?;
    let cols = words.next()?;
    words.next().is_none().then(|| integer(rows).zip(integer(cols)))?
}

/// The lines of a text that hold anything.
pub(crate) struct Reader<'a, T> {
    alphabet: &'a Alphabet<T>,
    lines: Vec<Line<'a>>,
    next: usize,
    pub notes: Vec<String>,
}

impl<'a, T: Copy> Reader<'a, T> {
    pub fn new(text: &'a str, alphabet: &'a Alphabet<T>) -> Result<Self, InputError> {
        Self::of_lines(lines(text), alphabet)
    }

    pub fn of_lines(lines: impl Iterator<Item = Line<'a>>, alphabet: &'a Alphabet<T>) -> Result<Self, InputError> {
        let is_filler = |line: &Line| line.text.chars().all(is_separator) || line.is_fence();
        let lines: Vec<Line> = lines.filter(|line| !is_filler(line)).collect();
        if lines.is_empty() {
            return Err(InputError::new("the input is empty", format!("give rows of {}", alphabet.legend)));
        }
        Ok(Self { alphabet, lines, next: 0, notes: Vec::new() })
    }

    /// Passes over the titles, and gives the lines that follow them.
    pub fn after_titles(&mut self) -> Vec<Line<'a>> {
        self.skip_titles(|line| size_line(line).is_some());
        self.lines[self.next..].to_vec()
    }

    /// The only grid of the text, with or without a size line.
    pub fn grid(&mut self) -> Result<Grid<T>, InputError> {
        self.skip_titles(|line| size_line(line).is_some());
        let first = self.lines[self.next];
        if let Some(size) = size_line(first) {
            self.next += 1;
            return self.rest_as_grid(first, size);
        }
        if self.next + 1 == self.lines.len() {
            let mut rest = words(first.text);
            match self.sized_words(first, &mut rest) {
                Ok(grid) if rest.next().is_none() => return Ok(grid),
                // Digits that do not fit as a size can still be a row of cells.
                _ if self.alphabet.append_row(first, &mut Vec::new()).is_ok() => {
                    if self.alphabet.get('0').is_some() && words(first.text).nth(2).is_some() {
                        self.notes.push("read the line as one row: it does not start with a size that fits".to_owned());
                    }
                }
                Ok(_) => return Err(first.error(0, "more cells follow than the size allows", "correct the size")),
                Err(error) if words(first.text).take(2).filter_map(integer).count() == 2 => return Err(error),
                Err(_) => {}
            }
        }
        self.unsized_rows()
    }

    /// All the remaining lines, as a grid whose size was given on `heading`.
    pub fn rest_as_grid(&mut self, heading: Line, size: (usize, usize)) -> Result<Grid<T>, InputError> {
        let grid = self.sized_rows(heading, size)?;
        match self.lines.get(self.next) {
            Some(extra) => Err(extra.error(
                0,
                format!(
                    "line {} is a row too many: line {} gives {}",
                    extra.number,
                    heading.number,
                    counted(size.0, "row")
                ),
                "remove the extra lines, or correct the size",
            )),
            None => Ok(grid),
        }
    }

    /// A number of cases, and then that many grids with size lines.
    pub fn cases(&mut self) -> Result<Vec<Grid<T>>, InputError> {
        self.skip_titles(|line| words(line.text).take(3).all(|word| integer(word).is_some()));
        let first = self.lines[self.next];
        if size_line(first).is_some() {
            return self.grid().map(|grid| vec![grid]);
        }
        let mut rest = words(first.text);
        let remedy = "start with the number of cases, and give each its size line and rows";
        let cases =
            rest.next().and_then(integer).ok_or_else(|| first.error(0, "the number of cases is missing", remedy))?;
        self.next += 1;
        let on_one_line = rest.clone().next().is_some();
        let mut grids = Vec::new();
        while grids.len() < cases {
            let case = grids.len() + 1;
            grids.push(match self.lines.get(self.next).copied() {
                _ if on_one_line => self.sized_words(first, &mut rest)?,
                Some(line) => {
                    self.next += 1;
                    let missing = || line.error(0, format!("the size line of case {case} should be here"), remedy);
                    self.sized_rows(line, size_line(line).ok_or_else(missing)?)?
                }
                None => return Err(first.error(0, format!("case {case} of {cases} is missing"), remedy)),
            });
        }
        let extra =
            rest.next().map(|word| (first, first.offset_of(word))).or(self.lines.get(self.next).map(|&line| (line, 0)));
        match extra {
            Some((line, offset)) => {
                Err(line.error(offset, format!("the input goes on after {}", counted(cases, "case")), remedy))
            }
            None => Ok(grids),
        }
    }

    fn skip_titles(&mut self, is_heading: impl Fn(Line) -> bool) {
        let starts_with_size = |line: Line| words(line.text).take(2).filter_map(integer).count() == 2;
        let is_title = |&index: &usize| {
            let line = self.lines[index];
            let is_whole_input = index + 1 == self.lines.len() && starts_with_size(line);
            !is_heading(line) && !is_whole_input && self.alphabet.is_title(line, self.lines.get(index + 1).copied())
        };
        let titles = (0..self.lines.len()).take_while(is_title).count();
        // If nothing looks like a grid, the first line's unknown character is the most useful error.
        if titles < self.lines.len() {
            self.notes.extend(self.lines[self.next..titles].iter().map(Line::skipped));
            self.next = titles;
        }
    }

    fn sized_rows(&mut self, heading: Line, (rows, cols): (usize, usize)) -> Result<Grid<T>, InputError> {
        check_size(rows, cols).map_err(|error| {
            let error = if rows.min(cols) == 0 {
                InputError::new(
                    error.cause(),
                    "a first line of two integers is the size; above two columns of digits, add one",
                )
            } else {
                error
            };
            error.at(heading.number, heading.text, 0)
        })?;
        let rest = &self.lines[self.next..];
        // The size may lie, so the text itself bounds what is set aside.
        let mut cells = Vec::with_capacity((rows * cols).min(rest.iter().take(rows).map(|line| line.text.len()).sum()));
        if let [only] = rest
            && rows > 1
            && symbols(only.text).count() == rows * cols
        {
            self.next += 1;
            return self.fill_from_words(*only, (rows, cols), &mut words(only.text));
        }
        for row in 0..rows {
            let Some(&line) = rest.get(row) else {
                let cause = format!("the size is {}, but the input has only {row}", counted(rows, "row"));
                return Err(heading.error(0, cause, "add the missing rows, or correct the size"));
            };
            self.alphabet.append_row(line, &mut cells)?;
            check_width(line, cells.len() - row * cols, cols, heading)?;
        }
        self.next += rows;
        Ok(Grid::new(rows, cols, cells))
    }

    fn unsized_rows(&mut self) -> Result<Grid<T>, InputError> {
        let rest = &self.lines[self.next..];
        let indent =
            |line: &Line| line.text.chars().take_while(|&symbol| is_separator(symbol) && symbol != '\u{feff}').count();
        let mut cells = Vec::new();
        let mut cols = 0;
        for (row, &line) in rest.iter().enumerate() {
            self.alphabet.append_row(line, &mut cells)?;
            if row == 0 {
                cols = cells.len();
            }
            if indent(&line) != indent(&rest[0]) {
                let cause = format!("this row is not indented as line {} is", rest[0].number);
                return Err(line.error(0, cause, "draw every cell, since a blank is no cell, or add a size line"));
            }
            check_width(line, cells.len() - row * cols, cols, rest[0])?;
            if cols.saturating_mul(rest.len()) > MAX_CELLS {
                check_size(rest.len(), cols).map_err(|error| error.at(line.number, line.text, 0))?;
            }
        }
        Ok(Grid::new(rest.len(), cols, cells))
    }

    /// A size and its cells, from the words of an input that was pasted as one line.
    fn sized_words(&self, line: Line, words: &mut impl Iterator<Item = &'a str>) -> Result<Grid<T>, InputError> {
        let mut number = || {
            let word = words.next();
            let offset = word.map_or(line.text.len(), |word| line.offset_of(word));
            word.and_then(integer)
                .ok_or_else(|| line.error(offset, "a size should be here", "give rows, columns, then the cells"))
        };
        let rows = number()?;
        let cols = number()?;
        check_size(rows, cols).map_err(|error| error.at(line.number, line.text, 0))?;
        self.fill_from_words(line, (rows, cols), words)
    }

    fn fill_from_words(
        &self,
        line: Line,
        (rows, cols): (usize, usize),
        words: &mut impl Iterator<Item = &'a str>,
    ) -> Result<Grid<T>, InputError> {
        let mut cells = Vec::new();
        while cells.len() < rows * cols {
            let mismatch = |offset| {
                line.error(
                    offset,
                    format!("the cells do not make {} of {cols}", counted(rows, "row")),
                    "correct the rows or the size",
                )
            };
            let word = words.next().ok_or_else(|| mismatch(line.text.len()))?;
            let before = cells.len();
            self.alphabet.append(line, word, &mut cells)?;
            let is_whole_rows = before % cols == 0 && cells.len() % cols == 0 && cells.len() <= rows * cols;
            if cells.len() > before + 1 && !is_whole_rows {
                return Err(mismatch(line.offset_of(word)));
            }
        }
        Ok(Grid::new(rows, cols, cells))
    }
}

fn check_width(line: Line, width: usize, cols: usize, authority: Line) -> Result<(), InputError> {
    if width == cols {
        return Ok(());
    }
    let offset = symbols(line.text).nth(cols).map_or(line.text.trim_end().len(), |(offset, _)| offset);
    let cause =
        format!("this row has {}, but line {} sets the width at {cols}", counted(width, "cell"), authority.number);
    Err(line.error(offset, cause, "make every row that wide; a first line of two integers is the size"))
}
