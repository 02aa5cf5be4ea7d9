//! A DXF's labels in the built-in font, so that a picture shows the rooms' names.

use ab_glyph::{Font, FontRef, OutlineCurve};
use dxf::entities::EntityType;
use dxf::enums::AttachmentPoint;
use kurbo::{Affine, BezPath, Point, Rect, Shape};

use super::shapes::point;

/// The height of the font's capitals, which is what a DXF gives, and the pitch of its lines, in the font's units.
const CAPITALS: f64 = 1462.0;
const LINE_PITCH: f64 = 2400.0;

/// Longer text is a note, and no room's name.
const LONGEST_LABEL: usize = 80;

/// The letters of a text entity.
pub(super) fn outline(entity: &EntityType) -> Option<BezPath> {
    let placed = |at: &dxf::Point, radians: f64, height: f64| {
        Affine::scale(height / CAPITALS).then_rotate(radians).then_translate(point(at).to_vec2())
    };
    match entity {
        EntityType::Text(text) => {
            let letters = letters(&text.value.replace("%%U", "").replace("%%u", ""))?;
            Some(placed(&text.location, text.rotation.to_radians(), text.text_height) * letters)
        }
        EntityType::MText(text) if text.extended_text.is_empty() => {
            let letters = letters(&without_codes(&text.text))?;
            let anchor = Affine::translate(-anchor(letters.bounding_box(), text.attachment_point).to_vec2());
            let turn = libm::atan2(text.x_axis_direction.y, text.x_axis_direction.x) + text.rotation_angle.to_radians();
            Some(placed(&text.insertion_point, turn, text.initial_text_height) * anchor * letters)
        }
        _ => None,
    }
}

/// Attachment points are numbered from 1, in reading order.
fn anchor(bounds: Rect, attachment: AttachmentPoint) -> Point {
    let place = attachment as u8 - 1;
    Point::new(
        bounds.x0 + bounds.width() * f64::from(place % 3) / 2.0,
        bounds.y1 - bounds.height() * f64::from(place / 3) / 2.0,
    )
}

/// Formatting is in braces and after backslashes. A code that takes a value runs to a semicolon.
fn without_codes(text: &str) -> String {
    let mut plain = String::new();
    let mut symbols = text.chars();
    while let Some(symbol) = symbols.next() {
        match symbol {
            '{' | '}' => {}
            '\\' => match symbols.next() {
                Some('P') => plain.push('\n'),
                Some('~') => plain.push(' '),
                Some('L' | 'l' | 'O' | 'o' | 'K' | 'k') | None => {}
                Some(literal @ ('\\' | '{' | '}')) => plain.push(literal),
                Some(_) => _ = symbols.find(|&symbol| symbol == ';'),
            },
            _ => plain.push(symbol),
        }
    }
    plain
}

fn letters(text: &str) -> Option<BezPath> {
    if text.chars().count() > LONGEST_LABEL {
        return None;
    }
    let font = FontRef::try_from_slice(notosans::REGULAR_TTF).ok()?;
    let mut path = BezPath::new();
    for (number, line) in text.lines().enumerate() {
        let mut start = Point::new(0.0, -LINE_PITCH * number as f64);
        for glyph in line.chars().map(|symbol| font.glyph_id(symbol)).filter(|glyph| glyph.0 != 0) {
            let at = |point: ab_glyph::Point| start + (f64::from(point.x), f64::from(point.y));
            for curve in font.outline(glyph).into_iter().flat_map(|outline| outline.curves) {
                let (OutlineCurve::Line(from, _) | OutlineCurve::Quad(from, ..) | OutlineCurve::Cubic(from, ..)) =
                    curve;
                if path.current_position() != Some(at(from)) {
                    path.move_to(at(from));
                }
                match curve {
                    OutlineCurve::Line(_, to) => path.line_to(at(to)),
                    OutlineCurve::Quad(_, by, to) => path.quad_to(at(by), at(to)),
                    OutlineCurve::Cubic(_, first, second, to) => path.curve_to(at(first), at(second), at(to)),
                }
            }
            start.x += f64::from(font.h_advance_unscaled(glyph));
        }
    }
    Some(path)
}
