//! The next piece to lay, or those to lift.

use rustc_hash::FxHashSet;

use super::rival::{Rival, Rivals};
use crate::grid::Cell;
use crate::run::{Error, Outcome, Run};
use crate::tiles::disassembly::Parting;
use crate::tiles::lattice::minus;
use crate::tiles::tiling::Laid;
use crate::tiles::verify::Verifier;
use crate::tiles::{Instance, Obstacle, Placement, Puzzle, Tiling};

/// No more pieces than this are each tried as the only one to lift.
const MOST_SUSPECTS: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct Hint {
    /// The laid pieces, with the next one.
    pub position: Tiling,
    /// That one's first cell. A finished position has none.
    next: Option<Cell>,
    /// Whether every solution has it, and so whether any piece is forced. `None` if a limit came first.
    pub is_forced: Option<bool>,
    pub parting: Parting,
}

impl Hint {
    pub fn piece(&self) -> Option<Placement<'_>> {
        self.position.pieces().find(|piece| Some(piece.cells()[0]) == self.next)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct DeadEnd {
    pub obstacle: Obstacle,
    /// Laid pieces, none of them needless, without which there is a solution. It is empty if there is none at all,
    /// and `None` if a limit came first.
    pub lift: Option<Tiling>,
}

impl Puzzle {
    /// The laid pieces that hold any of `clues` are never to be lifted.
    pub(crate) fn hint(&self, clues: &[Cell], run: &Run) -> Result<Outcome<Hint, DeadEnd>, Error> {
        let residual = &*self.residual;
        let run = &residual.holding_cells(4 * residual.cell_bytes(), &residual.started(run)?)?;
        let mut solution = match residual.search(run)? {
            Outcome::Solved(solution) => solution.in_reading_order(),
            Outcome::Infeasible(obstacle) => {
                let obstacle = residual.rechecked(obstacle, run)?;
                let lift = unless_stopped(self.pieces_to_lift(&obstacle, clues, run))?;
                return Ok(Outcome::Infeasible(DeadEnd { obstacle, lift }));
            }
        };
        let (tiling, parting) =
            self.one_that_comes_apart(Verifier::for_tilings(self).verify(solution.clone())?, run)?;
        if parting == Parting::ComesApart {
            solution = self.added_by(&tiling);
        }
        let mut candidates = residual.most_hemmed_in_first(&solution);
        let fallback = candidates.first().copied();
        let forced = unless_stopped(if parting == Parting::ComesApart {
            self.forced_among_solutions(&solution, run)
                .map(|forced| candidates.iter().copied().find(|piece| forced.contains(piece)))
        } else {
            self.forced_piece(&solution, &mut candidates, run)
        })?;
        let next = forced.flatten().or(candidates.first().copied()).or(fallback);
        Ok(Outcome::Solved(Hint {
            position: Verifier::for_packings(self).verify(solution.only(|piece| Some(piece) == next))?,
            next: next.map(|piece| solution.get(piece).1[0]),
            is_forced: forced.map(|forced| forced.is_some()),
            parting,
        }))
    }

    /// One of `candidates` that has no rival. Those that have one are struck off.
    fn forced_piece(&self, solution: &Laid, candidates: &mut Vec<usize>, run: &Run) -> Result<Option<usize>, Error> {
        let mut rivals = Rivals::new(self, run)?;
        let all = Vec::from_iter(0..solution.len());
        let mut effort = 0;
        while !candidates.is_empty() {
            for target in candidates.clone() {
                if !candidates.contains(&target) {
                    continue;
                }
                match rivals.seek(solution, target, &all, effort, run)? {
                    Rival::None => return Ok(Some(target)),
                    Rival::Found(rival) => {
                        let kept: FxHashSet<(u32, &[Cell])> = rival.labelled().collect();
                        candidates.retain(|&piece| kept.contains(&solution.get(piece)));
                    }
                    Rival::Unknown => {}
                }
            }
            effort += 1;
        }
        Ok(None)
    }

