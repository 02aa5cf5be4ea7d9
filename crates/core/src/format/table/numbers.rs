//! Tells decimals from thousands in a table.

use crate::cameras::Plan;
use crate::format::length::{Length, UNLIMITED, ambiguity, grouping_mark};
use crate::format::table::{Field, Table};
use crate::run::InputError;

/// Reads a table's lengths, knowing how the rest of the table writes decimals.
pub(in crate::format) struct Numbers<'a> {
    pub table: &'a Table<'a>,
    pub plan: &'a Plan,
    /// The figures whose mark sets off decimals, since it cannot set off thousands. One is kept of each kind.
    decimals: Vec<Decimal>,
}

#[derive(PartialEq)]
struct Decimal {
    column: &'static str,
    mark: char,
    has_three_places: bool,
}

impl<'a> Numbers<'a> {
    /// `figures` are the columns that may hold decimals.
    pub fn of(table: &'a Table<'a>, plan: &'a Plan, figures: &[&'static str]) -> Self {
        let mut decimals = Vec::new();
        for &column in figures {
            let fields = table.rows.iter().filter_map(|row| table.get(row, column));
            for field in fields.filter(|field| grouping_mark(field.text).is_none()) {
                for mark in ['.', ','] {
                    let Some((_, places)) = field.text.split_once(mark) else { continue };
                    let has_three_places = places.bytes().take_while(u8::is_ascii_digit).count() == 3;
                    let decimal = Decimal { column, mark, has_three_places };
                    if !decimals.contains(&decimal) {
                        decimals.push(decimal);
                    }
                }
            }
        }
        Self { table, plan, decimals }
    }

    /// The field's length in its own unit or its column's, if it is one. It may be zero or negative.
    pub fn length(&self, field: Field) -> Result<Option<Length>, InputError> {
        let Some(length) = Length::signed(field.text) else { return Ok(None) };
        let length = Length { unit: length.unit.or(field.unit), ..length };
        match grouping_mark(field.text) {
            Some(mark) if self.could_be_thousands(length, field.name, mark) => {
                Err(field.blame(ambiguity(field.text, mark)))
            }
            _ => Ok(Some(length)),
        }
    }

    /// A camera's range in cells, unless it is unlimited.
    pub fn range(&self, field: Field) -> Result<Option<f64>, InputError> {
        let is_unlimited = [UNLIMITED, "none", "inf", "∞"].iter().any(|word| word.eq_ignore_ascii_case(field.text));
        match self.length(field)? {
            _ if is_unlimited => Ok(None),
            Some(length) if length.amount > 0.0 => {
                length.in_cells(self.plan).map(Some).map_err(|error| field.blame(error))
            }
            _ => Err(field.refusal("a positive length", "write it as in 10m or 40cells")),
        }
    }

    /// Above the floor, in metres.
    pub fn height(&self, field: Field) -> Result<f64, InputError> {
        let metres = self.length(field)?.and_then(Length::in_metres).filter(|&metres| metres >= 0.0);
        metres.ok_or_else(|| field.refusal("a height", "write it as in 2.8 or 280cm, or leave it empty"))
    }

    fn could_be_thousands(&self, length: Length, column: &str, mark: char) -> bool {
        let mut witnesses = self.decimals.iter().filter(|decimal| decimal.mark == mark);
        // Thousandths of a millimetre are so odd that it takes a like figure to vouch for them.
        if length.has_short_unit() {
            return !witnesses.any(|decimal| decimal.column == column || decimal.has_three_places);
        }
        if witnesses.next().is_some() {
            return false;
        }
        // Where commas separate the values, a point is a decimal point. That is how gridcover itself writes.
        let is_usual_decimal = mark == '.' && self.table.separator == b',';
        let extent = 2.0 * (self.plan.rows() + self.plan.cols()) as f64;
        let would_fit = length.in_cells(self.plan).is_ok_and(|cells| 1000.0 * cells.abs() <= extent);
        would_fit && !is_usual_decimal
    }
}
