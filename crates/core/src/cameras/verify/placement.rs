//! Rechecks that an answer's cameras are ones that the question allows, and that they meet its goal.

use crate::cameras::camera::TOLERANCE;
use crate::cameras::place::{Brief, Goal, Offer};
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
    let offers = brief.offers(job);
    for fixture in added {
        let cell = fixture.camera.cell();
        let pose = job.pose_of(fixture);
        let is_listed = listed.as_ref().is_none_or(|listed| listed.binary_search(&cell).is_ok());
        Error::unless(is_listed && job.may_add(cell, pose.height), "a new camera is where none may be")?;
        let is_kept = |earlier: &Fixture| {
            let place = |own: &Fixture| (own.camera.cell(), own.camera.heading(), own.model.clone(), job.pose_of(own));
            place(earlier) == place(fixture)
        };
        if brief.earlier.iter().any(is_kept) {
            continue;
        }
        let has_support = listed.is_some() || job.ceiling_at(cell).is_some() || is_beside_a_wall(job, cell);
        Error::unless(has_support && sites.binary_search(&cell).is_ok(), "a new camera is not at a site")?;
        let is_it = |offer: &Offer| offer.model == fixture.model && offer.pose(job, job.height_at(cell)) == pose;
        Error::unless(offers.iter().any(is_it), "a new camera is of a kind that was not offered")?;
        Error::unless(is_offered(&fixture.camera, &brief.headings), "a new camera has a heading that was not offered")?;
    }
    Ok(())
}

/// Glass and an obstacle that is higher than the cameras count as walls, and so does the edge of a grid.
fn is_beside_a_wall(job: &Job, cell: Cell) -> bool {
    let height = job.mount.unwrap_or(0.0);
    let is_wall = |other: Cell| job.grounds[other] == Ground::Glass || job.top(job.grounds[other]) > height + TOLERANCE;
    Direction::ALL
        .into_iter()
        .any(|way| job.grounds.shifted(cell, way.step()).map_or(job.plan.is_edge_a_wall(), is_wall))
}
