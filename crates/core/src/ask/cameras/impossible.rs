use std::io::{self, Write};
use std::sync::Arc;

use serde::Serialize;

use crate::ask::answer::write_object;
use crate::ask::{Answer, Picture, Status, TextStyle};
use crate::cameras::place::{Brief, Infeasibility};
use crate::cameras::quote::{Currency, Job};
use crate::draw::Scene;
use crate::run::Run;

/// Why no cameras do what was asked.
#[derive(Clone, Debug, Serialize)]
pub struct Impossible {
    reason: String,
    proof: &'static str,
    /// The names of the zones at fault.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unmet_zones: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    blame: Vec<&'static str>,
    #[serde(skip)]
    faults: Option<Arc<Faults>>,
}

/// What the picture shows: the zones at fault, and the places that nothing covers.
#[derive(Debug)]
struct Faults {
    job: Job,
    zones: Vec<usize>,
    missed: Vec<usize>,
}

impl Impossible {
    /// The names of the zones at fault, if any are.
    pub fn unmet_zones(&self) -> &[String] {
        &self.unmet_zones
    }

    pub(super) fn new(infeasibility: &Infeasibility, job: &Job, brief: &Brief, currency: &Currency) -> Self {
        Self {
            reason: infeasibility.reason(job, brief, currency),
            proof: infeasibility.proof.name(),
            unmet_zones: infeasibility.zones.iter().map(|&zone| job.zones[zone].name.clone()).collect(),
            blame: infeasibility.blamed.iter().map(|blame| blame.name()).collect(),
            faults: (!infeasibility.zones.is_empty()).then(|| {
                Arc::new(Faults {
                    job: job.clone(),
                    zones: infeasibility.zones.clone(),
                    missed: infeasibility.missed.clone(),
                })
            }),
        }
    }
}

impl Answer for Impossible {
    fn status(&self) -> Status {
        Status::Infeasible
    }

    fn headline(&self) -> Option<String> {
        Some(self.reason.clone())
    }

    fn picture(&self) -> Option<Picture> {
        let Faults { job, zones, missed } = self.faults.as_deref()?;
        let bare = job.show(&[], &Run::new()).ok()?;
        Some(Picture::new(Scene::of_unmet_zones(job, bare, zones, missed), &self.reason))
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        write_object(out, self.status(), self)
    }

    fn write_text(&self, out: &mut dyn Write, _: TextStyle) -> io::Result<()> {
        writeln!(out, "{}", self.reason)
    }
}
