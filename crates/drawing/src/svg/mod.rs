//! An SVG, as figures. Its layers are its named groups.

mod repeats;

use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};

use gridcover_base::Parsed;
use gridcover_base::run::{Error, InputError, Run};
use gridcover_base::text::{decode, lines, printable};
use kurbo::{Affine, BezPath, Point, Rect};
use rustc_hash::FxHashMap;
use usvg::roxmltree::{Document, ParsingOptions};
use usvg::tiny_skia_path::{self, PathSegment};
use usvg::{
    Font, FontData, FontKey, FontResolver, Group, ImageHrefResolver, ImageKind, Node, Opacity, Paint, Resolvers,
    Transform, Tree,
};

use super::layers::Layers;
use super::sheet::{Clip, MOST_NESTING, MOST_SEGMENTS, Mark, PATTERN, Role, Sheet, check_segments, stretch};
use crate::picture::{Orientation, Pixel, lightness, read_picture};
use repeats::repeated_segments;

const METRES_A_PIXEL: f64 = 0.0254 / 96.0;

pub(super) fn read(bytes: &[u8], wanted: Option<&[String]>, run: &Run) -> Result<Parsed<Sheet>, Error> {
    let text = decode(bytes);
    let document = parse(&text)?;
    let tree = expanded(&document)?;
    run.check()?;

    let page = Rect::new(0.0, 0.0, tree.size().width().into(), tree.size().height().into());
    let is_sized = |side| document.root_element().attribute(side).is_some_and(|length| !length.ends_with('%'));
    let paper_unit = (is_sized("width") || is_sized("height")).then_some(METRES_A_PIXEL);
    let mut recorder =
        Recorder { sheet: Sheet::new(page, paper_unit), layers: Layers::new(wanted), labels: labels(&document), run };
    recorder
        .group(tree.root(), &Scope { transform: Affine::IDENTITY, opacity: 1.0, role: Role::Unpicked, clip: None })?;
    let Recorder { mut sheet, layers, .. } = recorder;
    layers.check()?;
    if !layers.has_picked() {
        for figure in sheet.figures.iter_mut().filter(|figure| figure.role == Role::Unpicked) {
            figure.role = Role::Picked;
        }
    }
    sheet.is_only_walls = layers.are_only_walls();
    sheet.check()?;
    Ok(layers.told(sheet, |_| false))
}

/// Refuses a drawing whose repeats are past the limit, before it expands any.
fn expanded(document: &Document) -> Result<Tree, InputError> {
    let unreadable = |cause: &str| {
        let remedy = format!("save it again as plain SVG, with a size, and with groups at most {MOST_NESTING} deep");
        InputError::new(format!("the SVG cannot be read: {}", printable(cause)), remedy)
    };
    let repeated = repeated_segments(document).ok_or_else(|| unreadable("its elements lie too deep"))?;
    check_segments(repeated)?;

    // An embedded SVG has repeats of its own.
    let repeated = AtomicUsize::new(repeated);
    let embed = ImageHrefResolver::default_data_resolver();
    let mut resolvers = Resolvers { font: &BuiltInFont, ..Resolvers::default() };
    resolvers.image_href.resolve_data = Box::new(|kind, bytes, options, resolvers| {
        let inner = std::str::from_utf8(&bytes).ok().and_then(|text| repeated_segments(&parse(text).ok()?));
        let inner = inner.unwrap_or(0).min(MOST_SEGMENTS + 1);
        check_segments(repeated.fetch_add(inner, Ordering::Relaxed) + inner).ok()?;
        embed(kind, bytes, options, resolvers)
    });
    // A drawing must not make the library open a file.
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    let options = usvg::Options { max_depth: MOST_NESTING as u32, ..usvg::Options::default() };
    let tree = Tree::from_xmltree(document, &options, &resolvers).map_err(|error| unreadable(&error.to_string()))?;
    check_segments(repeated.load(Ordering::Relaxed))?;
    Ok(tree)
}

fn parse(text: &str) -> Result<Document<'_>, InputError> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|error| {
        let cause = format!("the SVG is truncated or damaged ({})", printable(&error.to_string()));
        let refusal = InputError::new(cause, "export or copy it again");
        match lines(text).find(|line| line.number == error.pos().row as usize && error.pos().col > 1) {
            Some(line) => {
                let offset = line.text.char_indices().nth(error.pos().col as usize - 1).map_or(0, |(offset, _)| offset);
                refusal.at(line.number, line.text, offset)
            }
            None => refusal,
        }
    })
}

/// The names that an editor shows, by the element's id.
fn labels<'a>(document: &'a Document) -> FxHashMap<&'a str, &'a str> {
    let mut labels = FxHashMap::default();
    for element in document.descendants() {
        let label = element.attributes().find(|attribute| matches!(attribute.name(), "label" | "data-name"));
        labels.extend(element.attribute("id").zip(label.map(|label| label.value())));
    }
    labels
}

