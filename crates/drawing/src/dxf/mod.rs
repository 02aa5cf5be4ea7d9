//! The model space of a DXF, as figures.

mod curves;
mod document;
pub(crate) mod extent;
mod lettering;
mod shapes;
mod tags;
pub(crate) mod unit;

use std::collections::BTreeSet;
use std::rc::Rc;

use gridcover_base::run::{Error, InputError, Run};
use gridcover_base::text::quoted;
use gridcover_base::words::first_few;
use gridcover_base::{Parsed, WarningKind};
use kurbo::{Affine, Rect, Shape};

use crate::layers::{Layers, Role, role_by_name};
use crate::picture::Pixel;
use crate::sheet::{Clip, Context, Label, MOST_NESTING, Mark, PATTERN, Sheet, stretch};
use document::{Document, Entity, Record};
use lettering::lettering;
use shapes::{Outline, clip_boundary, outlines};
use tags::Source;

const BLACK: Pixel = [0, 0, 0, u8::MAX];

/// What is known to be no wall is shown paler. A solid fill has this grey too, unless it is a wall's, so that a narrow
/// one is read as ink and a wide one as a tint.
const GREY: Pixel = [100, 100, 100, u8::MAX];

/// The tags take up to eight times the file's size.
const MOST_BYTES: usize = 128 << 20;

/// Entities that are never part of a building.
const MARKINGS: [&str; 16] = [
    "ACAD_TABLE",
    "ARC_DIMENSION",
    "ATTDEF",
    "DIMENSION",
    "LEADER",
    "LIGHT",
    "MLEADER",
    "MTEXT",
    "MULTILEADER",
    "POINT",
    "RAY",
    "TEXT",
    "TOLERANCE",
    "VIEWPORT",
    "WIPEOUT",
    "XLINE",
];

/// A broken line stands for what is overhead, hidden or to be taken away, or for an axis.
const BROKEN_LINETYPES: [&str; 7] = ["DASH", "HIDDEN", "CENTER", "PHANTOM", "DOT", "STRICH", "VERDECKT"];

pub(super) fn read(bytes: &[u8], wanted: Option<&[String]>, run: &Run) -> Result<Parsed<Sheet>, Error> {
    if bytes.len() > MOST_BYTES {
        let cause = format!("the DXF is past the limit of {} MB", MOST_BYTES >> 20);
        return Err(InputError::new(cause, "export one floor, with fewer layers").into());
    }
    let source = Source::new(bytes);
    let tags = source.tags(|| run.check().map_err(Error::from))?;
    let document = Document::new(&tags);
    let sheet = Sheet::new(Rect::ZERO, None, Layers::new(wanted));
    let mut recorder = Recorder { sheet, document: &document, unread: BTreeSet::new(), run };
    let whole = Scope { transform: Affine::FLIP_Y, layer: "0", block: None, clip: None, depth: 0 };
    for entity in document.entities.iter().filter(|entity| !entity.record.has_flag(67, 1)) {
        recorder.entity(entity, &whole)?;
    }
    let Recorder { mut sheet, unread, .. } = recorder;
    sheet.layers.check()?;
    sheet.real_unit = unit::metres_in(document.unit);
    sheet.is_cad = true;

    let unread = first_few(unread.into_iter(), 10);
    if !sheet.figures.iter().any(|figure| figure.role.may_be_wall()) && !unread.is_empty() {
        let cause = format!("the DXF has nothing that could be a wall, but for {unread}");
        return Err(InputError::new(cause, REMEDY_FOR_UNREAD).into());
    }
    let mut parsed = Parsed::new(sheet, Vec::new());
    if !unread.is_empty() {
        let warning = format!("could not read {unread}, which may hold walls; {REMEDY_FOR_UNREAD}");
        parsed.warnings.push(WarningKind::Drawing, warning);
    }
    Ok(parsed)
}

const REMEDY_FOR_UNREAD: &str = "bind references and explode objects, and export the drawing again";

/// What a block's reference hands down to its entities.
#[derive(Clone)]
struct Scope<'a> {
    transform: Affine,
    /// That of the entities on layer 0.
    layer: &'a str,
    /// What the name of a block round them says that they are.
    block: Option<Role>,
    clip: Option<Rc<Clip>>,
    depth: usize,
}

struct Recorder<'a> {
    sheet: Sheet,
    document: &'a Document<'a>,
    /// What could be a wall, and is not read.
    unread: BTreeSet<String>,
    run: &'a Run,
}

