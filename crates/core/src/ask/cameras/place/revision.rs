//! An earlier quote, and what a revision changes in it.

use serde::Serialize;

use crate::ask::File;
use crate::ask::asking::Asking;
use crate::ask::cameras::setting::{Loaded, Purpose};
use crate::cameras::Camera;
use crate::cameras::name_the_nameless;
use crate::cameras::place::Brief;
use crate::cameras::quote::{Fixture, Job};
use crate::run::Error;
use crate::words::first_few;

pub(super) struct Revision {
    /// All have names.
    earlier: Vec<Fixture>,
    /// The names of the cameras whose place or model is gone.
    lapsed: Vec<String>,
}

/// The names of the cameras.
#[derive(Clone, Debug, Default, Serialize)]
pub(in crate::ask::cameras) struct Changes {
    pub kept: Vec<String>,
    /// These stay where they were, at another heading. Only an installed camera does that.
    pub turned: Vec<String>,
    pub added: Vec<String>,
    pub removed: Vec<String>,
}

impl Revision {
    /// The earlier quote's installed cameras join those of the setting, unless that has one of the same name.
    pub fn read(file: File, loaded: &mut Loaded, asking: &Asking) -> Result<Self, Error> {
        let (mut earlier, lapsed) = asking.read(file, |bytes| loaded.camera_list(Purpose::Show).read_earlier(bytes))?;
        let mut cameras: Vec<Camera> = earlier.iter().map(|fixture| fixture.camera.clone()).collect();
        let given = loaded.cameras.iter().map(|fixture| fixture.camera.name().to_owned());
        name_the_nameless(&mut cameras, &Vec::from_iter(given.chain(lapsed.iter().cloned())));
        for (fixture, camera) in earlier.iter_mut().zip(cameras) {
            fixture.camera = camera;
        }
        let is_given = |own: &Fixture| loaded.cameras.iter().any(|given| is_same_camera(given, own));
        let installed: Vec<Fixture> =
            earlier.iter().filter(|own| own.is_installed && !is_given(own)).cloned().collect();
        loaded.cameras.extend(installed);
        Ok(Self { earlier, lapsed })
    }

    /// Puts on offer the earlier cameras that may stay.
    pub fn brief(&self, brief: &mut Brief, job: &Job) {
        let is_given = |own: &Fixture| brief.installed.iter().any(|given| is_same_camera(given, own));
        let may_stay = |own: &&Fixture| !own.is_installed && !is_given(own) && brief.may_keep(job, own);
        brief.earlier = self.earlier.iter().filter(may_stay).cloned().collect();
        let names = self.earlier.iter().chain(&brief.installed).map(|fixture| fixture.camera.name().to_owned());
        brief.names_taken = names.chain(self.lapsed.iter().cloned()).collect();
    }

    pub fn changes(self, fixtures: &[Fixture]) -> Changes {
        let mut changes = Changes { removed: self.lapsed, ..Changes::default() };
        for fixture in fixtures {
            let names = match self.earlier.iter().find(|own| is_same_camera(fixture, own)) {
                Some(own) if own.camera.heading() == fixture.camera.heading() => &mut changes.kept,
                Some(_) => &mut changes.turned,
                None => &mut changes.added,
            };
            names.push(fixture.camera.name().to_owned());
        }
        let gone = self.earlier.iter().filter(|own| !fixtures.iter().any(|fixture| is_same_camera(fixture, own)));
        changes.removed.extend(gone.map(|own| own.camera.name().to_owned()));
        changes
    }
}

/// A camera that was given no name is known by its place.
fn is_same_camera(given: &Fixture, earlier: &Fixture) -> bool {
    match given.camera.name() {
        "" => earlier.is_installed && given.camera.cell() == earlier.camera.cell(),
        name => name == earlier.camera.name(),
    }
}

impl Changes {
    /// Each kind of change that there is, with the names.
    pub fn by_kind(&self) -> impl Iterator<Item = (&'static str, &[String])> {
        let kinds =
            [("added", &self.added), ("removed", &self.removed), ("turned", &self.turned), ("kept", &self.kept)];
        kinds.into_iter().filter(|(_, names)| !names.is_empty()).map(|(kind, names)| (kind, &names[..]))
    }

    pub fn sentence(&self) -> String {
        if self.by_kind().all(|(kind, _)| kind == "kept") {
            return "The earlier quote stands unchanged.".to_owned();
        }
        let parts = self.by_kind().map(|(kind, names)| format!("{kind} {}", first_few(names.iter().cloned(), 12)));
        crate::text::printable(&format!("The revision {}.", Vec::from_iter(parts).join("; ")))
    }
}
