//! A sheet's figures as pixels.

use std::rc::Rc;

use gridcover_base::run::{Run, Stop};
use gridcover_grid::Grid;
use kurbo::{Affine, BezPath, PathEl, Rect, Shape};
use tiny_skia::{
    BlendMode, Color, FillRule, FilterQuality, LineCap, Mask, Paint, PathBuilder, Pattern, Pixmap, PixmapPaint,
    SpreadMode, Stroke, StrokeDash, Transform,
};

use crate::clip::{clipped, closed};
use crate::greys::resized_colours;
use crate::layers::Role;
use crate::picture::{Pixel, Rgb};
use crate::sheet::{Clip, Context, Figure, Mark, Sheet, is_white, stretch};

/// A stroke of under this many pixels is a hairline.
const HAIRLINE: f32 = 1.5;

/// A part of a page, in the page's own units, and the pixels that it is drawn on.
#[derive(Clone, Copy)]
pub(crate) struct Viewport {
    pub area: Rect,
    pub rows: usize,
    pub cols: usize,
}

impl Viewport {
    pub fn to_pixels(self) -> Affine {
        Affine::scale_non_uniform(self.cols as f64 / self.area.width(), self.rows as f64 / self.area.height())
            * Affine::translate(-self.area.origin().to_vec2())
    }
}

impl Sheet {
    /// The page as a viewer shows it.
    pub fn as_shown(&self, viewport: Viewport, run: &Run) -> Result<Grid<Rgb>, Stop> {
        self.render(viewport, |_| true, Hairlines::AsDrawn, run)
    }

    /// The figures that are wanted, unless there are none.
    pub fn ink_of(
        &self,
        is_wanted: impl Fn(&Figure) -> bool,
        viewport: Viewport,
        run: &Run,
    ) -> Result<Option<Grid<Rgb>>, Stop> {
        let has_any = self.figures.iter().any(&is_wanted);
        has_any.then(|| self.render(viewport, is_wanted, Hairlines::Black, run)).transpose()
    }

    /// What doors cover with white, unless they cover nothing.
    pub fn patches_of_doors(&self, viewport: Viewport, run: &Run) -> Result<Option<Grid<bool>>, Stop> {
        let mut patches = Self::new(self.page, None, self.layers.clone());
        for figure in self.figures.iter().filter(|figure| figure.role == Role::Door) {
            if let Mark::Fill { path, is_even_odd, colour } = &figure.mark
                && is_white(*colour)
            {
                let mark = Mark::Fill { path: path.clone(), is_even_odd: *is_even_odd, colour: [0, 0, 0, colour[3]] };
                patches.add(mark, Context::plain(Role::Door, figure.clip.clone()));
            }
        }
        Ok(patches.ink_of(|_| true, viewport, run)?.map(|colours| colours.map(|[red, ..]| red < 128)))
    }

    fn render(
        &self,
        viewport: Viewport,
        is_wanted: impl Fn(&Figure) -> bool,
        hairlines: Hairlines,
        run: &Run,
    ) -> Result<Grid<Rgb>, Stop> {
        let Viewport { rows, cols, .. } = viewport;
        let whole = Rect::new(0.0, 0.0, cols as f64, rows as f64);
        let mut page = Easel::new(whole, viewport.to_pixels(), hairlines).expect("a page has at least one pixel");
        page.pixmap.fill(Color::WHITE);
        let are_alike = |a: &Figure, b: &Figure| {
            a.clip.as_ref().map(Rc::as_ptr) == b.clip.as_ref().map(Rc::as_ptr) && a.blend == b.blend
        };
        for figures in self.figures.chunk_by(are_alike) {
            let marks = figures.iter().filter(|figure| is_wanted(figure)).map(|figure| &figure.mark);
            let marks = marks.take_while(|_| !run.is_over());
            page.blend = figures[0].blend;
            match &figures[0].clip {
                Some(clip) => _ = page.draw_clipped(marks, clip),
                None => page.draw_all(marks),
            }
        }
        run.check()?;
        let colours = page.pixmap.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]);
        Ok(Grid::new(rows, cols, colours.collect()))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Hairlines {
    AsDrawn,
    /// One whole black pixel wide, however thin or pale they are.
    Black,
}

