//! A sheet's figures as greys.

use std::rc::Rc;

use gridcover_base::run::{Run, Stop};
use gridcover_grid::Grid;
use kurbo::{Affine, BezPath, PathEl, Rect, Shape};
use tiny_skia::{
    Color, FillRule, FilterQuality, LineCap, Mask, Paint, PathBuilder, Pattern, Pixmap, PixmapPaint, SpreadMode,
    Stroke, StrokeDash, Transform,
};

use super::clip::{clipped, closed};
use super::sheet::{Clip, Figure, Mark, Role, Sheet, stretch};
use crate::greys::resized;
use crate::picture::{Pixel, luma};

/// A stroke of under this many pixels is a hairline, and one lighter than this grey is meant to hide something.
const HAIRLINE: f32 = 1.5;
const NEARLY_WHITE: u8 = 240;

impl Sheet {
    /// The page as a viewer shows it.
    pub fn as_shown(&self, rows: usize, cols: usize, run: &Run) -> Result<Grid<u8>, Stop> {
        self.render([rows, cols], |_| true, Hairlines::AsDrawn, run)
    }

    /// The picked layers, without text.
    pub fn picked_strokes(&self, rows: usize, cols: usize, run: &Run) -> Result<Grid<u8>, Stop> {
        self.render([rows, cols], |role| role == Role::Picked, Hairlines::Black, run)
    }

    /// All the layers, without text, unless they are all picked.
    pub fn all_strokes(&self, rows: usize, cols: usize, run: &Run) -> Result<Option<Grid<u8>>, Stop> {
        let has_others = self.figures.iter().any(|figure| figure.role == Role::Unpicked);
        has_others.then(|| self.render([rows, cols], |role| role != Role::Text, Hairlines::Black, run)).transpose()
    }

