//! The YAML of a ROS map, as Nav2's map_server reads it.

#[cfg(test)]
mod tests;

use gridcover_drawing::doubts::has_floor_along_the_edge;
use serde::Deserialize;
use serde_json::Value;
use serde_saphyr::{Location, NonFiniteFloatPolicy, Spanned};

use super::Parsed;
use super::drawing::enclose;
use super::length::number;
use super::picture::{Orientation, Pixel, luma, read_picture};
use super::text::{Line, decode, lines, printable, quoted};
use crate::WarningKind;
use crate::cameras::Plan;
use crate::run::{Error, InputError, Run};
use crate::words::counted;

/// The grey that map_saver gives to cells that the robot never saw.
const UNKNOWN_GREY: u8 = 205;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    /// Trinary and scale, which agree on what is free.
    Thresholds,
    /// The grey level is the occupancy in percent.
    Raw,
}

/// A ROS map's YAML. It names its image, which the caller then hands to [`RosMap::plan`].
///
/// ```
/// # use gridcover_core as gridcover;
/// let yaml = b"image: room.pgm\nresolution: 0.5\norigin: [1, 2, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196";
/// let map = gridcover::format::RosMap::read(yaml)?;
/// assert_eq!(map.image(), "room.pgm");
/// let plan = map.plan(b"P2 2 1 255 254 205\n")?.into_value();
/// assert_eq!(plan.cell_at(1.1, 2.1).map(|cell| plan.is_floor(cell)), Some(true));
/// # Ok::<(), gridcover::run::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct RosMap {
    image: String,
    resolution: f64,
    origin: [f64; 3],
    negate: bool,
    free: f64,
    mode: Mode,
}

/// The keys that map_server reads. Any scalar is taken, so that numbers may be written as people type them.
#[derive(Default, Deserialize)]
struct Keys {
    image: Option<Spanned<String>>,
    resolution: Option<Spanned<Word>>,
    origin: Option<Spanned<Vec<Word>>>,
    negate: Option<Spanned<Word>>,
    occupied_thresh: Option<Spanned<Word>>,
    free_thresh: Option<Spanned<Word>>,
    mode: Option<Spanned<Word>>,
}

#[derive(Deserialize)]
#[serde(from = "Value")]
struct Word(String);

impl From<Value> for Word {
    fn from(value: Value) -> Self {
        match value {
            Value::String(text) => Self(text),
            other => Self(other.to_string()),
        }
    }
}

/// A line as YAML wants it. Pasted text brings fences, tabs and no-break spaces, and keys may be capitalised.
fn tidied(line: Line) -> String {
    if line.is_fence() {
        return "\n".to_owned();
    }
    let text = line.text.replace(['\t', '\u{a0}', '\u{3000}'], " ") + "\n";
    let with_small_key = |entry: &str| match entry.split_once(':') {
        Some((key, value)) if is_known_key(key) => format!("{}:{value}", key.to_ascii_lowercase()),
        _ => entry.to_owned(),
    };
    let is_one_line_map = text.trim_start().starts_with('{');
    if is_one_line_map { text.split_inclusive(',').map(with_small_key).collect() } else { with_small_key(&text) }
}

fn is_known_key(key: &str) -> bool {
    let key = key.trim_matches([' ', '{', '"', '\'']).to_ascii_lowercase();
    ["image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh", "mode"].contains(&key.as_str())
}

/// Some mapping tools write a yaw that is not a number, and mean none.
fn pose(words: &[Word]) -> Option<[f64; 3]> {
    let [Word(x), Word(y), Word(yaw)] = words else { return None };
    let is_nan = yaw.trim_start_matches(['-', '+', '.']).eq_ignore_ascii_case("nan");
    Some([number(x)?, number(y)?, if is_nan { 0.0 } else { number(yaw)? }])
}

fn mode(word: &str) -> Option<Mode> {
    match word.to_lowercase().as_str() {
        "trinary" | "scale" => Some(Mode::Thresholds),
        "raw" => Some(Mode::Raw),
        _ => None,
    }
}

/// The text that was parsed, for errors to point into.
struct Yaml(String);

impl Yaml {
    fn error_at(&self, location: Location, error: InputError) -> InputError {
        let Some(line) = lines(&self.0).find(|line| line.number as u64 == location.line()) else { return error };
        let column = line.text.char_indices().nth(location.column().saturating_sub(1) as usize);
        error.at(line.number, line.text, column.map_or(line.text.len(), |(offset, _)| offset))
    }

    fn keys(&self) -> Result<Keys, InputError> {
        let options = serde_saphyr::options! {
            non_finite_float_policy: NonFiniteFloatPolicy::AsString,
        };
        let first_document = serde_saphyr::read_with_options(&mut self.0.as_bytes(), options).next();
        first_document.unwrap_or(Ok(Keys::default())).map_err(|error| {
            let detail = error.without_snippet().render_with_formatter(&serde_saphyr::UserMessageFormatter);
            let detail: String =
                printable(detail.split(" at line ").next().unwrap_or_default()).chars().take(200).collect();
            let refusal = InputError::new(format!("this is not valid YAML for a map: {detail}"), "correct it");
            match error.location() {
                Some(location) => self.error_at(location, refusal),
                None => refusal,
            }
        })
    }

