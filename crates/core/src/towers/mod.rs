//! Aim two-barrel towers so that every clone is hit and no tower is.
//!
//! A tower fires two shots at a right angle. A shot kills every clone in its way, and flies on until
//! a wall or the edge. It must not reach a tower.
//!
//! ```
//! # use gridcover_core as gridcover;
//! use gridcover::run::Run;
//!
//! let map = gridcover::format::read_towers(b"T.n\n...\nn..")?.into_value();
//! let aiming = map.aim(&Run::new())?.solved().unwrap();
//! assert_eq!(aiming.to_string(), "2.n\n...\nn..\n");
//! assert_eq!(map.count(&Run::new())?.to_string(), "1");
//! # Ok::<(), gridcover::run::Error>(())
//! ```

mod conflict;
mod explain;
mod peel;
mod plane;
mod shots;
#[cfg(test)]
mod tests;
pub(crate) mod verify;

use std::fmt;

use crate::Count;
use crate::engine::two_sat::{self, Implications, Literal, Satisfiability};
use crate::engine::weighted_csp::{self, Model};
use crate::grid::{Cell, Direction, Grid};
use crate::run::{Error, InputError, Outcome, Proof, Run, Stop};
pub use conflict::Conflict;
use shots::Shots;

/// What stands on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[repr(u8)]
pub enum Ground {
    /// Nothing.
    Floor = b'.',
    /// A wall, which stops shots.
    Wall = b'#',
    /// A clone, which must be hit.
    Clone = b'n',
    /// A tower, which must not be.
    Tower = b'T',
}

impl Ground {
    pub(crate) fn symbol(self) -> u8 {
        self as u8
    }
}

/// The shots that the judge's digit stands for.
pub(crate) fn shots_of(digit: u8) -> Option<[Direction; 2]> {
    use Direction::{Down, Left, Right, Up};
    [[Left, Down], [Down, Right], [Right, Up], [Up, Left]].get(usize::from(digit.wrapping_sub(b'1'))).copied()
}

/// For the rows and then the columns, the way that a tower fires when its variable is false, and when it is true.
const WAYS: [[Direction; 2]; 2] = [[Direction::Left, Direction::Right], [Direction::Up, Direction::Down]];

fn digit_of(fires_right: bool, fires_down: bool) -> u8 {
    b"4312"[2 * usize::from(fires_down) + usize::from(fires_right)]
}

/// Towers, clones and walls. [`read_towers`](crate::format::read_towers) reads one from text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    pub(crate) grid: Grid<Ground>,
}

impl Map {
    /// A map with `ground(cell)` on each cell. It needs from one to [`MAX_CELLS`](crate::grid::MAX_CELLS) cells.
    ///
    /// ```
    /// # use gridcover_core as gridcover;
    /// use gridcover::towers::{Ground, Map};
    ///
    /// let map = Map::from_fn(1, 3, |cell| if cell.col() == 0 { Ground::Tower } else { Ground::Clone })?;
    /// assert_eq!((map.rows(), map.cols()), (1, 3));
    /// # Ok::<(), gridcover::run::InputError>(())
    /// ```
    pub fn from_fn(rows: usize, cols: usize, ground: impl FnMut(Cell) -> Ground) -> Result<Self, InputError> {
        Grid::checked(rows, cols, ground).map(|grid| Self { grid })
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.grid.rows()
    }

    /// The width.
    pub fn cols(&self) -> usize {
        self.grid.cols()
    }

    /// What stands on `cell`, if it is on the map.
    pub fn ground(&self, cell: Cell) -> Option<Ground> {
        self.grid.get(cell)
    }

    /// An aiming that hits every clone and no tower, or why there is none. The search takes linear time.
    pub fn aim(&self, run: &Run) -> Result<Outcome<Aiming, Conflict>, Error> {
        let run = &run.started();
        // Rows shorter than a word would waste most of the shortcut's bits.
        match (self.cols() >= 64).then(|| peel::aimed(self, run)).flatten() {
            Some(symbols) => self.verified(symbols, 0, 0).map(Outcome::Solved),
            None => self.aim_in_full(run),
        }
    }

