use std::fmt;
use std::io::{self, Write};

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};
use serde::Serialize;

use super::Setting;
use super::echo::describe_pieces;
use super::figure::{Figure, Kind, Side};
use crate::ask::answer::write_object;
use crate::ask::asking::Asking;
use crate::ask::options::options;
use crate::ask::{Answer, FrontEnd, Question, Status, TextStyle};
use crate::engine::recurrence::{Fraction, Series};
use crate::run::{Error, InputError, Run};
use crate::tiles::family::{Room, Scope};
use crate::tiles::{Instance, Pieces};

options! {
    /// Gives the shortest linear recurrence of a strip's counts, proven, with their generating function in lowest terms.
    ///
    /// The setting has a rectangle or a box with one growing side, as in `6xN`, and unlimited pieces.
    #[serde(deny_unknown_fields)]
    pub struct Recurrence {
        /// For this strip and its pieces.
        fn new(#[serde(flatten)] setting: Setting);
        /// Let cells stay bare.
        gaps: bool => Switch,
    }
}

/// The number of the one side that grows, with its factor and its offset.
fn growing_side(figure: &Figure) -> Option<(usize, usize, usize)> {
    let is_a_strip = matches!(figure.kind, Kind::Rect | Kind::Box)
        && figure.sides.iter().filter(|side| side.is_growing()).count() == 1;
    let axis =
        figure.sides.iter().position(|side| side.is_growing()).filter(|_| is_a_strip && figure.sizes.is_none())?;
    let side = figure.sides[axis];
    Some((axis, side.at(1) - side.at(0), side.at(0)))
}

impl Question for Recurrence {
    type Answer = GeneratingFunction;

    fn ask(mut self, run: &Run, front_end: &dyn FrontEnd) -> Result<Self::Answer, Error> {
        let asking = Asking::new(run, front_end);
        let no_strip = || {
            InputError::new(
                "a recurrence needs a strip with one side that grows",
                "write `rect=6xN`, `rect=3x2N` or `box=2x2xN`",
            )
        };
        let (mut figure, lattice) = self.setting.read_figure()?.ok_or_else(no_strip)?;
        figure.require_start_at(0).map_err(|error| error.with_more_remedy("a series starts at 0"))?;
        let (axis, stride, first) = growing_side(&figure).ok_or_else(no_strip)?;
        let lengths = [0, 1].map(|own| if own == axis { usize::MAX } else { figure.sides[own].at(0) });
        let scope = Scope { room: Room::Frame(lengths), ..Scope::default() };
        let pieces = self.setting.stock().load(lattice, scope, &asking)?;
        figure.sides[axis] = Side::Fixed(pieces.ample_lines());
        let instance = Instance::new(figure.board(lattice, 0)?, pieces).gaps(self.gaps).wrapped(self.setting.wrap)?;

        let run = &asking.begin_solving();
        let series = Series { strip: instance.strip(axis, run)?, first, stride };
        let fraction = series.fraction(run)?;
        let growth = if fraction.denominator.len() > 1 { series.growth(run)? } else { 0.0 };
        Ok(GeneratingFunction { pieces: instance.pieces, fraction, growth })
    }
}

/// The series whose term N is the count of a strip. Its text pastes into the OEIS.
#[derive(Clone, Debug)]
pub struct GeneratingFunction {
    pieces: Pieces,
    fraction: Fraction,
    growth: f64,
}

/// A whole number of any size and either sign. It is displayed in decimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Coefficient(BigInt);

impl Coefficient {
    /// The number, if it fits.
    pub fn to_i128(&self) -> Option<i128> {
        i128::try_from(&self.0).ok()
    }

    /// Its bytes in two's complement, least significant first, for any big-integer type to read.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_signed_bytes_le()
    }
}

impl fmt::Display for Coefficient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// As in `1 - 5*x^2`, from each coefficient with what it multiplies. The constant's is empty.
fn sum(terms: impl Iterator<Item = (BigInt, String)>) -> String {
    let mut text = String::new();
    for (coefficient, factor) in terms.filter(|(coefficient, _)| !coefficient.is_zero()) {
        text += match (text.is_empty(), coefficient.is_negative()) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        let size = coefficient.abs();
        text += &match factor.as_str() {
            "" => size.to_string(),
            _ if size.is_one() => factor,
            _ => format!("{size}*{factor}"),
        };
    }
    if text.is_empty() { "0".to_owned() } else { text }
}

/// In brackets, if it has several terms.
fn polynomial(coefficients: &[BigInt]) -> String {
    let power = |exponent: usize| match exponent {
        0 => String::new(),
        1 => "x".to_owned(),
        _ => format!("x^{exponent}"),
    };
    let text = sum(coefficients.iter().cloned().zip((0..).map(power)));
    if text.contains(' ') { format!("({text})") } else { text }
}

impl Answer for GeneratingFunction {
    fn status(&self) -> Status {
        Status::Solved
    }

    fn headline(&self) -> Option<String> {
        Some(self.summary())
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Keys {
            numerator: Vec<String>,
            denominator: Vec<String>,
            growth_rate: f64,
        }
        let Fraction { numerator, denominator } = &self.fraction;
        let [numerator, denominator] =
            [numerator, denominator].map(|list| list.iter().map(BigInt::to_string).collect());
        write_object(out, self.status(), Keys { numerator, denominator, growth_rate: self.growth_rate() })
    }

    fn write_text(&self, out: &mut dyn Write, style: TextStyle) -> io::Result<()> {
        let Fraction { numerator, denominator } = &self.fraction;
        let order = denominator.len() - 1;
        if !style.quiet {
            writeln!(out, "{}", describe_pieces(&self.pieces))?;
        }
        let divisor = if order == 0 { String::new() } else { format!("/{}", polynomial(denominator)) };
        writeln!(out, "G.f.: {}{divisor}.", polynomial(numerator))?;
        let earlier =
            denominator.iter().enumerate().skip(1).map(|(back, coefficient)| (-coefficient, format!("a(n-{back})")));
        writeln!(out, "a(n) = {} for n >= {}.", sum(earlier), order.max(numerator.len()))?;
        writeln!(out, "{}", self.summary())
    }
}

impl GeneratingFunction {
    /// The numerator's coefficients, from the constant up.
    pub fn numerator(&self) -> Vec<Coefficient> {
        self.fraction.numerator.iter().cloned().map(Coefficient).collect()
    }

    /// The denominator's, of which the first is 1. The others, negated, are those of the recurrence.
    pub fn denominator(&self) -> Vec<Coefficient> {
        self.fraction.denominator.iter().cloned().map(Coefficient).collect()
    }

    fn summary(&self) -> String {
        let order = self.fraction.denominator.len() - 1;
        let growth = self.growth_rate();
        format!("Order {order}, proven shortest. The growth rate is about {growth} for each step of n.")
    }

    /// The factor that the terms come to grow by, to ten digits.
    pub fn growth_rate(&self) -> f64 {
        format!("{:.9e}", self.growth).parse().unwrap_or(self.growth)
    }
}
