//! The cable from the recorder to each cell: the shortest way along rows and columns, through walls but indoors.

use std::collections::VecDeque;

use crate::cameras::Plan;
use crate::grid::{Cell, Grid};
use crate::run::{InputError, InputErrorKind};

const UNREACHED: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Cables {
    pub recorder: Cell,
    /// In metres. No new camera's may be longer.
    pub longest: f64,
    steps: Grid<u32>,
    scale: f64,
}

impl Cables {
    /// For a recorder at an x and a y in metres, on a plan with a scale.
    pub fn new(plan: &Plan, [x, y]: [f64; 2], longest: f64) -> Result<Self, InputError> {
        let indoors = indoors(plan);
        let is_indoors = |cell: Cell| indoors[cell];
        let Some(recorder) = plan.cell_at(x, y).filter(|&cell| is_indoors(cell)) else {
            let cause = format!("the recorder, at {x},{y}, is outside the building");
            let remedy = "give its x and y in metres, as the rulers of the plan's picture show them";
            return Err(InputError::new(cause, remedy).of_kind(InputErrorKind::OffFloor));
        };
        let mut steps = plan.floor.map(|_| UNREACHED);
        steps[recorder] = 0;
        spread(&mut steps, vec![recorder], is_indoors);
        if plan.is_outdoors {
            // The last stretch to a camera outside leaves the building.
            let is_rim = |&cell: &Cell| steps.neighbours(cell).any(|beside| steps[beside] == UNREACHED);
            let mut rim: Vec<Cell> = steps.find(|steps| steps != UNREACHED).filter(is_rim).collect();
            rim.sort_by_key(|&cell| steps[cell]);
            spread(&mut steps, rim, |_| true);
        }
        Ok(Self { recorder, longest, steps, scale: plan.scale().unwrap_or(1.0) })
    }

    /// In whole metres, to a camera of this `height`, unless there is no way.
    pub fn length(&self, cell: Cell, height: Option<f64>) -> Option<u64> {
        let steps = Some(self.steps[cell]).filter(|&steps| steps != UNREACHED)?;
        Some((f64::from(steps) * self.scale + height.unwrap_or(0.0) - 1e-6).ceil() as u64)
    }

    pub fn reach(&self, cell: Cell, height: Option<f64>) -> bool {
        self.length(cell, height).is_some_and(|metres| metres as f64 <= self.longest + 1e-6)
    }
}

/// The building with its walls.
fn indoors(plan: &Plan) -> Grid<bool> {
    // In metres. What is solid for this far in both directions is no wall.
    const WIDER_THAN_A_WALL: f64 = 1.5;
    if plan.is_outdoors {
        return Grid::from_fn(plan.rows(), plan.cols(), |cell| !plan.floor[cell] && !plan.is_a_neighbour(cell));
    }
    // A plan in text does not tell its walls from the ground outside.
    let side = ((WIDER_THAN_A_WALL / plan.scale().unwrap_or(1.0)).ceil() as usize).max(4);
    plan.dropped().map_or_else(|| plan.floor.inverted().opened(side).inverted(), Grid::inverted)
}

/// Breadth-first search from `starts`, which are in order of their steps.
fn spread(steps: &mut Grid<u32>, starts: Vec<Cell>, may_enter: impl Fn(Cell) -> bool) {
    let mut starts = VecDeque::from(starts);
    let mut queue: VecDeque<Cell> = VecDeque::new();
    loop {
        let is_start_next =
            starts.front().is_some_and(|&start| queue.front().is_none_or(|&next| steps[start] <= steps[next]));
        let Some(cell) = (if is_start_next { starts.pop_front() } else { queue.pop_front() }) else { return };
        for step in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            if let Some(next) = steps.shifted(cell, step).filter(|&next| steps[next] == UNREACHED && may_enter(next)) {
                steps[next] = steps[cell] + 1;
                queue.push_back(next);
            }
        }
    }
}
