//! `--rect`: one rectangle, or a family of them.

use std::ops::RangeInclusive;
use std::str::FromStr;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Fixed(usize),
    /// This multiple of N.
    Growing(usize),
}

impl Side {
    pub fn at(self, n: usize) -> usize {
        match self {
            Self::Fixed(length) => length,
            Self::Growing(factor) => factor.saturating_mul(n),
        }
    }
}

#[derive(Clone)]
pub struct Rect {
    pub rows: Side,
    pub cols: Side,
    /// The values of N, if a side gave them as a range.
    pub sizes: Option<RangeInclusive<usize>>,
}

pub fn sizes(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let ends = text
        .split_once("..")
        .and_then(|(first, last)| Some(first.parse().ok()?..=last.trim_start_matches('=').parse().ok()?));
    ends.filter(|sizes| !sizes.is_empty()).ok_or("give a rising range, as in 1..20")
}

impl FromStr for Rect {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORMS: &str = "write ROWSxCOLS, as in 6x10; for a sequence, 6x1..500, or NxN with --sizes";
        let (rows, cols) = text.split_once(['x', 'X', '×']).ok_or(FORMS)?;
        let mut range = None;
        let mut side = |text: &str| match text.strip_suffix(['N', 'n']) {
            Some("") => Ok(Side::Growing(1)),
            Some(factor) => factor.parse().map(Side::Growing).map_err(|_| FORMS),
            None if text.contains("..") && range.is_none() => {
                range = Some(sizes(text)?);
                Ok(Side::Growing(1))
            }
            None => text.parse().map(Side::Fixed).map_err(|_| FORMS),
        };
        Ok(Self { rows: side(rows.trim())?, cols: side(cols.trim())?, sizes: range })
    }
}
