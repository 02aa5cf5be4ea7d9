//! Floor plans and area masks: text grids, Moving AI maps, images and drawings.

mod moving_ai;
mod options;
mod saved;
pub(super) mod scale;
#[cfg(test)]
mod tests;

use gridcover_drawing::PageSize;
use gridcover_drawing::greys::backdrop;
use gridcover_drawing::threshold::Thresholding;

use moving_ai::{first_word, read_moving_ai};
pub use options::PlanOptions;
use saved::{DROPPED_GREY, Header, doors_in_image};
pub use saved::{write_plan, write_plan_png};
use scale::Scale;

use super::drawing::{absurd_size, read_drawing};
use super::foreign::{is_dxf, is_svg};
use super::picture::{Orientation, is_picture, lightness, paper_pixel, read_picture};
use super::text::{decode, is_blank, lines};
use super::{Parsed, read_ray_map};
use crate::WarningKind;
use crate::cameras::touch_up::painted_walls;
use crate::cameras::{Plan, Spot};
use crate::grid::Grid;
use crate::run::{Error, InputError, Run};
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
    /// A PDF. Like SVG and DXF, it is read under the feature `drawings`.
    Pdf,
    /// An SVG.
    Svg,
    /// A CAD program's DXF.
    Dxf,
}

impl PlanFormat {
    /// Tells the format from the content.
    ///
    /// ```
    /// # use gridcover_core as gridcover;
    /// # use gridcover::format::PlanFormat;
    /// assert_eq!(PlanFormat::of(b"image: map.pgm\nresolution: 0.05"), PlanFormat::Ros);
    /// ```
    pub fn of(bytes: &[u8]) -> Self {
        if bytes.starts_with(b"%PDF-") {
            return Self::Pdf;
        } else if is_picture(bytes) {
            return Self::Image;
        } else if is_svg(bytes) {
            return Self::Svg;
        } else if is_dxf(bytes) {
            return Self::Dxf;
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

    pub(super) fn is_vector(self) -> bool {
        matches!(self, Self::Pdf | Self::Svg | Self::Dxf)
    }
}

/// Reads a plan in any [`PlanFormat`] but ROS, whose image is a second file.
pub fn read_plan(bytes: &[u8], options: &PlanOptions) -> Result<Parsed<Plan>, InputError> {
    read_plan_within(bytes, options, &Run::new()).map_err(|error| match error {
        Error::Input(error) => error,
        _ => unreachable!("a run with no limits does not stop, and a reader has no recheck"),
    })
}

/// The same, but a drawing is given up once `run` ends.
pub(crate) fn read_plan_within(bytes: &[u8], options: &PlanOptions, run: &Run) -> Result<Parsed<Plan>, Error> {
    let format = PlanFormat::of(bytes);
    options.check(format)?;
    if options.clean || format.is_vector() {
        read_drawing(bytes, format, options, run)
    } else if format == PlanFormat::Image {
        Ok(read_image(bytes, options)?)
    } else {
        Ok(read_grid(bytes, options)?)
    }
}

fn read_grid(bytes: &[u8], options: &PlanOptions) -> Result<Parsed<Plan>, InputError> {
    let read = |bytes: &[u8]| read_light(bytes, DEFAULT_THRESHOLD);
    let (header, floor, doors) = match Header::of_text(bytes)? {
        Some((header, rest)) if rest.contains('D') => {
            let floor = read(rest.replace('D', ".").as_bytes())?;
            let doors = floor.value.without(&read(rest.replace('D', "#").as_bytes())?.value);
            (header, floor, Some(doors))
        }
        Some((header, rest)) => (header, read(rest.as_bytes())?, None),
        None => (Header::default(), read(bytes)?, None),
    };
    let mut parsed = floor.try_map(|floor| scaled(header.furnish(Plan::new(floor), doors), options, &header, None))?;
    if parsed.value.floor.area() == 0 {
        parsed.warnings.push(WarningKind::Empty, "the plan has no floor: every cell is a wall".to_owned());
    }
    Ok(parsed)
}

fn read_image(bytes: &[u8], options: &PlanOptions) -> Result<Parsed<Plan>, InputError> {
    let threshold = options.threshold.unwrap_or(DEFAULT_THRESHOLD);
    let greys = read_picture(bytes, Orientation::AsShown, lightness)?;
    let mut light = greys.map(|grey| grey > threshold);
    if !options.touch_ups.is_empty() {
        light = light.without(&painted_walls(&options.touch_ups, light.rows(), light.cols()));
    }
    let header = Header::of_image(bytes)?;
    let is_saved_plan = header.is_some();
    let header = header.unwrap_or_default();
    let doors = doors_in_image(bytes, &greys, is_saved_plan)?;
    let outside = is_saved_plan.then(|| greys.map(|grey| grey == DROPPED_GREY));
    let backdrop = backdrop(greys);
    let mut plan = scaled(Plan::new(light), options, &header, paper_pixel(bytes))?;
    plan.is_picture = true;

    let min_wall = options.min_wall.map(|length| length.in_cells(&plan)).transpose()?;
    let thresholding = Thresholding {
        keep_outside: options.keep_outside || (is_saved_plan && options.inside.is_none()),
        inside: options.inside,
        min_wall: min_wall.map(|cells| ((cells - 1e-9).ceil() as usize).max(1)),
        is_drawing: !is_saved_plan,
    };
    let mut reading = thresholding.read(&plan.floor)?;
    if let Some(outside) = outside {
        reading.value.dropped = reading.value.dropped.with(&outside.without(&reading.value.floor));
    }
    let mut parsed =
        reading.map(|reading| header.furnish(plan.with_original(reading.floor, backdrop, reading.dropped), doors));
    if parsed.value.floor.area() == 0 {
        parsed.warnings.push(
            WarningKind::Empty,
            format!("the plan has no floor: no pixel is lighter than {threshold}; try `clean`, or a lower `threshold`"),
        );
    }
    parsed.warnings.extend(WarningKind::Scale, absurd_size(&parsed.value));
    Ok(parsed)
}

/// `paper_unit` is the metres of paper in a cell, if that is known.
fn scaled(mut plan: Plan, options: &PlanOptions, header: &Header, paper_unit: Option<f64>) -> Result<Plan, InputError> {
    plan.origin = header.origin;
    let page = PageSize { width: plan.cols() as f64, height: plan.rows() as f64, paper_unit };
    match options.scale.or(header.scale.map(Scale::PerUnit)) {
        Some(scale) => plan.with_scale(scale.metres_per_unit(page)?),
        None => Ok(plan),
    }
}

/// Narrows what `plan` must watch to the light or `.` cells of a mask of the same size.
///
/// ```
/// # use gridcover_core as gridcover;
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
        return Err(InputError::new(cause, "make the mask from a copy of the plan, or from `save_plan`"));
    }
    let mut parsed = mask.map(|mask| plan.with_area(|cell| mask[cell]));
    if parsed.value.watched.count(|is_watched| is_watched) == 0 {
        parsed.warnings.push(
            WarningKind::Empty,
            "the mask leaves no floor to watch: its light or '.' cells are the ones watched".to_owned(),
        );
    }
    Ok(parsed)
}

