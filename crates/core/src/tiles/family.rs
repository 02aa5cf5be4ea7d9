//! Families of pieces: every square or rectangle that fits the board, and every polyomino of one size.

use std::collections::BTreeSet;

use super::shape::Shape;
use super::{Board, Copies, Instance, Lattice, MAX_PIECE_CELLS, Moves, Pieces};
use crate::grid::{Cell, Grid};
use crate::run::InputError;

/// How many polyominoes of 1, 2, 3 and so on cells there are, if each orientation counts (OEIS A001168).
const FIXED_POLYOMINOES: [usize; 10] = [1, 2, 6, 19, 63, 216, 760, 2725, 9910, 36446];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Squares,
    Rectangles,
    /// Of this many cells.
    Polyominoes(usize),
}

/// What the members of a family depend on.
#[derive(Clone, Copy, Default)]
pub(crate) struct Scope<'a> {
    pub room: Room<'a>,
    /// The N of a sequence's term.
    pub n: Option<usize>,
    /// Whether the list is known to be right for a larger board, which has members that this one lacks.
    pub is_checked: bool,
}

/// What a square or a rectangle must fit in.
#[derive(Clone, Copy, Default)]
pub(crate) enum Room<'a> {
    #[default]
    Unknown,
    Board(&'a Board),
    /// So many rows and columns. A strip has `usize::MAX` of one.
    Frame([usize; 2]),
}

impl Family {
    pub const NAMES: [&str; 3] = ["squares", "rectangles", "N-ominoes"];

    /// `None` if `name` is that of no family.
    pub fn named(name: &str, scope: Scope) -> Option<Result<Self, InputError>> {
        let size = match name.to_lowercase().as_str() {
            "squares" => return Some(Ok(Self::Squares)),
            "rectangles" => return Some(Ok(Self::Rectangles)),
            "n-ominoes" => scope.n,
            other => Some(other.strip_suffix("-ominoes")?.parse().ok()?),
        };
        let Some(size) = size else {
            let cause = "N-ominoes grow with a sequence's N, and there is no sequence";
            return Some(Err(InputError::new(cause, "give their size, as in 7-ominoes")));
        };
        if !(1..=FIXED_POLYOMINOES.len()).contains(&size) {
            let cause = format!("polyominoes of {size} cells are not among the families");
            return Some(Err(InputError::new(cause, format!("give a size from 1 to {}", FIXED_POLYOMINOES.len()))));
        }
        Some(Ok(Self::Polyominoes(size)))
    }

    pub fn name(self) -> String {
        match self {
            Self::Squares => "squares".to_owned(),
            Self::Rectangles => "rectangles".to_owned(),
            Self::Polyominoes(size) => format!("{size}-ominoes"),
        }
    }

    /// The squares or the rectangles that fit in `room` and are distinct under `moves`, each under a name such as 3x5.
    pub fn members(self, room: Room, moves: Moves) -> Result<Vec<(String, Shape)>, InputError> {
        let name = self.name();
        let widths = match room {
            Room::Unknown => {
                let cause = format!("which {name} there are depends on the board, and here there is none");
                return Err(InputError::new(cause, "ask about a board, or draw the pieces"));
            }
            Room::Frame(sides) if self == Self::Rectangles && sides.contains(&usize::MAX) => {
                let cause = "ever longer rectangles fit a strip, and a recurrence needs a fixed set of pieces";
                return Err(InputError::new(cause, "use `tiles count` with a range"));
            }
            Room::Frame([rows, cols]) => vec![cols; rows.min(MAX_PIECE_CELLS + 1)],
            Room::Board(board) => widest_by_height(&board.free),
        };
        let mut sizes = BTreeSet::new();
        for [rows, cols] in self.sizes(&widths) {
            if rows * cols > MAX_PIECE_CELLS {
                let cause =
                    format!("some {name} that fit have more than {MAX_PIECE_CELLS} cells, the limit for a piece");
                let remedy = format!("use a smaller board; only a plain count of {name} alone has no such limit");
                return Err(InputError::new(cause, remedy));
            }
            let is_turned = moves != Moves::None && rows > cols;
            sizes.insert(if is_turned { [cols, rows] } else { [rows, cols] });
        }
        let member = |[rows, cols]: [usize; 2]| {
            let spots = (0..rows * cols).map(|place| [(place / cols) as i64, (place % cols) as i64, 0]);
            Some((format!("{rows}x{cols}"), Shape::new(Lattice::Square, spots)?))
        };
        Ok(sizes.into_iter().filter_map(member).collect())
    }

