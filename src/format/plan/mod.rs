//! Floor plans and area masks: text grids, Moving AI maps and images.

mod moving_ai;
mod options;
mod threshold;

use moving_ai::{first_word, read_moving_ai};
pub use options::PlanOptions;
use threshold::Cleaning;

use super::picture::{Orientation, is_picture, lightness, read_picture};
use super::text::{decode, is_blank, lines};
use super::{Parsed, read_ray_map};
use crate::cameras::{Plan, Spot};
use crate::grid::Grid;
use crate::run::InputError;
use crate::words::counted;

/// A robot map's unknown grey is just too dark to be floor.
const DEFAULT_THRESHOLD: u8 = 205;

/// A ROS map is looked for in this many bytes.
const LONGEST_YAML: usize = 1 << 20;

/// The formats that a plan comes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlanFormat {
    /// The judge's digits, or `.` and `#`.
    Text,
    /// A Moving AI `.map`.
    MovingAi,
    /// PNG, PGM, BMP or JPEG.
    Image,
    /// A ROS map's YAML, which [`RosMap`](super::RosMap) reads.
    Ros,
}

impl PlanFormat {
    /// Tells the format from the content.
    ///
    /// ```
    /// # use gridcover::format::PlanFormat;
    /// assert_eq!(PlanFormat::of(b"image: map.pgm\nresolution: 0.05"), PlanFormat::Ros);
    /// ```
    pub fn of(bytes: &[u8]) -> Self {
        if is_picture(bytes) {
            return Self::Image;
        }
        // A YAML may start with a long comment, and a grid has no colon.
        let head = &bytes[..bytes.len().min(LONGEST_YAML)];
        let end = memchr::memrchr(b':', head).map_or(0, |colon| colon + 2).max(4096);
        let head = decode(&head[..head.len().min(end)]).to_lowercase();
        let has_key = |key: &str| {
            head.split(['\n', '\r', '{', ',']).any(|line| {
                line.split_once(':')
                    .is_some_and(|(name, _)| name.trim_matches(|symbol| is_blank(symbol) || symbol == '"') == key)
            })
        };
        let starts_line = |word: &str| lines(&head).any(|line| first_word(line) == word);
        if ["image", "resolution", "origin", "free_thresh"].into_iter().filter(|key| has_key(key)).count() >= 2 {
            Self::Ros
        } else if ["type", "height", "width", "map"].into_iter().filter(|word| starts_line(word)).count() >= 3 {
            Self::MovingAi
        } else {
            Self::Text
        }
    }
}

/// Reads a plan in any [`PlanFormat`] but ROS, whose image is a second file.
pub fn read_plan(bytes: &[u8], options: &PlanOptions) -> Result<Parsed<Plan>, InputError> {
    let light = read_light(bytes, options.threshold.unwrap_or(DEFAULT_THRESHOLD))?;
    let Parsed { value: mut plan, mut notes, mut warnings } =
        light.try_map(|light| options.scaled(Plan::new(light)))?;
    if is_picture(bytes) {
        plan.is_picture = true;
        let min_wall = options.min_wall.map(|length| length.in_cells(&plan)).transpose()?;
        let min_wall = min_wall.map(|cells| ((cells - 1e-9).ceil() as usize).max(1));
        let cleaning = Cleaning { keep_outside: options.keep_outside, inside: options.inside, min_wall };
        let cleaned = cleaning.floor(&plan.floor)?;
        notes.extend(cleaned.notes);
        warnings.extend(cleaned.warnings);
        plan.floor = cleaned.value;
        plan.watched = plan.floor.clone();
    } else if options.threshold.is_some()
        || options.keep_outside
        || options.inside.is_some()
        || options.min_wall.is_some()
    {
        let remedy = "leave out `threshold`, `keep_outside`, `inside` and `min_wall`";
        return Err(InputError::new("this plan is not an image, so it cannot be cleaned as one", remedy));
    }
    if plan.floor.count(|is_floor| is_floor) == 0 {
        warnings.push(if plan.is_picture {
            let threshold = options.threshold.unwrap_or(DEFAULT_THRESHOLD);
            format!("the plan has no floor: no pixel is lighter than {threshold}; try a lower `threshold`")
        } else {
            "the plan has no floor: every cell is a wall".to_owned()
        });
    }
    Ok(Parsed { value: plan, notes, warnings })
}

/// Narrows what `plan` must watch to the light or `.` cells of a mask of the same size.
///
/// ```
/// use gridcover::format::{read_area, read_plan};
///
/// let plan = read_area(b"#..", read_plan(b"...", &Default::default())?.into_value())?.into_value();
/// assert_eq!(plan.show(&[], &Default::default())?.floor(), 2);
/// # Ok::<(), gridcover::run::Error>(())
/// ```
pub fn read_area(bytes: &[u8], plan: Plan) -> Result<Parsed<Plan>, InputError> {
    let mask = read_light(bytes, DEFAULT_THRESHOLD)?;
    let rows = mask.value.rows();
    let cols = mask.value.cols();
    if (rows, cols) != (plan.rows(), plan.cols()) {
        let cause = format!("the mask is {rows} x {cols}, but the plan is {} x {}", plan.rows(), plan.cols());
        return Err(InputError::new(cause, "make the mask from a copy of the plan"));
    }
    let mut parsed = mask.map(|mask| plan.with_area(|cell| mask[cell]));
    if parsed.value.watched.count(|is_watched| is_watched) == 0 {
        parsed
            .warnings
            .push("the mask leaves no floor to watch: its light or '.' cells are the ones watched".to_owned());
    }
    Ok(parsed)
}

fn read_light(bytes: &[u8], threshold: u8) -> Result<Parsed<Grid<bool>>, InputError> {
    match PlanFormat::of(bytes) {
        PlanFormat::Image => {
            let light = read_picture(bytes, Orientation::AsShown, |pixel| lightness(pixel) > threshold)?;
            Ok(Parsed::new(light, Vec::new()))
        }
        PlanFormat::MovingAi => read_moving_ai(&decode(bytes)),
        PlanFormat::Ros => {
            Err(InputError::new("this is a ROS map's YAML, which only names its image", "give the image itself"))
        }
        PlanFormat::Text => {
            let mut parsed = read_ray_map(bytes)?;
            let cameras = parsed.value.grid.count(|spot| matches!(spot, Spot::Camera(_)));
            parsed.notes.extend(
                (cameras > 0)
                    .then(|| format!("read {} (digits 1 to 5) as plain floor", counted(cameras, "ray camera"))),
            );
            Ok(parsed.map(|map| map.grid.map(|spot| spot != Spot::Wall)))
        }
    }
}