impl<'a> Recorder<'a> {
    fn entity(&mut self, entity: &'a Entity<'a>, scope: &Scope<'a>) -> Result<(), Error> {
        const IS_FROZEN: i64 = 1;
        self.run.check()?;
        let record = entity.record;
        self.sheet.count(1 + (record.0.len() + entity.followers.len()) / 16);
        self.sheet.check_size()?;
        let layer = match record.text(8) {
            "0" | "" => scope.layer,
            own => own,
        };
        let entry = self.document.layers.get(&layer.to_lowercase()).copied().unwrap_or(Record(&[]));
        let is_frozen = entry.has_flag(70, IS_FROZEN);
        // A layer that is switched off has a negative colour. Unlike a frozen one, it leaves a block's other layers.
        let is_off = entry.number(62) < 0.0 && record.kind() != "INSERT";
        if record.has_flag(60, 1) || ((is_frozen || is_off) && !self.sheet.layers.overrides_hiding(layer)) {
            return Ok(());
        }
        for record in std::iter::once(&record).chain(&entity.followers) {
            self.label(*record, scope);
        }
        if record.kind() == "INSERT" {
            return self.insert(record, &Scope { layer, ..scope.clone() });
        }
        if MARKINGS.contains(&record.kind()) {
            return Ok(());
        }
        let role = self.role(record, layer, entry, scope);
        match outlines(entity) {
            Some(outlines) => self.draw(outlines, role, scope),
            None if role.may_be_wall() => {
                self.unread.insert(format!("{} on the layer {}", quoted(record.kind()), quoted(layer)));
            }
            None => {}
        }
        Ok(())
    }

    fn role(&mut self, record: Record, layer: &str, entry: Record, scope: &Scope) -> Role {
        let is_broken = |linetype: &str| BROKEN_LINETYPES.iter().any(|word| linetype.to_uppercase().contains(word));
        let role = self.sheet.layers.meet(layer).unwrap_or(Role::Other);
        match (role, scope.block) {
            (Role::Door | Role::Window | Role::Aside, _) => role,
            (Role::Wall, Some(Role::Door)) => Role::Door,
            (Role::Other | Role::Searched, Some(named)) => named,
            _ if is_broken(record.text(6)) => Role::Aside,
            (Role::Other, None) if !record.has(6) && is_broken(entry.text(6)) => Role::Aside,
            _ => role,
        }
    }

    fn label(&mut self, record: Record, scope: &Scope) {
        let Some(lettering) = lettering(record) else { return };
        let path = scope.transform * lettering.outline;
        let height = lettering.height * stretch(scope.transform);
        self.sheet.labels.push(Label { text: lettering.text, at: path.bounding_box().center(), height });
        let mark = Mark::Fill { path, is_even_odd: false, colour: GREY };
        self.sheet.add(mark, Context::plain(Role::Text, scope.clip.clone()));
    }

    fn draw(&mut self, outlines: Vec<Outline>, role: Role, scope: &Scope) {
        let fill = |path, colour| {
            let colour = if role == Role::Wall { BLACK } else { colour };
            Mark::Fill { path: scope.transform * path, is_even_odd: true, colour }
        };
        for outline in outlines {
            let mark = match outline {
                Outline::Solid(path) => fill(path, GREY),
                Outline::Hatched(path) => fill(path, PATTERN),
                Outline::Stroked(path, width) => Mark::Stroke {
                    path: scope.transform * path,
                    width: width * stretch(scope.transform),
                    dashes: Vec::new(),
                    colour: if role == Role::Aside { GREY } else { BLACK },
                },
            };
            self.sheet.add(mark, Context::plain(role, scope.clip.clone()));
        }
    }

    fn insert(&mut self, insert: Record, outer: &Scope<'a>) -> Result<(), Error> {
        const IS_EXTERNAL: i64 = 4;
        let name = insert.text(2);
        let block = self.document.blocks.get(&name.to_lowercase());
        let Some(block) = block.filter(|block| !block.entities.is_empty() || !block.record.has_flag(70, IS_EXTERNAL))
        else {
            if role_by_name(outer.layer).is_none_or(Role::may_be_wall) {
                let kind = if block.is_some() { "external reference" } else { "missing block" };
                self.unread.insert(format!("the {kind} {}", quoted(name)));
            }
            return Ok(());
        };
        if outer.depth >= MOST_NESTING {
            let cause = format!("the block {} holds itself, or lies more than {MOST_NESTING} deep", quoted(name));
            return Err(InputError::new(cause, "explode the blocks, and export the drawing again").into());
        }
        let placed = outer.transform
            * insert.to_world()
            * Affine::translate(insert.point(10).to_vec2())
            * Affine::rotate(insert.number(50).to_radians());
        let sized = Affine::scale_non_uniform(insert.number_or(41, 1.0), insert.number_or(42, 1.0))
            * Affine::translate(-block.record.point(10).to_vec2());
        let boundary = self.document.spatial_filter(insert).and_then(clip_boundary);
        let mut scope = Scope {
            block: outer.block.or(role_by_name(name).filter(|role| matches!(role, Role::Door | Role::Window))),
            depth: outer.depth + 1,
            ..outer.clone()
        };
        if let Some(boundary) = boundary {
            self.sheet.count(boundary.elements().len());
            scope.clip = Some(Clip::within(outer.clip.as_ref(), placed * sized * boundary, false));
        }
        for row in 0..(insert.number(71) as u32).max(1) {
            for col in 0..(insert.number(70) as u32).max(1) {
                self.sheet.count(1);
                self.sheet.check_size()?;
                let step = (f64::from(col) * insert.number(44), f64::from(row) * insert.number(45));
                scope.transform = placed * Affine::translate(step) * sized;
                for entity in &block.entities {
                    self.entity(entity, &scope)?;
                }
            }
        }
        Ok(())
    }
}
