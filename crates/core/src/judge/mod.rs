//! The three contest problems as their judges state them, and the problem setter's kit.

mod check;
mod generate;
mod shrink;
mod stress;
#[cfg(test)]
mod testing;
mod validate;

pub use check::Verdict;
pub use generate::Kind;
pub use stress::{Counterexample, Failure, Reply, Stress, Tested};

use crate::draw::Scene;
use crate::format::{Parsed, read_boards, read_ray_map, read_towers};
use crate::grid::Grid;
use crate::run::{Error, Outcome, Run};
use crate::tiles::{Pieces, Puzzle};
use crate::towers::Conflict;

/// A contest problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Problem {
    /// Baekjoon 3153, SPOJ TORNJEVI.
    Towers,
    /// Baekjoon 15683.
    Cctv,
    /// ALGOSPOT BOARDCOVER.
    Boardcover,
}

/// An input's grids, in the judge's symbols. Only BOARDCOVER has more than one.
type Cases = Vec<Grid<u8>>;

const MOST_CAMERAS: usize = 8;
const MOST_CASES: usize = 30;
const MOST_FREE_CELLS: usize = 50;

impl Problem {
    fn longest_side(self) -> usize {
        match self {
            Self::Towers => 100,
            Self::Cctv => 8,
            Self::Boardcover => 20,
        }
    }

    /// The simplest symbol comes first.
    fn symbols(self) -> &'static [u8] {
        match self {
            Self::Towers => b".#nT",
            Self::Cctv => b"0612345",
            Self::Boardcover => b"#.",
        }
    }

    /// The statement's exact layout.
    fn write(self, cases: &[Grid<u8>]) -> String {
        let mut text = if self == Self::Boardcover { format!("{}\n", cases.len()) } else { String::new() };
        for grid in cases {
            text += &format!("{} {}\n", grid.rows(), grid.cols());
            for row in 0..grid.rows() {
                for (col, &symbol) in grid.row(row).iter().enumerate() {
                    text.extend((self == Self::Cctv && col > 0).then_some(' ').into_iter().chain([char::from(symbol)]));
                }
                text.push('\n');
            }
        }
        text
    }

    /// The judge's output for `input`, which is read tolerantly and may be far past the statement's limits.
    /// An answer that is not proven is never given.
    pub(crate) fn solve(self, input: &[u8], run: &Run) -> Result<Parsed<Outcome<String, Conflict>>, Error> {
        match self {
            Self::Towers => read_towers(input)?.try_map(|map| {
                Ok(match map.aim(run)? {
                    Outcome::Solved(aiming) => Outcome::Solved(aiming.to_string()),
                    Outcome::Infeasible(conflict) => Outcome::Infeasible(conflict),
                })
            }),
            Self::Cctv => read_ray_map(input)?.try_map(|map| {
                let aiming = map.aim(run)?;
                if !aiming.is_optimal() {
                    return Err(run.cause_of_stop().into());
                }
                Ok(Outcome::Solved(format!("{}\n", aiming.blind())))
            }),
            Self::Boardcover => read_boards(input)?.try_map(|boards| {
                let pieces = Pieces::default();
                let line = |board| Ok(format!("{}\n", Puzzle::new(board, pieces.clone()).count(run)?));
                boards.into_iter().map(line).collect::<Result<_, Error>>().map(Outcome::Solved)
            }),
        }
    }

    /// A right answer to `input`, drawn. For BOARDCOVER, some tilings of the board with the number `case`, from 0.
    pub(crate) fn scene(self, input: &[u8], case: usize, run: &Run) -> Result<Scene, Error> {
        Ok(match self {
            Self::Towers => {
                let map = read_towers(input)?.into_value();
                match map.aim(run)? {
                    Outcome::Solved(aiming) => Scene::of_shots(&map, &aiming),
                    Outcome::Infeasible(conflict) => Scene::of_conflict(&map, &conflict),
                }
            }
            Self::Cctv => {
                let map = read_ray_map(input)?.into_value();
                Scene::of_rays(&map, &map.aim(run)?)
            }
            Self::Boardcover => {
                let board = read_boards(input)?.into_value().into_iter().nth(case);
                let puzzle = Puzzle::new(
                    board.ok_or_else(|| Error::Fault("there is no board to draw".to_owned()))?,
                    Pieces::default(),
                );
                let mut tilings = Vec::new();
                let keep = |tiling| {
                    tilings.push(tiling);
                    if tilings.len() < 4 {
                        std::ops::ControlFlow::Continue(())
                    } else {
                        std::ops::ControlFlow::Break(())
                    }
                };
                match puzzle.list(run, keep)? {
                    Outcome::Solved(_) => Scene::of_tilings(&tilings),
                    Outcome::Infeasible(obstacle) => Scene::of_board(puzzle.board(), Some(&obstacle)),
                }
            }
        })
    }
}
