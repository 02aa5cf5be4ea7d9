//! Where cameras may be mounted, and what each candidate there sees.

use super::Plan;
use super::sight::{Fan, Sight, Strip};
use super::verify::Walker;
use crate::engine::coverage::{BUDGETED, Problem, Span, is_subset, joined};
use crate::engine::running_totals;
use crate::grid::{Cell, Direction};
use crate::run::Run;

impl Plan {
    /// The floor cells beside a wall or the edge.
    pub(super) fn wall_side(&self) -> Vec<Cell> {
        self.floor
            .find(|is_floor| is_floor)
            .filter(|&cell| Direction::ALL.iter().any(|&way| self.is_walled(cell, way)))
            .collect()
    }

    fn is_walled(&self, cell: Cell, direction: Direction) -> bool {
        self.floor.shifted(cell, direction.step()).is_none_or(|beside| !self.floor[beside])
    }

    /// Keeps, corners first, the sites that have no kept site in sight within `spacing` cells.
    pub(super) fn thinned(&self, sites: &[Cell], spacing: f64) -> Vec<Cell> {
        let is_corner = |cell: Cell| {
            [[Direction::Up, Direction::Down], [Direction::Left, Direction::Right]]
                .iter()
                .all(|ways| ways.iter().any(|&way| self.is_walled(cell, way)))
        };
        let mut sites = sites.to_vec();
        sites.sort_by_key(|&cell| (!is_corner(cell), cell));
        let (walker, mut is_open) = (Walker::new(self), self.floor.map(|_| false));
        sites.iter().for_each(|&site| is_open[site] = true);
        sites.retain(|&site| {
            let is_kept = is_open[site];
            for other in is_open
                .square_around(site, (spacing as usize).min(self.rows().max(self.cols())))
                .take_while(|_| is_kept)
            {
                let (down, across) = site.offset_to(other);
                if is_open[other]
                    && (down as f64).hypot(across as f64) < spacing - 1e-9
                    && walker.obstruction(site, other).is_none()
                {
                    is_open[other] = false;
                }
            }
            is_kept
        });
        sites.sort_unstable();
        sites
    }
}

/// A camera that could be chosen: its site or its installed camera, and its heading's number.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub cell: Cell,
    pub turn: usize,
}

/// Turns views into sets of a coverage problem, whose elements are the cells that still need watching.
pub(super) struct Survey<'a> {
    sight: &'a Sight,
    cols: usize,
    /// For each place in reading order and one more, the elements before it.
    ranks: Vec<u32>,
    pub problem: Problem,
    pub candidates: Vec<Candidate>,
}

#[derive(Default)]
struct Scratch {
    view: Vec<Strip>,
    cones: Vec<Vec<Span>>,
    joined: Vec<Vec<Span>>,
}

impl<'a> Survey<'a> {
    pub fn new(sight: &'a Sight, cols: usize, is_wanted: &[bool]) -> Self {
        let ranks = running_totals(is_wanted.iter().map(|&is_wanted| u32::from(is_wanted)));
        let elements = ranks[is_wanted.len()];
        Self {
            sight,
            cols,
            ranks,
            problem: Problem { weights: vec![1; elements as usize], ..Problem::default() },
            candidates: Vec::new(),
        }
    }