    fn aim_in_full(&self, run: &Run) -> Result<Outcome<Aiming, Conflict>, Error> {
        let shots = self.shots(run)?;
        Ok(match self.solve(&shots, run)? {
            Outcome::Solved(values) => Outcome::Solved(self.verified(shots.aimed(self, &values), 0, 0)?),
            Outcome::Infeasible(conflict) => Outcome::Infeasible(conflict),
        })
    }

    /// A value for each variable of `shots`, or a conflict that has been rechecked.
    fn solve(&self, shots: &Shots, run: &Run) -> Result<Outcome<Vec<bool>, Conflict>, Error> {
        let conflict = match shots.trapped_conflict().or_else(|| shots.sheltered_conflict()) {
            Some(conflict) => conflict,
            None => match two_sat::solve(shots, run)? {
                Satisfiability::Satisfied(values) => return Ok(Outcome::Solved(values)),
                Satisfiability::Contradicted(variable) => shots.conflict_around(variable, run)?,
            },
        };
        verify::recheck_conflict(self, &conflict)?;
        Ok(Outcome::Infeasible(conflict))
    }

    /// The safe aiming that leaves the fewest clones alive. If the run is cut short, the best so far.
    ///
    /// It is infeasible only if some tower cannot fire safely at all.
    ///
    /// ```
    /// # use gridcover_core as gridcover;
    /// let map = gridcover::format::read_towers(b"nTnn")?.into_value();
    /// let aiming = map.aim_most(&gridcover::run::Run::new())?.solved().unwrap();
    /// assert_eq!((aiming.survivors().len(), aiming.is_optimal()), (1, true));
    /// # Ok::<(), gridcover::run::Error>(())
    /// ```
    pub fn aim_most(&self, run: &Run) -> Result<Outcome<Aiming, Conflict>, Error> {
        let run = &run.started();
        let shots = self.shots(run).map_err(without_figure)?;
        match self.solve(&shots, run)? {
            Outcome::Solved(values) => {
                return self.verified(shots.aimed(self, &values), 0, 0).map(Outcome::Solved);
            }
            Outcome::Infeasible(conflict) if conflict.clones().is_empty() => return Ok(Outcome::Infeasible(conflict)),
            Outcome::Infeasible(_) => {}
        }
        let run = &run.holding(self.bytes_to_aim());
        let best = weighted_csp::minimise(
            &self.model(&shots, |variable| forced_value(&shots, variable).is_some(), run)?,
            run,
        )?;
        let value = |(variable, &value): (usize, &u8)| forced_value(&shots, variable).unwrap_or(value == 1);
        let values: Vec<bool> = best.values.iter().enumerate().map(value).collect();
        // The conflict shows that some clone survives.
        self.verified(shots.aimed(self, &values), best.cost as usize, best.bound.max(1) as usize).map(Outcome::Solved)
    }

    /// How many aimings hit every clone and no tower. One means that the level has a unique solution.
    ///
    /// The time is exponential only in how tangled the undecided towers are, not in their number. Where that is
    /// far out of reach, it soon stops with [`Stop::TooTangled`].
    pub fn count(&self, run: &Run) -> Result<Count, Error> {
        let run = &run.started();
        let shots = self.shots(run).map_err(without_figure)?;
        let Some(solution) = self.solve(&shots, run)?.solved() else { return Ok(Count::default()) };
        let run = &run.holding(self.bytes_to_aim());
        let is_forced = two_sat::plainly_forced(&shots, &solution, run)?;
        Ok(Count(weighted_csp::count_free(&self.model(&shots, |variable| is_forced[variable], run)?, run)?))
    }

    /// An aiming, and a different one unless it is the only one. It takes linear time, however tangled the towers are.
    ///
    /// ```
    /// # use gridcover_core as gridcover;
    /// let map = gridcover::format::read_towers(b"T.n")?.into_value();
    /// let (first, second) = map.aim_twice(&gridcover::run::Run::new())?.solved().unwrap();
    /// assert!(second.is_some_and(|second| second != first), "no clone depends on the upright barrel");
    /// # Ok::<(), gridcover::run::Error>(())
    /// ```
    pub fn aim_twice(&self, run: &Run) -> Result<Outcome<(Aiming, Option<Aiming>), Conflict>, Error> {
        let run = &run.started();
        run.require(2 * self.bytes_to_aim())?;
        let shots = self.shots(run)?;
        let mut values = match self.solve(&shots, run)? {
            Outcome::Solved(values) => values,
            Outcome::Infeasible(conflict) => return Ok(Outcome::Infeasible(conflict)),
        };
        let first = self.verified(shots.aimed(self, &values), 0, 0)?;
        let Some(flips) = two_sat::second::flips(&shots, &values, run)? else {
            return Ok(Outcome::Solved((first, None)));
        };
        for variable in flips {
            values[variable] = !values[variable];
        }
        Ok(Outcome::Solved((first, Some(self.verified(shots.aimed(self, &values), 0, 0)?))))
    }

