//! Turns a failed 2-SAT into a minimal conflict.

use rustc_hash::FxHashMap;

use super::conflict::{Blocker, Conflict, Shot, Step};
use super::shots::{Shooter, Shots};
use crate::engine::two_sat::unsat_core::{Clauses, core_around, minimal_core, refutation};
use crate::engine::two_sat::{self, Literal, Satisfiability};
use crate::grid::Cell;
use crate::run::{Run, Stop};

impl Shots {
    pub fn trapped_conflict(&self) -> Option<Conflict> {
        let variable = self.trapped()?;
        let between = [self.tower(variable - 1), self.tower(variable + 1)];
        Some(Conflict::new(vec![Step::Trapped { tower: self.tower(variable), between }]))
    }

    pub fn sheltered_conflict(&self) -> Option<Conflict> {
        self.sheltered().map(|clone| Conflict::new(vec![self.missed(clone)]))
    }

    /// The conflict behind a variable that can take neither value. No tower may be trapped, and no clone sheltered.
    pub fn conflict_around(&self, variable: usize, run: &Run) -> Result<Conflict, Stop> {
        // Forbidden shots need no clauses: no clone asks for one.
        let clones = core_around(self, variable);
        let mut numbers = FxHashMap::default();
        let mut variables = Vec::new();
        let mut renumber = |shot: Literal| {
            let number = *numbers.entry(shot.variable()).or_insert_with(|| {
                variables.push(shot.variable());
                variables.len() - 1
            });
            Literal::new(number, shot.value())
        };
        let clause = |&clone: &Cell| {
            let mut shots = self.hitting(clone).map(&mut renumber);
            let first = shots.next().expect("no clone is sheltered");
            [first, shots.next().unwrap_or(first)]
        };
        let clauses: Vec<[Literal; 2]> = clones.iter().map(clause).collect();
        let core = minimal_core(variables.len(), &clauses, run)?;
        let formula = Clauses::new(variables.len(), &clauses, &core);

        let original = |shot: Literal| Literal::new(variables[shot.variable()], shot.value());
        let chain = |start: Literal| {
            let links = refutation(&formula, start);
            let last = links.len();
            links.into_iter().zip(1..).map(move |((shot, clause), number)| (shot, clause, number == last))
        };
        let step = |(shot, clause, last): (Literal, usize, bool)| {
            if last { self.missed(clones[clause]) } else { self.forced(clones[clause], original(shot)) }
        };
        // In a minimal core, following a unit clause always ends in the contradiction.
        if let Some(&unit) = core.iter().find(|&&clause| clauses[clause][0] == clauses[clause][1]) {
            let shot = clauses[unit][0];
            return Ok(Conflict::new(std::iter::once((shot, unit, false)).chain(chain(shot)).map(step).collect()));
        }
        let Satisfiability::Contradicted(split) = two_sat::solve(&formula, run)? else {
            unreachable!("a core has no solution")
        };
        let case =
            |shot: Literal| std::iter::once(Step::Suppose(self.shot(original(shot)))).chain(chain(shot).map(step));
        Ok(Conflict::new([false, true].into_iter().flat_map(|value| case(Literal::new(split, value))).collect()))
    }

    fn shot(&self, shot: Literal) -> Shot {
        Shot { tower: self.tower(shot.variable()), direction: self.direction(shot) }
    }

    fn blocker(&self, shooter: Shooter) -> Option<Blocker> {
        match shooter {
            Shooter::Nobody => None,
            Shooter::One(shot) => Some(Blocker::Turned(self.shot(!shot))),
            Shooter::Facing(pair) => Some(Blocker::Facing(pair.map(|variable| self.tower(variable)))),
        }
    }

    fn forced(&self, clone: Cell, shot: Literal) -> Step {
        let shot = self.shot(shot);
        let other_axis = usize::from(shot.tower.row() == clone.row());
        Step::Forced { clone, shot, blocker: self.blocker(self.shooter(other_axis, clone)) }
    }

    fn missed(&self, clone: Cell) -> Step {
        Step::Missed { clone, blockers: [0, 1].map(|axis| self.blocker(self.shooter(axis, clone))) }
    }
}