/// Some of a page's pixels.
struct Easel {
    pixmap: Pixmap,
    to_pixels: Affine,
    hairlines: Hairlines,
    blend: BlendMode,
}

impl Easel {
    /// `area` is in whole pixels of the page.
    fn new(area: Rect, to_pixels: Affine, hairlines: Hairlines) -> Option<Self> {
        let pixmap = Pixmap::new(area.width() as u32, area.height() as u32)?;
        let to_pixels = to_pixels.then_translate(-area.origin().to_vec2());
        Some(Self { pixmap, to_pixels, hairlines, blend: BlendMode::SourceOver })
    }

    /// `None` if there is nothing to draw.
    fn draw_clipped<'a>(&mut self, marks: impl Iterator<Item = &'a Mark> + Clone, clip: &Clip) -> Option<()> {
        let drawn = marks.clone().map(|mark| match mark {
            Mark::Stroke { width, .. } => mark.bounds().inflate(*width, *width),
            _ => mark.bounds(),
        });
        let bounds = drawn.reduce(|a, b| a.union(b))?.intersect(clip.bounds);
        let area = self.to_pixels.transform_rect_bbox(bounds).inflate(1.0, 1.0).expand().intersect(self.area());
        let mut part = Self::new(area, self.to_pixels, self.hairlines)?;
        part.draw_all(marks);
        let mut mask = Mask::new(part.pixmap.width(), part.pixmap.height())?;
        mask.fill_path(&part.in_pixels(&closed(&clip.path))?, fill_rule(clip.is_even_odd), true, Transform::identity());
        part.pixmap.apply_mask(&mask);
        let paint = PixmapPaint { blend_mode: self.blend, ..PixmapPaint::default() };
        self.pixmap.draw_pixmap(
            area.x0 as i32,
            area.y0 as i32,
            part.pixmap.as_ref(),
            &paint,
            Transform::identity(),
            None,
        );
        Some(())
    }

    fn draw_all<'a>(&mut self, marks: impl Iterator<Item = &'a Mark>) {
        for mark in marks {
            self.draw(mark);
        }
    }

    /// `None` if there is nothing to draw.
    fn draw(&mut self, mark: &Mark) -> Option<()> {
        match mark {
            Mark::Fill { path, is_even_odd, colour } => {
                let path = self.in_pixels(&closed(path))?;
                self.pixmap.fill_path(
                    &path,
                    &self.paint(*colour),
                    fill_rule(*is_even_odd),
                    Transform::identity(),
                    None,
                );
            }
            Mark::Stroke { path, width, dashes, colour } => {
                let pixels = |length: f64| (length * stretch(self.to_pixels)) as f32;
                let dashes: Vec<f32> = dashes.iter().map(|&length| pixels(length)).collect();
                let has_visible_gaps = dashes.iter().sum::<f32>() >= 3.0;
                let dash = StrokeDash::new(dashes, 0.0).filter(|_| has_visible_gaps);
                // A wider pen could ink no more of the page.
                let widest = 2.0 * (self.pixmap.width() + self.pixmap.height()) as f32;
                let mut stroke = Stroke { width: pixels(*width).max(1.0).min(widest), dash, ..Stroke::default() };
                let mut paint = self.paint(*colour);
                let mut path = self.to_pixels * path;
                if self.hairlines == Hairlines::Black && stroke.width < HAIRLINE && !is_white(*colour) {
                    // Not tiny-skia's own hairline of width 0, which can run off the pixmap when it is not smoothed.
                    stroke = Stroke { width: 1.0, line_cap: LineCap::Square, ..stroke };
                    paint = Paint { anti_alias: false, ..Paint::default() };
                    path = self.onto_the_page() * path;
                }
                let path = self.cut_to_size(path, f64::from(stroke.width * stroke.miter_limit))?;
                self.pixmap.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
            }
            Mark::Picture { colours, place, is_stencil } => self.draw_picture(colours, *place, *is_stencil)?,
        }
        Some(())
    }

    fn draw_picture(&mut self, colours: &Grid<Rgb>, on_page: Affine, is_stencil: bool) -> Option<()> {
        let place = self.to_pixels * on_page;
        // Averaging first keeps a scan's thin lines, which sampling would skip.
        let [a, b, c, d, ..] = place.as_coeffs();
        let cols = (libm::hypot(a, b).ceil() as usize).clamp(1, colours.cols());
        let rows = (libm::hypot(c, d).ceil() as usize).clamp(1, colours.rows());
        let mut picture = Pixmap::new(cols as u32, rows as u32)?;
        let colours = resized_colours(colours, rows, cols);
        for (pixel, &[red, green, blue]) in picture.data_mut().as_chunks_mut().0.iter_mut().zip(colours.values()) {
            let white = if is_stencil { red.min(green).min(blue) } else { 0 };
            *pixel = [red - white, green - white, blue - white, u8::MAX - white];
        }
        let [a, b, c, d, e, f] =
            place.pre_scale_non_uniform(1.0 / cols as f64, 1.0 / rows as f64).as_coeffs().map(|figure| figure as f32);
        let to_pixels = Transform::from_row(a, b, c, d, e, f);
        let shader = Pattern::new(picture.as_ref(), SpreadMode::Pad, FilterQuality::Bilinear, 1.0, to_pixels);
        let paint = Paint { shader, anti_alias: false, blend_mode: self.blend, ..Paint::default() };
        let outline = self.in_pixels(&(on_page * Rect::new(0.0, 0.0, 1.0, 1.0).to_path(0.0)))?;
        self.pixmap.fill_path(&outline, &paint, FillRule::Winding, Transform::identity(), None);
        Some(())
    }

    fn area(&self) -> Rect {
        Rect::new(0.0, 0.0, self.pixmap.width().into(), self.pixmap.height().into())
    }

    fn paint(&self, [red, green, blue, opacity]: Pixel) -> Paint<'static> {
        let mut paint = Paint { blend_mode: self.blend, ..Paint::default() };
        paint.set_color_rgba8(red, green, blue, opacity);
        paint
    }

    /// Moves a line on the very edge onto the outermost pixels, and any other by less.
    fn onto_the_page(&self) -> Affine {
        const INSET: f64 = 0.05;
        let size = self.area().size();
        Affine::scale_non_uniform(1.0 - 2.0 * INSET / size.width, 1.0 - 2.0 * INSET / size.height)
            .then_translate((INSET, INSET).into())
    }

    fn in_pixels(&self, path: &BezPath) -> Option<tiny_skia::Path> {
        self.cut_to_size(self.to_pixels * path, 0.0)
    }

    /// For a `path` in pixels, whose ink lies up to `reach` from it.
    fn cut_to_size(&self, path: BezPath, reach: f64) -> Option<tiny_skia::Path> {
        let mut builder = PathBuilder::new();
        for element in clipped(path, self.area().inflate(reach + 1.0, reach + 1.0)) {
            match element {
                PathEl::MoveTo(to) => builder.move_to(to.x as f32, to.y as f32),
                PathEl::LineTo(to) => builder.line_to(to.x as f32, to.y as f32),
                PathEl::QuadTo(by, to) => builder.quad_to(by.x as f32, by.y as f32, to.x as f32, to.y as f32),
                PathEl::CurveTo(a, b, to) => {
                    builder.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, to.x as f32, to.y as f32);
                }
                PathEl::ClosePath => builder.close(),
            }
        }
        builder.finish()
    }
}

fn fill_rule(is_even_odd: bool) -> FillRule {
    if is_even_odd { FillRule::EvenOdd } else { FillRule::Winding }
}
