//! Takes down what the PDF interpreter draws.

use std::rc::Rc;

use gridcover_base::run::Run;
use gridcover_base::text::decode;
use gridcover_grid::{Grid, MAX_CELLS};
use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::object::dict::keys::{NAME, OC};
use hayro_interpret::hayro_syntax::object::{self, Dict};
use hayro_interpret::{
    BlendMode, ClipPath, Device, DrawMode, DrawProps, FillRule, Image, ImageData, ImageDrawProps, Paint, SoftMask,
    StrokeProps,
};
use kurbo::{Affine, BezPath, Point, Vec2};

use crate::layers::Role;
use crate::picture::{Pixel, Rgb, over_white};
use crate::sheet::{Clip, Context, Label, MOST_SEGMENTS, Mark, PATTERN, Sheet, stretch};

/// A glyph's outline has this many units to its type size.
const UNITS_AN_EM: f64 = 1000.0;

pub(super) struct Recorder<'a> {
    pub sheet: Sheet,
    clips: Vec<Rc<Clip>>,
    /// The opacity and the blend mode of each group that is open.
    groups: Vec<(f32, BlendMode)>,
    /// For each marked sequence that is open, the role of its layer.
    roles: Vec<Option<Role>>,
    /// Where the last label starts, and where its last letter does.
    writing: Option<[Point; 2]>,
    run: &'a Run,
}

impl<'a> Recorder<'a> {
    pub fn new(sheet: Sheet, run: &'a Run) -> Self {
        Self { sheet, clips: Vec::new(), groups: Vec::new(), roles: Vec::new(), writing: None, run }
    }

    /// The interpreter cannot be stopped, but it soon gets through a page of which nothing is drawn.
    fn has_given_up(&self) -> bool {
        self.sheet.is_overfull() || self.run.is_over()
    }

    fn role(&self) -> Role {
        self.roles.iter().rev().find_map(|&role| role).unwrap_or(Role::Other)
    }

    fn add(&mut self, mark: Mark, role: Role, own_mode: BlendMode) {
        let mut modes = std::iter::once(own_mode).chain(self.groups.iter().rev().map(|&(_, mode)| mode));
        let blend = modes.find_map(blend).unwrap_or_default();
        self.sheet.add(mark, Context { role, blend, clip: self.clips.last().cloned() });
    }

    /// A PDF has no words, only letters. One that follows closely on the last, along its line, goes on with its label.
    fn write(&mut self, letter: &str, to_page: Affine) {
        let origin = to_page * Point::ZERO;
        let em = to_page * Point::new(UNITS_AN_EM, 0.0) - origin;
        let follows = |last: Point| {
            let step: Vec2 = (origin - last) / em.length_squared();
            (0.0..1.4).contains(&em.dot(step)) && em.cross(step).abs() < 0.2
        };
        let middle = |start: Point| start.midpoint(origin) + (to_page * Point::new(300.0, 350.0) - origin);
        match (self.writing, self.sheet.labels.last_mut()) {
            (Some([start, last]), Some(label)) if follows(last) => {
                label.text += letter;
                label.at = middle(start);
                self.writing = Some([start, origin]);
            }
            _ => {
                self.sheet.labels.push(Label { text: letter.to_owned(), at: middle(origin), height: em.length() });
                self.writing = Some([origin, origin]);
            }
        }
    }

    fn colour(&self, paint: &Paint) -> Pixel {
        let mut colour = match paint {
            Paint::Color(colour) => colour.to_rgba().to_rgba8(),
            Paint::Pattern(_) => PATTERN,
        };
        colour[3] = (f32::from(colour[3]) * self.groups.iter().map(|group| group.0).product::<f32>()) as u8;
        colour
    }

    fn fill(&mut self, path: BezPath, rule: FillRule, props: &DrawProps, role: Role) {
        let colour = self.colour(&props.paint);
        self.add(Mark::Fill { path, is_even_odd: rule == FillRule::EvenOdd, colour }, role, props.blend_mode);
    }

    fn stroke(&mut self, path: BezPath, pen: &StrokeProps, props: &DrawProps) {
        let on_page = |length: f32| f64::from(length) * stretch(props.transform);
        let dashes = pen.dash_array.iter().map(|&length| on_page(length)).collect();
        let colour = self.colour(&props.paint);
        self.add(Mark::Stroke { path, width: on_page(pen.line_width), dashes, colour }, self.role(), props.blend_mode);
    }
}

