//! A table from a workbook: the sheet is turned into CSV, and read as that.

use std::io::Cursor;

use calamine::{Data, Range, Reader, SheetType, SheetVisible, Sheets, open_workbook_auto_from_rs};

use super::{Schema, Table};
use crate::run::InputError;
use crate::text::quoted;
use crate::words::listed;

/// What a workbook's lists may be of. A sheet that is named for one is not taken for another.
const SUBJECTS: [&str; 5] = ["camera", "site", "model", "zone", "extra"];

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

pub(super) struct Sheet {
    pub name: String,
    pub text: String,
    /// The other sheets that have such a header too.
    pub rivals: Vec<String>,
}

/// The visible sheet with the schema's header: the one that is named for its subject, or else the one with the most of its
/// columns. `None` if `bytes` are no workbook.
pub(super) fn sheet_for(bytes: &[u8], schema: &'static Schema) -> Result<Option<Sheet>, InputError> {
    let Ok(mut workbook) = open_workbook_auto_from_rs(Cursor::new(bytes)) else { return Ok(None) };
    let is_shown =
        |sheet: &&calamine::Sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet;
    let names = Vec::from_iter(workbook.sheets_metadata().iter().filter(is_shown).map(|sheet| sheet.name.clone()));
    let is_for = |name: &str, subject: &str| name.to_lowercase().contains(subject);
    let mut found = Vec::new();
    for name in names {
        let text = as_csv(&cells_of(&mut workbook, &name)?);
        let Ok(table) = Table::read(&text, schema) else { continue };
        let known = table.columns.iter().filter(|column| schema.knows(column)).count();
        let rank = if is_for(&name, schema.subject) { usize::MAX } else { known };
        found.push((rank, name, text));
    }
    let Some(best) = found.iter().map(|&(rank, ..)| rank).max() else {
        return Err(InputError::new("no sheet of the workbook has a header", schema.remedy));
    };
    let (mut chosen, others): (Vec<_>, Vec<_>) = found.into_iter().partition(|&(rank, ..)| rank == best);
    if chosen.len() > 1 {
        let names = listed(chosen.iter().map(|(_, name, _)| quoted(name)));
        let cause = format!("the sheets {names} could each be the list of {}s", schema.subject);
        return Err(InputError::new(cause, "put their rows on one sheet, or hide those that are not meant"));
    }
    let (_, name, text) = chosen.remove(0);
    require_values_of_formulas(&mut workbook, &name)?;
    let rivals = others.into_iter().map(|(_, name, _)| name);
    let rivals = rivals.filter(|name| !SUBJECTS.iter().any(|subject| is_for(name, subject))).collect();
    Ok(Some(Sheet { name, text, rivals }))
}

fn damaged(name: &str, error: impl std::fmt::Display) -> InputError {
    InputError::new(format!("the sheet {} cannot be read: {error}", quoted(name)), "save it as CSV")
}

/// A value that is merged down a column stands in each of its rows.
fn cells_of(workbook: &mut Workbook, name: &str) -> Result<Range<Data>, InputError> {
    let mut cells = workbook.worksheet_range(name).map_err(|error| damaged(name, error))?;
    let merges = match workbook {
        Sheets::Xlsx(workbook) => workbook.merge_cells_by_sheet_name(name).map_err(|error| damaged(name, error))?,
        Sheets::Xls(workbook) => workbook.merge_cells_by_sheet_name(name).map_err(|error| damaged(name, error))?,
        _ => Vec::new(),
    };
    let last_row = cells.end().map_or(0, |(row, _)| row);
    for merge in merges {
        let Some(value) = cells.get_value(merge.start).cloned() else { continue };
        for row in merge.start.0 + 1..=merge.end.0.min(last_row) {
            cells.set_value((row, merge.start.1), value.clone());
        }
    }
    Ok(cells)
}

/// A program that writes formulas leaves their values to the spreadsheet.
fn require_values_of_formulas(workbook: &mut Workbook, name: &str) -> Result<(), InputError> {
    let values = workbook.worksheet_range(name).map_err(|error| damaged(name, error))?;
    let formulas = workbook.worksheet_formula(name).map_err(|error| damaged(name, error))?;
    let (top, left) = formulas.start().unwrap_or_default();
    for (down, across, _) in formulas.used_cells() {
        let place = (top + down as u32, left + across as u32);
        if values.get_value(place).is_none_or(|value| *value == Data::Empty) {
            let cause = format!("a formula on row {} of the sheet {} has no value", place.0 + 1, quoted(name));
            return Err(InputError::new(cause, "open the workbook in a spreadsheet program, and save it"));
        }
    }
    Ok(())
}

/// Each row keeps its number as a line, so that an error can name it.
fn as_csv(cells: &Range<Data>) -> String {
    let mut text = "\n".repeat(cells.start().map_or(0, |(row, _)| row as usize));
    let field = |cell: &Data| match cell {
        Data::Float(number) => written(*number),
        other => format!("\"{}\"", other.to_string().replace('"', "\"\"").replace(['\n', '\r'], " ")),
    };
    for row in cells.rows() {
        text += &Vec::from_iter(row.iter().map(field)).join(",");
        text.push('\n');
    }
    text
}

fn written(number: f64) -> String {
    // A spreadsheet shows 15 digits, which hides the noise of its formulas.
    let text = format!("{number:.14e}").parse().unwrap_or(number).to_string();
    // Three decimals could be taken for thousands.
    if text.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3) { text + "0" } else { text }
}
