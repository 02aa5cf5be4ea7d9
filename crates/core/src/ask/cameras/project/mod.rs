//! A project: one JSON file with a drawing, what was drawn on it, the models, the cameras and the settings.
//!
//! Format 2 only adds keys to format 1, so one reader serves both. Text that is empty is a value that is not given.

mod keys;
mod marks;
mod saving;
mod tables;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Impossible, Place, Show, Survey};
use crate::ask::{File, FrontEnd, OPTIMISING_TIME};
use crate::cameras::Plan;
use crate::cameras::touch_up::{Position, TouchUp};
use crate::run::{Error, InputError, Outcome, Run};
use crate::text::decode;
pub(super) use keys::open;
pub(super) use saving::cameras_so_far;

const KIND: &str = "cameras";
const FORMAT: u64 = 2;

/// The contents of a project's file.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Project {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    source: Source,
    pub(super) touch_ups: Vec<TouchUp>,
    zones: Vec<Zone>,
    /// Each is a row of a catalogue, by its headings.
    models: Vec<Row>,
    density: String,
    mount_height: String,
    goal: Goal,
    coverage: f64,
    money: String,
    seconds: u64,
    cameras: Vec<Camera>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    recorder: Option<Position>,
    /// Any other keys of `cameras place`. Each wins over what the fields above say of the same thing.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    settings: Map<String, Value>,
    /// The plan, if the drawing has been read and touched up already.
    #[serde(skip)]
    pub(super) plan: Option<Plan>,
}

type Row = BTreeMap<String, String>;

/// The drawing, and how it is read.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Source {
    map: File,
    ros_image: Option<File>,
    /// For the page, which offers other settings for each.
    format: String,
    clean: bool,
    measure: String,
    /// It is 0 for the first that has a building on it.
    page: usize,
    layers: String,
    min_wall: String,
    /// Any other keys that bear on the plan. A `measure` wins over their scale.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    settings: Map<String, Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Goal {
    Coverage,
    Money,
}

/// It has one of the three shapes. Fields that its kind has no use for are kept, in case the kind changes back.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Zone {
    name: String,
    kind: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    corners: Option<[Position; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    points: Option<Vec<Position>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    room: Option<Position>,
    density: String,
    views: String,
    facing: String,
    required: bool,
    height: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    max_angle: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Camera {
    name: String,
    model: String,
    at: Position,
    heading: f64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    installed: bool,
    /// Its other columns of a list of cameras, such as `height`, `tilt`, `fov` and `fixed`.
    #[serde(default, skip_serializing_if = "Row::is_empty")]
    columns: Row,
}

#[derive(Serialize, Deserialize)]
struct Envelope<Work> {
    gridcover: String,
    format: u64,
    work: Work,
}

impl Project {
    /// With nothing but this drawing.
    fn new(map: File) -> Self {
        let source = Source {
            map,
            ros_image: None,
            format: String::new(),
            clean: false,
            measure: String::new(),
            page: 0,
            layers: String::new(),
            min_wall: String::new(),
            settings: Map::new(),
        };
        Self {
            name: String::new(),
            source,
            touch_ups: Vec::new(),
            zones: Vec::new(),
            models: Vec::new(),
            density: String::new(),
            mount_height: String::new(),
            goal: Goal::Coverage,
            coverage: super::place::USUAL_COVERAGE,
            money: String::new(),
            seconds: OPTIMISING_TIME.map_or(1, |limit| limit.as_secs()),
            cameras: Vec::new(),
            recorder: None,
            settings: Map::new(),
            plan: None,
        }
    }

    /// Reads a project's file.
    pub fn read(file: &File) -> Result<Self, Error> {
        let text = decode(&file.bytes);
        let damaged = |error: serde_json::Error| {
            file.refusal(&format!("this project is damaged: {error}"), "open an earlier copy of it")
        };
        let envelope: Envelope<serde::de::IgnoredAny> = serde_json::from_str(&text).map_err(damaged)?;
        if envelope.gridcover != KIND {
            return Err(file.refusal("this is not a project of cameras", "open it on the page that it came from"));
        }
        if !(1..=FORMAT).contains(&envelope.format) {
            let cause = format!("this project is in format {}, which needs a later gridcover", envelope.format);
            return Err(file.refusal(&cause, "use the version that wrote it"));
        }
        let project = serde_json::from_str::<Envelope<Self>>(&text).map_err(damaged)?.work;
        project.check().map_err(|error| file.blamed(error.into()))?;
        Ok(project)
    }

    pub(super) fn write(&self) -> String {
        let envelope = Envelope { gridcover: KIND.to_owned(), format: FORMAT, work: self };
        serde_json::to_string(&envelope).expect("a project is plain data") + "\n"
    }

    /// The time limit of the project in this file, or else an optimiser's usual one.
    pub(super) fn time_limit_of(map: &File) -> Option<Duration> {
        let own = map.is_project().then(|| Self::read(map).ok()).flatten();
        own.map(|project| Duration::from_secs(project.seconds.max(1))).or(OPTIMISING_TIME)
    }

    /// Spares the reading of the drawing. `reading` is from [`Survey::reading`].
    pub fn already_read(self, reading: &str) -> Result<Self, Error> {
        let plan = Plan::of_snapshot(reading).ok_or_else(|| InputError::new("the plan is lost", "reload the page"))?;
        Ok(Self { plan: Some(plan), ..self })
    }

    /// As [`Show`] would, with this project for its map.
    pub fn show(self, run: &Run, front_end: &dyn FrontEnd) -> Result<Survey, Error> {
        self.question::<Show>()?.ask_in(self, run, front_end)
    }

    /// As [`Place`] would.
    pub fn place(self, run: &Run, front_end: &dyn FrontEnd) -> Result<Outcome<Survey, Impossible>, Error> {
        self.question::<Place>()?.ask_in(self, run, front_end)
    }
}
