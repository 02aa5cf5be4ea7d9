use std::io::{self, Write};

use serde::Serialize;

use super::quoting::Quoting;
use crate::ask::answer::write_object;
use crate::ask::{Answer, Status, TextStyle};
use crate::cameras::Shortfall;
use crate::cameras::quote::{Brief, Obstruction};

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
    pub(super) fn of_placement(shortfall: &Shortfall) -> Self {
        Self { reason: shortfall.to_string(), proof: shortfall.proof().name(), unmet_zones: Vec::new() }
    }

    pub(super) fn of_quote(obstruction: &Obstruction, quoting: &Quoting, brief: &Brief) -> Self {
        Self {
            reason: obstruction.reason(&quoting.job, brief, &quoting.catalogue.currency),
            proof: obstruction.proof.name(),
            unmet_zones: obstruction.zones.iter().map(|&zone| quoting.job.zones[zone].name.clone()).collect(),
        }
    }
}

impl Answer for Impossible {
    fn status(&self) -> Status {
        Status::Infeasible
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        write_object(out, self.status(), self)
    }

    fn write_text(&self, out: &mut dyn Write, _: TextStyle) -> io::Result<()> {
        writeln!(out, "{}", self.reason)
    }
}
