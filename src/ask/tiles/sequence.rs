//! The counts for a family of boards.

use std::io::{self, Write};
use std::ops::{ControlFlow, RangeInclusive};

use serde::Serialize;

use super::count::CountKeys;
use super::echo::describe_pieces;
use super::figure::{Figure, Kind, Side};
use crate::ask::answer::write_object;
use crate::ask::{Answer, Status, TextStyle};
use crate::run::{Error, Run};
use crate::tiles::lattice::Equivalence;
use crate::tiles::{Counting, Lattice, Puzzle};

/// A family of boards that is ready to be counted, under the run that it was asked with.
#[derive(Debug)]
pub struct Sequence {
    pub(super) figure: Figure,
    pub(super) sizes: RangeInclusive<usize>,
    pub(super) largest: Puzzle,
    pub(super) counting: Counting,
    /// The piece to count by.
    pub(super) by: Option<usize>,
    pub(super) run: Run,
}

impl Sequence {
    /// What was asked, in a few lines, so that a misread list shows.
    pub fn echo(&self) -> Vec<String> {
        vec![describe_pieces(self.largest.pieces())]
    }

    /// Hands `sink` each term as soon as it is known, until it breaks off. A term's text is a line of an OEIS b-file.
    pub fn count(&self, mut sink: impl FnMut(&dyn Answer) -> ControlFlow<()>) -> Result<(), Error> {
        let mut give = |n, keys| sink(&self.term(n, keys));
        let strip = self.strip();
        // A strip gives every term but the empty board's.
        let one_by_one = if strip.is_some() { *self.sizes.start()..=0 } else { self.sizes.clone() };
        for n in one_by_one {
            let puzzle = self
                .largest
                .on(self.figure.board(self.largest.board().lattice(), n)?)
                .wrapped(self.largest.board.space.wrap)?;
            if give(n, CountKeys::of(&puzzle, self.counting, self.by, &self.run)?).is_break() {
                return Ok(());
            }
        }
        let Some(strip) = strip else { return Ok(()) };
        strip.count_by_height(self.sizes.clone(), self.counting, &self.run, |n, count| {
            give(n, CountKeys::new(&count, self.counting))
        })
    }

    /// The board whose top N rows have the count of each rectangle, if there is one.
    fn strip(&self) -> Option<Puzzle> {
        let space = self.largest.board.space;
        if self.counting.equivalence != Equivalence::None || self.by.is_some() {
            return None;
        }
        match (space.lattice, &self.figure.sides[..]) {
            (Lattice::Square | Lattice::Hex, [Side::N, Side::Fixed(_)]) if !space.wraps_along(0) => {
                Some(self.largest.clone())
            }
            (Lattice::Square, [Side::Fixed(_), Side::N]) if space.wrap.is_none() => Some(self.largest.transposed()),
            _ => None,
        }
    }

    fn term(&self, n: usize, keys: CountKeys) -> Term {
        let has_sides = matches!(self.figure.kind, Kind::Rect | Kind::Box);
        let side = |index: usize| self.figure.sides.get(index).filter(|_| has_sides).map(|side| side.at(n));
        Term { n, rows: side(0), cols: side(1), layers: side(2), keys }
    }
}

#[derive(Serialize)]
struct Term {
    n: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cols: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    layers: Option<usize>,
    #[serde(flatten)]
    keys: CountKeys,
}

impl Answer for Term {
    fn status(&self) -> Status {
        Status::Solved
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        write_object(out, self.status(), self)
    }

    fn write_text(&self, out: &mut dyn Write, _: TextStyle) -> io::Result<()> {
        match &self.keys.counts {
            Some(counts) => writeln!(out, "{} {}", self.n, counts.join(" ")),
            None => writeln!(out, "{} {}", self.n, self.keys.count),
        }
    }
}
