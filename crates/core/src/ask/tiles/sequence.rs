//! The counts for a family of boards.

use std::io::{self, Write};
use std::ops::{ControlFlow, RangeInclusive};

use serde::Serialize;

use super::count_keys::CountKeys;
use super::echo::describe_pieces;
use super::figure::{Figure, Kind, Side};
use crate::Count;
use crate::ask::answer::write_object;
use crate::ask::{Answer, Status, TextStyle};
use crate::run::{Error, InputError, Run};
use crate::tiles::lattice::Equivalence;
use crate::tiles::{Counting, Lattice, Pieces, Puzzle, Wrap};

/// A puzzle for each value of N.
#[derive(Debug)]
pub(super) struct Family {
    pub figure: Figure,
    pub pieces: Pieces,
    pub gaps: bool,
    pub wrap: Option<Wrap>,
}

impl Family {
    fn puzzle(&self, n: usize) -> Result<Puzzle, InputError> {
        let board = self.figure.board(self.pieces.lattice(), n)?;
        Puzzle::new(board, self.pieces.clone()).gaps(self.gaps).wrapped(self.wrap)
    }

    /// Refuses seams that suit no puzzle of the family. A board that has room for any piece stands for the larger ones.
    pub fn check(&self, sizes: &RangeInclusive<usize>) -> Result<(), InputError> {
        if self.wrap.is_some() {
            let ample = self.pieces.ample_lines().clamp(*sizes.start(), *sizes.end());
            self.puzzle(ample)?;
        }
        Ok(())
    }

    /// The row which, repeated N times, has the count of each rectangle, if there is one.
    fn repeated_row(&self) -> Result<Option<Puzzle>, InputError> {
        Ok(match (self.pieces.lattice(), &self.figure.sides[..]) {
            (Lattice::Square | Lattice::Hex, [Side::N, Side::Fixed(_)]) if self.wrap != Some(Wrap::Torus) => {
                Some(self.puzzle(1)?)
            }
            (Lattice::Square, [Side::Fixed(_), Side::N]) if self.wrap.is_none() => {
                Some(Puzzle::of(self.puzzle(1)?.residual.transposed()))
            }
            _ => None,
        })
    }
}

/// A family of boards that is ready to be counted, under the run that it was asked with.
#[derive(Debug)]
pub struct Sequence {
    pub(super) family: Family,
    pub(super) sizes: RangeInclusive<usize>,
    pub(super) counting: Counting,
    /// The piece to count by.
    pub(super) by: Option<usize>,
    pub(super) run: Run,
}

impl Sequence {
    /// What was asked, in a few lines, so that a misread list shows.
    pub fn echo(&self) -> Vec<String> {
        vec![describe_pieces(&self.family.pieces)]
    }

    /// Hands `sink` each term as soon as it is known, until it breaks off. A term's text is a line of an OEIS b-file.
    pub fn count(&self, mut sink: impl FnMut(&dyn Answer) -> ControlFlow<()>) -> Result<(), Error> {
        self.each_term(|n, keys| sink(&self.term(n, keys)))
    }

    /// The same, with each term as its N and its count.
    pub fn count_values(&self, mut sink: impl FnMut(usize, Count) -> ControlFlow<()>) -> Result<(), Error> {
        self.each_term(|n, keys| sink(n, keys.count.0))
    }

    fn each_term(&self, mut give: impl FnMut(usize, CountKeys) -> ControlFlow<()>) -> Result<(), Error> {
        let is_plain = self.counting.equivalence == Equivalence::None && self.by.is_none();
        let row = if is_plain { self.family.repeated_row()? } else { None };
        // A repeated row gives every term but the empty board's.
        let one_by_one = if row.is_some() { *self.sizes.start()..=0 } else { self.sizes.clone() };
        for n in one_by_one {
            if give(n, CountKeys::of(&self.family.puzzle(n)?, self.counting, self.by, &self.run)?).is_break() {
                return Ok(());
            }
        }
        let Some(row) = row else { return Ok(()) };
        row.count_by_any_height(self.sizes.clone(), self.counting, &self.run, |n, count| {
            give(n, CountKeys::new(&count, self.counting))
        })
    }

    fn term(&self, n: usize, keys: CountKeys) -> Term {
        let figure = &self.family.figure;
        let has_sides = matches!(figure.kind, Kind::Rect | Kind::Box);
        let side = |index: usize| figure.sides.get(index).filter(|_| has_sides).map(|side| side.at(n));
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
            Some(counts) => {
                writeln!(out, "{} {}", self.n, Vec::from_iter(counts.iter().map(ToString::to_string)).join(" "))
            }
            None => writeln!(out, "{} {}", self.n, self.keys.count),
        }
    }
}