    /// The map, its planes of bits, the aimed copy or a picture of it, and 2-SAT's words for each tower.
    fn bytes_to_aim(&self) -> usize {
        4 * self.grid.values().len() + 12 * self.grid.count(|ground| ground == Ground::Tower)
    }

    fn shots(&self, run: &Run) -> Result<Shots, Stop> {
        run.require(self.bytes_to_aim())?;
        Ok(Shots::new(self))
    }

    /// The cameras' kind of problem: each clone costs one unless a shot hits it. A clone that a forced variable bears on is hit.
    fn model(&self, shots: &Shots, is_forced: impl Fn(usize) -> bool, run: &Run) -> Result<Model, Stop> {
        let is_clone = |ground| ground == Ground::Clone;
        run.afford(0, Model::working_bytes(shots.variables(), 0))?;
        let mut model = Model::default();
        let mut afforded = 0;
        for variable in 0..shots.variables() {
            model.add_variable(if is_forced(variable) { 1 } else { 2 });
        }
        for clone in self.grid.find(is_clone) {
            if shots.hitting(clone).all(|shot| !is_forced(shot.variable())) {
                let literal = |shot: Literal| weighted_csp::Literal::new(shot.variable(), 1 << u8::from(shot.value()));
                model.add_clause(1, shots.hitting(clone).map(literal));
                model.afford_growth(&mut afforded, run)?;
            }
        }
        Ok(model)
    }

    fn verified(&self, symbols: Grid<u8>, promised: usize, bound: usize) -> Result<Aiming, Error> {
        let survivors = verify::survivors(self, &symbols).map_err(|breach| Error::Fault(breach.to_string()))?;
        if survivors.len() != promised || bound > promised {
            return Err(Error::Fault(format!("{} clones survive, not {promised}", survivors.len())));
        }
        Ok(Aiming { symbols, survivors, bound })
    }
}

/// What is enough to aim says nothing of what a search would need.
fn without_figure(_: Stop) -> Stop {
    Stop::MEMORY
}

/// The only safe value of a variable, if the other would hit a tower.
fn forced_value(shots: &Shots, variable: usize) -> Option<bool> {
    [false, true].into_iter().find(|&value| !shots.is_safe(Literal::new(variable, !value)))
}

/// A rechecked, safe aiming. It is displayed as the judge's output: the map, with each tower's digit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Aiming {
    pub(crate) symbols: Grid<u8>,
    survivors: Vec<Cell>,
    bound: usize,
}

impl Aiming {
    /// The two ways that the tower on `cell` fires, if there is one.
    pub fn shots(&self, cell: Cell) -> Option<[Direction; 2]> {
        shots_of(self.symbols.get(cell)?)
    }

    /// The map's rows, each tower a digit: `1` fires left and down, `2` down and right, `3` right and up, `4` up and left.
    pub fn rows(&self) -> impl Iterator<Item = &str> {
        (0..self.symbols.rows()).map(|row| std::str::from_utf8(self.symbols.row(row)).expect("the symbols are ASCII"))
    }

    /// The clones left alive, in reading order.
    pub fn survivors(&self) -> &[Cell] {
        &self.survivors
    }

    /// No safe aiming leaves fewer survivors than this.
    pub fn bound(&self) -> usize {
        self.bound
    }

    /// What the bound rests on. A conflict shows that one clone survives, and more than that takes a search.
    pub fn proof(&self) -> Proof {
        if self.bound <= 1 { Proof::Checked } else { Proof::Search }
    }

    /// Whether it is proven that no safe aiming does better.
    pub fn is_optimal(&self) -> bool {
        self.bound == self.survivors.len()
    }
}

impl fmt::Display for Aiming {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().try_for_each(|row| writeln!(f, "{row}"))
    }
}
