//! Rechecks that an answer's cameras are ones that the question allows, and that they meet its goal.

use crate::cameras::place::placing::Goal;
use crate::cameras::{Camera, Coverage, Placing, Plan, View};
use crate::grid::{Cell, Direction};
use crate::run::Error;

/// The cells that make `percent` of `reachable`. It works in billionths, so that a decimal percentage is exact.
pub(crate) fn seen_for(percent: f64, reachable: usize) -> usize {
    ((percent * 1e7).round() as u64 * reachable as u64).div_ceil(1_000_000_000) as usize
}

/// Fails unless `views` are the `given` cameras, each as it was or turned to an `offered` heading.
pub(in crate::cameras) fn recheck_aimed(given: &[Camera], views: &[View], offered: &[f64]) -> Result<(), Error> {
    Error::unless(views.len() == given.len(), "the cameras listed are not the ones given")?;
    for (given, view) in given.iter().zip(views) {
        let aimed = view.camera();
        Error::unless(aimed.cell() == given.cell() && aimed.lens() == given.lens(), "a given camera was changed")?;
        let is_allowed = if given.is_fixed() { aimed.heading() == given.heading() } else { is_offered(aimed, offered) };
        Error::unless(is_allowed, "a given camera has a heading that it may not take")?;
    }
    Ok(())
}

fn is_offered(camera: &Camera, offered: &[f64]) -> bool {
    camera.heading().is_some_and(|heading| offered.contains(&heading))
}

/// Fails unless `coverage` answers `placing`. `sites` are sorted, and are those that the report speaks of.
pub(in crate::cameras) fn recheck_placed(
    plan: &Plan,
    placing: &Placing,
    sites: &[Cell],
    offered: &[f64],
    coverage: &Coverage,
) -> Result<(), Error> {
    let views = coverage.views();
    let (installed, added) = views.split_at(placing.installed.len().min(views.len()));
    recheck_aimed(&placing.installed, installed, offered)?;

    let mut listed = placing.sites.clone();
    if let Some(listed) = &mut listed {
        listed.sort_unstable();
    }
    for camera in added.iter().map(View::camera) {
        let cell = camera.cell();
        let may_mount = match &listed {
            Some(listed) => listed.binary_search(&cell).is_ok(),
            None => is_beside_a_wall(plan, cell),
        };
        Error::unless(may_mount && sites.binary_search(&cell).is_ok(), "a new camera is not at a site")?;
        Error::unless(camera.lens() == placing.lens, "a new camera has the wrong lens")?;
        Error::unless(is_offered(camera, offered), "a new camera has a heading that was not offered")?;
    }

    let seen = coverage.floor() - coverage.blind();
    let reachable = coverage.floor() - coverage.unreachable();
    Error::unless(seen <= reachable, "a cell that was called unreachable is seen")?;
    match placing.goal {
        Goal::Budget(budget) => Error::unless(added.len() <= budget, "the new cameras are over the budget"),
        Goal::Coverage(percent) => Error::unless(seen >= seen_for(percent, reachable), "the coverage is not reached"),
    }
}

fn is_beside_a_wall(plan: &Plan, cell: Cell) -> bool {
    let is_floor_beside = |way: Direction| plan.floor.shifted(cell, way.step()).is_some_and(|other| plan.floor[other]);
    plan.is_floor(cell) && !Direction::ALL.into_iter().all(is_floor_beside)
}