/// Text is only shown, and never read as wall, so one font will do.
struct BuiltInFont;

impl FontResolver for BuiltInFont {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(notosans::REGULAR_TTF, 0))
    }
}

/// What a group hands down to its children.
#[derive(Clone)]
struct Scope {
    transform: Affine,
    opacity: f32,
    role: Role,
    clip: Option<Rc<Clip>>,
}

impl Scope {
    fn colour(&self, paint: &Paint, opacity: Opacity) -> Pixel {
        let mut colour = match paint {
            Paint::Color(colour) => [colour.red, colour.green, colour.blue, u8::MAX],
            _ => PATTERN,
        };
        colour[3] = (f32::from(colour[3]) * opacity.get() * self.opacity) as u8;
        colour
    }
}

struct Recorder<'a> {
    sheet: Sheet,
    layers: Layers<'a>,
    labels: FxHashMap<&'a str, &'a str>,
    run: &'a Run,
}

impl Recorder<'_> {
    fn group(&mut self, group: &Group, outer: &Scope) -> Result<(), Error> {
        let mut scope = outer.clone();
        scope.transform *= affine(group.transform());
        scope.opacity *= group.opacity().get();
        if let Some(clip) = group.clip_path() {
            let path = scope.transform * affine(clip.transform()) * outline(clip.root());
            scope.clip = Some(Clip::within(outer.clip.as_ref(), path, false));
        }
        let name = self.labels.get(group.id()).copied().unwrap_or(group.id());
        if scope.role != Role::Text && !name.is_empty() && self.layers.meet(name) {
            scope.role = Role::Picked;
        }
        for child in group.children() {
            self.run.check()?;
            self.sheet.check_size()?;
            match child {
                Node::Group(inner) => self.group(inner, &scope)?,
                Node::Path(path) => self.path(path, &scope),
                Node::Image(image) => self.image(image, &scope)?,
                Node::Text(text) => self.group(text.flattened(), &Scope { role: Role::Text, ..scope.clone() })?,
            }
        }
        Ok(())
    }

    fn path(&mut self, drawn: &usvg::Path, scope: &Scope) {
        if !drawn.is_visible() {
            return;
        }
        let path = scope.transform * curves(drawn.data());
        if let Some(fill) = drawn.fill() {
            let is_even_odd = fill.rule() == usvg::FillRule::EvenOdd;
            let colour = scope.colour(fill.paint(), fill.opacity());
            self.sheet.add(Mark::Fill { path: path.clone(), is_even_odd, colour }, scope.role, scope.clip.as_ref());
        }
        if let Some(pen) = drawn.stroke() {
            let on_page = |length: f32| f64::from(length) * stretch(scope.transform);
            let dashes = pen.dasharray().unwrap_or_default().iter().map(|&length| on_page(length)).collect();
            let colour = scope.colour(pen.paint(), pen.opacity());
            let mark = Mark::Stroke { path, width: on_page(pen.width().get()), dashes, colour };
            self.sheet.add(mark, scope.role, scope.clip.as_ref());
        }
    }

    fn image(&mut self, image: &usvg::Image, scope: &Scope) -> Result<(), Error> {
        match image.kind() {
            _ if !image.is_visible() => {}
            ImageKind::SVG(tree) => self.group(tree.root(), scope)?,
            ImageKind::PNG(bytes) | ImageKind::JPEG(bytes) | ImageKind::GIF(bytes) | ImageKind::WEBP(bytes) => {
                let greys = read_picture(bytes, Orientation::AsStored, lightness)?;
                let size = image.size();
                let place = scope.transform.pre_scale_non_uniform(size.width().into(), size.height().into());
                self.sheet.add(Mark::Picture { greys, place, is_stencil: true }, scope.role, scope.clip.as_ref());
            }
        }
        Ok(())
    }
}

fn affine(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> Affine {
    Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from))
}

/// All the paths of a group as one.
fn outline(group: &Group) -> BezPath {
    let mut whole = BezPath::new();
    for child in group.children() {
        match child {
            Node::Path(path) => whole.extend(curves(path.data())),
            Node::Group(inner) => whole.extend(affine(inner.transform()) * outline(inner)),
            Node::Image(_) | Node::Text(_) => {}
        }
    }
    whole
}

fn curves(data: &tiny_skia_path::Path) -> BezPath {
    let point = |point: tiny_skia_path::Point| Point::new(point.x.into(), point.y.into());
    let mut path = BezPath::new();
    for segment in data.segments() {
        match segment {
            PathSegment::MoveTo(to) => path.move_to(point(to)),
            PathSegment::LineTo(to) => path.line_to(point(to)),
            PathSegment::QuadTo(by, to) => path.quad_to(point(by), point(to)),
            PathSegment::CubicTo(first, second, to) => path.curve_to(point(first), point(second), point(to)),
            PathSegment::Close => path.close_path(),
        }
    }
    path
}
