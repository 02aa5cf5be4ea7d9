use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;

use crate::ask::answer::{verdict, write_object};
use crate::ask::asking::Asking;
use crate::ask::options::options;
use crate::ask::{Answer, Export, ExportFormat, File, FrontEnd, OPTIMISING_TIME, Picture, Question, Status, TextStyle};
use crate::draw::Scene;
use crate::format::export::{survivors_program, towers_formula};
use crate::format::read_towers;
use crate::grid::Cell;
use crate::run::{Error, Outcome, Proof, Run};
use crate::towers::{Aiming, Conflict, Map};
use crate::words::counted;

options! {
    /// Finds an aiming that hits every clone and no tower, or tells why there is none.
    #[serde(deny_unknown_fields)]
    pub struct Aim {
        /// For this map.
        fn new(map: File);
        /// Hit as many clones as can be hit safely.
        most: bool => Switch,
    }
}

impl Question for Aim {
    type Answer = Outcome<Aimed, NoAiming>;

    fn ask(self, run: &Run, front_end: &dyn FrontEnd) -> Result<Self::Answer, Error> {
        let asking = Asking::new(run, front_end);
        let map = asking.read(self.map, read_towers)?;
        let run = &asking.begin_solving();
        let outcome = if self.most { map.aim_most(run)? } else { map.aim(run)? };
        Ok(match outcome {
            Outcome::Solved(aiming) => Outcome::Solved(Aimed { map, aiming, is_optimised: self.most }),
            Outcome::Infeasible(conflict) => Outcome::Infeasible(NoAiming { map, conflict }),
        })
    }

    fn usual_time_limit(&self) -> Option<Duration> {
        if self.most { OPTIMISING_TIME } else { None }
    }

    fn export_formats(&self) -> &'static [ExportFormat] {
        if self.most { &[ExportFormat::Mps] } else { &[ExportFormat::Cnf] }
    }

    fn export(self, format: ExportFormat, run: &Run, front_end: &dyn FrontEnd) -> Result<Export, Error> {
        format.require_among(self.export_formats())?;
        let asking = Asking::new(run, front_end);
        let map = asking.read(self.map, read_towers)?;
        let run = asking.begin_solving();
        let model = if self.most { survivors_program(&map, &run)? } else { towers_formula(&map, &run)? };
        Ok(Export::new(model, run))
    }
}

/// A map with its towers aimed.
#[derive(Clone, Debug)]
pub struct Aimed {
    map: Map,
    aiming: Aiming,
    is_optimised: bool,
}

impl Aimed {
    /// The way that each tower fires.
    pub fn aiming(&self) -> &Aiming {
        &self.aiming
    }

    fn summary(&self) -> String {
        let survivors = self.aiming.survivors().len();
        if survivors == 0 {
            return "Every clone is hit, and no tower.".to_owned();
        }
        let limit = format!("no aiming leaves fewer than {}", self.aiming.bound());
        format!("{} left alive, {}.", counted(survivors, "clone"), verdict(self.aiming.is_optimal(), &limit))
    }

    fn scene(&self) -> Scene {
        Scene::of_shots(&self.map, &self.aiming)
    }
}

impl Answer for Aimed {
    fn status(&self) -> Status {
        if self.is_optimised { Status::of_optimiser(self.aiming.is_optimal()) } else { Status::Solved }
    }

    fn headline(&self) -> Option<String> {
        Some(self.summary())
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Keys<'a> {
            #[serde(flatten)]
            optimum: Option<Optimum>,
            map: Vec<&'a str>,
        }
        #[derive(Serialize)]
        struct Optimum {
            objective: &'static str,
            survivors: usize,
            bound: usize,
            proof: &'static str,
        }
        let optimum = Optimum {
            objective: "survivors",
            survivors: self.aiming.survivors().len(),
            bound: self.aiming.bound(),
            proof: self.aiming.proof().name(),
        };
        let keys = Keys { optimum: self.is_optimised.then_some(optimum), map: self.aiming.rows().collect() };
        write_object(out, self.status(), keys)
    }

    /// Plain text is the judge's own output, with nothing after the map.
    fn write_text(&self, out: &mut dyn Write, style: TextStyle) -> io::Result<()> {
        let is_coloured = style.write_coloured(out, || self.scene())?;
        if !is_coloured {
            write!(out, "{}", self.aiming)?;
        }
        if is_coloured || self.is_optimised {
            writeln!(out, "{}", self.summary())?;
        }
        Ok(())
    }

    fn picture(&self) -> Option<Picture> {
        Some(Picture::new(self.scene(), &self.summary()))
    }
}

/// A map with the reason why its towers cannot be aimed.
#[derive(Clone, Debug)]
pub struct NoAiming {
    pub(super) map: Map,
    pub(super) conflict: Conflict,
}

impl NoAiming {
    /// The clones and towers at fault.
    pub fn conflict(&self) -> &Conflict {
        &self.conflict
    }

    fn summary(&self) -> String {
        match self.conflict.clones().len() {
            0 => "No aiming is safe.".to_owned(),
            1 => "No safe aiming hits every clone: one of them cannot be hit.".to_owned(),
            clones => format!("No safe aiming hits every clone: {clones} of them cannot all be hit."),
        }
    }

    fn scene(&self) -> Scene {
        Scene::of_conflict(&self.map, &self.conflict)
    }
}

impl Answer for NoAiming {
    fn status(&self) -> Status {
        Status::Infeasible
    }

    fn headline(&self) -> Option<String> {
        Some(self.summary())
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Keys<'a> {
            reason: String,
            proof: &'static str,
            conflict: Culprits<'a>,
        }
        #[derive(Serialize)]
        struct Culprits<'a> {
            clones: &'a [Cell],
            towers: &'a [Cell],
        }
        let keys = Keys {
            reason: self.conflict.to_string().replace('\n', " "),
            proof: Proof::Checked.name(),
            conflict: Culprits { clones: self.conflict.clones(), towers: self.conflict.towers() },
        };
        write_object(out, self.status(), keys)
    }

    fn write_text(&self, out: &mut dyn Write, style: TextStyle) -> io::Result<()> {
        style.write_coloured(out, || self.scene())?;
        writeln!(out, "{}\n{}", self.summary(), self.conflict)
    }

    fn picture(&self) -> Option<Picture> {
        Some(Picture::new(self.scene(), &self.summary()))
    }
}
