//! Rechecks a conflict by following its steps on the map, and looking along each clone's row and column.

use rustc_hash::FxHashSet;

use crate::grid::{Cell, Direction};
use crate::run::Error;
use crate::towers::conflict::{Blocker, Shot, Step};
use crate::towers::{Conflict, Ground, Map};

/// Fails unless the steps show that no safe aiming of `map` hits all of the conflict's clones.
///
/// They are one chain that ends in a contradiction, or two that suppose opposite shots of one tower.
pub(in crate::towers) fn recheck_conflict(map: &Map, conflict: &Conflict) -> Result<(), Error> {
    let cases: Vec<&[Step]> = conflict.steps.chunk_by(|_, next| !matches!(next, Step::Suppose(_))).collect();
    match cases[..] {
        [[Step::Suppose(one), first @ ..], [Step::Suppose(other), second @ ..]] => {
            let is_tower = map.ground(one.tower) == Some(Ground::Tower);
            Error::unless(is_tower && *other == reversed(*one), "a conflict's cases are not a tower's two ways")?;
            follow(map, Some(*one), first)?;
            follow(map, Some(*other), second)
        }
        [only] => follow(map, None, only),
        _ => Err(Error::Fault("a conflict has neither one case nor two".to_owned())),
    }
}

/// A tower that fires a shot does not fire this one.
fn reversed(shot: Shot) -> Shot {
    Shot { direction: shot.direction.opposite(), ..shot }
}

fn follow(map: &Map, supposed: Option<Shot>, steps: &[Step]) -> Result<(), Error> {
    let mut case = Case { map, fired: supposed.into_iter().collect() };
    for step in steps {
        let false_step = || Error::Fault(format!("this reason is false: {step}"));
        match *step {
            Step::Trapped { tower, between } if case.is_trapped(tower, between) => return Ok(()),
            Step::Missed { clone, blockers } if case.open_shots(clone, &blockers) == Some(Vec::new()) => {
                return Ok(());
            }
            Step::Forced { clone, shot, blocker } if case.open_shots(clone, &[blocker]) == Some(vec![shot]) => {
                case.fired.insert(shot);
            }
            _ => return Err(false_step()),
        }
    }
    Err(Error::Fault("a conflict's reasons end in no contradiction".to_owned()))
}

/// What is known at some step.
struct Case<'a> {
    map: &'a Map,
    fired: FxHashSet<Shot>,
}

impl Case<'_> {
    /// The first tower that way, unless a wall comes first.
    fn next_tower(&self, from: Cell, direction: Direction) -> Option<Cell> {
        let grid = &self.map.grid;
        let stop = grid.ray(from, direction).find(|&cell| matches!(grid[cell], Ground::Wall | Ground::Tower))?;
        (grid[stop] == Ground::Tower).then_some(stop)
    }

    fn lies_between(&self, cell: Cell, towers: [Cell; 2]) -> bool {
        let ends = |way: Direction| [way, way.opposite()].map(|way| self.next_tower(cell, way));
        Direction::ALL.into_iter().any(|way| ends(way) == towers.map(Some))
    }

    fn is_trapped(&self, tower: Cell, between: [Cell; 2]) -> bool {
        self.map.ground(tower) == Some(Ground::Tower) && self.lies_between(tower, between)
    }

    /// The safe shots that could still hit `clone`. `None` if it is no clone, or a blocker that is cited is false.
    fn open_shots(&self, clone: Cell, cited: &[Option<Blocker>]) -> Option<Vec<Shot>> {
        let is_true = |blocker: &Blocker| match *blocker {
            Blocker::Facing(towers) => self.lies_between(clone, towers),
            Blocker::Turned(shot) => self.fired.contains(&shot),
        };
        if self.map.ground(clone) != Some(Ground::Clone) || !cited.iter().flatten().all(is_true) {
            return None;
        }
        let mut shots = Vec::new();
        for direction in Direction::ALL {
            // A tower farther back would hit this one.
            let Some(tower) = self.next_tower(clone, direction.opposite()) else { continue };
            let shot = Shot { tower, direction };
            let is_safe = self.next_tower(clone, direction).is_none();
            if is_safe && !self.fired.contains(&reversed(shot)) {
                shots.push(shot);
            }
        }
        Some(shots)
    }
}
