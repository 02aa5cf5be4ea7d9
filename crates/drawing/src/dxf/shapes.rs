//! The outlines of a DXF's entities, seen from above. The numbers are the group codes of the DXF reference.

use std::f64::consts::TAU;

use kurbo::{Affine, BezPath, PathEl, Point};

use super::curves::{Vertex, along_spline, bulging, elliptic, round, straight, sweep};
use super::document::{Entity, Record};

pub(super) enum Outline {
    /// With its width, which is 0 for a plain line.
    Stroked(BezPath, f64),
    Solid(BezPath),
    /// An area that is filled with a pattern of lines.
    Hatched(BezPath),
}

impl Outline {
    fn line(path: BezPath) -> Self {
        Self::Stroked(path, 0.0)
    }

    fn transformed(self, transform: Affine) -> Self {
        match self {
            Self::Stroked(path, width) => Self::Stroked(transform * path, width),
            Self::Solid(path) => Self::Solid(transform * path),
            Self::Hatched(path) => Self::Hatched(transform * path),
        }
    }
}

/// `None` for a kind of entity that is not read.
pub(super) fn outlines(entity: &Entity) -> Option<Vec<Outline>> {
    const THREE_DIMENSIONAL: i64 = 8 | 16;
    const POLYFACE_MESH: i64 = 64;
    let record = entity.record;
    let flat = |outlines: Vec<Outline>| {
        let to_world = record.to_world();
        outlines.into_iter().map(|outline| outline.transformed(to_world)).collect()
    };
    let line = |path: BezPath| vec![Outline::line(path)];
    // A triangle has no fourth corner, or repeats its third.
    let last = if record.has(13) { 13 } else { 12 };
    Some(match record.kind() {
        "LINE" => line(straight([record.point(10), record.point(11)], false)),
        "CIRCLE" => flat(line(round(record.point(10), record.number(40), 0.0, TAU))),
        "ARC" => {
            let start = record.number(50).to_radians();
            let sweep = sweep(start, record.number(51).to_radians());
            flat(line(round(record.point(10), record.number(40), start, sweep)))
        }
        "ELLIPSE" => {
            let ratio = record.number(40) * record.number_or(230, 1.0).signum();
            let start = record.number(41);
            line(elliptic(record.point(10), record.point(11).to_vec2(), ratio, start, sweep(start, record.number(42))))
        }
        "SPLINE" => {
            let weights = Vec::from_iter(record.numbers(41));
            line(straight(along_spline(record, record.number(71), &weights), record.has_flag(70, 1)))
        }
        "LWPOLYLINE" => flat(polyline(record, record.groups(10), [record.number(43); 2])),
        "POLYLINE" if record.has_flag(70, POLYFACE_MESH) => faces(&entity.followers),
        "POLYLINE" => {
            const SPLINE_FRAME: i64 = 16;
            let vertices = entity.followers.iter().copied().filter(|vertex| !vertex.has_flag(70, SPLINE_FRAME));
            let outlines = polyline(record, vertices, [record.number(40), record.number(41)]);
            if record.has_flag(70, THREE_DIMENSIONAL) { outlines } else { flat(outlines) }
        }
        "SOLID" | "TRACE" => flat(vec![Outline::Solid(straight([10, 11, last, 12].map(|x| record.point(x)), true))]),
        "3DFACE" => line(straight([10, 11, 12, last].map(|x| record.point(x)), true)),
        "MLINE" => multiline(record),
        "HATCH" => flat(vec![hatch(record)]),
        _ => return None,
    })
}

/// `usual` is the width at the start and at the end of a side whose vertex gives none.
fn polyline<'a>(record: Record, vertices: impl Iterator<Item = Record<'a>>, usual: [f64; 2]) -> Vec<Outline> {
    let is_closed = record.has_flag(70, 1);
    let widths_of = |vertex: Record| match [vertex.number(40), vertex.number(41)] {
        [0.0, 0.0] => usual,
        [start, _] => [start, vertex.number_or(41, start)],
    };
    let (vertices, widths): (Vec<Vertex>, Vec<[f64; 2]>) =
        vertices.map(|vertex| (Vertex::of(vertex), widths_of(vertex))).unzip();
    let sides = if is_closed { vertices.len() } else { vertices.len().saturating_sub(1) };
    let first_width = widths.first().map_or(0.0, |widths| widths[0]);
    if widths[..sides].iter().all(|&widths| widths == [first_width; 2]) {
        return vec![Outline::Stroked(bulging(vertices, is_closed), first_width)];
    }
    let mut outlines = Vec::new();
    for (side, &[start, end]) in widths[..sides].iter().enumerate() {
        let from = vertices[side];
        let to = vertices[(side + 1) % vertices.len()];
        if start == end || from.bulge != 0.0 || from.at == to.at {
            outlines.push(Outline::Stroked(bulging(vec![from, to], false), start.midpoint(end)));
        } else {
            let aside = (to.at - from.at).normalize().turn_90() / 2.0;
            let corners = [from.at - aside * start, to.at - aside * end, to.at + aside * end, from.at + aside * start];
            outlines.push(Outline::Solid(straight(corners, true)));
        }
    }
    outlines
}

