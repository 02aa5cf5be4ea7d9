//! From a question's keys to a project's settings, and back. A key that is given wins over the project's.
//!
//! A setting is stored in one of three places. Those that the page has a control for are fields of the project or of its
//! source. Others that bear on the plan are in the source's `settings`, so that the page knows when to read the drawing
//! again. All the rest are in the project's own `settings`. `take_key` stores a key, and `question` is its inverse.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::{Goal, Project};
use crate::ask::File;
use crate::ask::cameras::{Place, Setting};
use crate::ask::options::Declared;
use crate::cameras::touch_up::DoorChange;
use crate::format::PlanFormat;
use crate::run::{Error, InputError};
use crate::text::quoted;

const SCALES: &[&str] = &["scale", "width", "paper_scale", "measure", "unit"];

/// Keys of which only one can be given. So one of them takes the place of any other.
const RIVALS: [&[&str]; 5] = [
    SCALES,
    &["budget", "money", "coverage"],
    &["part", "inside"],
    &["keep_outside", "inside"],
    &["outdoors", "area", "keep_outside"],
];

/// The question that is meant, with the project that its map is. Any other map gets a project with nothing drawn on it.
pub(in crate::ask::cameras) fn open<Q>(question: Q, setting: fn(&Q) -> &Setting) -> Result<(Q, Project), Error>
where
    Q: Declared + Serialize + DeserializeOwned,
{
    let Setting { map, keep_project, .. } = setting(&question);
    if map.is_project() {
        let mut project = Project::read(map)?;
        project.take_keys(&question)?;
        return Ok((project.question()?, project));
    }
    let mut project = Project::new(if *keep_project { map.clone() } else { File::new(map.name(), []) });
    if *keep_project {
        project.take_keys(&question)?;
    }
    Ok((question, project))
}

fn is_about_the_plan(key: &str) -> bool {
    let is_listed = Setting::declarations().iter().any(|option| option.key == key && option.heading == Some("Plan"));
    is_listed || ["area", "outdoors"].contains(&key)
}

fn refusal(error: serde_json::Error) -> InputError {
    InputError::new(format!("a setting of the project is wrong: {error}"), "correct it, or open an earlier copy")
}

impl Project {
    /// Refuses what no question could be made of.
    pub(super) fn check(&self) -> Result<(), InputError> {
        let known = Place::declarations();
        let mut keys = self.settings.keys().chain(self.source.settings.keys());
        if let Some(key) = keys.find(|&key| known.iter().all(|option| option.key != key)) {
            let cause = format!("the project has a setting {}, which this version does not know", quoted(key));
            return Err(InputError::new(cause, "use the version of gridcover that wrote it"));
        }
        Ok(())
    }

    fn take_keys(&mut self, question: &impl Serialize) -> Result<(), InputError> {
        let Value::Object(mut keys) = serde_json::to_value(question).map_err(refusal)? else { return Ok(()) };
        keys.retain(|key, value| key != "map" && !matches!(value, Value::Null | Value::Bool(false)));
        for rivals in RIVALS.into_iter().filter(|rivals| rivals.iter().any(|&key| keys.contains_key(key))) {
            self.settings.retain(|key, _| !rivals.contains(&key.as_str()));
            self.source.settings.retain(|key, _| !rivals.contains(&key.as_str()));
            if rivals == SCALES {
                self.source.measure.clear();
            }
        }
        if keys.contains_key("doors") {
            self.touch_ups.retain(|touch_up| !matches!(touch_up.door, Some(DoorChange::Open | DoorChange::Shut)));
        }
        // Where the keys clash with each other, the question itself is to say so.
        let clashes = |key: &str| {
            let is_crowded = |rivals: &[&str]| rivals.iter().filter(|&&rival| keys.contains_key(rival)).count() > 1;
            RIVALS.into_iter().any(|rivals| rivals.contains(&key) && is_crowded(rivals))
        };
        for (key, value) in &keys {
            if clashes(key) {
                self.settings.insert(key.clone(), value.clone());
            } else {
                self.take_key(key, value.clone()).map_err(refusal)?;
            }
        }
        Ok(())
    }

    fn take_key(&mut self, key: &str, value: Value) -> Result<(), serde_json::Error> {
        use serde_json::from_value;
        let source = &mut self.source;
        self.settings.remove(key);
        match key {
            "ros_image" => source.ros_image = from_value(value)?,
            "clean" => source.clean = true,
            "measure" => source.measure = from_value(value)?,
            "page" if PlanFormat::of(&source.map.bytes) == PlanFormat::Pdf && value != 0 => {
                source.page = from_value(value)?
            }
            "layers" => source.layers = from_value::<Vec<String>>(value)?.join(","),
            "min_wall" => source.min_wall = from_value(value)?,
            "density" => self.density = from_value(value)?,
            "mount_height" => self.mount_height = from_value(value)?,
            "coverage" => (self.goal, self.coverage) = (Goal::Coverage, from_value(value)?),
            "money" => (self.goal, self.money) = (Goal::Money, from_value(value)?),
            _ if is_about_the_plan(key) => drop(source.settings.insert(key.to_owned(), value)),
            _ => drop(self.settings.insert(key.to_owned(), value)),
        }
        Ok(())
    }

    /// The question, but for what is drawn on the plan. Keys that it has no use for are left out.
    pub(super) fn question<Q: Declared + DeserializeOwned>(&self) -> Result<Q, InputError> {
        let source = &self.source;
        let given = |text: &str| Some(text).filter(|text| !text.is_empty()).map(Value::from);
        let is_pdf = PlanFormat::of(&source.map.bytes) == PlanFormat::Pdf;
        let goal = (!self.settings.contains_key("budget")).then_some(self.goal);
        let own = [
            ("ros_image", Some(json!(source.ros_image))),
            ("clean", Some(json!(source.clean))),
            ("measure", given(&source.measure)),
            ("page", (is_pdf && source.page > 0).then(|| json!(source.page))),
            ("layers", given(&source.layers).map(|_| json!(Vec::from_iter(source.layers.split(',').map(str::trim))))),
            ("min_wall", given(&source.min_wall)),
            ("density", given(&self.density)),
            ("mount_height", given(&self.mount_height)),
            ("coverage", (goal == Some(Goal::Coverage)).then(|| json!(self.coverage))),
            ("money", (goal == Some(Goal::Money)).then(|| json!(self.money))),
            ("models", self.models_file().map(|file| json!(file))),
        ];
        let mut keys = source.settings.clone();
        keys.retain(|key, _| source.measure.is_empty() || !SCALES.contains(&key.as_str()));
        keys.extend(own.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))));
        keys.extend(self.settings.clone());
        let declared = Q::declarations();
        let mut keys: Map<String, Value> =
            keys.into_iter().filter(|(key, _)| declared.iter().any(|option| option.key == key)).collect();
        keys.insert("map".to_owned(), json!(source.map));
        serde_json::from_value(keys.into()).map_err(refusal)
    }
}
