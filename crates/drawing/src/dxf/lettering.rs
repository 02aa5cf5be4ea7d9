//! A DXF's labels in the built-in font, so that a picture shows the rooms' names.

use ab_glyph::{Font, FontRef, OutlineCurve};
use kurbo::{Affine, BezPath, Point, Rect, Shape};

use super::document::Record;

/// The height of the font's capitals, which is what a DXF gives, and the pitch of its lines, in the font's units.
const CAPITALS: f64 = 1462.0;
const LINE_PITCH: f64 = 2400.0;

/// Longer text is a note, and no room's name.
const LONGEST_LABEL: usize = 80;

pub(super) struct Lettering {
    pub text: String,
    pub outline: BezPath,
    /// Of a capital.
    pub height: f64,
}

/// `None` for what is no label.
pub(super) fn lettering(record: Record) -> Option<Lettering> {
    const IS_INVISIBLE: i64 = 1;
    let height = record.number(40);
    let placed =
        |at: Point, radians: f64| Affine::scale(height / CAPITALS).then_rotate(radians).then_translate(at.to_vec2());
    let turn = record.number(50).to_radians();
    let (text, outline) = match record.kind() {
        "ATTRIB" if record.has_flag(70, IS_INVISIBLE) => return None,
        "TEXT" | "ATTRIB" => {
            let text = record.text(1).replace("%%U", "").replace("%%u", "");
            let outline = record.to_world() * placed(record.point(10), turn) * letters(&text)?;
            (text, outline)
        }
        // A text with further chunks is a long note.
        "MTEXT" if !record.has(3) => {
            let text = without_codes(record.text(1));
            let letters = letters(&text)?;
            let anchor = Affine::translate(-anchor(letters.bounding_box(), record.number(71) as u8).to_vec2());
            let turn = if record.has(11) { libm::atan2(record.number(21), record.number(11)) } else { turn };
            (text, placed(record.point(10), turn) * anchor * letters)
        }
        _ => return None,
    };
    // The font may have none of the letters, but the label still has its place.
    let outline =
        if outline.is_empty() { Rect::from_origin_size(record.point(10), (0.0, 0.0)).to_path(1.0) } else { outline };
    Some(Lettering { text, outline, height })
}

/// Attachment points are numbered from 1, in reading order.
fn anchor(bounds: Rect, attachment: u8) -> Point {
    let place = attachment.clamp(1, 9) - 1;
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
