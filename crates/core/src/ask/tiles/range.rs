//! A puzzle for each value of N in a range.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Setting;
use super::figure::{Figure, Kind, Side, read_sizes};
use super::stock::{Stock, Usage};
use crate::ask::asking::{Asking, in_setting};
use crate::run::{Error, InputError, Run};
use crate::tiles::family::Scope;
use crate::tiles::{Lattice, Pieces, Puzzle, Wrap};

/// A figure that grows, with its values of N.
#[derive(Debug)]
pub(super) struct Boards {
    figure: Figure,
    lattice: Lattice,
    pub sizes: RangeInclusive<usize>,
}

/// Which term an answer is, in JSON.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct TermKeys {
    pub n: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cols: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    layers: Option<usize>,
}

fn no_range() -> InputError {
    InputError::new("a sequence needs one range of sizes", "write `rect=6x1..500`, or `rect=NxN` with `sizes=1..20`")
}

impl Boards {
    /// `None` if there is one board. A shard may take one of the figure's own sizes.
    pub fn read(setting: &Setting, sizes: Option<&str>, is_a_shard: bool) -> Result<Option<Self>, InputError> {
        let sizes = sizes.map(read_sizes).transpose().map_err(in_setting("sizes"))?;
        let growing = setting.read_figure()?.filter(|(figure, _)| figure.is_family());
        let own_sizes = growing.as_ref().and_then(|(figure, _)| figure.sizes.clone());
        let own_sizes = own_sizes.filter(|_| !(is_a_shard && sizes.is_some()));
        match (growing, own_sizes, sizes) {
            (None, _, None) => Ok(None),
            (Some((figure, lattice)), Some(sizes), None) | (Some((figure, lattice)), None, Some(sizes)) => {
                Ok(Some(Self { figure, lattice, sizes }))
            }
            _ => Err(no_range()),
        }
    }

    pub fn is_asked_for(setting: &Setting, sizes: Option<&str>) -> bool {
        sizes.is_some() || setting.read_figure().is_ok_and(|read| read.is_some_and(|(figure, _)| figure.is_family()))
    }

    /// For a question that has nothing to say about one board alone.
    pub fn require(setting: &Setting, sizes: Option<&str>) -> Result<Self, InputError> {
        Self::read(setting, sizes, false)?.ok_or_else(no_range)
    }

    /// For a question that is about one board.
    pub fn refuse(sizes: Option<&str>) -> Result<(), InputError> {
        let refusal = InputError::new("here there is one answer, for one board", "leave out `sizes`");
        sizes.map_or(Ok(()), |_| Err(refusal))
    }

    pub fn keys(&self, n: usize) -> TermKeys {
        let has_sides = matches!(self.figure.kind, Kind::Rect | Kind::Box);
        let side = |index: usize| self.figure.sides.get(index).filter(|_| has_sides).map(|side| side.at(n));
        TermKeys { n, rows: side(0), cols: side(1), layers: side(2) }
    }
}

#[derive(Debug)]
pub(super) struct Puzzles {
    pub boards: Boards,
    /// Those of the last board.
    pub pieces: Pieces,
    /// What the pieces are read from for each board, if they depend on it.
    growing: Option<Stock>,
    usage: Usage,
    gaps: bool,
    wrap: Option<Wrap>,
}

impl Puzzles {
    /// Refuses at once what would be refused for some later term.
    pub fn load(
        boards: Boards,
        mut setting: Setting,
        usage: Usage,
        gaps: bool,
        asking: &Asking,
    ) -> Result<Self, Error> {
        let Boards { figure, lattice, sizes } = &boards;
        let last = *sizes.end();
        figure.require_start_at(*sizes.start())?;
        figure.require_room_at(*lattice, last)?;
        let stock = setting.stock();
        let wrap = setting.wrap;
        // Only pieces that depend on the board cannot be read without one.
        let is_fixed = stock.load(*lattice, Scope::default(), &asking.unheard()).is_ok();
        let pieces = if is_fixed {
            stock.load(*lattice, Scope::default(), asking)?
        } else {
            let scope = Scope { n: Some(last.max(1)), ..Scope::default() };
            stock.load_for(&figure.board(*lattice, last)?, wrap, usage, scope, asking)?
        };
        let puzzles = Self { boards, pieces, growing: (!is_fixed).then_some(stock), usage, gaps, wrap };
        if wrap.is_some() {
            // A board that has room for any piece stands for the larger ones.
            puzzles.at(puzzles.pieces.ample_lines().clamp(*puzzles.boards.sizes.start(), last), asking.run)?;
        }
        Ok(puzzles)
    }

    pub fn at(&self, n: usize, run: &Run) -> Result<Puzzle, Error> {
        let board = self.boards.figure.board(self.boards.lattice, n)?;
        // An empty board has its one tiling whatever the pieces are, and there is no polyomino of no cells.
        let scope =
            Scope { n: Some(if board.area() == 0 { n.max(1) } else { n }), is_checked: true, ..Scope::default() };
        let pieces = match &self.growing {
            Some(stock) => stock.load_for(&board, self.wrap, self.usage, scope, &Asking::new(run, &()))?,
            None => self.pieces.clone(),
        };
        Ok(Puzzle::new(board, pieces).gaps(self.gaps).wrapped(self.wrap)?)
    }

    pub fn have_growing_pieces(&self) -> bool {
        self.growing.is_some()
    }

    /// The row which, repeated N times, has the count of each rectangle, if there is one.
    pub fn repeated_row(&self, run: &Run) -> Result<Option<Puzzle>, Error> {
        Ok(match (self.boards.lattice, &self.boards.figure.sides[..]) {
            _ if self.have_growing_pieces() => None,
            (Lattice::Square | Lattice::Hex, [Side::N, Side::Fixed(_)]) if self.wrap != Some(Wrap::Torus) => {
                Some(self.at(1, run)?)
            }
            (Lattice::Square, [Side::Fixed(_), Side::N]) if self.wrap.is_none() => {
                Some(Puzzle::of(self.at(1, run)?.residual.transposed()))
            }
            _ => None,
        })
    }
}
