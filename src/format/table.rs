//! CSV as spreadsheets save it: any usual separator, a title above the header, and empty rows.

use csv::{ReaderBuilder, StringRecord};

use super::length::Unit;
use super::text::{Line, is_blank, lines, quoted};
use crate::run::InputError;
use crate::words::counted;

/// A header is looked for in this many lines.
const HEADER_SEARCH: usize = 200;

/// Headings in quotes may run on for this many more lines.
const MOST_WRAPPED_LINES: usize = 50;

pub(super) struct Table<'a> {
    /// Each column's name in lower case, and the unit that its heading gives.
    columns: Vec<(String, Option<Unit>)>,
    pub separator: u8,
    pub rows: Vec<Row<'a>>,
    pub notes: Vec<String>,
}

pub(super) struct Row<'a> {
    line: Line<'a>,
    fields: Vec<String>,
}

/// One value that is not empty.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub text: &'a str,
    /// Its column's.
    pub name: &'a str,
    pub unit: Option<Unit>,
    row: &'a Row<'a>,
    column: usize,
}

impl Field<'_> {
    /// Points `error` at this field.
    pub fn blame(&self, error: InputError) -> InputError {
        let text = self.row.line.text;
        let find = |from: usize, field: &str| text[from..].find(field).map(|offset| from + offset);
        let start = self.row.fields[..self.column]
            .iter()
            .fold(0, |from, field| find(from, field).map_or(from, |at| at + field.len()));
        error.at(self.row.line.number, text, find(start, self.text).unwrap_or(start))
    }

    pub fn refusal(&self, what: &str, remedy: &str) -> InputError {
        self.blame(InputError::new(format!("{} is not {what}", quoted(self.text)), remedy))
    }
}

impl Row<'_> {
    pub fn error(&self, cause: String, remedy: &str) -> InputError {
        self.line.error(0, cause, remedy)
    }
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

/// Runs of spaces that align columns are one separator.
fn fields(record: &StringRecord, separator: u8) -> Vec<String> {
    let trimmed = record.iter().map(|field| field.trim_matches(is_blank));
    trimmed.filter(|field| separator != b' ' || !field.is_empty()).map(str::to_owned).collect()
}

/// Splits a heading such as `Range (m)` or `range_cells` into its name and its unit.
fn column(heading: &str) -> (String, Option<Unit>) {
    let heading = heading.to_lowercase();
    let mut words = heading.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty());
    match (words.next(), words.next(), words.next()) {
        (Some("column"), None, _) => ("col".to_owned(), None),
        (Some(name), None | Some("deg" | "degrees"), None) => (name.to_owned(), None),
        (Some(name), Some(unit), None) if Unit::named(unit).is_some() => (name.to_owned(), Unit::named(unit)),
        _ => (heading, None),
    }
}

impl<'a> Table<'a> {
    /// The table under the first line that has both columns of one of the `pairs`. No `known` column may come twice.
    pub fn read(text: &'a str, pairs: &[[&str; 2]], known: &[&str]) -> Result<Self, InputError> {
        let filled =
            || lines(text).filter(|line| !line.text.chars().all(|symbol| is_blank(symbol) || ",;\"".contains(symbol)));
        let whole = Line { number: 1, text };
        let as_header = |line: Line<'a>| {
            let rest = &text[whole.offset_of(line.text)..];
            let end = lines(rest).nth(MOST_WRAPPED_LINES).map_or(text.len(), |later| whole.offset_of(later.text));
            let head = &text[whole.offset_of(line.text)..end];
            b",;\t| ".iter().find_map(|&separator| {
                let record = reader(head, separator).into_records().next()?.ok()?;
                let columns: Vec<_> = fields(&record, separator).iter().map(|heading| column(heading)).collect();
                // Among the words of a title, the names could occur by chance.
                let is_prose = separator == b' '
                    && 2 * columns.iter().filter(|(name, _)| known.contains(&name.as_str())).count() <= columns.len();
                let has = |wanted: &&str| columns.iter().any(|(name, _)| name == wanted);
                (pairs.iter().any(|pair| pair.iter().all(has)) && !is_prose).then_some((line, separator, columns))
            })
        };
        let Some((header, separator, columns)) = filled().take(HEADER_SEARCH).find_map(as_header) else {
            let remedy = "start with a header that names the columns row and col, or x and y";
            return Err(filled().next().map_or(InputError::new("the file is empty", remedy), |line| {
                line.error(0, "there is no header", remedy)
            }));
        };
        if let Some(name) = known.iter().find(|&&name| columns.iter().filter(|(other, _)| other == name).count() > 1) {
            return Err(header.error(0, format!("the column '{name}' comes twice"), "remove or rename one of them"));
        }
        let titles =
            filled().take_while(|line| line.number < header.number).filter(|line| !line.text.starts_with("sep="));
        let mut table =
            Self { columns, separator, rows: Vec::new(), notes: titles.map(|line| line.skipped()).collect() };

