//! Numbers and lengths as people type them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::text::{half_width, is_blank, quoted};
use crate::cameras::Plan;
use crate::cameras::quote::Tilt;
use crate::run::{InputError, InputErrorKind};

/// The range of a camera that sees without end.
pub(super) const UNLIMITED: &str = "unlimited";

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

/// Percentages between commas.
pub(super) fn percentages(text: &str) -> Option<Vec<f64>> {
    let percent = |text: &str| number(text.trim().trim_end_matches('%')).filter(|at| (0.0..=100.0).contains(at));
    text.split(',').map(percent).collect()
}

/// The feet in `12'6"`, `12'-6 1/2"`, `12'` or `1/4"`, with straight or curly marks.
fn feet_and_inches(text: &str) -> Option<f64> {
    let text = text.replace(['′', '’'], "'").replace(['″', '”'], "\"").replace("''", "\"");
    let unsigned = |text: &str| number(text).filter(|_| !text.contains(['-', '−', '–']));
    let (feet, inches) = match text.split_once('\'') {
        Some((feet, rest)) => (unsigned(feet)?, rest.strip_suffix('"').unwrap_or(rest)),
        None => (0.0, text.strip_suffix('"')?),
    };
    let words: Vec<&str> = inches.split([' ', '-']).filter(|word| !word.is_empty()).collect();
    let fraction = |word: &str| {
        let (top, bottom) = word.split_once('/')?;
        Some(unsigned(top)? / unsigned(bottom).filter(|&bottom| bottom > 0.0)?)
    };
    let inches = match words[..] {
        _ if text.starts_with('-') => return None,
        [] => 0.0,
        [word] => fraction(word).or(unsigned(word))?,
        [whole, part] => unsigned(whole)? + fraction(part)?,
        _ => return None,
    };
    Some(feet + inches / 12.0)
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

/// A height above the floor in metres, which may be 0.
pub(crate) fn read_height(text: &str) -> Result<f64, InputError> {
    const HIGHEST: f64 = 1000.0;
    let length = Length::signed(text);
    if let Some(mark) = grouping_mark(text).filter(|_| length.is_some_and(Length::has_short_unit)) {
        return Err(ambiguity(text, mark));
    }
    let metres = length.and_then(Length::in_metres).filter(|metres| (0.0..=HIGHEST).contains(metres));
    metres.ok_or_else(|| InputError::new(format!("{} is not a height", quoted(text)), "write it as in 2.8m or 9ft"))
}

/// An x and a y, as in `2.5,10`.
pub(crate) fn read_position_in_metres(text: &str) -> Result<[f64; 2], InputError> {
    let figures: Option<Vec<f64>> = text.split(',').map(|figure| Length::signed(figure)?.in_metres()).collect();
    let refusal =
        || InputError::new(format!("{} is not a position", quoted(text)), "give x and y in metres, as in 2.5,10");
    figures.and_then(|figures| figures.try_into().ok()).ok_or_else(refusal)
}

/// Tilts between commas, as in `usual,35`.
pub(crate) fn read_tilts(text: &str) -> Result<Vec<Tilt>, InputError> {
    const MOST: usize = 32;
    let tilt = |word: &str| match word.trim() {
        "usual" => Some(Tilt::USUAL),
        degrees => number(degrees).filter(|tilt| tilt.abs() <= 90.0).map(Tilt::Of),
    };
    let mut tilts = Vec::new();
    for word in text.split(',') {
        let refusal =
            || InputError::new(format!("{} is not a tilt", quoted(word)), TILT_REMEDY.to_owned() + ", or usual");
        let tilt = tilt(word).ok_or_else(refusal)?;
        if !tilts.contains(&tilt) {
            tilts.push(tilt);
        }
        if tilts.len() > MOST {
            return Err(InputError::new(format!("there are more than {MOST} tilts"), "offer fewer"));
        }
    }
    Ok(tilts)
}

pub(super) const TILT_REMEDY: &str = "give the degrees below the level, up to 90";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unit {
    /// So many metres.
    Metric(f64),
    Cells,
}

/// Each unit's names. The first is the one that is written.
const UNITS: [(&[&str], Unit); 6] = [
    (&["m", "metre", "metres", "meter", "meters"], Unit::METRES),
    (&["cm"], Unit::Metric(0.01)),
    (&["mm"], Unit::Metric(0.001)),
    (&["ft", "feet"], Unit::FEET),
    (&["in", "inch", "inches"], Unit::Metric(0.0254)),
    (&["cells", "cell", "px"], Unit::Cells),
];

impl Unit {
    const METRES: Self = Self::Metric(1.0);
    const FEET: Self = Self::Metric(0.3048);

    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        UNITS.iter().find(|(names, _)| names.contains(&name.as_str())).map(|&(_, unit)| unit)
    }

    fn name(self) -> &'static str {
        UNITS.iter().find(|&&(_, unit)| unit == self).map_or("", |(names, _)| names[0])
    }
}

