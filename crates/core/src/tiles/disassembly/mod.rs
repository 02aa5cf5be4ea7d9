//! Which assemblies of cubes come apart by straight slides, and in how many moves.
//!
//! A move slides some of the pieces any whole distance along one axis. A removal is a move that can go on for ever, and it
//! splits the pieces into two parts, which are then taken apart alone. A solution ends in single pieces, or in groups.

mod groups;
mod solver;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use super::assemblies::Assemblies;
use super::count::shard::Shard;
use super::lattice::{Equivalence, Spot};
use super::problem::{Branch, Form};
use super::tiling::Laid;
use super::verify::{Verifier, recheck_moves};
use super::{Instance, Lattice, Obstacle, Puzzle, Tiling};
use crate::engine::disassembly::LONGEST_SIDE;
use crate::run::{Error, InputError, Progress, Run};
use solver::{Placed, Solver};

/// Each has a letter or a digit of its own in the instructions.
pub(crate) const MOST_PIECES: usize = 60;

/// Some pieces slide together along one axis.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub(crate) pieces: Vec<usize>,
    pub(crate) by: Spot,
    pub(crate) is_out: bool,
}

impl Move {
    /// Their places among the assembly's pieces.
    pub fn pieces(&self) -> &[usize] {
        &self.pieces
    }

    /// In rows, columns and layers. Two of the three are 0.
    pub fn by(&self) -> [i64; 3] {
        self.by
    }

    /// Whether they leave the rest for good.
    pub fn is_out(&self) -> bool {
        self.is_out
    }
}

/// An assembly with the moves that take it apart, which have been replayed.
#[derive(Clone, Debug)]
pub struct Disassembly {
    tiling: Tiling,
    moves: Vec<Move>,
    level: Vec<usize>,
}

impl Disassembly {
    /// The assembly.
    pub fn tiling(&self) -> &Tiling {
        &self.tiling
    }

    /// In order. After a removal come the moves of what left, and then those of the rest.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The fewest moves to the first removal, that one included, and then those of the parts that need more than removals.
    pub fn level(&self) -> &[usize] {
        &self.level
    }
}

/// What a look at every assembly of a puzzle, or of one shard, found. The counts are up to symmetry.
#[derive(Clone, Debug)]
pub(crate) struct Survey {
    pub assemblies: u128,
    pub solutions: u128,
    /// The solution of the highest level.
    pub hardest: Option<Disassembly>,
    /// The branches of the whole search.
    pub subtrees: usize,
    /// Why there is no assembly, if a short argument shows it.
    pub obstacle: Option<Obstacle>,
}

/// What is known of whether an assembly that is given as a solution comes apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Parting {
    /// The puzzle is no burr, so that does not matter.
    NotAsked,
    ComesApart,
    /// Nor does any other.
    NoneComesApart,
    /// Nor does any other that has the laid pieces where they are.
    NoneLeftComesApart,
    /// A limit came first.
    Unknown,
}

/// The findings in one branch. Of equal levels the least form is kept, so that the threads make no difference.
#[derive(Default)]
struct Tally {
    assemblies: u128,
    solutions: u128,
    hardest: Option<(Vec<usize>, Reverse<Form>)>,
}

impl Instance {
    /// Fails unless its assemblies can be taken apart here.
    pub(crate) fn require_slidable(&self) -> Result<(), InputError> {
        let board = &self.board;
        if board.lattice() != Lattice::Cube {
            let cause =
                format!("only puzzles of cubes are taken apart, and this one is of {}", board.lattice().cells());
            return Err(InputError::new(cause, "use `tiles find` or `tiles count`, or give a `box`"));
        }
        if board.space.size(&board.free).iter().any(|&side| side > LONGEST_SIDE) {
            let cause = format!("a puzzle to take apart may be at most {LONGEST_SIDE} cubes long");
            return Err(InputError::new(cause, "use a smaller puzzle"));
        }
        let most = self.most_pieces();
        if most > MOST_PIECES {
            let cause = format!("an assembly may have {most} pieces, past the limit of {MOST_PIECES} to take apart");
            return Err(InputError::new(cause, "give the pieces fewer copies"));
        }
        Ok(())
    }

