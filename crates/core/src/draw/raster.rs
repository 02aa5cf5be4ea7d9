//! A canvas as pixels.

use ab_glyph::{Font, FontRef, ScaleFont};
use tiny_skia::{Color, FillRule, LineCap, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::canvas::{Canvas, Figure, Point};
use super::palette::Colour;
use super::png::encode;
use crate::run::{Run, Stop};

/// The font is built in, so that a PNG is the same on every machine.
pub(super) fn font() -> FontRef<'static> {
    FontRef::try_from_slice(notosans::REGULAR_TTF).expect("the built-in font is valid")
}

fn text_width(font: &FontRef, text: &str, size: f32) -> f32 {
    let advances = text.chars().map(|symbol| font.h_advance_unscaled(font.glyph_id(symbol)));
    advances.sum::<f32>() * size / font.units_per_em().unwrap_or(1000.0)
}

pub(super) fn render(canvas: &Canvas, run: &Run) -> Result<Vec<u8>, Stop> {
    let mut pixmap = Pixmap::new(canvas.width, canvas.height).expect("the layout keeps the size in bounds");
    let font = font();
    pixmap.fill(Color::WHITE);
    for figure in &canvas.figures {
        run.check()?;
        let mut path = PathBuilder::new();
        match figure {
            Figure::Cells { corner, side, colours } => {
                let side = *side as usize;
                let width = canvas.width as usize;
                for y in 0..colours.rows() * side {
                    let pixels = &mut pixmap.data_mut().as_chunks_mut().0
                        [(corner[1] as usize + y) * width + corner[0] as usize..];
                    for (pixels, &[red, green, blue]) in pixels.chunks_mut(side).zip(colours.row(y / side)) {
                        pixels.fill([red, green, blue, u8::MAX]);
                    }
                }
            }
            Figure::Lines { segments, width, colour, opacity } => {
                for [from, to] in segments {
                    path.move_to(from[0], from[1]);
                    path.line_to(to[0], to[1]);
                }
                paint(&mut pixmap, path, *colour, *opacity, Some(*width));
            }
            Figure::Polygons { polygons, colour } => {
                for corners in polygons {
                    path.move_to(corners[0][0], corners[0][1]);
                    for &[x, y] in &corners[1..] {
                        path.line_to(x, y);
                    }
                }
                paint(&mut pixmap, path, *colour, 1.0, None);
            }
            Figure::Circle { centre, radius, colour, rim } => {
                path.push_circle(centre[0], centre[1], *radius);
                paint(&mut pixmap, path, *colour, 1.0, *rim);
            }
            Figure::Text { at: [x, y], size, text, colour, is_centred } => {
                let start = if *is_centred { x - text_width(&font, text, *size) / 2.0 } else { *x };
                write(&mut pixmap, &font, [start, y.round()], *size, text, *colour);
            }
        }
    }
    let fill = |row: usize, colours: &mut [Colour]| {
        let pixels = &pixmap.data().as_chunks().0[row * colours.len()..];
        for (colour, &[red, green, blue, _]) in colours.iter_mut().zip(pixels) {
            *colour = [red, green, blue];
        }
    };
    encode([canvas.width, canvas.height], canvas.pixels_a_millimetre, fill, run)
}

/// Fills `path`, or strokes it if there is a `width`.
fn paint(pixmap: &mut Pixmap, path: PathBuilder, [red, green, blue]: Colour, opacity: f32, width: Option<f32>) {
    let Some(path) = path.finish() else { return };
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, (opacity * 255.0) as u8);
    match width {
        Some(width) => pixmap.stroke_path(
            &path,
            &paint,
            &Stroke { width, line_cap: LineCap::Square, ..Stroke::default() },
            Transform::identity(),
            None,
        ),
        None => pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None),
    }
}

fn write(pixmap: &mut Pixmap, font: &FontRef, [mut x, y]: Point, size: f32, text: &str, colour: Colour) {
    // ab_glyph scales by the line's height, and SVG by the em.
    let font = font.as_scaled(size * font.height_unscaled() / font.units_per_em().unwrap_or(1000.0));
    let width = pixmap.width();
    let height = pixmap.height();
    for symbol in text.chars() {
        let mut glyph = font.scaled_glyph(symbol);
        glyph.position = ab_glyph::point(x, y);
        x += font.h_advance(glyph.id);
        let Some(outline) = font.outline_glyph(glyph) else { continue };
        let corner = outline.px_bounds().min;
        outline.draw(|across, down, cover| {
            let x = across.wrapping_add_signed(corner.x as i32);
            let y = down.wrapping_add_signed(corner.y as i32);
            if x < width && y < height {
                for (channel, ink) in pixmap.data_mut()[4 * (y * width + x) as usize..].iter_mut().zip(colour) {
                    *channel = (f32::from(*channel) + (f32::from(ink) - f32::from(*channel)) * cover.min(1.0)) as u8;
                }
            }
        });
    }
}
