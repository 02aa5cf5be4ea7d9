//! One rectangle, or a family of them, as people write it.

use std::ops::RangeInclusive;

use crate::ask::asking::in_setting;
use crate::format::text::quoted;
use crate::run::InputError;
use crate::tiles::Board;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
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

#[derive(Clone, Debug)]
pub(super) struct Rect {
    pub rows: Side,
    pub cols: Side,
    /// The values of N, if a side gave them as a range.
    pub sizes: Option<RangeInclusive<usize>>,
}

pub(super) fn read_sizes(text: &str) -> Result<RangeInclusive<usize>, InputError> {
    let ends = |(first, last): (&str, &str)| Some(first.parse().ok()?..=last.trim_start_matches('=').parse().ok()?);
    match text.split_once("..").and_then(ends) {
        Some(sizes) if !sizes.is_empty() => Ok(sizes),
        _ => Err(InputError::new(
            format!("{} is not a range of sizes", quoted(text)),
            "give a rising range, as in 1..20",
        )),
    }
}

impl Rect {
    pub fn read(text: &str) -> Result<Self, InputError> {
        let refusal = || {
            let remedy = "write ROWSxCOLS, as in 6x10; for a sequence, 6x1..500, or NxN with `sizes`";
            in_setting("rect")(InputError::new(format!("{} is not a rectangle", quoted(text)), remedy))
        };
        let mut sizes = None;
        let mut side = |text: &str| match text.strip_suffix(['N', 'n']) {
            Some("") => Ok(Side::Growing(1)),
            Some(factor) => factor.parse().map(Side::Growing).map_err(|_| refusal()),
            None if text.contains("..") && sizes.is_none() => {
                sizes = Some(read_sizes(text).map_err(in_setting("rect"))?);
                Ok(Side::Growing(1))
            }
            None => text.parse().map(Side::Fixed).map_err(|_| refusal()),
        };
        let (rows, cols) = text.split_once(['x', 'X', '×']).ok_or_else(refusal)?;
        Ok(Self { rows: side(rows.trim())?, cols: side(cols.trim())?, sizes })
    }

    pub fn is_family(&self) -> bool {
        matches!(self.rows, Side::Growing(_)) || matches!(self.cols, Side::Growing(_))
    }

    /// The board for one value of N. A single rectangle is the same for any.
    pub fn board(&self, n: usize) -> Result<Board, InputError> {
        if n == 0 && self.is_family() {
            // It has no cells, which one blocked cell stands for.
            return Board::from_fn(1, 1, |_| false);
        }
        Board::rectangle(self.rows.at(n), self.cols.at(n)).map_err(in_setting("rect"))
    }
}
