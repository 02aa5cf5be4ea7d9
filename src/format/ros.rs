//! The YAML of a ROS map, as Nav2's map_server reads it.

use yaml_rust2::parser::{Event, Parser};

use super::Parsed;
use super::length::number;
use super::picture::{Pixel, read_picture};
use super::text::{Line, decode, lines, quoted};
use crate::cameras::Plan;
use crate::run::InputError;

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
    occupied: f64,
    free: f64,
    mode: Mode,
}

/// A key of the top mapping, its scalars, and where they start.
struct Entry {
    key: String,
    values: Vec<String>,
    place: InputError,
}

fn error_at(text: &str, line: usize, col: usize, cause: String, remedy: &str) -> InputError {
    let source = lines(text).nth(line.saturating_sub(1)).map_or("", |line| line.text);
    InputError::new(cause, remedy).at(
        line,
        source,
        source.char_indices().nth(col).map_or(source.len(), |(offset, _)| offset),
    )
}

/// Reads events and builds no tree, so aliases cannot blow up.
fn entries(text: &str) -> Result<Vec<Entry>, InputError> {
    let (mut parser, mut entries, mut depth, mut expects_key) =
        (Parser::new_from_str(text), Vec::<Entry>::new(), 0, true);
    loop {
        let (event, marker) = parser.next_token().map_err(|error| {
            error_at(
                text,
                error.marker().line(),
                error.marker().col(),
                format!("this is not valid YAML: {}", super::printable(error.info())),
                "correct it",
            )
        })?;
        let place = || error_at(text, marker.line(), marker.col(), String::new(), "");
        match (event, entries.last_mut()) {
            (Event::StreamEnd | Event::DocumentEnd, _) => return Ok(entries),
            (Event::MappingStart(..) | Event::SequenceStart(..), _) => depth += 1,
            (Event::MappingEnd | Event::SequenceEnd, _) => (depth, expects_key) = (depth - 1, depth == 2),
            (Event::Scalar(key, ..), _) if depth == 1 && expects_key => {
                if entries.iter().any(|entry| entry.key == key) || entries.len() == 1000 {
                    return Err(InputError::new(
                        format!("the key {} is one too many", quoted(&key)),
                        "give each key once",
                    )
                    .placed_as(place()));
                }
                entries.push(Entry { key, values: Vec::new(), place: place() });
                expects_key = false;
            }
            (Event::Scalar(value, ..), Some(entry)) => {
                entry.values.push(value);
                expects_key = depth == 1;
            }
            (Event::Alias(_), _) => expects_key = depth == 1,
            _ => {}
        }
    }
}

impl RosMap {
    /// Reads the YAML. Every key but `mode` and `negate` is required.
    pub fn read(bytes: &[u8]) -> Result<Self, InputError> {
        // Pasted text brings tabs and no-break spaces, which YAML does not take for blanks.
        let plain = |line: Line| {
            if line.is_fence() { String::new() } else { line.text.replace(['\t', '\u{a0}', '\u{3000}'], " ") }
        };
        let text: String = lines(&decode(bytes)).map(|line| plain(line) + "\n").collect();
        let entries = entries(&text)?;
        fn get<T>(
            entries: &[Entry],
            key: &str,
            expected: &str,
            default: Option<T>,
            parse: impl Fn(&[String]) -> Option<T>,
        ) -> Result<T, InputError> {
            let remedy = format!("give '{key}:' and then {expected}");
            match entries.iter().find(|entry| entry.key.eq_ignore_ascii_case(key)) {
                Some(entry) => parse(&entry.values).ok_or_else(|| {
                    InputError::new(format!("{} is not a valid {key}", quoted(&entry.values.join(", "))), remedy)
                        .placed_as(entry.place.clone())
                }),
                None => default.ok_or_else(|| InputError::new(format!("the key '{key}' is missing"), remedy)),
            }
        }
        let word = |values: &[String]| {
            <&[String; 1]>::try_from(values).ok().map(|[word]| word.clone()).filter(|word| !word.is_empty())
        };
        let fraction = |key| {
            get(&entries, key, "a number from 0 to 1", None, |values| {
                number(&word(values)?).filter(|value| (0.0..=1.0).contains(value))
            })
        };
        Ok(Self {
            image: get(&entries, "image", "the image's path", None, word)?,
            resolution: get(&entries, "resolution", "the metres in a pixel", None, |values| {
                number(&word(values)?).filter(|value| (1e-9..=1e9).contains(value))
            })?,
            origin: get(&entries, "origin", "[x, y, yaw]", None, |values| {
                values.iter().map(|value| number(value)).collect::<Option<Vec<_>>>()?.try_into().ok()
            })?,
            negate: get(&entries, "negate", "0 or 1", Some(false), |values| super::yes_or_no(&word(values)?))?,
            occupied: fraction("occupied_thresh")?,
            free: fraction("free_thresh")?,
            mode: get(&entries, "mode", "trinary, scale or raw", Some(Mode::Thresholds), |values| {
                match word(values)?.to_lowercase().as_str() {
                    "trinary" | "scale" => Some(Mode::Thresholds),
                    "raw" => Some(Mode::Raw),
                    _ => None,
                }
            })?,
        })
    }

    /// The image's path, as it is written: absolute, or relative to the YAML file.
    pub fn image(&self) -> &str {
        &self.image
    }

    fn is_floor(&self, [red, green, blue, opacity]: Pixel) -> bool {
        let grey = (f64::from(red) + f64::from(green) + f64::from(blue)) / 3.0;
        match self.mode {
            Mode::Raw => grey.round() == 0.0 || grey.round() / 100.0 < self.free,
            Mode::Thresholds => {
                let occupancy = if self.negate { grey } else { 255.0 - grey } / 255.0;
                opacity == u8::MAX && occupancy < self.free && occupancy <= self.occupied
            }
        }
    }

    /// The plan, given the image's bytes. Unknown cells block sight.
    pub fn plan(&self, image: &[u8]) -> Result<Parsed<Plan>, InputError> {
        let cells = read_picture(image, |pixel| (self.is_floor(pixel), pixel[..3] == [UNKNOWN_GREY; 3]))?;
        let mut plan = Plan::new(cells.map(|(is_floor, _)| is_floor)).with_scale(self.resolution)?;
        (plan.origin, plan.is_picture) = (self.origin, true);
        let unknown = cells.count(|(is_floor, is_unknown)| is_floor && is_unknown);
        let warning = format!(
            "free_thresh {} makes floor of {unknown} cells of the usual unknown grey ({UNKNOWN_GREY}); with 0.196 they would block sight",
            self.free
        );
        Ok(Parsed { value: plan, notes: Vec::from_iter((unknown > 0).then_some(warning)) })
    }
}
