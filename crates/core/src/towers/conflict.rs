//! Why a map has no aiming: the facts, and their telling.

use std::fmt;

use crate::grid::{Cell, Direction};

/// A minimal reason why no aiming works. Displaying it tells the chain of reasons.
///
/// Its clones cannot all be hit even with every other clone taken off the map, and none of them can be
/// left out. A tower that cannot fire safely at all is a conflict with no clones. Separate code has followed
/// every step of the reasoning on the map.
///
/// ```
/// # use gridcover_core as gridcover;
/// use gridcover::run::{Outcome, Run};
///
/// let map = gridcover::format::read_towers(b"nTn")?.into_value();
/// let Outcome::Infeasible(conflict) = map.aim(&Run::new())? else { panic!() };
/// assert_eq!((conflict.clones().len(), conflict.towers().len()), (2, 1));
/// # Ok::<(), gridcover::run::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    pub(super) steps: Vec<Step>,
    clones: Vec<Cell>,
    towers: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shot {
    pub tower: Cell,
    pub direction: Direction,
}

/// What stands between a clone and the shots of its row, or of its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Blocker {
    /// Either of these towers would hit the other.
    Facing([Cell; 2]),
    /// An earlier step has turned this tower away.
    Turned(Shot),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Trapped { tower: Cell, between: [Cell; 2] },
    Suppose(Shot),
    Forced { clone: Cell, shot: Shot, blocker: Option<Blocker> },
    Missed { clone: Cell, blockers: [Option<Blocker>; 2] },
}

impl Conflict {
    pub(super) fn new(steps: Vec<Step>) -> Self {
        let mut clones = Vec::new();
        let mut towers = Vec::new();
        for step in &steps {
            let blockers = match *step {
                Step::Trapped { tower, between } => {
                    towers.push(tower);
                    [Some(Blocker::Facing(between)), None]
                }
                Step::Suppose(shot) => [Some(Blocker::Turned(shot)), None],
                Step::Forced { clone, shot, blocker } => {
                    clones.push(clone);
                    [Some(Blocker::Turned(shot)), blocker]
                }
                Step::Missed { clone, blockers } => {
                    clones.push(clone);
                    blockers
                }
            };
            for blocker in blockers.into_iter().flatten() {
                match blocker {
                    Blocker::Facing(pair) => towers.extend(pair),
                    Blocker::Turned(shot) => towers.push(shot.tower),
                }
            }
        }
        for cells in [&mut clones, &mut towers] {
            cells.sort_unstable();
            cells.dedup();
        }
        Self { steps, clones, towers }
    }

    /// The clones that cannot all be hit, in reading order.
    pub fn clones(&self) -> &[Cell] {
        &self.clones
    }

    /// The towers in the chain of reasons, in reading order.
    pub fn towers(&self) -> &[Cell] {
        &self.towers
    }

    /// The shots that the reasoning calls for, each with the clone that it must hit.
    pub(crate) fn forced_shots(&self) -> impl Iterator<Item = (Shot, Cell)> {
        self.steps.iter().filter_map(|step| match *step {
            Step::Forced { clone, shot, .. } => Some((shot, clone)),
            _ => None,
        })
    }
}

/// One sentence a line. The middle of a long run of forced shots is summed up.
impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const TOLD_AT_EACH_END: usize = 6;
        let mut lines = Vec::new();
        for run in self.steps.chunk_by(|a, b| matches!((a, b), (Step::Forced { .. }, Step::Forced { .. }))) {
            match run.len().checked_sub(2 * TOLD_AT_EACH_END) {
                Some(skipped @ 2..) => {
                    lines.extend(run[..TOLD_AT_EACH_END].iter().map(Step::to_string));
                    lines.push(format!("{skipped} more clones each force a tower in the same way."));
                    lines.extend(run[run.len() - TOLD_AT_EACH_END..].iter().map(Step::to_string));
                }
                _ => lines.extend(run.iter().map(Step::to_string)),
            }
        }
        f.write_str(&lines.join("\n"))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Trapped { tower, between: [a, b] } => {
                write!(f, "The tower at {tower} stands between the towers at {a} and {b}, and must hit one of them.")
            }
            Self::Suppose(shot) => {
                write!(f, "Suppose that the tower at {} fires {}.", shot.tower, shot.direction.name())
            }
            Self::Forced { clone, shot: Shot { tower, direction }, blocker } => {
                match blocker {
                    Some(Blocker::Turned(_)) => f.write_str("Then the")?,
                    Some(blocker) => write!(f, "As {blocker}, the")?,
                    None => f.write_str("The")?,
                }
                write!(
                    f,
                    " clone at {clone} can be hit only by the tower at {tower}, so that tower fires {}.",
                    direction.name()
                )
            }
            Self::Missed { clone, blockers } => {
                write!(f, "Nothing can hit the clone at {clone}: ")?;
                match blockers {
                    [None, None] => f.write_str("no tower has it in its line of fire."),
                    [Some(only), None] | [None, Some(only)] => write!(f, "{only}."),
                    [Some(a), Some(b)] => write!(f, "{a}, and {b}."),
                }
            }
        }
    }
}

impl fmt::Display for Blocker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Facing([a, b]) => write!(f, "the towers at {a} and {b} would hit each other"),
            Self::Turned(shot) => write!(f, "the tower at {} fires {}", shot.tower, shot.direction.name()),
        }
    }
}
