//! A plan as it was read, saved to be touched up. Its header keeps its scale, its origin and its rooms' names.

use std::io::Cursor;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::cameras::Plan;
use crate::cameras::building::Building;
use crate::format::picture::{Orientation, lightness, read_picture};
use crate::grid::{Cell, Grid};
use crate::run::InputError;
use crate::text::{decode, lines, quoted};

/// A header is these words, and then `key=value` pairs. It is a text's first line, or a PNG's comment.
const OPENING: &str = "gridcover plan";

/// The grey of what was dropped, which is too dark to be read as floor.
pub(super) const DROPPED_GREY: u8 = 160;

/// A yellow that is light enough to be floor.
const DOOR_COLOUR: [u8; 3] = [255, 224, 32];

/// The plan as rows of `.` for floor, `D` for doors and `#` for the rest, which [`read_plan`](super::read_plan) reads
/// back with its scale.
///
/// ```
/// # use gridcover_core as gridcover;
/// use gridcover::cameras::Plan;
/// use gridcover::format::{read_plan, write_plan};
///
/// let plan = Plan::from_fn(2, 3, |cell| cell.col() != 1)?.with_scale(0.5)?;
/// assert_eq!(read_plan(write_plan(&plan).as_bytes(), &Default::default())?.into_value(), plan);
/// # Ok::<(), gridcover::run::InputError>(())
/// ```
pub fn write_plan(plan: &Plan) -> String {
    let mut symbols = plan.floor.map(|is_floor| if is_floor { b'.' } else { b'#' });
    for &door in plan.door_cells() {
        symbols[door] = b'D';
    }
    let mut text = header(plan) + "\n";
    for row in 0..plan.rows() {
        text.extend(symbols.row(row).iter().copied().map(char::from));
        text.push('\n');
    }
    text
}

/// As [`write_plan`], as a PNG with a pixel for each cell: white floor, black walls, yellow doors, and grey for what
/// was dropped.
pub fn write_plan_png(plan: &Plan) -> Vec<u8> {
    const IN_MEMORY: &str = "encoding into memory cannot fail";
    let grey = |cell: Cell| match (plan.floor[cell], plan.is_dropped(cell)) {
        (true, _) => u8::MAX,
        (false, true) => DROPPED_GREY,
        (false, false) => 0,
    };
    let mut colours = Grid::from_fn(plan.rows(), plan.cols(), |cell| [grey(cell); 3]);
    for &door in plan.door_cells() {
        colours[door] = DOOR_COLOUR;
    }
    let mut file = Vec::new();
    let mut encoder = png_codec::Encoder::new(&mut file, plan.cols() as u32, plan.rows() as u32);
    encoder.set_color(png_codec::ColorType::Rgb);
    encoder.add_text_chunk("Comment".to_owned(), format!("{} cols={}", header(plan), plan.cols())).expect(IN_MEMORY);
    let mut writer = encoder.write_header().expect(IN_MEMORY);
    writer.write_image_data(colours.values().as_flattened()).expect(IN_MEMORY);
    writer.finish().expect(IN_MEMORY);
    file
}

fn header(plan: &Plan) -> String {
    let named = plan.room_names();
    let format = if named.is_empty() && plan.door_cells().is_empty() { 1 } else { 2 };
    let mut header = format!("{OPENING} format={format}");
    if let Some(scale) = plan.scale() {
        header += &format!(" scale={scale}");
    }
    if plan.origin != [0.0; 3] {
        header += &format!(" origin={}", plan.origin.map(|figure| figure.to_string()).join(","));
    }
    for (cell, name) in &named {
        header += &format!(" room={},{},{}", cell.row(), cell.col(), utf8_percent_encode(name, NON_ALPHANUMERIC));
    }
    header
}

/// The doors in an image that has no colours but those of a saved plan, or else has its header. Many editors drop that.
pub(super) fn doors_in_image(
    bytes: &[u8],
    greys: &Grid<u8>,
    has_header: bool,
) -> Result<Option<Grid<bool>>, InputError> {
    let [red, green, blue] = DOOR_COLOUR;
    let door = [red, green, blue, u8::MAX];
    let palette = [0, DROPPED_GREY, u8::MAX, lightness(door)];
    let is_saved_plan = has_header || greys.values().iter().all(|grey| palette.contains(grey));
    if !is_saved_plan || !greys.values().contains(&lightness(door)) {
        return Ok(None);
    }
    read_picture(bytes, Orientation::AsShown, |pixel| pixel == door).map(Some)
}

#[derive(Default)]
pub(super) struct Header {
    pub scale: Option<f64>,
    pub origin: [f64; 3],
    /// The width that an image was saved with. If it has been resized since, the header no longer holds.
    cols: Option<usize>,
    room_names: Vec<(Cell, String)>,
}

impl Header {
    /// `plan` with its rooms, if it was saved with any names or with these `doors`.
    pub fn furnish(&self, plan: Plan, doors: Option<Grid<bool>>) -> Plan {
        if doors.is_none() && self.room_names.is_empty() {
            return plan;
        }
        let doors = doors.map_or_else(|| plan.floor.map(|_| false), |doors| doors.within(&plan.floor));
        let building = Building::new(&plan.floor, &doors, Vec::new(), &self.room_names);
        plan.with_building(building)
    }

