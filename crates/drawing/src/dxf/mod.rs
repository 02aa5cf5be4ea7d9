//! The model space of a DXF, as figures.

mod lettering;
mod shapes;

use std::io::{self, BufReader, Read};

use dxf::entities::{Entity, EntityType, Insert};
use dxf::enums::Units;
use dxf::{Block, Drawing};
use gridcover_base::Parsed;
use gridcover_base::run::{Error, InputError, Run};
use gridcover_base::text::{encoding_of, printable, quoted};
use kurbo::{Affine, Rect};
use rustc_hash::{FxHashMap, FxHashSet};

use super::layers::Layers;
use super::sheet::{MOST_NESTING, Mark, Role, Sheet, stretch};
use crate::picture::Pixel;
use shapes::{Outline, facing, point};

const BLACK: Pixel = [0, 0, 0, u8::MAX];

/// What is not on the walls' layers is shown paler.
const GREY: Pixel = [120, 120, 120, u8::MAX];

/// The parser holds the whole file in several times its size.
const MOST_BYTES: usize = 128 << 20;

pub(super) fn read(bytes: &[u8], wanted: Option<&[String]>, run: &Run) -> Result<Parsed<Sheet>, Error> {
    let drawing = parse(bytes, run);
    run.check()?;
    let drawing = drawing?;
    let mut recorder = Recorder {
        sheet: Sheet::new(Rect::ZERO, None),
        layers: Layers::new(wanted),
        blocks: drawing.blocks().map(|block| (block.name.to_lowercase(), block)).collect(),
        switched_off: drawing.layers().filter(|layer| !layer.is_layer_on).map(|layer| layer.name.as_str()).collect(),
        run,
    };
    for entity in drawing.entities().filter(|entity| !entity.common.is_in_paper_space) {
        recorder.entity(entity, Scope { transform: Affine::FLIP_Y, layer: "0", depth: 0 })?;
    }
    let Recorder { mut sheet, layers, switched_off, .. } = recorder;
    layers.check()?;

    // A DXF has no page, so the walls set its extent.
    let walls = sheet.figures.iter().filter(|figure| figure.role == Role::Picked);
    let extent = walls.map(|figure| figure.mark.bounds()).filter(Rect::is_finite).reduce(|a, b| a.union(b));
    sheet.page = extent.filter(|extent| extent.area() > 0.0).ok_or_else(|| match layers.has_picked() {
        true => layers.refusal("the walls' layers enclose nothing"),
        false => layers.refusal("the DXF has no layer whose name says wall"),
    })?;
    sheet.real_unit = metres_in(drawing.header.default_drawing_units);
    sheet.is_only_walls = layers.are_only_walls();
    Ok(layers.told(sheet, |layer| switched_off.contains(layer)))
}

/// Bytes that come to an early end once the run does, which stops the parser.
struct Stoppable<'a> {
    bytes: &'a [u8],
    run: &'a Run,
}

impl Read for Stoppable<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.run.check().map_err(io::Error::other)?;
        self.bytes.read(buffer)
    }
}

fn parse(bytes: &[u8], run: &Run) -> Result<Drawing, InputError> {
    if bytes.len() > MOST_BYTES {
        let cause = format!("the DXF is past the limit of {} MB", MOST_BYTES >> 20);
        return Err(InputError::new(cause, "export one floor, with fewer layers"));
    }
    let damaged = |detail: &str| {
        let detail: String = printable(detail).chars().take(200).collect();
        InputError::new(format!("the DXF is truncated or damaged ({detail})"), "export or copy it again")
    };
    // The parser would make do with the part that is there.
    if memchr::memmem::find(&bytes[bytes.len().saturating_sub(256)..], b"EOF").is_none() {
        return Err(damaged("it has no end marker"));
    }
    let mut reader = BufReader::new(Stoppable { bytes, run });
    Drawing::load_with_encoding(&mut reader, encoding_of(bytes)).map_err(|error| damaged(&error.to_string()))
}

fn metres_in(unit: Units) -> Option<f64> {
    match unit {
        Units::Millimeters => Some(0.001),
        Units::Centimeters => Some(0.01),
        Units::Decimeters => Some(0.1),
        Units::Meters => Some(1.0),
        Units::Inches | Units::USSurveyInch => Some(0.0254),
        Units::Feet | Units::USSurveyFeet => Some(0.3048),
        Units::Yards | Units::USSurveyYard => Some(0.9144),
        _ => None,
    }
}

/// What a block's reference hands down to its entities.
#[derive(Clone, Copy)]
struct Scope<'a> {
    transform: Affine,
    /// That of the entities on layer 0.
    layer: &'a str,
    depth: usize,
}

struct Recorder<'a> {
    sheet: Sheet,
    layers: Layers<'a>,
    blocks: FxHashMap<String, &'a Block>,
    switched_off: FxHashSet<&'a str>,
    run: &'a Run,
}

impl<'a> Recorder<'a> {
    fn entity(&mut self, entity: &'a Entity, scope: Scope<'a>) -> Result<(), Error> {
        self.run.check()?;
        self.sheet.count(1);
        self.sheet.check_size()?;
        let layer = if entity.common.layer == "0" { scope.layer } else { &entity.common.layer };
        if !entity.common.is_visible {
            return Ok(());
        }
        if let EntityType::Insert(insert) = &entity.specific {
            return self.insert(insert, Scope { layer, ..scope });
        }
        let is_shown = !self.switched_off.contains(layer);
        if let Some(letters) = lettering::outline(&entity.specific).filter(|_| is_shown) {
            self.sheet.add(
                Mark::Fill { path: scope.transform * letters, is_even_odd: false, colour: GREY },
                Role::Text,
                None,
            );
        }
        for outline in shapes::outlines(&entity.specific) {
            let (role, colour) = match self.layers.meet(layer) {
                true => (Role::Picked, BLACK),
                false if is_shown => (Role::Unpicked, GREY),
                false => break,
            };
            let mark = match outline {
                Outline::Filled(path) => Mark::Fill { path: scope.transform * path, is_even_odd: false, colour },
                Outline::Stroked(path, width) => {
                    let width = width * stretch(scope.transform);
                    Mark::Stroke { path: scope.transform * path, width, dashes: Vec::new(), colour }
                }
            };
            self.sheet.add(mark, role, None);
        }
        Ok(())
    }

    fn insert(&mut self, insert: &Insert, outer: Scope<'a>) -> Result<(), Error> {
        let Some(&block) = self.blocks.get(&insert.name.to_lowercase()) else { return Ok(()) };
        if outer.depth >= MOST_NESTING {
            let cause =
                format!("the block {} holds itself, or lies more than {MOST_NESTING} deep", quoted(&insert.name));
            return Err(InputError::new(cause, "explode the blocks, and export the drawing again").into());
        }
        let placed = outer.transform
            * facing(&insert.extrusion_direction)
            * Affine::translate(point(&insert.location).to_vec2())
            * Affine::rotate(insert.rotation.to_radians());
        let sized = Affine::scale_non_uniform(insert.x_scale_factor, insert.y_scale_factor)
            * Affine::translate(-point(&block.base_point).to_vec2());
        for row in 0..insert.row_count.max(1) {
            for col in 0..insert.column_count.max(1) {
                self.sheet.count(1);
                self.sheet.check_size()?;
                let step = (f64::from(col) * insert.column_spacing, f64::from(row) * insert.row_spacing);
                let scope =
                    Scope { transform: placed * Affine::translate(step) * sized, depth: outer.depth + 1, ..outer };
                for entity in &block.entities {
                    self.entity(entity, scope)?;
                }
            }
        }
        Ok(())
    }
}