impl<'a> Device<'a> for Recorder<'_> {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        if self.has_given_up() {
            return;
        }
        if let DrawMode::Fill(rule) | DrawMode::FillAndStroke(rule, _) = mode {
            self.fill(props.transform * path, *rule, &props, self.role());
        }
        if let DrawMode::Stroke(pen) | DrawMode::FillAndStroke(_, pen) = mode {
            self.stroke(props.transform * path, pen, &props);
        }
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        if matches!(mode, DrawMode::Invisible) || self.has_given_up() {
            return;
        }
        for glyph in run.glyphs() {
            if let Glyph::Outline(letter) = &**glyph {
                let path = props.transform * glyph.transform() * letter.outline();
                self.fill(path, FillRule::NonZero, &props, Role::Text);
            }
            match glyph.as_unicode() {
                Some(BfString::Char(letter)) => self.write(&letter.to_string(), props.transform * glyph.transform()),
                Some(BfString::String(letters)) => self.write(&letters, props.transform * glyph.transform()),
                None => {}
            }
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        if u64::from(image.width()) * u64::from(image.height()) > MAX_CELLS as u64 || self.has_given_up() {
            return self.sheet.count(MOST_SEGMENTS + 1);
        }
        let place = props.transform * Affine::scale_non_uniform(image.width().into(), image.height().into());
        let mut add = |width: u32, height: u32, colours: Vec<Rgb>, is_stencil: bool| {
            if !colours.is_empty() && colours.len() == width as usize * height as usize {
                let colours = Grid::new(height as usize, width as usize, colours);
                self.add(Mark::Picture { colours, place, is_stencil }, self.role(), props.blend_mode);
            }
        };
        match image {
            Image::Stencil(stencil) => stencil.with_stencil(
                |mask, _| {
                    add(mask.width, mask.height, mask.data.iter().map(|cover| [u8::MAX - cover; 3]).collect(), true)
                },
                None,
            ),
            Image::Raster(raster) => raster.with_rgba(
                |picture, opacities| {
                    let width = picture.width();
                    let height = picture.height();
                    let mut colours = colours_of(picture);
                    let opacities = opacities.filter(|opacities| opacities.data.len() == colours.len());
                    for (colour, &opacity) in
                        colours.iter_mut().zip(opacities.iter().flat_map(|opacities| &opacities.data))
                    {
                        *colour = over_white([colour[0], colour[1], colour[2], opacity]);
                    }
                    add(width, height, colours, opacities.is_some());
                },
                None,
            ),
        }
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.clips.push(Clip::within(self.clips.last(), clip.path.clone(), clip.fill == FillRule::EvenOdd));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_transparency_group(&mut self, opacity: f32, _: Option<SoftMask<'a>>, mode: BlendMode, _: bool, _: bool) {
        self.groups.push((opacity, mode));
    }

    fn pop_transparency_group(&mut self) {
        self.groups.pop();
    }

    fn begin_marked_content(&mut self, tag: &[u8], properties: Option<&Dict>) {
        let layer = properties.filter(|_| tag == OC).and_then(|layer| layer.get::<object::String>(NAME));
        self.roles.push(layer.and_then(|name| self.sheet.layers.meet(&decode(name.as_bytes()))));
    }

    fn end_marked_content(&mut self) {
        self.roles.pop();
    }
}

/// `None` for the normal mode. Those that mix hues keep the page's dark lines, as multiplying does.
fn blend(mode: BlendMode) -> Option<tiny_skia::BlendMode> {
    use BlendMode::*;
    match mode {
        Normal | Luminosity | HardLight => None,
        Screen | Lighten | ColorDodge => Some(tiny_skia::BlendMode::Lighten),
        Difference | Exclusion => Some(tiny_skia::BlendMode::Difference),
        Darken => Some(tiny_skia::BlendMode::Darken),
        _ => Some(tiny_skia::BlendMode::Multiply),
    }
}

fn colours_of(picture: ImageData) -> Vec<Rgb> {
    match picture {
        ImageData::Luma(greys) => greys.data.iter().map(|&grey| [grey; 3]).collect(),
        ImageData::Rgb(colours) => colours.data.as_chunks().0.to_vec(),
    }
}