    /// What `parse` makes of a key's `value`, which should be as `expected` says.
    fn get<V, T>(
        &self,
        (key, expected): (&str, &str),
        value: Option<Spanned<V>>,
        parse: impl FnOnce(V) -> Option<T>,
    ) -> Result<T, InputError> {
        let remedy = format!("give '{key}:' and then {expected}");
        let Some(Spanned { value, referenced, .. }) = value else {
            return Err(InputError::new(format!("the key '{key}' is missing, or has no value"), remedy));
        };
        parse(value).ok_or_else(|| {
            self.error_at(referenced, InputError::new(format!("the {} is not valid", quoted(key)), remedy))
        })
    }
}

impl RosMap {
    /// Reads the YAML. Every key but `mode` and `negate` is required.
    pub fn read(bytes: &[u8]) -> Result<Self, InputError> {
        let yaml = Yaml(lines(&decode(bytes)).map(tidied).collect());
        let keys = yaml.keys()?;
        let between =
            |least: f64, most: f64| move |word: Word| number(&word.0).filter(|value| (least..=most).contains(value));
        let fraction = |key, value| yaml.get((key, "a number from 0 to 1"), value, between(0.0, 1.0));
        let negate =
            keys.negate.map(|value| yaml.get(("negate", "0 or 1"), Some(value), |word| super::yes_or_no(&word.0)));
        let mode =
            keys.mode.map(|value| yaml.get(("mode", "trinary, scale or raw"), Some(value), |word| mode(&word.0)));
        // It only tells occupied cells from unknown ones, and both block sight.
        fraction("occupied_thresh", keys.occupied_thresh)?;
        Ok(Self {
            image: yaml
                .get(("image", "the image's path"), keys.image, |path| Some(path).filter(|path| !path.is_empty()))?,
            resolution: yaml.get(("resolution", "the metres in a pixel"), keys.resolution, between(1e-9, 1e9))?,
            origin: yaml.get(("origin", "[x, y, yaw]"), keys.origin, |words| pose(&words))?,
            negate: negate.transpose()?.unwrap_or(false),
            free: fraction("free_thresh", keys.free_thresh)?,
            mode: mode.transpose()?.unwrap_or(Mode::Thresholds),
        })
    }

    /// The image's path, as it is written: absolute, or relative to the YAML file.
    pub fn image(&self) -> &str {
        &self.image
    }

    /// The sums are in single precision, as map_server's are, which decides a grey that is just on the threshold.
    fn is_floor(&self, pixel: Pixel) -> bool {
        let grey = f32::from(luma(pixel));
        match self.mode {
            Mode::Raw => grey / 100.0 <= self.free as f32,
            Mode::Thresholds => {
                let occupancy = if self.negate { grey / 255.0 } else { 1.0 - grey / 255.0 };
                pixel[3] == u8::MAX && occupancy <= self.free as f32
            }
        }
    }

    /// The plan, given the image's bytes. Unknown cells block sight.
    pub fn plan(&self, image: &[u8]) -> Result<Parsed<Plan>, InputError> {
        let judged = |pixel: Pixel| (self.is_floor(pixel), pixel[..3] == [UNKNOWN_GREY; 3]);
        let cells = read_picture(image, Orientation::AsStored, judged)?;
        let mut plan = Plan::new(cells.map(|(is_floor, _)| is_floor)).with_scale(self.resolution)?;
        plan.origin = self.origin;
        plan.is_picture = true;
        let mut parsed = Parsed::new(plan, Vec::new());
        let unknown = cells.count(|(is_floor, is_unknown)| is_floor && is_unknown);
        if unknown > 0 {
            parsed.notes.push(format!(
                "free_thresh {} makes floor of {} of the usual unknown grey ({UNKNOWN_GREY}); with 0.196 that grey would block sight",
                self.free,
                counted(unknown, "cell")
            ));
        }
        if parsed.value.floor.area() == 0 {
            parsed.warnings.push(
                WarningKind::Empty,
                "the plan has no floor; check the YAML's free_thresh, negate and mode".to_owned(),
            );
        }
        if has_floor_along_the_edge(&parsed.value.floor) && cells.count(|(_, is_unknown)| is_unknown) == 0 {
            parsed.warnings.push(
                WarningKind::Drawing,
                "floor runs along the map's edge, so the outside may count as floor; try `clean`, or give an `area`"
                    .to_owned(),
            );
        }
        Ok(parsed)
    }

    /// As [`RosMap::plan`], with the outer walls' gaps shut and the outside dropped.
    pub(crate) fn enclosed_plan(&self, image: &[u8], run: &Run) -> Result<Parsed<Plan>, Error> {
        enclose(self.plan(image)?.into_value(), self.resolution, run)
    }
}