/// A length such as `10m`, `12'6"`, `40cells` or `7.5`.
///
/// A bare number is metres on a plan with a scale, cells on a text plan without one, and refused on an image without one.
/// It is displayed and serialised as text that parses back.
///
/// ```
/// # use gridcover_core as gridcover;
/// use gridcover::cameras::Plan;
/// use gridcover::format::Length;
///
/// let plan = Plan::from_fn(4, 4, |_| true)?.with_scale(0.25)?;
/// assert_eq!("10".parse::<Length>()?.in_cells(&plan)?, 40.0);
/// assert_eq!("10cells".parse::<Length>()?.in_cells(&plan)?, 10.0);
/// assert_eq!(Length::metres(2.5)?, "2.5m".parse()?);
/// # Ok::<(), gridcover::run::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length {
    pub(super) amount: f64,
    pub(super) unit: Option<Unit>,
}

impl Length {
    /// A positive number of metres.
    pub fn metres(metres: f64) -> Result<Self, InputError> {
        Self::positive(metres, Some(Unit::METRES))
    }

    /// A positive number of cells.
    pub fn cells(cells: f64) -> Result<Self, InputError> {
        Self::positive(cells, Some(Unit::Cells))
    }

    fn positive(amount: f64, unit: Option<Unit>) -> Result<Self, InputError> {
        if amount > 0.0 && amount.is_finite() {
            return Ok(Self { amount, unit });
        }
        Err(InputError::new(format!("{amount} is not a positive length"), "give a number above 0"))
    }

    /// May be zero or negative, as a coordinate may.
    pub(super) fn signed(text: &str) -> Option<Self> {
        let text = text.trim_matches(is_blank);
        if let Some(feet) = feet_and_inches(text) {
            return Some(Self { amount: feet, unit: Some(Unit::FEET) });
        }
        let (digits, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
        Some(Self { amount: number(digits)?, unit: if unit.is_empty() { None } else { Some(Unit::named(unit)?) } })
    }

    /// Taking a bare number for metres. `None` if it is in cells.
    pub(crate) fn in_metres(self) -> Option<f64> {
        match self.unit.unwrap_or(Unit::METRES) {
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
        match (self.in_metres(), plan.scale()) {
            (Some(metres), Some(scale)) => Ok(metres / scale),
            (Some(_), None) if self.unit.is_some() || plan.is_picture => Err(InputError::new(
                format!("the plan has no scale, so the length {} has no meaning on it", self.amount),
                format!("give `scale` or `width`, or write the length as {}cells", self.amount),
            )
            .of_kind(InputErrorKind::NoScale)),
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

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let amount = self.amount.to_string();
        let is_ambiguous = self.has_short_unit() && grouping_mark(&amount).is_some();
        write!(f, "{amount}{}{}", if is_ambiguous { "0" } else { "" }, self.unit.map_or("", Unit::name))
    }
}

impl Serialize for Length {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Length {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected a length, as in \"10m\" or 7.5")]
        enum Written {
            Bare(f64),
            Text(String),
        }
        let length = match Written::deserialize(deserializer)? {
            Written::Bare(amount) => Self::positive(amount, None),
            Written::Text(text) => text.parse(),
        };
        length.map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn feet_and_inches_are_read_as_builders_write_them() {
        for text in ["12'6\"", "12'-6\"", "12′ 6″", "12.5'", "150\"", "12'6", "12' 5 2/2''"] {
            assert_eq!(text.parse::<Length>().unwrap().to_string(), "12.5ft", "{text}");
        }
        for text in ["'", "\"", "-6\"", "-1'6\"", "1'2'", "1' 2 3\"", "1/0\""] {
            assert!(text.parse::<Length>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_length_reads_back_from_its_text() {
        for text in ["7.5", "10 metres", "3.1250mm", "12,5cm", "40px", "6feet", "1e-7m"] {
            let length: Length = text.parse().unwrap();
            assert_eq!(length.to_string().parse(), Ok(length), "{text}");
        }
        for amount in [0.0, -1.0, f64::NAN, f64::INFINITY] {
            assert!(Length::metres(amount).is_err() && Length::cells(amount).is_err());
        }
    }
}
