//! An earlier quote, and what a revision changes in it.

use serde::Serialize;

use crate::ask::File;
use crate::ask::asking::Asking;
use crate::ask::cameras::setting::{Loaded, Purpose};
use crate::cameras::Camera;
use crate::cameras::name_the_nameless;
use crate::cameras::place::Brief;
use crate::cameras::quote::{Fixture, Job};
use crate::format::Listed;
use crate::run::Error;
use crate::words::first_few;

/// Once it is read, a camera is known by its name alone.
pub(super) struct Revision {
    earlier: Vec<Fixture>,
    /// The names of the cameras whose place or model is gone.
    lapsed: Vec<String>,
}

/// The names of the cameras.
#[derive(Clone, Debug, Default, Serialize)]
pub(in crate::ask::cameras) struct Changes {
    pub kept: Vec<String>,
    /// These stay in the quote, with another heading, height, tilt, lens or place.
    pub adjusted: Vec<String>,
    pub added: Vec<String>,
    pub removed: Vec<String>,
}

impl Revision {
    /// The earlier quote's installed cameras join those of the setting, unless that has them already.
    pub fn read(file: File, loaded: &mut Loaded, asking: &Asking) -> Result<Self, Error> {
        let Listed { fixtures: mut earlier, lapsed } =
            asking.read(file, |bytes| loaded.camera_list(Purpose::Show).read_earlier(bytes))?;
        let mut cameras: Vec<Camera> = earlier.iter().map(|fixture| fixture.camera.clone()).collect();
        let given = loaded.cameras.iter().map(|fixture| fixture.camera.name().to_owned());
        name_the_nameless(&mut cameras, &Vec::from_iter(given.chain(lapsed.iter().cloned())));
        for (fixture, camera) in earlier.iter_mut().zip(cameras) {
            fixture.camera = camera;
        }
        for own in &earlier {
            match given_as(own, &mut loaded.cameras) {
                Some(given) => take_after(given, own),
                None if own.is_installed => loaded.cameras.push(own.clone()),
                None => {}
            }
        }
        Ok(Self { earlier, lapsed })
    }

    /// Puts on offer the earlier cameras that may stay, as they would be mounted today.
    pub fn brief(&self, brief: &mut Brief, job: &Job) {
        let to_buy = self.earlier.iter().filter(|own| named_alike(own, &brief.installed).is_none());
        brief.earlier = brief.renewed(job, to_buy);
        let names = self.earlier.iter().chain(&brief.installed).map(|fixture| fixture.camera.name().to_owned());
        brief.names_taken = names.chain(self.lapsed.iter().cloned()).collect();
    }

    pub fn changes(self, job: &Job, fixtures: &[Fixture]) -> Changes {
        let mut changes = Changes { removed: self.lapsed, ..Changes::default() };
        let mounting = |own: &Fixture| (own.camera.cell(), own.camera.heading(), own.model.clone(), job.pose_of(own));
        for fixture in fixtures {
            let names = match named_alike(fixture, &self.earlier) {
                Some(own) if mounting(own) == mounting(fixture) => &mut changes.kept,
                Some(_) => &mut changes.adjusted,
                None => &mut changes.added,
            };
            names.push(fixture.camera.name().to_owned());
        }
        let gone = self.earlier.iter().filter(|own| named_alike(own, fixtures).is_none());
        changes.removed.extend(gone.map(|own| own.camera.name().to_owned()));
        changes
    }
}

fn named_alike<'a>(fixture: &Fixture, others: &'a [Fixture]) -> Option<&'a Fixture> {
    others.iter().find(|other| other.camera.name() == fixture.camera.name())
}

/// The one of the `given` cameras that an `earlier` one is: by its name, or if it has none, by its place and its model.
fn given_as<'a>(earlier: &Fixture, given: &'a mut [Fixture]) -> Option<&'a mut Fixture> {
    let has_its_name = |own: &Fixture| own.camera.name() == earlier.camera.name();
    let has_its_place = |own: &Fixture| {
        own.camera.name().is_empty() && own.camera.cell() == earlier.camera.cell() && own.model == earlier.model
    };
    let place = given.iter().position(has_its_name).or_else(|| given.iter().position(has_its_place))?;
    given.get_mut(place)
}

/// Gives a camera its `earlier` name and, if it may turn, the heading that it had, so that it turns only for a reason.
fn take_after(given: &mut Fixture, earlier: &Fixture) {
    given.camera = given.camera.clone().named(earlier.camera.name());
    if let Some(heading) = earlier.camera.heading().filter(|_| !given.camera.is_fixed()) {
        *given = given.facing(heading);
    }
}

impl Changes {
    /// Each kind of change that there is, with the names.
    pub fn by_kind(&self) -> impl Iterator<Item = (&'static str, &[String])> {
        let kinds =
            [("added", &self.added), ("removed", &self.removed), ("adjusted", &self.adjusted), ("kept", &self.kept)];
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