    /// The copies that must be used, and then the smallest others that there is room for.
    fn most_pieces(&self) -> usize {
        let mut room = self.board.area().saturating_sub(self.pieces.least_area());
        let mut by_size = Vec::from_iter(self.pieces.iter());
        by_size.sort_by_key(|piece| piece.size());
        let mut most = 0usize;
        for piece in by_size {
            let spare = piece.copies.max.map_or(usize::MAX, |max| max - piece.copies.min).min(room / piece.size());
            room -= spare * piece.size();
            most = most.saturating_add(piece.copies.min).saturating_add(spare);
        }
        most
    }
}

/// A puzzle's assemblies, ready to be taken apart.
struct Workbench<'a> {
    puzzle: &'a Puzzle,
    assemblies: Assemblies,
    placed: Placed,
}

impl<'a> Workbench<'a> {
    fn new(puzzle: &'a Puzzle, run: &Run) -> Result<Self, Error> {
        let group = puzzle.group(Equivalence::TurnsAndMirrorings, run)?;
        let assemblies = Assemblies::new(&puzzle.residual, &group, run)?;
        let given = puzzle.laid.as_ref().map(|given| given.laid.clone()).unwrap_or_default();
        Ok(Self { puzzle, placed: Placed::new(puzzle.whole(), &assemblies, &given), assemblies })
    }

    /// Hands `visit` each class of `branches`: the number of its branch, and the options of a solution in it, if it has one.
    /// What `visit` breaks off is the rest of that branch.
    fn each_class<T: Default + Send>(
        &self,
        branches: &[Branch],
        is_wanted: impl Fn(usize) -> bool + Sync,
        visit: impl Fn(&mut T, &mut Solver, usize, Option<Form>) -> Result<ControlFlow<()>, Error> + Sync,
        report: impl Fn(f64) -> Progress + Sync,
        run: &Run,
    ) -> Result<Vec<T>, Error> {
        let problem = &self.assemblies.problem;
        let finished = AtomicUsize::new(0);
        let findings = run.map_with(
            branches.iter().enumerate(),
            || (problem.search(), Solver::new(&self.placed, problem, run)),
            |(search, solver), (number, branch)| {
                let mut found = T::default();
                if is_wanted(number) {
                    problem.visit_classes(search, branch, run, |options, _| {
                        let solution = solver.solution_like(options)?;
                        visit(&mut found, solver, number, solution)
                    })?;
                }
                run.report(report((finished.fetch_add(1, Ordering::Relaxed) + 1) as f64 / branches.len() as f64));
                Ok(found)
            },
        );
        findings.into_iter().collect()
    }

    fn laid(&self, options: &[u32]) -> Laid {
        Laid::of_options(&self.assemblies.problem.cover, &self.assemblies.cells, options)
    }

    /// The solution of these `options`, with its moves, both rechecked.
    fn disassembly(&self, options: &[u32], run: &Run) -> Result<Disassembly, Error> {
        let tiling = Verifier::for_tilings(self.puzzle).verify(self.laid(options))?;
        let (moves, level) = Solver::new(&self.placed, &self.assemblies.problem, run).fewest_moves(options)?;
        recheck_moves(&tiling, &moves, level[0])?;
        Ok(Disassembly { tiling, moves, level })
    }
}

impl Puzzle {
    /// Tries to take apart every assembly, or those of one `shard`.
    pub(crate) fn disassemble(&self, shard: Option<Shard>, run: &Run) -> Result<Survey, Error> {
        let run = &self.residual.started(run)?;
        self.whole().require_slidable()?;
        if let Some(obstacle) = self.residual.area_obstacle(&[]) {
            let obstacle = Some(self.residual.rechecked(obstacle, run)?);
            return Ok(Survey { assemblies: 0, solutions: 0, hardest: None, subtrees: 0, obstacle });
        }
        let workbench = Workbench::new(self, run)?;
        let (branches, subtrees) = workbench.assemblies.branches(shard, run)?;
        let best = AtomicU64::new(0);
        let add = |tally: &mut Tally, solver: &mut Solver, _, solution: Option<Form>| {
            tally.assemblies += 1;
            if let Some(options) = solution {
                tally.solutions += 1;
                let (_, level) = solver.fewest_moves(&options)?;
                best.fetch_max(level[0] as u64, Ordering::Relaxed);
                tally.hardest = tally.hardest.take().max(Some((level, Reverse(options))));
            }
            Ok(ControlFlow::Continue(()))
        };
        let report = |done| match best.load(Ordering::Relaxed) {
            0 => Progress::Done(done),
            best => Progress::Level { done, best },
        };
        let tallies = workbench.each_class(&branches, |_| true, add, report, run)?;

        let assemblies = tallies.iter().map(|tally| tally.assemblies).sum();
        let solutions = tallies.iter().map(|tally| tally.solutions).sum();
        let hardest = tallies.into_iter().filter_map(|tally| tally.hardest).max();
        let hardest = hardest.map(|(_, Reverse(options))| workbench.disassembly(&options, run)).transpose()?;
        let obstacle = if assemblies == 0 { self.residual.short_obstacle(run)? } else { None };
        let obstacle = obstacle.map(|obstacle| self.residual.rechecked(obstacle, run)).transpose()?;
        Ok(Survey { assemblies, solutions, hardest, subtrees, obstacle })
    }

