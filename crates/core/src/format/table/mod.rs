//! CSV as spreadsheets save it: any usual separator, a title above the header, and empty rows.

mod columns;
mod numbers;
#[cfg(feature = "workbooks")]
mod workbook;
mod write;

use csv::{ReaderBuilder, StringRecord};

use columns::Column;
pub(super) use columns::Schema;
pub(super) use numbers::Numbers;
pub(crate) use write::protected;
pub(super) use write::{escaped, unescaped};

use super::foreign::read_text;
use super::length::{Unit, number};
use super::text::{Line, encoding_of, is_blank, lines, quoted};
use super::{Parsed, yes_or_no};
use crate::WarningKind;
use crate::cameras::quote::Extras;
use crate::run::InputError;
use crate::words::counted;

/// A header is looked for in this many lines.
const HEADER_SEARCH: usize = 200;

/// Headings in quotes may run on for this many more lines.
const MOST_WRAPPED_LINES: usize = 50;

pub(super) struct Table<'a> {
    schema: &'static Schema,
    header: Line<'a>,
    columns: Vec<Column>,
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
    /// What its column's heading has in brackets.
    pub remark: &'a str,
    row: &'a Row<'a>,
    column: usize,
}

impl<'a> Field<'a> {
    /// With a part of its text.
    pub fn with_text(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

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

    pub fn degrees(&self) -> Result<f64, InputError> {
        let digits = self.text.trim_end_matches("degrees").trim_end_matches("deg").trim_end_matches(['°', 'º']);
        number(digits).ok_or_else(|| self.refusal("an angle", "write a number of degrees"))
    }

    pub fn yes_or_no(&self, remedy: &str) -> Result<bool, InputError> {
        yes_or_no(self.text).ok_or_else(|| self.refusal("yes or no", remedy))
    }
}

impl Row<'_> {
    pub fn line_number(&self) -> usize {
        self.line.number
    }

    pub fn error(&self, cause: String, remedy: &str) -> InputError {
        self.line.error(0, cause, remedy)
    }
}

