//! Runs a count's methods in turn, until one has the answer.

use std::cell::OnceCell;

use num_bigint::BigUint;

use super::method::{Method, plan};
use super::wide::WideSweep;
use crate::engine::Halt;
use crate::engine::exact_cover::bitboard::Bitboard;
use crate::engine::exact_cover::few::count_few;
use crate::engine::exact_cover::{Cover, sweep};
use crate::grid::Cell;
use crate::run::{Error, Run, Stop};
use crate::tiles::dominoes::Chessboard;
use crate::tiles::lattice::{Equivalence, Group};
use crate::tiles::memory::Purpose;
use crate::tiles::problem::Problem;
use crate::tiles::{Obstacle, Puzzle};

/// The states at which a short sweep gives up.
const FEW_STATES: usize = 3000;

/// The positions at which a short search gives up, and a long one.
const FEW_POSITIONS: f64 = 3e8;
const MOST_POSITIONS: f64 = 1e14;

/// A pinned piece with more places than this would take longer to set up than it saves.
const MOST_PINS: usize = 64;

enum Answer {
    Count(BigUint),
    NoTiling(Obstacle),
}

/// One count, with what its methods share.
pub(super) struct Attempt<'a> {
    puzzle: &'a Puzzle,
    modulus: Option<u128>,
    run: &'a Run,
    /// The free cells in sweep order, and the most in one line.
    cells: Vec<Cell>,
    width: usize,
    cover: OnceCell<Result<Cover, Stop>>,
    /// What a sweep would need, once one has found that it does not fit. Later methods are then long shots.
    known_need: Option<Stop>,
}

impl<'a> Attempt<'a> {
    pub fn new(puzzle: &'a Puzzle, modulus: Option<u128>, run: &'a Run) -> Self {
        let (cells, width) = puzzle.sweep_order();
        Self { puzzle, modulus, run, cells, width, cover: OnceCell::new(), known_need: None }
    }

    /// The count, or some number congruent to it if there is a modulus.
    pub fn count(mut self) -> Result<BigUint, Error> {
        for method in plan(self.puzzle, self.width, self.modulus.is_some()) {
            match self.run_method(method) {
                Ok(Answer::Count(count)) => return Ok(count),
                Ok(Answer::NoTiling(obstacle)) => {
                    return self.puzzle.rechecked(obstacle, self.run).map(|_| BigUint::ZERO);
                }
                Err(Halt::Stopped(need @ Stop::Memory { needed: Some(_), .. })) => self.known_need = Some(need),
                Err(_) => {}
            }
            self.run.check()?;
        }
        // The sparse sweep suits every board, so only memory can have stopped it.
        let stop = self.known_need.unwrap_or(Stop::MEMORY);
        Err(self.puzzle.with_advice(stop, Purpose::of_count(self.modulus.is_some()), self.run).into())
    }

    fn run_method(&self, method: Method) -> Result<Answer, Halt> {
        let puzzle = self.puzzle;
        let run = self.run;
        let count = match method {
            Method::Determinant => Chessboard::new(puzzle, run)?.count(run)?,
            Method::ShortSweep => sweep::count(self.cover()?, self.modulus, FEW_STATES, run)?,
            Method::ShortArguments => {
                return puzzle.placement_obstacle(run)?.map(Answer::NoTiling).ok_or(Halt::Unsuited);
            }
            Method::ShortSearch => self.search(FEW_POSITIONS)?,
            Method::DenseSweep => WideSweep::new(puzzle).ok_or(Halt::Unsuited)?.count(self.modulus, run)?,
            Method::SparseSweep => {
                // Where dense blocks do not fit, this does only if the pieces leave nearly all of their states empty.
                let most_states = if self.known_need.is_some() { 100 * FEW_STATES } else { usize::MAX };
                sweep::count(self.cover()?, self.modulus, most_states, run)?
            }
            Method::FewTilings => count_few(self.cover()?, run)?.ok_or(Halt::Unsuited)?.into(),
            Method::LongSearch => self.search(MOST_POSITIONS)?,
        };
        Ok(Answer::Count(count))
    }

    fn cover(&self) -> Result<&Cover, Stop> {
        self.cover.get_or_init(|| self.puzzle.cover(&self.cells, self.run)).as_ref().map_err(|&stop| stop)
    }

    fn search(&self, most_positions: f64) -> Result<BigUint, Halt> {
        let problem =
            self.puzzle.problem(&self.cells, &Group::of(self.puzzle, Equivalence::TurnsAndMirrorings), self.run)?;
        let searches = weighted_searches(&problem, self.run).ok_or(Halt::Unsuited)?;
        let positions: f64 = searches.iter().map(|(search, _)| search.estimate(200)).sum();
        if positions > most_positions {
            return Err(Halt::Unsuited);
        }
        let share = |index: usize| index as f64 / searches.len() as f64;
        let mut total = BigUint::ZERO;
        for (index, (search, weight)) in searches.iter().enumerate() {
            total += BigUint::from(search.count(share(index)..share(index + 1), self.run)?) * *weight;
        }
        Ok(total)
    }
}

/// Searches whose counts, each times its weight, add up to the problem's. `None` if a position is too large for one.
fn weighted_searches(problem: &Problem, run: &Run) -> Option<Vec<(Bitboard, usize)>> {
    let Some(pins) = problem.pins().filter(|pins| pins.len() <= MOST_PINS) else {
        return Some(vec![(Bitboard::new(&problem.cover)?, 1)]);
    };
    let search = |(option, weight)| Some((Bitboard::new(&problem.cover.after(option))?, weight));
    run.map(pins, search).into_iter().collect()
}
