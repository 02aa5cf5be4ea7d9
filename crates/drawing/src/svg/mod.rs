//! An SVG, as figures. Its layers are its named groups.

mod repeats;

use std::sync::atomic::{AtomicUsize, Ordering};

use gridcover_base::Parsed;
use gridcover_base::run::{Error, InputError, Run};
use gridcover_base::text::{decode, lines, printable};
use kurbo::{Affine, BezPath, Point, Rect};
use rustc_hash::FxHashMap;
use tiny_skia::BlendMode;
use usvg::roxmltree::{Document, ParsingOptions};
use usvg::tiny_skia_path::{self, PathSegment};
use usvg::{
    Font, FontData, FontKey, FontResolver, Group, ImageHrefResolver, ImageKind, Node, Opacity, Paint, Resolvers,
    Transform, Tree,
};

use super::layers::{Layers, Role};
use super::sheet::{Clip, Context, Label, MOST_NESTING, MOST_SEGMENTS, Mark, PATTERN, Sheet, check_segments, stretch};
use crate::picture::{Orientation, Pixel, over_white, read_picture};
use repeats::repeated_segments;

const METRES_AN_INCH: f64 = 0.0254;

pub(super) fn read(bytes: &[u8], wanted: Option<&[String]>, run: &Run) -> Result<Parsed<Sheet>, Error> {
    let text = decode(bytes);
    let document = parse(&text)?;
    let tree = expanded(&document)?;
    run.check()?;

    let page = Rect::new(0.0, 0.0, tree.size().width().into(), tree.size().height().into());
    let sheet = Sheet::new(page, pixels_an_inch(&document).map(|pixels| METRES_AN_INCH / pixels), Layers::new(wanted));
    let mut recorder = Recorder { sheet, names: names(&document), run };
    let whole = Scope { transform: Affine::IDENTITY, opacity: 1.0, context: Context::plain(Role::Other, None) };
    recorder.group(tree.root(), &whole)?;
    recorder.sheet.layers.check()?;
    recorder.sheet.check()?;
    Ok(Parsed::new(recorder.sheet, Vec::new()))
}

/// `None` if the drawing has no size on paper. The standard has 96, but where a size has no unit, Illustrator means
/// points, and Inkscape meant a ninetieth of an inch up to its version 0.91.
fn pixels_an_inch(document: &Document) -> Option<f64> {
    let root = document.root_element();
    let size =
        ["width", "height"].into_iter().find_map(|side| root.attribute(side).filter(|size| !size.ends_with('%')));
    let is_in_pixels = size.is_none_or(|size| size.trim().trim_end_matches("px").parse::<f64>().is_ok());
    let mut comments = document.descendants().filter(|node| node.is_comment()).filter_map(|node| node.text());
    let inkscape = root.attribute(("http://www.inkscape.org/namespaces/inkscape", "version"));
    if is_in_pixels && comments.any(|comment| comment.contains("Adobe Illustrator")) {
        Some(72.0)
    } else if is_in_pixels && inkscape.is_some_and(|version| version < "0.92") {
        size.map(|_| 90.0)
    } else {
        size.map(|_| 96.0)
    }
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
fn names<'a>(document: &'a Document) -> FxHashMap<&'a str, &'a str> {
    let mut names = FxHashMap::default();
    for element in document.descendants() {
        let label = element.attributes().find(|attribute| matches!(attribute.name(), "label" | "data-name"));
        names.extend(element.attribute("id").zip(label.map(|label| label.value())));
    }
    names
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
    context: Context,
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
    names: FxHashMap<&'a str, &'a str>,
    run: &'a Run,
}