    /// The candidates at `cells`, without those whose cone lies within that of the next heading either way.
    fn batch(&self, cells: &[Cell], fan: &Fan, group: u32, scratch: &mut Scratch) -> (Problem, Vec<Candidate>) {
        let (mut sets, mut candidates) = (Problem::default(), Vec::new());
        let Scratch { view, cones, joined: whole } = scratch;
        cones.resize(fan.headings, Vec::new());
        whole.resize(fan.headings, Vec::new());
        for &cell in cells {
            self.sight.cast(cell, fan, view);
            fan.cut(view, |turn, strip| {
                let places = strip.places(cell, self.cols);
                cones[turn].push((self.ranks[places.start], self.ranks[places.end]));
            });
            for (cone, whole) in cones.iter_mut().zip(&mut *whole) {
                whole.clear();
                whole.extend(joined(cone.drain(..)));
            }
            for turn in 0..fan.headings {
                let beside = [1, fan.headings - 1].map(|step| (turn + step) % fan.headings);
                // Emptying a dropped cone keeps one of any that are equal.
                if beside.iter().any(|&other| other != turn && is_subset(&whole[turn], &whole[other])) {
                    whole[turn].clear();
                } else if !whole[turn].is_empty() {
                    sets.sets.push(whole[turn].iter().copied());
                    sets.groups.push(group);
                    candidates.push(Candidate { cell, turn });
                }
            }
        }
        (sets, candidates)
    }

    fn append(&mut self, (sets, candidates): (Problem, Vec<Candidate>)) {
        sets.sets.iter().for_each(|runs| self.problem.sets.push(runs.iter().copied()));
        self.problem.groups.extend(sets.groups);
        self.candidates.extend(candidates);
    }

    /// Adds a camera that is there already and may turn, as the next free group.
    pub fn add_installed(&mut self, cell: Cell, fan: &Fan) {
        self.problem.free_groups += 1;
        self.append(self.batch(&[cell], fan, self.problem.free_groups as u32, &mut Scratch::default()));
    }

    /// Roughly the runs that all of `sites` would add.
    pub fn expected_runs(&self, sites: &[Cell], fan: &Fan) -> usize {
        let step = sites.len() / 64 + 1;
        let sample: Vec<Cell> = sites.iter().copied().step_by(step).collect();
        self.batch(&sample, fan, BUDGETED, &mut Scratch::default()).0.sets.entries().len() * step
    }

    /// Adds as many of `sites` as the run allows, evenly spread, and returns how many that was.
    pub fn add_sites(&mut self, sites: &[Cell], fan: &Fan, run: &Run) -> usize {
        const PASSES: usize = 64;
        let mut added = 0;
        for pass in (0..PASSES as u8).map(|pass| usize::from(pass.reverse_bits() >> 2)) {
            // The search will need its own room for each element and each set.
            let (bytes, search) = (
                self.problem.sets.bytes(),
                100 * self.problem.weights.len().min(1 << 19)
                    + 30 * self.problem.weights.len()
                    + 80 * self.problem.len(),
            );
            if added > 0 && (run.is_over() || run.afford(bytes, bytes / 4 + search).is_err() || bytes > 1 << 34) {
                break;
            }
            let cells: Vec<Cell> = sites.iter().copied().skip(pass).step_by(PASSES).collect();
            for batch in run.map_with(cells.chunks(16), Scratch::default, |scratch, cells| {
                self.batch(cells, fan, BUDGETED, scratch)
            }) {
                self.append(batch);
            }
            added += cells.len();
        }
        added
    }

    /// For each element, one near the middle of its square of `side` cells.
    pub fn stand_ins(&self, side: usize) -> Vec<u32> {
        let squares_across = self.cols.div_ceil(side);
        let places = || {
            (0..self.ranks.len() - 1)
                .filter(|&place| self.ranks[place + 1] > self.ranks[place])
                .map(|place| (place / self.cols, place % self.cols))
        };
        let mut chosen = vec![(usize::MAX, 0); (self.ranks.len() / self.cols / side + 1) * squares_across];
        for ((row, col), element) in places().zip(0u32..) {
            let is_unseen = self.problem.weights[element as usize] == 0;
            let off_centre =
                (row % side).abs_diff(side / 2) + (col % side).abs_diff(side / 2) + 2 * side * usize::from(is_unseen);
            let best = &mut chosen[row / side * squares_across + col / side];
            *best = (*best).min((off_centre, element));
        }
        places().map(|(row, col)| chosen[row / side * squares_across + col / side].1).collect()
    }
}
