use std::io::{self, Write};

use serde::Serialize;

use crate::ask::answer::write_object;
use crate::ask::{Answer, Status, TextStyle};
use crate::cameras::place::{Brief, Infeasibility};
use crate::cameras::quote::{Currency, Job};

/// Why no cameras do what was asked.
#[derive(Clone, Debug, Serialize)]
pub struct Impossible {
    reason: String,
    proof: &'static str,
    /// The names of the zones at fault.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unmet_zones: Vec<String>,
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

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        write_object(out, self.status(), self)
    }

    fn write_text(&self, out: &mut dyn Write, _: TextStyle) -> io::Result<()> {
        writeln!(out, "{}", self.reason)
    }
}