/// A mesh lists its corners, and then its faces by the corners' numbers. Those count from 1, and may be negative.
fn faces(vertices: &[Record]) -> Vec<Outline> {
    const IS_CORNER: i64 = 64;
    let (corners, faces): (Vec<Record>, Vec<Record>) =
        vertices.iter().partition(|vertex| vertex.has_flag(70, IS_CORNER));
    let outline = |face: Record| {
        let corner = |code: u16| Some(corners.get((face.number(code).abs() as usize).checked_sub(1)?)?.point(10));
        Outline::line(straight((71..=74).filter_map(corner), true))
    };
    faces.into_iter().map(outline).collect()
}

/// At each vertex, each line has a list of distances. The first is along the mitre. The others are along the side,
/// where the line starts and stops in turn, which is how a doorway is cut.
fn multiline(record: Record) -> Vec<Outline> {
    let vertices = Vec::from_iter(record.groups(11));
    let sides = if record.has_flag(71, 2) { vertices.len() } else { vertices.len().saturating_sub(1) };
    let on_mitre = |vertex: Record, line: Record| vertex.point(11) + vertex.point(13).to_vec2() * line.number(41);
    let mut outlines = Vec::new();
    for side in 0..sides {
        let vertex = vertices[side];
        let next = vertices[(side + 1) % vertices.len()];
        for (line, next_line) in vertex.groups(74).zip(next.groups(74)) {
            let start = on_mitre(vertex, line);
            let along = |distance: f64| start + vertex.point(12).to_vec2() * distance;
            let mut ends: Vec<Point> = line.numbers(41).skip(1).map(along).collect();
            if ends.is_empty() {
                ends.push(start);
            }
            ends.push(on_mitre(next, next_line));
            for &piece in ends.as_chunks::<2>().0 {
                outlines.push(Outline::line(straight(piece, false)));
            }
        }
    }
    outlines
}

/// Its loops are filled by the even-odd rule.
fn hatch(record: Record) -> Outline {
    const IS_POLYLINE: i64 = 2;
    const IS_ROUND_TEXT: i64 = 8;
    let mut path = BezPath::new();
    // The pattern and the seed points come after the loops, and use some of the same codes.
    for boundary in record.before(75).groups(92).filter(|boundary| !boundary.has_flag(92, IS_ROUND_TEXT)) {
        if boundary.has_flag(92, IS_POLYLINE) {
            path.extend(bulging(boundary.groups(10).map(Vertex::of).collect(), true));
            continue;
        }
        let mut elements = boundary.groups(72).flat_map(edge);
        let Some(start) = elements.next() else { continue };
        path.push(start);
        for element in elements {
            path.push(if let PathEl::MoveTo(next) = element { PathEl::LineTo(next) } else { element });
        }
        path.close_path();
    }
    if record.has_flag(70, 1) { Outline::Solid(path) } else { Outline::Hatched(path) }
}

/// An edge of a hatch's loop. The angles of an arc that runs clockwise are measured that way too.
fn edge(edge: Record) -> BezPath {
    let way = if edge.number_or(73, 1.0) == 0.0 { -1.0 } else { 1.0 };
    let start = edge.number(50).to_radians();
    let end = edge.number(51).to_radians();
    match edge.number(72) as u8 {
        1 => straight([edge.point(10), edge.point(11)], false),
        2 => round(edge.point(10), edge.number(40), way * start, way * sweep(start, end)),
        3 => {
            let ratio = edge.number(40);
            let [start, end] = [start, end].map(|angle| libm::atan2(libm::sin(angle), ratio * libm::cos(angle)));
            // A whole turn may have come out as next to nothing.
            let sweep = Some(sweep(start, end)).filter(|&sweep| sweep > 1e-9).unwrap_or(TAU);
            elliptic(edge.point(10), edge.point(11).to_vec2(), ratio * way, start, sweep)
        }
        _ => straight(along_spline(edge, edge.number(94), &Vec::from_iter(edge.numbers(42))), false),
    }
}

/// The boundary of a spatial filter in its block's own coordinates, unless it is switched off.
pub(super) fn clip_boundary(filter: Record) -> Option<BezPath> {
    let corners = match Vec::from_iter(filter.points(10))[..] {
        _ if filter.number_or(71, 1.0) == 0.0 => return None,
        [] | [_] => return None,
        [a, b] => vec![a, Point::new(b.x, a.y), b, Point::new(a.x, b.y)],
        ref corners => corners.to_vec(),
    };
    // Two matrices of three rows by four come last. The first undoes the placing that the block had when it was clipped.
    let figures = Vec::from_iter(filter.numbers(40));
    let to_block = match figures.last_chunk::<24>() {
        Some(&[xx, xy, _, x, yx, yy, _, y, ..]) => Affine::new([xx, yx, xy, yy, x, y]),
        None => Affine::IDENTITY,
    };
    Some(to_block * straight(corners, true))
}
