//! Why a board has no tiling: the facts, and their telling.

use std::fmt;

use super::colouring::Colouring;
use crate::grid::Cell;

/// A proof that a board has no tiling. Displaying it gives the reason in words.
///
/// ```
/// use gridcover::run::Outcome;
/// use gridcover::tiles::{Board, Pieces, Puzzle};
///
/// let puzzle = Puzzle::new(Board::rectangle(4, 4)?, Pieces::default());
/// let Outcome::Infeasible(obstacle) = puzzle.find(&Default::default())? else { panic!() };
/// assert!(obstacle.to_string().contains("16 free cells"));
/// # Ok::<(), gridcover::run::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Obstacle {
    pub(super) cause: Cause,
    cells: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Cause {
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
    /// Each domino on a marked cell needs one of their neighbours, of which there is one too few.
    Crowded,
    /// No pieces cover all the marked cells, whatever else they cover.
    Window,
    Exhausted,
}

impl Obstacle {
    pub(super) fn new(cause: Cause, mut cells: Vec<Cell>) -> Self {
        cells.sort_unstable();
        Self { cause, cells }
    }

    /// The cells that the reason speaks of, in reading order. Empty if it is about the whole board.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (marked, first) = (self.cells.len(), self.cells.first().copied().unwrap_or_default());
        match &self.cause {
            Cause::TooSmall { area, owed } => {
                write!(f, "The pieces cover at least {owed} cells, but the board has {area} free cells.")
            }
            Cause::TooLarge { area, available } => {
                write!(f, "The pieces cover at most {available} cells, but the board has {area} free cells.")
            }
            Cause::Area { area, sizes } => {
                match marked {
                    0 => write!(f, "The board has {area} free cells")?,
                    _ => write!(f, "The region at {first} is cut off and has {area} free cells")?,
                }
                let sizes: Vec<String> = sizes.iter().map(usize::to_string).collect();
                write!(f, ", and no choice of the pieces, of {} cells each, has that area.", sizes.join(" or "))
            }
            Cause::Uncoverable => write!(f, "No piece fits over the cell at {first}."),
            Cause::Misfit { name } => write!(f, "The piece {name} fits nowhere on the board."),
            Cause::Colouring { colouring, least, most, step } => {
                write!(
                    f,
                    "Colour {colouring}. That colours {marked} free cells, but pieces that fill the board cover "
                )?;
                match () {
                    () if least == most => write!(f, "exactly {least}")?,
                    () if marked < *least => write!(f, "at least {least}")?,
                    () if marked > *most => write!(f, "at most {most}")?,
                    () if *step == 2 => write!(f, "an {} number of", if least % 2 == 0 { "even" } else { "odd" })?,
                    () => write!(f, "{} more than a multiple of {step}", least % step)?,
                }
                f.write_str(" coloured cells.")
            }
            Cause::Crowded => write!(
                f,
                "{marked} cells of one chessboard colour, starting at {first}, each need a domino of their own, but have only {} free neighbours.",
                marked - 1
            ),
            Cause::Window => write!(
                f,
                "No pieces cover all of the {marked} marked cells, starting at {first}, however they reach beyond them."
            ),
            Cause::Exhausted => f.write_str("An exhaustive search finds no tiling."),
        }
    }
}
