//! The part of a setting that makes a question a quote: models, zones, a density and heights.

use crate::WarningKind;
use crate::ask::File;
use crate::ask::asking::{Asking, in_setting};
use crate::cameras::Plan;
use crate::cameras::quote::{Catalogue, Heights, Job, Kind};
use crate::format::{Parsed, read_density, read_height, read_models, read_zones};
use crate::run::{Error, InputError};

/// About that of a face, in metres.
const USUAL_TARGET_HEIGHT: f64 = 1.6;

/// A greater height, in metres, was more likely meant in centimetres.
const HIGHEST_PLAUSIBLE: f64 = 30.0;

/// What holds over the whole plan.
#[derive(Clone, Copy)]
pub(super) struct Rules {
    density: f64,
    heights: Option<Heights>,
}

impl Rules {
    pub fn read(density: &Option<String>, mount: &Option<String>, target: &Option<String>) -> Result<Self, InputError> {
        let density = density.as_deref().map(read_density).transpose().map_err(in_setting("density"))?;
        let mount = mount.as_deref().map(read_height).transpose().map_err(in_setting("mount_height"))?;
        let target = target.as_deref().map(read_height).transpose().map_err(in_setting("target_height"))?;
        if target.is_some() && mount.is_none() {
            return Err(InputError::new(
                "a target's height means nothing without the cameras'",
                "give `mount_height` too",
            ));
        }
        let heights = mount.map(|mount| Heights { mount, target: target.unwrap_or(USUAL_TARGET_HEIGHT) });
        if let Some(Heights { mount, target }) = heights.filter(|heights| heights.mount < heights.target) {
            let cause = format!("the cameras, at {mount} m, are below their targets, at {target} m");
            return Err(InputError::new(cause, "raise `mount_height`, or lower `target_height`"));
        }
        Ok(Self { density: density.unwrap_or(0.0), heights })
    }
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
    let with_zones = |zones| Job::new(plan, zones, rules.density, rules.heights);
    let read_job = |bytes: &[u8]| -> Result<Parsed<Job>, InputError> {
        read_zones(bytes, plan, rules.density)?.try_map(with_zones)
    };
    let job = match zones {
        Some(file) => asking.read(file, read_job)?,
        None => with_zones(Vec::new())?,
    };
    warn_of_odd_heights(&job, asking);
    Ok((job, catalogue.unwrap_or_default()))
}

fn warn_of_odd_heights(job: &Job, asking: &Asking) {
    let mut heights = Vec::new();
    for zone in &job.zones {
        if let Kind::Obstacle(top) = zone.kind
            && top.is_finite()
        {
            heights.push(top);
        }
    }
    if !heights.is_empty() && job.heights.is_none() {
        asking.warn(
            WarningKind::Unused,
            "sight is level, so obstacles block it whatever their height; give `mount_height`",
        );
    }
    heights.extend(job.heights.map(|heights| heights.mount));
    if let Some(height) = heights.into_iter().find(|&height| height > HIGHEST_PLAUSIBLE) {
        asking.warn(
            WarningKind::Value,
            &format!("a height is {height} m; a bare number is in metres, so write {height}cm if that is meant"),
        );
    }
}