    fn pieces_to_lift(&self, obstacle: &Obstacle, clues: &[Cell], run: &Run) -> Result<Tiling, Error> {
        let all = self.laid.as_ref().map(|given| given.laid.clone()).unwrap_or_default();
        let is_a_clue = |piece: usize| all.get(piece).1.iter().any(|cell| clues.contains(cell));
        let given = all.only(|piece| !is_a_clue(piece));
        let whole = Self::of(self.whole().clone());
        let start = whole.after_laying(all.only(is_a_clue))?;
        let undoing = Undoing { whole: &start, given: &given, run: &run.silent() };
        let lifted = undoing.pieces_in_the_way(obstacle)?;
        Verifier::for_packings(&whole).verify(given.only(|piece| lifted.contains(&piece)))
    }
}

impl Instance {
    /// A piece that lies against walls and laid pieces is the most natural move, and the most likely to be forced.
    fn most_hemmed_in_first(&self, solution: &Laid) -> Vec<usize> {
        let open_sides = |&piece: &usize| {
            let (_, cells) = solution.get(piece);
            let neighbours = cells.iter().flat_map(|&cell| self.board.neighbours(cell));
            neighbours.filter(|neighbour| cells.binary_search(neighbour).is_err()).count()
        };
        let mut pieces = Vec::from_iter(0..solution.len());
        pieces.sort_by_cached_key(open_sides);
        pieces
    }
}

/// The search for laid pieces to take back.
struct Undoing<'a> {
    /// With only the clues down.
    whole: &'a Puzzle,
    given: &'a Laid,
    run: &'a Run,
}

impl Undoing<'_> {
    fn pieces_in_the_way(&self, obstacle: &Obstacle) -> Result<Vec<usize>, Error> {
        let suspects = self.nearest_first(obstacle);
        for &suspect in suspects.iter().take(MOST_SUSPECTS) {
            if self.has_solution(&self.given.only(|piece| piece != suspect))? {
                return Ok(vec![suspect]);
            }
        }
        let mut lifted = Vec::new();
        if suspects.len() > 1 && self.has_solution(&Laid::default())? {
            let farthest_first: Vec<usize> = suspects.into_iter().rev().collect();
            self.keep_most(&farthest_first, &mut Laid::default(), &mut lifted)?;
        }
        Ok(lifted)
    }

    fn nearest_first(&self, obstacle: &Obstacle) -> Vec<usize> {
        let space = self.whole.board().space;
        let mut pieces = Vec::from_iter(0..self.given.len());
        if let Some(&marked) = obstacle.cells().first() {
            let distance = |&cell: &Cell| minus(space.spot(cell), space.spot(marked)).map(i64::abs).iter().sum::<i64>();
            pieces.sort_by_cached_key(|&piece| self.given.get(piece).1.iter().map(distance).min());
        }
        pieces
    }

    /// Adds each of `pieces` to `kept` if a solution remains, and otherwise to `lifted`. It tries them by halves.
    fn keep_most(&self, pieces: &[usize], kept: &mut Laid, lifted: &mut Vec<usize>) -> Result<(), Error> {
        let mut with_all = kept.clone();
        for (label, cells) in pieces.iter().map(|&piece| self.given.get(piece)) {
            with_all.push(label, cells.iter().copied());
        }
        if self.has_solution(&with_all)? {
            *kept = with_all;
        } else if let [only] = pieces {
            lifted.push(*only);
        } else {
            let (first, second) = pieces.split_at(pieces.len() / 2);
            self.keep_most(first, kept, lifted)?;
            self.keep_most(second, kept, lifted)?;
        }
        Ok(())
    }

    fn has_solution(&self, laid: &Laid) -> Result<bool, Error> {
        Ok(self.whole.after_laying(laid.clone())?.find(self.run)?.solved().is_some())
    }
}

/// For work that only adds to an answer which is already known.
fn unless_stopped<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(Error::Stopped(_)) => Ok(None),
        other => other.map(Some),
    }
}