/// Lays `plan` over an image of the same page, at any resolution.
pub(crate) fn read_backdrop(bytes: &[u8], plan: Plan) -> Result<Parsed<Plan>, InputError> {
    let greys = read_picture(bytes, Orientation::AsShown, lightness)?;
    let rows_at_its_width = greys.rows() as f64 * plan.cols() as f64 / greys.cols() as f64;
    // Both were rounded to whole cells.
    let slack = 2.0 + 0.02 * plan.rows() as f64;
    if (rows_at_its_width - plan.rows() as f64).abs() > slack {
        let cause = format!(
            "the image is {} x {}, which are not the proportions of the plan's {} x {}",
            greys.rows(),
            greys.cols(),
            plan.rows(),
            plan.cols()
        );
        return Err(InputError::new(cause, "give an image of the whole page that the plan was read from"));
    }
    Ok(Parsed::new(plan.with_backdrop(backdrop(greys)), Vec::new()))
}

fn read_light(bytes: &[u8], threshold: u8) -> Result<Parsed<Grid<bool>>, InputError> {
    match PlanFormat::of(bytes) {
        PlanFormat::Image | PlanFormat::Pdf => {
            let light = read_picture(bytes, Orientation::AsShown, |pixel| lightness(pixel) > threshold)?;
            Ok(Parsed::new(light, Vec::new()))
        }
        PlanFormat::MovingAi => read_moving_ai(&decode(bytes)),
        PlanFormat::Ros => {
            Err(InputError::new("this is a ROS map's YAML, which only names its image", "give the image itself"))
        }
        PlanFormat::Text | PlanFormat::Svg | PlanFormat::Dxf => {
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
