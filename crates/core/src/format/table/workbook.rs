//! A table from a workbook: the sheet is turned into CSV, and read as that.

use std::io::Cursor;

use calamine::{Data, Range, Reader, open_workbook_auto_from_rs};

use super::{Schema, Table};
use crate::run::InputError;
use crate::text::quoted;

/// The sheet's name, and its text. It is the first with the schema's header, of those that are named for it if any are.
/// `None` if `bytes` are no workbook.
pub(super) fn sheet_for(bytes: &[u8], schema: &'static Schema) -> Result<Option<(String, String)>, InputError> {
    let Ok(mut workbook) = open_workbook_auto_from_rs(Cursor::new(bytes)) else { return Ok(None) };
    let mut names = workbook.sheet_names();
    names.sort_by_key(|name| !name.to_lowercase().contains(schema.subject));
    for name in names {
        let damaged =
            |error| InputError::new(format!("the sheet {} cannot be read: {error}", quoted(&name)), "save it as CSV");
        let text = as_csv(&workbook.worksheet_range(&name).map_err(damaged)?);
        if Table::read(&text, schema).is_ok() {
            return Ok(Some((name, text)));
        }
    }
    Err(InputError::new("no sheet of the workbook has a header", schema.remedy))
}

/// Each row keeps its number as a line, so that an error can name it.
fn as_csv(cells: &Range<Data>) -> String {
    let mut text = "\n".repeat(cells.start().map_or(0, |(row, _)| row as usize));
    let field = |cell: &Data| match cell {
        // A spreadsheet shows 15 digits, which hides the noise of its formulas.
        Data::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
        other => format!("\"{}\"", other.to_string().replace('"', "\"\"").replace(['\n', '\r'], " ")),
    };
    for row in cells.rows() {
        text += &Vec::from_iter(row.iter().map(field)).join(",");
        text.push('\n');
    }
    text
}