    /// With the cubes of a BurrTools file, only an assembly that comes apart will do. This gives one in place of `found`, if
    /// there is any.
    pub(crate) fn one_that_comes_apart(&self, found: Tiling, run: &Run) -> Result<(Tiling, Parting), Error> {
        let is_a_burr = self.pieces().must_come_apart && self.board().lattice() == Lattice::Cube;
        if !is_a_burr || self.whole().most_pieces() < 2 {
            return Ok((found, Parting::NotAsked));
        }
        match self.whole().require_slidable().map_err(Error::from).and_then(|()| self.first_to_come_apart(run)) {
            Ok(Some(disassembly)) => Ok((disassembly.tiling, Parting::ComesApart)),
            Ok(None) if self.laid.is_some() => Ok((found, Parting::NoneLeftComesApart)),
            Ok(None) => Ok((found, Parting::NoneComesApart)),
            Err(Error::Stopped(_) | Error::Input(_)) => Ok((found, Parting::Unknown)),
            Err(fault) => Err(fault),
        }
    }

    fn first_to_come_apart(&self, run: &Run) -> Result<Option<Disassembly>, Error> {
        let workbench = Workbench::new(self, run)?;
        // The same branches on any number of threads give the same first solution.
        let (branches, _) = workbench.assemblies.branches(None, &run.single())?;
        let first_found = AtomicUsize::new(usize::MAX);
        let is_wanted = |number: usize| number < first_found.load(Ordering::Relaxed);
        let keep = |kept: &mut Option<Form>, _: &mut Solver, number, solution: Option<Form>| {
            if solution.is_some() {
                first_found.fetch_min(number, Ordering::Relaxed);
                *kept = solution;
            }
            Ok(if is_wanted(number) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        };
        let found = workbench.each_class(&branches, is_wanted, keep, Progress::Done, run)?;
        found.into_iter().flatten().next().map(|options| workbench.disassembly(&options, run)).transpose()
    }

    /// The numbers of the pieces of `solution` that every assembly which comes apart has in the same place.
    pub(super) fn forced_among_solutions(&self, solution: &Laid, run: &Run) -> Result<Vec<usize>, Error> {
        let workbench = Workbench::new(self, run)?;
        let problem = &workbench.assemblies.problem;
        let (branches, _) = workbench.assemblies.branches(None, run)?;
        let forced = AtomicU64::new((1 << solution.len()) - 1);
        let is_wanted = |_| forced.load(Ordering::Relaxed) != 0;
        let strike = |(): &mut (), solver: &mut Solver, _, found: Option<Form>| {
            let images =
                found.iter().flat_map(|found| problem.forms(found).into_iter().chain(problem.partial_images(found)));
            for image in images {
                if solver.comes_apart(&image)? {
                    let laid = workbench.laid(&image);
                    let is_kept = |&piece: &usize| laid.labelled().any(|other| other == solution.get(piece));
                    let kept = (0..solution.len()).filter(is_kept).map(|piece| 1 << piece).sum();
                    forced.fetch_and(kept, Ordering::Relaxed);
                }
            }
            Ok(if is_wanted(0) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        };
        workbench.each_class(&branches, is_wanted, strike, Progress::Done, run)?;
        Ok(crate::collections::ones(forced.into_inner()).collect())
    }
}