impl Recorder<'_> {
    fn group(&mut self, group: &Group, outer: &Scope) -> Result<(), Error> {
        let mut scope = outer.clone();
        scope.transform *= affine(group.transform());
        scope.opacity *= group.opacity().get();
        if let Some(clip) = group.clip_path() {
            let path = scope.transform * affine(clip.transform()) * outline(clip.root());
            scope.context.clip = Some(Clip::within(outer.context.clip.as_ref(), path, false));
        }
        scope.context.blend = blend(group.blend_mode()).unwrap_or(outer.context.blend);
        let name = self.names.get(group.id()).copied().unwrap_or(group.id());
        if outer.context.role != Role::Text && !name.is_empty() {
            let own = self.sheet.layers.meet(name);
            scope.context.role = role_within(outer.context.role, own);
        }
        for child in group.children() {
            self.run.check()?;
            self.sheet.check_size()?;
            match child {
                Node::Group(inner) => self.group(inner, &scope)?,
                Node::Path(path) => self.path(path, &scope),
                Node::Image(image) => self.image(image, &scope)?,
                Node::Text(text) => self.text(text, &scope)?,
            }
        }
        Ok(())
    }

    fn text(&mut self, text: &usvg::Text, outer: &Scope) -> Result<(), Error> {
        let lines: Vec<&str> = text.chunks().iter().map(|chunk| chunk.text()).collect();
        let bounds = text.bounding_box();
        let middle =
            Point::new(bounds.left().midpoint(bounds.right()).into(), bounds.top().midpoint(bounds.bottom()).into());
        let height = f64::from(bounds.height()) / lines.len().max(1) as f64 * stretch(outer.transform);
        self.sheet.labels.push(Label { text: lines.join("\n"), at: outer.transform * middle, height });
        let mut scope = outer.clone();
        scope.context.role = Role::Text;
        self.group(text.flattened(), &scope)
    }

    fn path(&mut self, drawn: &usvg::Path, scope: &Scope) {
        if !drawn.is_visible() {
            return;
        }
        let path = scope.transform * curves(drawn.data());
        if let Some(fill) = drawn.fill() {
            let is_even_odd = fill.rule() == usvg::FillRule::EvenOdd;
            let colour = scope.colour(fill.paint(), fill.opacity());
            self.sheet.add(Mark::Fill { path: path.clone(), is_even_odd, colour }, scope.context.clone());
        }
        if let Some(pen) = drawn.stroke() {
            let on_page = |length: f32| f64::from(length) * stretch(scope.transform);
            let dashes = pen.dasharray().unwrap_or_default().iter().map(|&length| on_page(length)).collect();
            let colour = scope.colour(pen.paint(), pen.opacity());
            let mark = Mark::Stroke { path, width: on_page(pen.width().get()), dashes, colour };
            self.sheet.add(mark, scope.context.clone());
        }
    }

    fn image(&mut self, image: &usvg::Image, scope: &Scope) -> Result<(), Error> {
        match image.kind() {
            _ if !image.is_visible() => {}
            ImageKind::SVG(tree) => self.group(tree.root(), scope)?,
            ImageKind::PNG(bytes) | ImageKind::JPEG(bytes) | ImageKind::GIF(bytes) | ImageKind::WEBP(bytes) => {
                let colours = read_picture(bytes, Orientation::AsStored, over_white)?;
                let size = image.size();
                let place = scope.transform.pre_scale_non_uniform(size.width().into(), size.height().into());
                self.sheet.add(Mark::Picture { colours, place, is_stencil: true }, scope.context.clone());
            }
        }
        Ok(())
    }
}

/// The role of a group whose name gives it its `own`. A window that is drawn as a part of its wall stays a part of it.
fn role_within(outer: Role, own: Option<Role>) -> Role {
    match (outer, own) {
        (Role::Wall, Some(Role::Window)) | (Role::Door, Some(Role::Window)) | (_, None) => outer,
        (_, Some(own)) => own,
    }
}

/// `None` for the normal mode. Those that mix hues keep the page's dark lines, as multiplying does.
fn blend(mode: usvg::BlendMode) -> Option<BlendMode> {
    use usvg::BlendMode::*;
    match mode {
        Normal | Luminosity | HardLight => None,
        Screen | Lighten | ColorDodge => Some(BlendMode::Lighten),
        Difference | Exclusion => Some(BlendMode::Difference),
        Darken => Some(BlendMode::Darken),
        _ => Some(BlendMode::Multiply),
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
