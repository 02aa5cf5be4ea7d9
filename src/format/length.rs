//! Numbers and lengths as people type them.

use std::str::FromStr;

use super::text::{half_width, is_blank, quoted};
use crate::cameras::Plan;
use crate::run::InputError;

/// A finite number, with a decimal point or a decimal comma.
pub(super) fn number(text: &str) -> Option<f64> {
    let plain = |symbol| match half_width(symbol) {
        ',' => '.',
        '−' | '–' => '-',
        other => other,
    };
    let plain: String = text.trim_matches(is_blank).chars().map(plain).collect();
    plain.parse().ok().filter(|number: &f64| number.is_finite())
}

/// The mark in a number such as 3,500 or 3.500, which may set off thousands as well as decimals.
pub(super) fn grouping_mark(text: &str) -> Option<char> {
    let plain: String = text.chars().map(half_width).collect();
    let digits = plain.trim_matches(|symbol: char| !symbol.is_ascii_digit() && !matches!(symbol, '.' | ','));
    let (whole, fraction) = digits.split_once(['.', ','])?;
    let is_grouped = (1..=3).contains(&whole.len()) && !whole.starts_with('0') && fraction.len() == 3;
    is_grouped.then(|| char::from(digits.as_bytes()[whole.len()]))
}

/// The error for such a number, where both readings make sense.
pub(super) fn ambiguity(text: &str, mark: char) -> InputError {
    let text = text.trim_matches(is_blank);
    let thousands = text.replace(|symbol| half_width(symbol) == mark, "");
    InputError::new(
        format!("{} is ambiguous: the '{mark}' may set off thousands or decimals", quoted(text)),
        format!("write {} for thousands, or give more or fewer than three decimals", quoted(&thousands)),
    )
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unit {
    /// So many metres.
    Metric(f64),
    Cells,
}

impl Unit {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name.to_lowercase().as_str() {
            "m" | "metre" | "metres" | "meter" | "meters" => Self::Metric(1.0),
            "cm" => Self::Metric(0.01),
            "mm" => Self::Metric(0.001),
            "ft" | "feet" => Self::Metric(0.3048),
            "cell" | "cells" | "px" => Self::Cells,
            _ => return None,
        })
    }
}

/// A length such as `10m`, `40cells` or `7.5`.
///
/// A bare number is metres on a plan with a scale, cells on a text plan without one, and refused on an image without one.
///
/// ```
/// use gridcover::cameras::Plan;
/// use gridcover::format::Length;
///
/// let plan = Plan::from_fn(4, 4, |_| true)?.with_scale(0.25)?;
/// assert_eq!("10".parse::<Length>()?.in_cells(&plan)?, 40.0);
/// assert_eq!("10cells".parse::<Length>()?.in_cells(&plan)?, 10.0);
/// # Ok::<(), gridcover::run::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length {
    pub(super) amount: f64,
    pub(super) unit: Option<Unit>,
}

impl Length {
    /// May be zero or negative, as a coordinate may.
    pub(super) fn signed(text: &str) -> Option<Self> {
        let text = text.trim_matches(is_blank);
        let (digits, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
        Some(Self { amount: number(digits)?, unit: if unit.is_empty() { None } else { Some(Unit::named(unit)?) } })
    }

    /// Taking a bare number for metres. `None` if it is in cells.
    pub(super) fn metres(self) -> Option<f64> {
        match self.unit.unwrap_or(Unit::Metric(1.0)) {
            Unit::Metric(metres) => Some(self.amount * metres),
            Unit::Cells => None,
        }
    }

    /// Whether its unit is so short that lengths in it usually run to thousands.
    pub(super) fn has_short_unit(self) -> bool {
        matches!(self.unit, Some(Unit::Metric(..0.1)))
    }

    /// The length in cells of `plan`.
    pub fn in_cells(self, plan: &Plan) -> Result<f64, InputError> {
        match (self.metres(), plan.scale()) {
            (Some(metres), Some(scale)) => Ok(metres / scale),
            (Some(_), None) if self.unit.is_some() || plan.is_picture => Err(InputError::new(
                format!("the plan has no scale, so the length {} has no meaning on it", self.amount),
                format!("give --scale or --width, or write the length as {}cells", self.amount),
            )),
            _ => Ok(self.amount),
        }
    }
}

impl FromStr for Length {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let refusal =
            || InputError::new(format!("{} is not a positive length", quoted(text)), "write it as in 10m or 40cells");
        let length = Self::signed(text).filter(|length| length.amount > 0.0).ok_or_else(refusal)?;
        match grouping_mark(text) {
            Some(mark) if length.has_short_unit() => Err(ambiguity(text, mark)),
            _ => Ok(length),
        }
    }
}
