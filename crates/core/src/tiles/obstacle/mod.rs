//! Why a board has no tiling: the facts, and their telling.

pub(super) mod area;
pub(super) mod colouring;
pub(super) mod proportions;
mod short;
pub(crate) mod weights;

use std::fmt;

use crate::grid::Cell;
use crate::run::Proof;
use crate::tiles::lattice::Space;
use crate::tiles::obstacle::colouring::Colouring;
use crate::words::counted;
use weights::Weights;

/// A proof that a board has no tiling. Displaying it gives the reason in words.
///
/// ```
/// # use gridcover_core as gridcover;
/// use gridcover::run::Outcome;
/// use gridcover::tiles::{Board, ObstacleKind, Pieces, Puzzle};
///
/// let puzzle = Puzzle::new(Board::rectangle(4, 4)?, Pieces::default());
/// let Outcome::Infeasible(obstacle) = puzzle.find(&Default::default())? else { panic!() };
/// assert!(obstacle.to_string().contains("16 free cells"));
/// assert_eq!(obstacle.kind(), ObstacleKind::Area);
/// # Ok::<(), gridcover::run::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Obstacle {
    pub(in crate::tiles) cause: Cause,
    cells: Vec<Cell>,
    /// The recheck sets these.
    pub(in crate::tiles) proof: Proof,
    pub(in crate::tiles) space: Space,
}

/// The kind of argument that an [`Obstacle`] makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ObstacleKind {
    /// No choice of the pieces has the area of the board, or of the region that its cells are.
    Area,
    /// No piece fits over its cell.
    Uncoverable,
    /// A piece that must be used fits nowhere.
    Misfit,
    /// Its cells are coloured, and pieces that fill the board cover a different number of coloured cells.
    Colouring,
    /// Its cells each need a domino of their own, and have too few neighbours.
    TooFewNeighbours,
    /// No pieces cover all of its cells, whatever else they cover.
    Window,
    /// An exhaustive search finds no tiling.
    Exhausted,
    /// Its cells have weights, and modulo some number, pieces that fill the board cover a different sum.
    Weights,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::tiles) enum Cause {
    /// The pieces that must be used cover more than the board has.
    TooSmall {
        area: usize,
        owed: usize,
    },
    /// All the pieces together cover less.
    TooLarge {
        area: usize,
        available: usize,
    },
    /// No choice of pieces has the area of the board, or of the marked region.
    Area {
        area: usize,
        sizes: Vec<usize>,
    },
    /// None covers the cells that must be covered, and any number of the optional ones.
    AreaRange {
        least: usize,
        most: usize,
    },
    Uncoverable,
    Misfit {
        name: String,
    },
    /// The pieces cover from `least` to `most` of the marked cells, in steps of `step`.
    Colouring {
        colouring: Colouring,
        least: usize,
        most: usize,
        step: usize,
    },
    Weights(Weights),
    /// Each domino on a marked cell needs one of their neighbours, of which there is one too few.
    Crowded,
    /// No pieces cover all the marked cells, whatever else they cover.
    Window,
    Exhausted,
}

impl Obstacle {
    pub(in crate::tiles) fn new(cause: Cause, mut cells: Vec<Cell>) -> Self {
        cells.sort_unstable();
        Self { cause, cells, proof: Proof::Search, space: Space::default() }
    }

    /// The kind of argument.
    pub fn kind(&self) -> ObstacleKind {
        match self.cause {
            Cause::TooSmall { .. } | Cause::TooLarge { .. } | Cause::Area { .. } | Cause::AreaRange { .. } => {
                ObstacleKind::Area
            }
            Cause::Uncoverable => ObstacleKind::Uncoverable,
            Cause::Misfit { .. } => ObstacleKind::Misfit,
            Cause::Colouring { .. } => ObstacleKind::Colouring,
            Cause::Weights(_) => ObstacleKind::Weights,
            Cause::Crowded => ObstacleKind::TooFewNeighbours,
            Cause::Window => ObstacleKind::Window,
            Cause::Exhausted => ObstacleKind::Exhausted,
        }
    }

    /// The name of the piece that the reason speaks of, if it speaks of one.
    pub fn piece(&self) -> Option<&str> {
        match &self.cause {
            Cause::Misfit { name } => Some(name),
            _ => None,
        }
    }

    /// If the reason gives its cells weights: their modulus, and one for each of [`Obstacle::cells`].
    pub fn weights(&self) -> Option<(u8, &[u8])> {
        match &self.cause {
            Cause::Weights(weights) => Some((weights.modulus, &weights.cells)),
            _ => None,
        }
    }

    /// What the reason rests on.
    pub fn proof(&self) -> Proof {
        self.proof
    }

    /// The cells that the reason speaks of, in reading order. Empty if it is about the whole board.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let marked = self.cells.len();
        let first = self.space.describe(self.cells.first().copied().unwrap_or_default());
        let free = |cells: usize| counted(cells, "free cell");
        match &self.cause {
            Cause::TooSmall { area, owed } => {
                write!(f, "The pieces cover at least {}, but the board has {}.", counted(owed, "cell"), free(*area))
            }
            Cause::TooLarge { area, available } => {
                write!(f, "The pieces cover at most {}, but the board has {}.", counted(available, "cell"), free(*area))
            }
            Cause::Area { area, sizes } => {
                match marked {
                    0 => write!(f, "The board has {}", free(*area))?,
                    _ => write!(f, "The region at {first} is cut off and has {}", free(*area))?,
                }
                let sizes: Vec<String> = sizes.iter().map(usize::to_string).collect();
                let each = counted(sizes.join(" or "), "cell");
                write!(f, ", and no choice of the pieces, of {each} each, has that area.")
            }
            Cause::AreaRange { least, most } => {
                write!(f, "From {least} to {most} cells must be covered, and no choice of the pieces has such an area.")
            }
            Cause::Uncoverable => write!(f, "No piece fits over the cell at {first}."),
            Cause::Misfit { name } => write!(f, "The piece {name} fits nowhere on the board."),
            Cause::Colouring { colouring, least, most, step } => {
                write!(f, "Colour {colouring}. That colours {}, but pieces that fill the board cover ", free(marked))?;
                let cells = |count: &usize| counted(count, "coloured cell");
                match () {
                    () if least == most => write!(f, "exactly {}.", cells(least)),
                    () if marked < *least => write!(f, "at least {}.", cells(least)),
                    () if marked > *most => write!(f, "at most {}.", cells(most)),
                    () if *step == 2 && least % 2 == 0 => f.write_str("an even number of coloured cells."),
                    () if *step == 2 => f.write_str("an odd number of coloured cells."),
                    () => write!(f, "{} more than a multiple of {step} coloured cells.", least % step),
                }
            }
            Cause::Weights(weights) => weights.fmt(f),
            Cause::Crowded => write!(
                f,
                "{marked} cells of one chessboard colour, starting at {first}, each need a domino of their own, but have only {}.",
                counted(marked.saturating_sub(1), "free neighbour")
            ),
            Cause::Window if marked == 1 => write!(f, "No piece covers the marked cell at {first}."),
            Cause::Window => write!(
                f,
                "No pieces cover all of the {marked} marked cells, starting at {first}, however they reach beyond them."
            ),
            Cause::Exhausted => f.write_str("An exhaustive search finds no tiling."),
        }
    }
}