    /// The rows and columns of each square or rectangle that fits, given the most columns for each number of rows.
    fn sizes(self, widths: &[usize]) -> impl Iterator<Item = [usize; 2]> {
        (1..).zip(widths).flat_map(move |(rows, &widest)| {
            let widths = if self == Self::Squares { rows..=rows.min(widest) } else { 1..=widest };
            widths.map(move |cols| [rows, cols])
        })
    }
}

/// The most columns that a rectangle of free cells has, for 1, 2, 3 and so on rows.
fn widest_by_height(free: &Grid<bool>) -> Vec<usize> {
    let mut widths = vec![0; free.rows() + 1];
    let mut heights = vec![0; free.cols() + 1];
    for row in 0..free.rows() {
        for (height, &is_free) in heights.iter_mut().zip(free.row(row)) {
            *height = if is_free { *height + 1 } else { 0 };
        }
        // The rectangles that stand on this row and may grow to the right: each one's first column and its height.
        let mut growing: Vec<(usize, usize)> = Vec::new();
        for (col, &height) in heights.iter().enumerate() {
            let mut first = col;
            while let Some((start, taller)) = growing.pop_if(|&mut (_, own)| own >= height) {
                widths[taller] = widths[taller].max(col - start);
                first = start;
            }
            growing.push((first, height));
        }
    }
    for height in (1..free.rows()).rev() {
        widths[height] = widths[height].max(widths[height + 1]);
    }
    widths.split_off(1)
}

impl Pieces {
    /// Unlimited copies of all the squares or all the rectangles, for a count that has no need of them one by one.
    /// The smallest stands for them, under the family's name.
    pub(crate) fn unlisted(family: Family, moves: Moves) -> Self {
        let smallest = Self::new(moves).with(&family.name(), [Cell::CORNER], Copies::UNLIMITED);
        let mut pieces = smallest.expect("one cell is a valid piece");
        pieces.unlisted = Some(family);
        pieces
    }
}

impl Instance {
    /// The family whose tilings are exactly this instance's, however its pieces were given.
    pub(super) fn family(&self) -> Option<Family> {
        let pieces = &self.pieces;
        if pieces.unlisted.is_some() {
            return pieces.unlisted;
        }
        if !self.has_plain_squares() || self.gaps || !pieces.are_unlimited() || !pieces.are_connected() {
            return None;
        }
        let size = pieces.iter().next()?.size();
        let are_of_one_size = pieces.iter().all(|piece| piece.size() == size);
        if are_of_one_size {
            let is_whole = FIXED_POLYOMINOES.get(size - 1) == Some(&pieces.shapes().count());
            return is_whole.then_some(Family::Polyominoes(size));
        }
        if pieces.shapes().any(|(_, shape)| shape.cells.len() < shape.rows * shape.cols) {
            return None;
        }
        let listed: BTreeSet<[usize; 2]> = pieces.shapes().map(|(_, shape)| [shape.rows, shape.cols]).collect();
        let family = if listed.iter().all(|[rows, cols]| rows == cols) { Family::Squares } else { Family::Rectangles };
        family.sizes(&widest_by_height(&self.board.free)).all(|size| listed.contains(&size)).then_some(family)
    }
}