    /// The header of a saved text, and the text with that line left blank.
    pub fn of_text(bytes: &[u8]) -> Result<Option<(Self, String)>, InputError> {
        if !decode(&bytes[..bytes.len().min(256)]).trim_start().starts_with(OPENING) {
            return Ok(None);
        }
        let text = decode(bytes);
        let Some(line) = lines(&text).find(|line| line.text.contains(OPENING)) else { return Ok(None) };
        let header = Self::parse(line.text).map_err(|error| error.at(line.number, line.text, 0))?;
        Ok(header.map(|header| (header, text.replacen(line.text, "", 1))))
    }

    /// The header of a saved PNG that still has its size.
    pub fn of_image(bytes: &[u8]) -> Result<Option<Self>, InputError> {
        let Ok(reader) = png_codec::Decoder::new(Cursor::new(bytes)).read_info() else { return Ok(None) };
        let info = reader.info();
        let Some(comment) = info.uncompressed_latin1_text.iter().find(|chunk| chunk.text.starts_with(OPENING)) else {
            return Ok(None);
        };
        Ok(Self::parse(&comment.text)?.filter(|header| header.cols == Some(info.width as usize)))
    }

    /// `None` for a title that merely starts with the same words.
    fn parse(line: &str) -> Result<Option<Self>, InputError> {
        if !line.contains(" format=") {
            return Ok(None);
        }
        let mut header = Self::default();
        for pair in line.split_whitespace().filter(|word| word.contains('=')) {
            header.take(pair).ok_or_else(|| {
                let cause = format!("the plan's header has {}, which this version cannot read", quoted(pair));
                InputError::new(cause, "correct it, or use the version of gridcover that wrote it")
            })?;
        }
        Ok(Some(header))
    }

    fn take(&mut self, pair: &str) -> Option<()> {
        let figure = |text: &str| text.parse().ok().filter(|figure: &f64| figure.is_finite());
        match pair.split_once('=')? {
            ("format", "1" | "2") => {}
            ("room", value) => {
                let [row, col, name] = Vec::from_iter(value.split(',')).try_into().ok()?;
                let [row, col] = [row, col].map(|line| line.parse::<u32>().ok());
                let name = percent_decode_str(name).decode_utf8().ok()?;
                self.room_names.push((Cell::new(row? as usize, col? as usize), name.into_owned()));
            }
            ("scale", value) => self.scale = Some(figure(value)?),
            ("origin", value) => {
                self.origin = value.split(',').map(figure).collect::<Option<Vec<_>>>()?.try_into().ok()?
            }
            ("cols", value) => self.cols = Some(value.parse().ok()?),
            _ => return None,
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::testing::room;
    use crate::format::{PlanOptions, read_plan};

    #[test]
    fn doors_and_names_are_kept_and_format_1_still_opens() {
        let read = |bytes: &[u8]| read_plan(bytes, &PlanOptions::new()).unwrap().value;
        let text =
            "gridcover plan format=2 scale=0.5 room=2,1,K%C3%BCche%2C%20klein\n#####\n#.#.#\n#.D.#\n#.#.#\n#####\n";
        let plan = read(text.as_bytes());
        let building = plan.building.as_ref().unwrap();
        assert_eq!(Vec::from_iter(building.rooms.iter().map(|room| &room.name)), ["Küche, klein", "Room 2"]);
        assert_eq!((plan.floor.area(), plan.shut_doors()), (7, &[Cell::new(2, 2)][..]));
        assert_eq!(write_plan(&plan), text);
        assert_eq!(write_plan(&read(&write_plan_png(&plan))), text);

        let old = read(b"gridcover plan format=1 scale=0.05 origin=1,2,0\n.#\n..\n");
        assert_eq!((old.floor.area(), old.scale(), old.origin), (3, Some(0.05), [1.0, 2.0, 0.0]));
    }

    #[test]
    fn a_saved_plan_keeps_its_floor_its_scale_and_its_origin() {
        let mut plan = room().with_scale(0.1 + 0.2).unwrap();
        plan.origin = [-26.0, 11.5, 0.25];
        let windows = format!("\u{feff}{}", write_plan(&plan).replace('\n', "\r\n"));
        for bytes in [write_plan(&plan).into_bytes(), windows.into_bytes(), write_plan_png(&plan)] {
            let read = read_plan(&bytes, &PlanOptions::new()).unwrap();
            assert!(read.notes.is_empty() && read.warnings.is_empty(), "{:?} {:?}", read.notes, read.warnings);
            assert_eq!(
                (&read.value.floor, read.value.scale(), read.value.origin),
                (&plan.floor, plan.scale(), plan.origin)
            );
            assert_eq!(read_plan(&bytes, &PlanOptions::new().scale(2.0)).unwrap().value.scale(), Some(2.0));
        }
        let later = read_plan(b"gridcover plan format=3\n..\n", &PlanOptions::new()).unwrap_err();
        assert!(later.cause().contains("format=3") && later.line() == Some(1));
        assert!(read_plan(b"gridcover plan of the hall\n..\n", &PlanOptions::new()).is_ok());
    }
}
