//! Random inputs and brute force, which the cameras' tests share.

use std::collections::BTreeSet;

use super::building::Building;
use super::{Camera, Lens, Plan, camera};
use crate::grid::{Cell, Grid};
use crate::run::Random;

/// The fewest of `cells` that are left by one choice from each list of views.
pub(super) fn fewest_left(cells: BTreeSet<Cell>, views: impl Iterator<Item = Vec<BTreeSet<Cell>>>) -> usize {
    let narrow = |left: BTreeSet<BTreeSet<Cell>>, views: Vec<BTreeSet<Cell>>| {
        left.iter().flat_map(|left| views.iter().map(move |view| left - view)).collect()
    };
    views.fold(BTreeSet::from([cells]), narrow).iter().map(BTreeSet::len).min().unwrap()
}

pub(super) fn random_plan(random: &mut Random, side: usize) -> (Plan, Vec<Cell>) {
    let walls = random.pick(&[1, 8, 20, 35]);
    let plan = Plan::from_fn(random.between(1, side), random.between(1, side), |cell| {
        cell == Cell::default() || !random.percent(walls)
    })
    .unwrap();
    let share = random.pick(&[0, 0, 15]);
    let doors = Grid::from_fn(plan.rows(), plan.cols(), |cell| {
        plan.floor[cell] && cell != Cell::default() && random.percent(share)
    });
    let floor = plan.floor.without(&doors).find(|is_floor| is_floor).collect();
    let building = Building::new(&plan.floor, &doors, Vec::new(), &[]);
    let plan = plan.with_building(building);
    (plan, floor)
}

pub(super) fn random_lens(random: &mut Random) -> Lens {
    Lens::new(
        random.pick(&[1.0, 45.0, 70.0, 90.0, 180.0, 270.0, 359.0, 360.0]),
        random.pick(&[None, None, Some(0.5), Some(3.0), Some(5.0), Some(7.3)]),
    )
    .unwrap()
}

/// The segment, one crossing of a cell's side at a time. Through a corner, it touches both cells beside it.
pub(super) fn is_in_sight(plan: &Plan, from: Cell, to: Cell) -> bool {
    let (down, across) = from.offset_to(to);
    if plan.is_shut_door(to) {
        let in_front = [(-down.signum(), 0), (0, -across.signum())].map(|step| plan.floor.shifted(to, step).unwrap());
        return in_front
            .into_iter()
            .any(|cell| plan.floor[cell] && !plan.is_shut_door(cell) && is_in_sight(plan, from, cell));
    }
    let is_floor = |rows: i64, cols: i64| {
        let cell = plan.floor.shifted(from, (rows * down.signum(), cols * across.signum())).unwrap();
        plan.floor[cell] && !plan.is_shut_door(cell)
    };
    let mut rows = 0;
    let mut cols = 0;
    while (rows, cols) != (down.abs(), across.abs()) {
        let lead = (2 * cols + 1) * down.abs() - (2 * rows + 1) * across.abs();
        if lead == 0 && !(is_floor(rows + 1, cols) && is_floor(rows, cols + 1)) {
            return false;
        }
        rows += i64::from(lead >= 0);
        cols += i64::from(lead <= 0);
        if !is_floor(rows, cols) {
            return false;
        }
    }
    true
}

pub(super) fn seen(plan: &Plan, from: Cell, lens: Lens, heading: f64) -> BTreeSet<Cell> {
    let is_seen = |&to: &Cell| {
        let (down, across) = from.offset_to(to);
        let off = (libm::atan2(across as f64, -down as f64).to_degrees() - heading).rem_euclid(360.0);
        let is_in_range = lens.range().is_none_or(|range| libm::hypot(down as f64, across as f64) <= range + 1e-9);
        to == from || (is_in_range && off.min(360.0 - off) <= lens.fov() / 2.0 + 1e-9 && is_in_sight(plan, from, to))
    };
    plan.floor.find(|is_floor| is_floor).filter(is_seen).collect()
}

pub(super) fn random_cameras(random: &mut Random, floor: &[Cell], most: usize) -> Vec<Camera> {
    let camera = |random: &mut Random| {
        Camera::new(random.pick(floor), random_lens(random)).facing(random.below(360) as f64).fixed(random.percent(25))
    };
    (0..random.between(0, most)).map(|_| camera(random)).collect()
}

pub(super) fn views(plan: &Plan, camera: &Camera, headings: usize) -> Vec<BTreeSet<Cell>> {
    let choices = camera.choices(&camera::headings(headings).unwrap());
    choices.into_iter().map(|heading| seen(plan, camera.cell(), camera.lens(), heading)).collect()
}

/// Square rooms in a grid, each shut off from the rest.
pub(super) fn rooms(side: usize, down: usize, across: usize) -> Plan {
    let is_floor = |cell: Cell| cell.row() % (side + 1) < side && cell.col() % (side + 1) < side;
    Plan::from_fn(down * (side + 1), across * (side + 1), is_floor).unwrap()
}
