//! The part of a setting that makes a question a quote: models, zones, a density and heights.

use crate::WarningKind;
use crate::ask::File;
use crate::ask::asking::{Asking, in_setting};
use crate::cameras::Plan;
use crate::cameras::quote::{Catalogue, Fixture, Job, Kind, Model, Need, Rules};
use crate::format::{Parsed, read_density, read_height, read_models, read_zones};
use crate::run::{Error, InputError};
use crate::text::quoted;
use crate::words::first_few;

/// A greater height, in metres, was more likely meant in centimetres.
const HIGHEST_PLAUSIBLE: f64 = 30.0;

pub(super) fn read_rules(
    density: &Option<String>,
    mount: &Option<String>,
    target: &Option<String>,
) -> Result<Rules, InputError> {
    let usual = Rules::default();
    let need = density.as_deref().map(read_density).transpose().map_err(in_setting("density"))?;
    let mount = mount.as_deref().map(read_height).transpose().map_err(in_setting("mount_height"))?;
    let target =
        target.as_deref().map(read_height).transpose().map_err(in_setting("target_height"))?.unwrap_or(usual.target);
    if let Some(mount) = mount.filter(|&mount| mount < target) {
        let cause = format!("the cameras, at {mount} m, are below their targets, at {target} m");
        return Err(InputError::new(cause, "raise `mount_height`, or lower `target_height`"));
    }
    Ok(Rules { need: need.unwrap_or(usual.need), mount, target })
}

/// The job and the catalogue of a quote.
pub(super) fn load_quote(
    asking: &Asking,
    plan: &Plan,
    rules: Rules,
    models: Option<File>,
    zones: Option<File>,
) -> Result<(Job, Catalogue), Error> {
    Job::scale_of(plan)?;
    let catalogue = models.map(|file| asking.read(file, |bytes| read_models(bytes, plan))).transpose()?;
    let with_zones = |zones| Job::new(plan, zones, rules);
    let read_job =
        |bytes: &[u8]| -> Result<Parsed<Job>, InputError> { read_zones(bytes, plan, rules.need)?.try_map(with_zones) };
    let mut job = match zones {
        Some(file) => asking.read(file, read_job)?,
        None => with_zones(Vec::new())?,
    };
    let catalogue = catalogue.unwrap_or_default();
    job.heed(&catalogue.models);
    Ok((job, catalogue))
}

/// Once the heights of the `cameras` and of the sites are known too.
pub(super) fn warn_of_odd_heights(job: &Job, cameras: &[Fixture], has_own_target: bool, asking: &Asking) {
    let mut heights = Vec::from_iter(job.mount);
    heights.extend(job.ceilings().map(|(_, height)| height));
    heights.extend(job.site_heights.values());
    heights.extend(cameras.iter().filter_map(|fixture| fixture.height));
    if heights.is_empty() && job.has_low_obstacles() {
        asking.warn(
            WarningKind::Unused,
            "sight is level, so obstacles block it whatever their height; give `mount_height`",
        );
    } else if heights.is_empty() && has_own_target {
        asking
            .warn(WarningKind::Unused, "a target's height means nothing without the cameras'; give `mount_height` too");
    }
    for zone in &job.zones {
        heights.extend(if let Kind::Obstacle(top) = zone.kind { top.is_finite().then_some(top) } else { None });
    }
    if let Some(height) = heights.into_iter().find(|&height| height > HIGHEST_PLAUSIBLE) {
        let warning =
            format!("a height is {height} m; a bare number is in metres, so write {height}cm if that is meant");
        asking.warn(WarningKind::Value, &warning);
    }
    if cameras.iter().any(|fixture| fixture.tilt.is_some() && job.pose_of(fixture).tilt().is_none()) {
        let remedy = "it takes a height, and a model with a vfov that is at most 180 degrees wide";
        asking.warn(WarningKind::Unused, &format!("a camera's tilt is not used: {remedy}"));
    }
}

/// Without a density, the cheapest wide lens wins however little it shows. With too high a one, none can serve.
pub(super) fn warn_of_densities(job: &Job, catalogue: &Catalogue, asking: &Asking) {
    if catalogue.models.is_empty() {
        return;
    }
    if !job.needs_density() {
        let warning = "no density is needed, so floor counts as seen however few pixels fall on it; give `density`";
        asking.warn(WarningKind::Value, warning);
    }
    let heights = job.ceilings().map(|(_, height)| height).chain(job.site_heights.values().copied());
    let drop = job.mount.map(|mount| heights.fold(mount, f64::min) - job.target).unwrap_or(0.0).max(0.0);
    let can_serve = |model: &Model, need: Need| {
        let nearest = if drop > 0.0 { drop / libm::sin(need.max_angle.to_radians()) } else { 0.0 };
        need.density == 0.0 || need.density * model.zooms(2)[0].width(nearest, 0.0) <= f64::from(model.optics.pixels)
    };
    let is_beyond_all = |need: Need| !catalogue.models.iter().any(|model| can_serve(model, need));
    let mut places = Vec::from_iter(is_beyond_all(job.needs[0]).then(|| "the floor".to_owned()));
    for zone in &job.zones {
        places.extend(matches!(zone.kind, Kind::Watch(need) if is_beyond_all(need)).then(|| quoted(&zone.name)));
    }
    if !places.is_empty() {
        let places = first_few(places.into_iter(), 8);
        asking.warn(WarningKind::Outcome, &format!("from that height, no model gives the density needed for {places}"));
    }
}