/// Reads the table that a CSV or a workbook has for `schema`.
pub(super) fn read_table<T>(
    bytes: &[u8],
    schema: &'static Schema,
    read: impl FnOnce(&Table) -> Result<Parsed<T>, InputError>,
) -> Result<Parsed<T>, InputError> {
    #[cfg(feature = "workbooks")]
    if let Some(workbook::Sheet { name, text, rivals }) = workbook::sheet_for(bytes, schema)? {
        let mut parsed = read(&Table::read(&text, schema)?)?;
        parsed.notes.insert(0, format!("read the sheet {}", quoted(&name)));
        let unread =
            rivals.iter().map(|rival| format!("the sheet {} has such a header too, but is not read", quoted(rival)));
        parsed.warnings.extend(WarningKind::Unused, unread);
        return Ok(parsed);
    }
    let mut parsed = read_text(bytes, |text| read(&Table::read(text, schema)?))?;
    let encoding = encoding_of(bytes).name();
    if !encoding.starts_with("UTF") {
        parsed.notes.push(format!("read the names as {encoding}; if they look wrong, save the file as UTF-8"));
    }
    Ok(parsed)
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

/// Runs of spaces that align columns are one separator.
fn fields(record: &StringRecord, separator: u8) -> Vec<String> {
    let trimmed = record.iter().map(|field| field.trim_matches(is_blank));
    trimmed.filter(|field| separator != b' ' || !field.is_empty()).map(str::to_owned).collect()
}

impl<'a> Table<'a> {
    /// The table under the first line that is a header by `schema`. No known column may come twice.
    pub fn read(text: &'a str, schema: &'static Schema) -> Result<Self, InputError> {
        let Schema { pairs, known, remedy, .. } = *schema;
        let filled =
            || lines(text).filter(|line| !line.text.chars().all(|symbol| is_blank(symbol) || ",;\"".contains(symbol)));
        let whole = Line { number: 1, text };
        let as_header = |line: Line<'a>| {
            let rest = &text[whole.offset_of(line.text)..];
            let end = lines(rest).nth(MOST_WRAPPED_LINES).map_or(text.len(), |later| whole.offset_of(later.text));
            let head = &text[whole.offset_of(line.text)..end];
            b",;\t| ".iter().find_map(|&separator| {
                let record = reader(head, separator).into_records().next()?.ok()?;
                let columns = schema.columns(fields(&record, separator));
                // Among the words of a title, the names could occur by chance.
                let is_prose = separator == b' '
                    && 2 * columns.iter().filter(|column| schema.knows(column)).count() <= columns.len();
                let has = |wanted: &&str| columns.iter().any(|column| column.name == *wanted);
                (pairs.iter().any(|pair| pair.iter().all(has)) && !is_prose).then_some((line, separator, columns))
            })
        };
        let Some((header, separator, columns)) = filled().take(HEADER_SEARCH).find_map(as_header) else {
            return Err(filled().next().map_or(InputError::new("the file is empty", remedy), |line| {
                line.error(0, "there is no header", remedy)
            }));
        };
        if let Some(name) = known.iter().find(|&&name| columns.iter().filter(|column| column.name == name).count() > 1)
        {
            return Err(header.error(0, format!("the column '{name}' comes twice"), "remove or rename one of them"));
        }
        let titles =
            filled().take_while(|line| line.number < header.number).filter(|line| !line.text.starts_with("sep="));
        let mut table = Self {
            schema,
            header,
            columns,
            separator,
            rows: Vec::new(),
            notes: titles.map(|line| line.skipped()).collect(),
        };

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

    pub fn get(&'a self, row: &'a Row<'a>, name: &'a str) -> Option<Field<'a>> {
        let column = self.columns.iter().position(|column| column.name == name)?;
        let text = row.fields.get(column).filter(|text| !text.is_empty())?;
        let Column { unit, remark, .. } = &self.columns[column];
        Some(Field { text, name, unit: *unit, remark, row, column })
    }

    /// A value that `what`, the row's subject, cannot do without.
    pub fn require(&'a self, row: &'a Row<'a>, name: &'a str, what: &str) -> Result<Field<'a>, InputError> {
        if !self.has(name) {
            let remedy = self.near_misses(&[name]).pop().map_or(self.schema.remedy.to_owned(), |near| {
                format!("if {near} is that column, head it '{name}', perhaps with a unit such as m or ft")
            });
            return Err(self.header.error(0, format!("there is no column '{name}'"), remedy));
        }
        self.get(row, name).ok_or_else(|| row.error(format!("{what} has no {name}"), "fill it in"))
    }

    fn has(&self, name: &str) -> bool {
        self.columns.iter().any(|column| column.name == name)
    }

    /// The headings, such as `range (km)`, that start with one of `names` but stand in for no such column.
    fn near_misses(&self, names: &[&str]) -> Vec<String> {
        let is_missing = |name: &str| names.contains(&name) && !self.has(name);
        let is_near = |column: &&Column| {
            column.name.split(|symbol: char| !symbol.is_alphanumeric()).next().is_some_and(is_missing)
        };
        self.columns.iter().filter(is_near).map(|column| quoted(&column.name)).collect()
    }

    fn is_extra(&self, column: &Column) -> bool {
        !column.name.is_empty() && !self.schema.knows(column)
    }

    /// Whether `field` may be the thousands of a number whose comma pushed the rest into an unknown column.
    pub fn may_be_split(&self, field: Field) -> bool {
        let next = field.column + 1;
        let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let rest = field.row.fields.get(next).and_then(|text| text.split('.').next());
        self.separator == b','
            && self.columns.get(next).is_some_and(|column| self.is_extra(column))
            && rest.is_some_and(|rest| rest.len() == 3 && is_digits(rest))
            && !field.text.contains(['.', ','])
            && field.text.matches(|symbol: char| symbol.is_ascii_digit()).count() <= 2
    }

    /// The row's values in the columns that are not known.
    pub fn extras(&self, row: &Row) -> Extras {
        let value = |place: usize| row.fields.get(place).map_or("", |text| unescaped(text)).to_owned();
        let extras = self.columns.iter().enumerate().filter(|(_, column)| self.is_extra(column));
        extras.map(|(place, column)| (unescaped(&column.heading).to_owned(), value(place))).collect()
    }

    /// A note on the columns that are not known, if there are any.
    pub fn note_on_extras(&self) -> Option<String> {
        let extras = self.columns.iter().filter(|column| self.is_extra(column));
        let names: Vec<String> = extras.map(|column| quoted(&column.name)).collect();
        let columns = if names.len() == 1 { "column" } else { "columns" };
        (!names.is_empty()).then(|| format!("ignored the {columns} {}", names.join(", ")))
    }

    /// `value`, which was read from this table, with what the user should hear about the reading. A heading
    /// that nearly names one of the `optional` columns earns a warning.
    pub fn parsed<T>(&self, value: T, optional: &[&str]) -> Parsed<T> {
        let mut parsed = Parsed::new(value, self.notes.clone());
        for heading in self.near_misses(optional) {
            let units = "degrees, m, cm, mm, ft or cells";
            let warning = format!("the column {heading} is not used: a heading is a name and perhaps a unit ({units})");
            parsed.warnings.push(WarningKind::Unused, warning);
        }
        parsed
    }
}
