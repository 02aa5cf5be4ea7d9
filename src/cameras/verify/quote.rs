//! Rechecks that a quote's cameras are ones that its brief allows, and that they keep the job's rules.

use super::{recheck_aimed, seen_for};
use crate::cameras::Camera;
use crate::cameras::quote::{Assessment, Brief, Goal, Job, Price};
use crate::grid::Cell;
use crate::run::Error;

/// Fails unless `assessment` answers `brief`. Returns its figure for the objective: blind cells, or cost.
/// `sites` are sorted, and are those that the report speaks of.
pub(in crate::cameras) fn recheck_quoted(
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
    for fixture in added {
        let cell = fixture.camera.cell();
        let is_listed = brief.sites.as_ref().is_none_or(|listed| listed.contains(&cell));
        let is_site = job.plan.is_floor(cell) && is_listed && sites.binary_search(&cell).is_ok();
        Error::unless(is_site, "a new camera is not at a site")?;
        let is_on_offer = match &fixture.model {
            Some(model) => brief.models.contains(model) && fixture.camera.lens() == model.optics.lens,
            None => brief.models.is_empty() && fixture.camera.lens() == brief.lens,
        };
        Error::unless(is_on_offer, "a new camera is of a kind that was not offered")?;
        let is_offered = fixture.camera.heading().is_some_and(|heading| brief.headings.contains(&heading));
        Error::unless(is_offered, "a new camera has a heading that was not offered")?;
    }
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