        let start = whole.offset_of(header.text);
        let mut all_lines = lines(text).peekable();
        if header.text.matches('"').count() % 2 == 1 && text[start..].matches('"').count() == 1 {
            return Err(header.error(0, "a quote in the header is never closed", "close it"));
        }
        for record in reader(&text[start..], separator).into_records().skip(1) {
            let record =
                record.map_err(|error| InputError::new(format!("the CSV is malformed: {error}"), "save it again"))?;
            let offset = start + record.position().map_or(0, |position| position.byte() as usize);
            while all_lines.next_if(|line| line.text.is_empty() || whole.offset_of(line.text) < offset).is_some() {}
            let row = Row { line: all_lines.peek().copied().unwrap_or(header), fields: fields(&record, separator) };
            table.add(row, &text[offset..])?;
        }
        Ok(table)
    }

    /// `rest` is the text from the row on.
    fn add(&mut self, row: Row<'a>, rest: &str) -> Result<(), InputError> {
        if row.fields.iter().skip(self.columns.len()).any(|field| !field.is_empty()) {
            let cause = format!(
                "this row has {}, but the header has {}",
                counted(row.fields.len(), "value"),
                counted(self.columns.len(), "column")
            );
            return Err(row.error(cause, "put quotes around a value that holds the separator, such as a decimal comma"));
        }
        // A quote that is never closed would swallow every later row.
        if row.fields.last().is_some_and(|field| field.contains(['\n', '\r'])) && rest.matches('"').count() % 2 == 1 {
            return Err(row.error("a quote on this row is never closed".to_owned(), "close it"));
        }
        let filled = row.fields.iter().filter(|field| !field.is_empty()).count();
        if filled == 1 && row.fields[0].starts_with('#') {
            self.notes.push(row.line.skipped());
        } else if filled > 0 && !row.line.is_fence() {
            self.rows.push(row);
        }
        Ok(())
    }

    pub fn get(&self, row: &'a Row<'a>, name: &'a str) -> Option<Field<'a>> {
        let column = self.columns.iter().position(|(known, _)| known == name)?;
        let text = row.fields.get(column).filter(|text| !text.is_empty())?;
        Some(Field { text, name, unit: self.columns[column].1, row, column })
    }

    /// The headings, such as `range (km)`, that start with one of `names` but stand in for no such column.
    pub fn near_misses(&self, names: &[&str]) -> Vec<String> {
        let is_missing = |name: &str| names.contains(&name) && self.columns.iter().all(|(other, _)| other != name);
        let is_near =
            |heading: &&String| heading.split(|symbol: char| !symbol.is_alphanumeric()).next().is_some_and(is_missing);
        self.columns.iter().map(|(heading, _)| heading).filter(is_near).map(|heading| quoted(heading)).collect()
    }

    /// The columns that are not `known`.
    pub fn others(&self, known: &[&str]) -> Vec<String> {
        self.columns
            .iter()
            .filter(|(name, _)| !name.is_empty() && !known.contains(&name.as_str()))
            .map(|(name, _)| quoted(name))
            .collect()
    }
}