    fn render(
        &self,
        [rows, cols]: [usize; 2],
        is_wanted: impl Fn(Role) -> bool,
        hairlines: Hairlines,
        run: &Run,
    ) -> Result<Grid<u8>, Stop> {
        let whole = Rect::new(0.0, 0.0, cols as f64, rows as f64);
        let to_pixels =
            Affine::scale_non_uniform(whole.width() / self.page.width(), whole.height() / self.page.height())
                * Affine::translate(-self.page.origin().to_vec2());
        let mut page = Easel::new(whole, to_pixels, hairlines).expect("a page has at least one pixel");
        page.pixmap.fill(Color::WHITE);
        let same_clip = |a: &Figure, b: &Figure| a.clip.as_ref().map(Rc::as_ptr) == b.clip.as_ref().map(Rc::as_ptr);
        for figures in self.figures.chunk_by(same_clip) {
            let marks = figures.iter().filter(|figure| is_wanted(figure.role)).map(|figure| &figure.mark);
            let marks = marks.take_while(|_| !run.is_over());
            match &figures[0].clip {
                Some(clip) => _ = page.draw_clipped(marks, clip),
                None => page.draw_all(marks),
            }
        }
        run.check()?;
        Ok(Grid::new(rows, cols, page.pixmap.pixels().iter().map(|pixel| pixel.red()).collect()))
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
}

impl Easel {
    /// `area` is in whole pixels of the page.
    fn new(area: Rect, to_pixels: Affine, hairlines: Hairlines) -> Option<Self> {
        let pixmap = Pixmap::new(area.width() as u32, area.height() as u32)?;
        Some(Self { pixmap, to_pixels: to_pixels.then_translate(-area.origin().to_vec2()), hairlines })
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
        mask.fill_path(
            &part.in_pixels(&closed(&clip.path), 0.0)?,
            fill_rule(clip.is_even_odd),
            true,
            Transform::identity(),
        );
        part.pixmap.apply_mask(&mask);
        let paint = PixmapPaint::default();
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
                let path = self.in_pixels(&closed(path), 0.0)?;
                self.pixmap.fill_path(&path, &paint(*colour), fill_rule(*is_even_odd), Transform::identity(), None);
            }
            Mark::Stroke { path, width, dashes, colour } => {
                let pixels = |length: f64| (length * stretch(self.to_pixels)) as f32;
                let dashes: Vec<f32> = dashes.iter().map(|&length| pixels(length)).collect();
                let has_visible_gaps = dashes.iter().sum::<f32>() >= 3.0;
                let dash = StrokeDash::new(dashes, 0.0).filter(|_| has_visible_gaps);
                // A wider pen could ink no more of the page.
                let widest = 2.0 * (self.pixmap.width() + self.pixmap.height()) as f32;
                let mut stroke = Stroke { width: pixels(*width).max(1.0).min(widest), dash, ..Stroke::default() };
                let mut paint = paint(*colour);
                if self.hairlines == Hairlines::Black && stroke.width < HAIRLINE && luma(*colour) < NEARLY_WHITE {
                    // Not tiny-skia's own hairline of width 0, which can run off the pixmap when it is not smoothed.
                    stroke = Stroke { width: 1.0, line_cap: LineCap::Square, ..stroke };
                    paint = Paint { anti_alias: false, ..Paint::default() };
                }
                let path = self.in_pixels(path, f64::from(stroke.width * stroke.miter_limit))?;
                self.pixmap.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
            }
            Mark::Picture { greys, place, is_stencil } => self.draw_picture(greys, *place, *is_stencil)?,
        }
        Some(())
    }

    fn draw_picture(&mut self, greys: &Grid<u8>, on_page: Affine, is_stencil: bool) -> Option<()> {
        let place = self.to_pixels * on_page;
        // Averaging first keeps a scan's thin lines, which sampling would skip.
        let [a, b, c, d, ..] = place.as_coeffs();
        let cols = (libm::hypot(a, b).ceil() as usize).clamp(1, greys.cols());
        let rows = (libm::hypot(c, d).ceil() as usize).clamp(1, greys.rows());
        let mut picture = Pixmap::new(cols as u32, rows as u32)?;
        for (pixel, &grey) in picture.data_mut().as_chunks_mut().0.iter_mut().zip(resized(greys, rows, cols).values()) {
            *pixel = if is_stencil { [0, 0, 0, u8::MAX - grey] } else { [grey, grey, grey, u8::MAX] };
        }
        let [a, b, c, d, e, f] =
            place.pre_scale_non_uniform(1.0 / cols as f64, 1.0 / rows as f64).as_coeffs().map(|figure| figure as f32);
        let to_pixels = Transform::from_row(a, b, c, d, e, f);
        let shader = Pattern::new(picture.as_ref(), SpreadMode::Pad, FilterQuality::Bilinear, 1.0, to_pixels);
        let paint = Paint { shader, anti_alias: false, ..Paint::default() };
        let outline = self.in_pixels(&(on_page * Rect::new(0.0, 0.0, 1.0, 1.0).to_path(0.0)), 0.0)?;
        self.pixmap.fill_path(&outline, &paint, FillRule::Winding, Transform::identity(), None);
        Some(())
    }

    fn area(&self) -> Rect {
        Rect::new(0.0, 0.0, self.pixmap.width().into(), self.pixmap.height().into())
    }

    /// The ink lies up to `reach` pixels from the path.
    fn in_pixels(&self, path: &BezPath, reach: f64) -> Option<tiny_skia::Path> {
        let mut builder = PathBuilder::new();
        for element in clipped(self.to_pixels * path, self.area().inflate(reach + 1.0, reach + 1.0)) {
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

fn paint(colour: Pixel) -> Paint<'static> {
    let grey = luma(colour);
    let mut paint = Paint::default();
    paint.set_color_rgba8(grey, grey, grey, colour[3]);
    paint
}

fn fill_rule(is_even_odd: bool) -> FillRule {
    if is_even_odd { FillRule::EvenOdd } else { FillRule::Winding }
}
