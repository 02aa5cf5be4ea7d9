//! Rechecks that an answer's cameras are ones that the question allows, and that they meet its goal.

use crate::cameras::place::{Brief, Goal};
use crate::cameras::quote::{Assessment, Fixture, Ground, Job, Price};
use crate::cameras::{Camera, View};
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

/// Fails unless `assessment` answers `brief`. Returns its figure for the objective: blind cells, or cost.
/// `sites` are sorted, and are those that the report speaks of.
pub(in crate::cameras) fn recheck_placed(
    job: &Job,
    brief: &Brief,
    sites: &[Cell],
    assessment: &Assessment,
) -> Result<u64, Error> {
    let coverage = &assessment.coverage;
    let given: Vec<Camera> = brief.installed.iter().map(|fixture| fixture.camera.clone()).collect();
    let installed = given.len().min(coverage.views().len());
    recheck_aimed(&given, &coverage.views()[..installed], &brief.headings)?;

    let added = &assessment.fixtures[installed..];
    recheck_added(job, brief, sites, added)?;
    for (zone, verdict) in job.zones.iter().zip(&assessment.verdicts) {
        Error::unless(verdict.offenders.is_empty(), "a camera stands in a zone or sees one, and may not")?;
        Error::unless(verdict.is_met || !zone.is_required(), "a required zone is not met")?;
    }

    let covered = coverage.floor() - coverage.blind();
    let reachable = coverage.floor() - coverage.unreachable();
    Error::unless(covered <= reachable, "a cell that was called unreachable is covered")?;
    let price: Price = added.iter().map(|fixture| fixture.price()).sum();
    match brief.goal {
        Goal::Cameras(budget) => Error::unless(added.len() <= budget, "the new cameras are over the budget")?,
        Goal::Money(money) => Error::unless(price <= money, "the new cameras cost more than the money")?,
        Goal::Coverage(percent) => {
            Error::unless(covered >= seen_for(percent, reachable), "the coverage is not reached")?;
            return Ok(brief.price_unit().map_or(added.len() as u64, |unit| price.0 / unit.0));
        }
    }
    Ok(coverage.blind() as u64)
}

fn recheck_added(job: &Job, brief: &Brief, sites: &[Cell], added: &[Fixture]) -> Result<(), Error> {
    let mut listed = brief.sites.clone();
    if let Some(listed) = &mut listed {
        listed.sort_unstable();
    }
    for fixture in added {
        let cell = fixture.camera.cell();
        let may_mount = match &listed {
            Some(listed) => listed.binary_search(&cell).is_ok(),
            None => is_beside_a_wall(job, cell),
        };
        let is_site = job.plan.is_floor(cell) && may_mount && sites.binary_search(&cell).is_ok();
        Error::unless(is_site, "a new camera is not at a site")?;
        let is_on_offer = match &fixture.model {
            Some(model) => brief.models.contains(model) && fixture.camera.lens() == model.optics.lens,
            None => brief.models.is_empty() && fixture.camera.lens() == brief.lens,
        };
        Error::unless(is_on_offer, "a new camera is of a kind that was not offered")?;
        Error::unless(is_offered(&fixture.camera, &brief.headings), "a new camera has a heading that was not offered")?;
    }
    Ok(())
}

/// The plan's edge, glass and an obstacle that reaches the cameras' height count as walls.
fn is_beside_a_wall(job: &Job, cell: Cell) -> bool {
    let is_open = |other: Cell| job.see_through.floor[other] && job.grounds[other] != Ground::Glass;
    !Direction::ALL.into_iter().all(|way| job.grounds.shifted(cell, way.step()).is_some_and(is_open))
}
