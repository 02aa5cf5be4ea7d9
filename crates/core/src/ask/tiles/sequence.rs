//! An answer for each board of a range: its count, one tiling, or its best packing.

use std::io::{self, Write};
use std::ops::ControlFlow;

use serde::Serialize;

use super::count_keys::CountKeys;
use super::echo::describe_pieces;
use super::keys::tiling_keys;
use super::range::{Puzzles, TermKeys};
use super::{NoTiling, Packed};
use crate::Count;
use crate::ask::answer::write_object;
use crate::ask::{Answer, Status, TextStyle};
use crate::run::{Error, InputError, Outcome, Run};
use crate::tiles::lattice::Equivalence;
use crate::tiles::{Counting, Tiling};

/// A question about each board of a range. [`Find::has_range`](super::Find::has_range) and
/// [`Pack::has_range`](super::Pack::has_range) tell whether one is to be asked so.
///
/// ```
/// # use gridcover_core as gridcover;
/// use gridcover::ask::tiles::{Each, Find, Setting};
/// use gridcover::ask::{Question, Status};
/// use std::ops::ControlFlow;
///
/// let strips = Find::new(Setting::new().rect("2x1..6".to_owned()));
/// let mut tiled = 0;
/// Each(strips).ask(&Default::default(), &())?.count(|term| {
///     tiled += usize::from(term.status() == Status::Solved);
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(tiled, 2);
/// # Ok::<(), gridcover::run::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Each<Q>(pub Q);

/// What is wanted of each board.
#[derive(Clone, Copy, Debug)]
pub(super) enum Wanted {
    /// `by` is the piece to count by, among those of the last board.
    Count {
        counting: Counting,
        by: Option<usize>,
    },
    Tiling,
    Packing,
}

/// A range of boards that is ready to be answered, under the run that it was asked with.
#[derive(Debug)]
pub struct Sequence {
    pub(super) puzzles: Puzzles,
    pub(super) wanted: Wanted,
    pub(super) run: Run,
}

impl Sequence {
    /// What was asked, in a few lines, so that a misread list shows.
    pub fn echo(&self) -> Vec<String> {
        let mut line = describe_pieces(&self.puzzles.pieces);
        if self.puzzles.have_growing_pieces() && self.puzzles.pieces.unlisted.is_none() {
            line += &format!(" (where N is {})", self.puzzles.boards.sizes.end());
        }
        vec![line]
    }

    /// Hands `sink` each term as soon as it is known, until it breaks off. A term's text is one line, which for a count
    /// is that of an OEIS b-file.
    pub fn count(&self, mut sink: impl FnMut(&dyn Answer) -> ControlFlow<()>) -> Result<(), Error> {
        self.each_term(|n, value| sink(&Term { keys: self.puzzles.boards.keys(n), value }))
    }

    /// The same, with each term as its N and its count. It is an error if tilings or packings were asked for.
    pub fn count_values(&self, mut sink: impl FnMut(usize, Count) -> ControlFlow<()>) -> Result<(), Error> {
        let Wanted::Count { counting, by } = self.wanted else {
            return Err(InputError::new("these terms are not counts", "use `tiles count`").into());
        };
        self.each_count(counting, by, |n, keys| sink(n, keys.count.0))
    }

    fn each_term(&self, mut give: impl FnMut(usize, Value) -> ControlFlow<()>) -> Result<(), Error> {
        if let Wanted::Count { counting, by } = self.wanted {
            return self.each_count(counting, by, |n, keys| give(n, Value::Count(keys)));
        }
        let sizes = &self.puzzles.boards.sizes;
        for n in sizes.clone() {
            let puzzle = self.puzzles.at(n, &self.run)?;
            let value = if matches!(self.wanted, Wanted::Packing) {
                // A packing takes all the time that it is given, unless it is proven sooner.
                let terms_left = u32::try_from(sizes.end() - n + 1).unwrap_or(u32::MAX);
                Value::Packing(Packed { packing: puzzle.pack(&self.run.first_of(terms_left))? })
            } else {
                match puzzle.find(&self.run)? {
                    Outcome::Solved(tiling) => Value::Tiling(tiling),
                    Outcome::Infeasible(obstacle) => Value::NoTiling(NoTiling { puzzle, obstacle }),
                }
            };
            if give(n, value).is_break() {
                break;
            }
        }
        Ok(())
    }

    fn each_count(
        &self,
        counting: Counting,
        by: Option<usize>,
        mut give: impl FnMut(usize, CountKeys) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let sizes = self.puzzles.boards.sizes.clone();
        let is_plain = counting.equivalence == Equivalence::None && by.is_none();
        let row = if is_plain { self.puzzles.repeated_row(&self.run)? } else { None };
        // A repeated row gives every term but the empty board's.
        let one_by_one = if row.is_some() { *sizes.start()..=0 } else { sizes.clone() };
        for n in one_by_one {
            let puzzle = self.puzzles.at(n, &self.run)?;
            let own_kind = by.and_then(|kind| puzzle.pieces().kind_of(&self.puzzles.pieces.kinds[kind].shape));
            let mut keys = CountKeys::of(&puzzle, counting, own_kind, &self.run)?;
            if by.is_some() && own_kind.is_none() {
                keys.counts = Some(vec![keys.count.clone()]);
            }
            if give(n, keys).is_break() {
                return Ok(());
            }
        }
        let Some(row) = row else { return Ok(()) };
        row.count_by_any_height(sizes, counting, &self.run, |n, count| give(n, CountKeys::new(&count, counting)))
    }
}

pub(super) enum Value {
    Count(CountKeys),
    Tiling(Tiling),
    NoTiling(NoTiling),
    Packing(Packed),
}

pub(super) struct Term {
    pub keys: TermKeys,
    pub value: Value,
}

impl Term {
    fn write_keys(&self, out: &mut dyn Write, own: impl Serialize) -> io::Result<()> {
        #[derive(Serialize)]
        struct Keys<T> {
            #[serde(flatten)]
            term: TermKeys,
            #[serde(flatten)]
            own: T,
        }
        write_object(out, self.status(), Keys { term: self.keys, own })
    }
}

impl Answer for Term {
    fn status(&self) -> Status {
        match &self.value {
            Value::Count(_) | Value::Tiling(_) => Status::Solved,
            Value::NoTiling(reason) => reason.status(),
            Value::Packing(packed) => packed.status(),
        }
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.value {
            Value::Count(keys) => self.write_keys(out, keys),
            Value::Tiling(tiling) => self.write_keys(out, tiling_keys(tiling)),
            Value::NoTiling(reason) => self.write_keys(out, reason.keys()),
            Value::Packing(packed) => self.write_keys(out, packed.keys()),
        }
    }

    fn write_text(&self, out: &mut dyn Write, _: TextStyle) -> io::Result<()> {
        write!(out, "{} ", self.keys.n)?;
        match &self.value {
            Value::Count(CountKeys { counts: Some(counts), .. }) => {
                writeln!(out, "{}", Vec::from_iter(counts.iter().map(ToString::to_string)).join(" "))
            }
            Value::Count(keys) => writeln!(out, "{}", keys.count),
            Value::Tiling(tiling) => tiling.write_text(out, TextStyle::default()),
            Value::NoTiling(reason) => writeln!(out, "{}", reason.summary()),
            Value::Packing(packed) => writeln!(out, "{}", packed.summary()),
        }
    }
}
