//! Clues that leave one solution, none of them needless.
//!
//! At first every piece of a solution is a clue. One is dropped if it has no rival beside the other clues, which keeps
//! the solution unique. One that has a rival keeps it when there are fewer clues, so a single pass is enough.
//!
//! A box of pieces whose solutions are all turns and mirror images of one needs no clue, since a player who turns the tray
//! takes those as one. Unlimited pieces are drawn on paper, where a mirror image is another answer.

use super::rival::{Rival, Rivals};
use crate::run::{Error, Outcome, Progress, Run};
use crate::tiles::disassembly::Parting;
use crate::tiles::lattice::PartialTiling;
use crate::tiles::tiling::Laid;
use crate::tiles::verify::Verifier;
use crate::tiles::{Instance, Obstacle, Puzzle, Tiling};

#[derive(Clone, Debug)]
pub(crate) struct Challenge {
    /// Pieces that were down already are always among them.
    pub clues: Tiling,
    pub solution: Tiling,
    /// Whether the clues leave the solution's turns and mirror images too.
    pub is_up_to_symmetry: bool,
    pub parting: Parting,
}

impl Puzzle {
    /// The run's seed picks the solution and the clues.
    pub(crate) fn challenge(&self, run: &Run) -> Result<Outcome<Challenge, Obstacle>, Error> {
        let residual = &*self.residual;
        let run = &residual.holding_cells(4 * residual.cell_bytes(), &residual.started(run)?)?;
        let found = match residual.search(run)? {
            Outcome::Solved(found) => found,
            Outcome::Infeasible(obstacle) => return residual.rechecked(obstacle, run).map(Outcome::Infeasible),
        };
        let mut rivals = Rivals::new(self, run)?;
        let (built, parting) = self.one_that_comes_apart(Verifier::for_tilings(self).verify(found.clone())?, run)?;
        let start = match parting {
            Parting::ComesApart => self.added_by(&built),
            _ => residual.varied(found, &mut rivals, run)?,
        };
        let pieces_built = start.len();
        let solution = residual.saturated(start, run)?;
        let is_overfilled = parting == Parting::ComesApart && solution.len() > pieces_built;
        let is_clue = needed_clues(&solution, &mut rivals, run)?;
        let needed = is_clue.iter().filter(|&&is_clue| is_clue).count();
        // If the only rivals are images of the solution, each clue rules out at least one of those.
        let is_up_to_symmetry =
            residual.pieces.are_limited() && (1..self.symmetries()).contains(&needed) && self.has_one_class(run)?;
        let clues = solution.only(|piece| is_clue[piece] && !is_up_to_symmetry);
        Ok(Outcome::Solved(Challenge {
            clues: Verifier::for_packings(self).verify(clues)?,
            solution: Verifier::for_tilings(self).verify(solution)?,
            is_up_to_symmetry,
            parting: if is_overfilled { Parting::NotAsked } else { parting },
        }))
    }

    fn has_one_class(&self, run: &Run) -> Result<bool, Error> {
        let classes = self.tilings_up_to_symmetry(&run.silent())?.solved().into_iter().flatten();
        let first_two: Vec<Tiling> = classes.take(2).collect::<Result<_, _>>()?;
        Ok(first_two.len() == 1)
    }
}

impl Instance {
    /// The search for a set follows the seed, but many copies are laid in a pattern that a player would soon see.
    fn varied(&self, mut solution: Laid, rivals: &mut Rivals, run: &Run) -> Result<Laid, Error> {
        if self.suits_search() && self.pieces.are_a_set() {
            return Ok(solution);
        }
        let mut random = run.random(0);
        for _ in 0..2 * solution.len() {
            if solution.len() > 0
                && let Rival::Found(rival) =
                    rivals.seek_near(&solution, random.below(solution.len()), &run.clone().seed(random.bits()))?
            {
                solution = rival;
            }
        }
        Ok(solution)
    }

    /// While another piece fits on the bare cells, no clues could make a solution the only one.
    fn saturated(&self, solution: Laid, run: &Run) -> Result<Laid, Error> {
        let mut partial = PartialTiling::new(self, run)?;
        partial.lay_all(&solution);
        partial.first_fit(&self.pieces.limits(), run);
        run.check()?;
        Ok(partial.laid())
    }
}

/// For each piece of `solution`, whether it stays a clue.
fn needed_clues(solution: &Laid, rivals: &mut Rivals, run: &Run) -> Result<Vec<bool>, Error> {
    let mut order = Vec::from_iter(0..solution.len());
    run.random(1).shuffle(&mut order);
    let mut is_clue = vec![true; solution.len()];
    let mut loose = Vec::new();
    for (step, &piece) in order.iter().enumerate() {
        run.report(Progress::Done(step as f64 / order.len() as f64));
        if !rivals.exists(solution, piece, &loose, &run.silent())? {
            is_clue[piece] = false;
            loose.push(piece);
        }
    }
    Ok(is_clue)
}
