//! One page of a PDF, as figures.

mod repeats;

use std::rc::Rc;

use gridcover_base::Parsed;
use gridcover_base::run::{Error, InputError, Run};
use gridcover_base::words::counted;
use gridcover_grid::{Grid, MAX_CELLS};
use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::hayro_syntax::object::dict::keys::USER_UNIT;
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, FillRule, Image, ImageData, ImageDrawProps,
    InterpreterCache, InterpreterSettings, Paint, RenderContent, SoftMask, StrokeProps, TransformExt, interpret_page,
};
use kurbo::{Affine, BezPath, Rect};

use super::sheet::{Clip, MOST_NESTING, MOST_SEGMENTS, Mark, PATTERN, Role, Sheet, check_segments, stretch};
use crate::picture::{Pixel, lightness, luma};
use repeats::repeated_segments;

const METRES_A_POINT: f64 = 0.0254 / 72.0;

/// `number` counts from 1.
pub(super) fn read(bytes: &[u8], number: Option<usize>, run: &Run) -> Result<Parsed<Sheet>, Error> {
    let damaged = || InputError::new("the PDF is truncated or damaged", "export or copy it again");
    let pdf = Pdf::new(bytes.to_vec()).map_err(|error| {
        let is_encrypted =
            matches!(error, LoadPdfError::Decryption(_)) || memchr::memmem::find(bytes, b"/Encrypt").is_some();
        if is_encrypted { InputError::new("the PDF is encrypted", "save a copy with no password") } else { damaged() }
    })?;
    // The parser would make do with what is left of a page. A PDF may have end markers before its last.
    let after_the_end = memchr::memmem::rfind(bytes, b"%%EOF").map(|end| &bytes[end..]);
    if after_the_end.is_none_or(|rest| memchr::memmem::find(rest, b" obj").is_some()) {
        return Err(damaged().into());
    }
    let pages = pdf.pages();
    let page = pages.get(number.unwrap_or(1).wrapping_sub(1)).ok_or_else(|| {
        let cause = format!("there is no page {}: the PDF has {}", number.unwrap_or(1), counted(pages.len(), "page"));
        InputError::new(cause, "count `page` from 1")
    })?;

    let repeated = repeated_segments(page).ok_or_else(|| {
        let cause = format!("a form of the PDF lies more than {MOST_NESTING} deep");
        InputError::new(cause, "export it again")
    })?;
    check_segments(repeated)?;

    let (width, height) = page.render_dimensions();
    let bounds = Rect::new(0.0, 0.0, width.into(), height.into());
    let points_a_unit = page.raw().get::<f64>(USER_UNIT).unwrap_or(1.0);
    let mut recorder = Recorder {
        sheet: Sheet::new(bounds, Some(points_a_unit * METRES_A_POINT)),
        clips: Vec::new(),
        opacities: Vec::new(),
        run,
    };
    let cache = InterpreterCache::new();
    let settings = InterpreterSettings { render_content: RenderContent::PAGE, ..InterpreterSettings::default() };
    let mut context = Context::new(page.initial_transform(true).to_kurbo(), bounds, &cache, pdf.xref(), settings);
    interpret_page(page, &mut context, &mut recorder);
    run.check()?;
    recorder.sheet.check()?;

    let mut parsed = Parsed::new(recorder.sheet, Vec::new());
    if number.is_none() && pages.len() > 1 {
        parsed.notes.push(format!("read the first of {} pages; `page` picks another", pages.len()));
    }
    Ok(parsed)
}

struct Recorder<'a> {
    sheet: Sheet,
    clips: Vec<Rc<Clip>>,
    /// Those of the groups that are open.
    opacities: Vec<f32>,
    run: &'a Run,
}

impl Recorder<'_> {
    /// The interpreter cannot be stopped, but it soon gets through a page of which nothing is drawn.
    fn has_given_up(&self) -> bool {
        self.sheet.is_overfull() || self.run.is_over()
    }

    fn add(&mut self, mark: Mark, role: Role) {
        self.sheet.add(mark, role, self.clips.last());
    }

    fn colour(&self, paint: &Paint) -> Pixel {
        let mut colour = match paint {
            Paint::Color(colour) => colour.to_rgba().to_rgba8(),
            Paint::Pattern(_) => PATTERN,
        };
        colour[3] = (f32::from(colour[3]) * self.opacities.iter().product::<f32>()) as u8;
        colour
    }

    fn fill(&mut self, path: BezPath, rule: FillRule, paint: &Paint, role: Role) {
        self.add(Mark::Fill { path, is_even_odd: rule == FillRule::EvenOdd, colour: self.colour(paint) }, role);
    }

    fn stroke(&mut self, path: BezPath, pen: &StrokeProps, props: &DrawProps) {
        let on_page = |length: f32| f64::from(length) * stretch(props.transform);
        let dashes = pen.dash_array.iter().map(|&length| on_page(length)).collect();
        let colour = self.colour(&props.paint);
        self.add(Mark::Stroke { path, width: on_page(pen.line_width), dashes, colour }, Role::Picked);
    }
}

impl<'a> Device<'a> for Recorder<'_> {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        if self.has_given_up() {
            return;
        }
        if let DrawMode::Fill(rule) | DrawMode::FillAndStroke(rule, _) = mode {
            self.fill(props.transform * path, *rule, &props.paint, Role::Picked);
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
                self.fill(path, FillRule::NonZero, &props.paint, Role::Text);
            }
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        if u64::from(image.width()) * u64::from(image.height()) > MAX_CELLS as u64 || self.has_given_up() {
            return self.sheet.count(MOST_SEGMENTS + 1);
        }
        let place = props.transform * Affine::scale_non_uniform(image.width().into(), image.height().into());
        let mut add = |width: u32, height: u32, greys: Vec<u8>, is_stencil: bool| {
            if !greys.is_empty() && greys.len() == width as usize * height as usize {
                let greys = Grid::new(height as usize, width as usize, greys);
                self.add(Mark::Picture { greys, place, is_stencil }, Role::Picked);
            }
        };
        match image {
            Image::Stencil(stencil) => stencil.with_stencil(
                |mask, _| add(mask.width, mask.height, mask.data.iter().map(|cover| u8::MAX - cover).collect(), true),
                None,
            ),
            Image::Raster(raster) => raster.with_rgba(
                |picture, opacities| {
                    let width = picture.width();
                    let height = picture.height();
                    let mut greys = greys_of(picture);
                    let opacities = opacities.filter(|opacities| opacities.data.len() == greys.len());
                    for (grey, &opacity) in greys.iter_mut().zip(opacities.iter().flat_map(|opacities| &opacities.data))
                    {
                        *grey = lightness([*grey, *grey, *grey, opacity]);
                    }
                    add(width, height, greys, opacities.is_some());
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

    fn push_transparency_group(&mut self, opacity: f32, _: Option<SoftMask<'a>>, _: BlendMode, _: bool, _: bool) {
        self.opacities.push(opacity);
    }

    fn pop_transparency_group(&mut self) {
        self.opacities.pop();
    }
}

fn greys_of(picture: ImageData) -> Vec<u8> {
    match picture {
        ImageData::Luma(greys) => greys.data,
        ImageData::Rgb(colours) => {
            colours.data.as_chunks().0.iter().map(|&[red, green, blue]| luma([red, green, blue, u8::MAX])).collect()
        }
    }
}
