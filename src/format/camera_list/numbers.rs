//! Tells decimals from thousands in a table.

use crate::cameras::Plan;
use crate::format::length::{Length, ambiguity, grouping_mark};
use crate::format::table::{Field, Table};
use crate::run::InputError;

pub(super) const FIGURES: [&str; 5] = ["x", "y", "heading", "fov", "range"];

/// Reads a table's lengths, knowing how the rest of the table writes decimals.
pub(super) struct Numbers<'a> {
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
    pub fn of(table: &'a Table<'a>, plan: &'a Plan) -> Self {
        let mut decimals = Vec::new();
        for column in FIGURES {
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
