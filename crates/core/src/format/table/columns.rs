//! The columns that a kind of table has, and the headings that people give them.

use crate::format::length::Unit;

pub(in crate::format) struct Schema {
    /// What a workbook's sheet of them may have in its name.
    #[cfg_attr(not(feature = "workbooks"), allow(dead_code))]
    pub subject: &'static str,
    /// A header has both columns of one of these.
    pub pairs: &'static [[&'static str; 2]],
    pub known: &'static [&'static str],
    /// Other headings, without spaces, for a known column that has no heading of its own.
    pub aliases: &'static [(&'static str, &'static str)],
    /// What to do about a missing header.
    pub remedy: &'static str,
}

pub(super) struct Column {
    pub heading: String,
    /// In lower case, and without its unit.
    pub name: String,
    pub unit: Option<Unit>,
    /// What the heading has in brackets.
    pub remark: String,
}

/// These columns have no unit of length, so they may say anything in brackets, such as a currency.
const UNITLESS: [&str; 6] = ["price", "pixels", "density", "required", "watts", "mbps"];

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty())
}

impl Column {
    /// Splits a heading such as `Range (m)` or `range_cells` into its name and its unit.
    fn headed(heading: String) -> Self {
        let lower = heading.to_lowercase();
        let (name, unit) = match Vec::from_iter(words(&lower))[..] {
            ["column"] => ("col", None),
            [name] | [name, "deg" | "degrees"] => (name, None),
            [name, unit] if Unit::named(unit).is_some() => (name, Unit::named(unit)),
            _ => (lower.as_str(), None),
        };
        let remark = heading.split(['(', '[', ')', ']']).nth(1).unwrap_or("").trim().to_owned();
        Self { name: name.to_owned(), unit, remark, heading }
    }

    /// Whether what it says in brackets may be said of the column `name`.
    fn has_remark_for(&self, name: &str) -> bool {
        let is_angle = matches!(self.remark.to_lowercase().as_str(), "" | "°" | "deg" | "degrees");
        is_angle || Unit::named(&self.remark).is_some() || UNITLESS.contains(&name)
    }
}

impl Schema {
    pub(super) fn columns(&self, headings: Vec<String>) -> Vec<Column> {
        let mut columns: Vec<Column> = headings.into_iter().map(Column::headed).collect();
        for &(alias, name) in self.aliases {
            let goes_by_it = |column: &Column| {
                let before_brackets = column.heading.split(['(', '[']).next().unwrap_or("").to_lowercase();
                let is_alias = column.name == alias || String::from_iter(words(&before_brackets)) == alias;
                is_alias && !self.knows(column) && column.has_remark_for(name)
            };
            if columns.iter().all(|column| column.name != name)
                && let Some(column) = columns.iter_mut().find(|column| goes_by_it(column))
            {
                column.name = name.to_owned();
                column.unit = column.unit.or(Unit::named(&column.remark));
            }
        }
        columns
    }

    pub(super) fn knows(&self, column: &Column) -> bool {
        self.known.contains(&column.name.as_str())
    }

    /// Whether a column under `heading` would be read.
    pub fn reads(&self, heading: &str) -> bool {
        self.knows(&Column::headed(heading.to_owned()))
    }
}
