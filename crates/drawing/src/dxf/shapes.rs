//! The outlines of a DXF's entities, seen from above.

use std::f64::consts::TAU;

use dxf::entities::{Ellipse, EntityType, MLine, Spline};
use kurbo::{Affine, Arc, BezPath, Point, Shape, Vec2};

pub(super) enum Outline {
    Filled(BezPath),
    /// With its width, which is 0 for a plain line.
    Stroked(BezPath, f64),
}

/// A corner of a polyline. The side that follows it is an arc of 4 atan(`bulge`).
#[derive(Clone, Copy)]
struct Vertex {
    at: Point,
    bulge: f64,
}

pub(super) fn point(point: &dxf::Point) -> Point {
    Point::new(point.x, point.y)
}

/// A flat entity that faces down, as mirroring leaves it, has its x the other way.
pub(super) fn facing(normal: &dxf::Vector) -> Affine {
    if normal.z < 0.0 { Affine::FLIP_X } else { Affine::IDENTITY }
}

pub(super) fn outlines(entity: &EntityType) -> Vec<Outline> {
    let line = |path: BezPath| Outline::Stroked(path, 0.0);
    let outline = match entity {
        EntityType::Line(ends) => line(straight([&ends.p1, &ends.p2].map(point), false)),
        EntityType::Circle(circle) => {
            line(facing(&circle.normal) * round(point(&circle.center), circle.radius, 0.0, TAU))
        }
        EntityType::Arc(arc) => {
            let start = arc.start_angle.to_radians();
            let sweep = sweep(start, arc.end_angle.to_radians());
            line(facing(&arc.normal) * round(point(&arc.center), arc.radius, start, sweep))
        }
        EntityType::Ellipse(ellipse) => line(elliptic(ellipse)),
        EntityType::Spline(spline) => line(straight(along_spline(spline), spline.is_closed())),
        EntityType::LwPolyline(chain) => {
            let vertices =
                chain.vertices.iter().map(|vertex| Vertex { at: Point::new(vertex.x, vertex.y), bulge: vertex.bulge });
            let width = chain.vertices.iter().map(|vertex| vertex.starting_width).fold(chain.constant_width, f64::max);
            Outline::Stroked(facing(&chain.extrusion_direction) * bulging(vertices.collect(), chain.is_closed()), width)
        }
        EntityType::Polyline(chain) if !chain.is_polyface_mesh() => {
            let vertices = chain.vertices().map(|vertex| Vertex { at: point(&vertex.location), bulge: vertex.bulge });
            let path = facing(&chain.normal) * bulging(vertices.collect(), chain.is_closed());
            Outline::Stroked(path, chain.default_starting_width)
        }
        EntityType::Solid(solid) => {
            let corners = [&solid.first_corner, &solid.second_corner, &solid.fourth_corner, &solid.third_corner];
            Outline::Filled(facing(&solid.extrusion_direction) * straight(corners.map(point), true))
        }
        EntityType::MLine(wall) => return parallel_lines(wall).map(line).collect(),
        _ => return Vec::new(),
    };
    vec![outline]
}

fn straight(corners: impl IntoIterator<Item = Point>, is_closed: bool) -> BezPath {
    bulging(corners.into_iter().map(|at| Vertex { at, bulge: 0.0 }).collect(), is_closed)
}

fn bulging(mut vertices: Vec<Vertex>, is_closed: bool) -> BezPath {
    let mut path = BezPath::new();
    let Some(&first) = vertices.first() else { return path };
    vertices.extend(is_closed.then_some(first));
    path.move_to(first.at);
    for side in vertices.windows(2) {
        let Vertex { at: from, bulge } = side[0];
        let to = side[1].at;
        let is_curved = (1e-6..1e6).contains(&bulge.abs()) && from != to;
        if is_curved {
            let centre = from.midpoint(to) + (to - from).turn_90() * (1.0 - bulge * bulge) / (4.0 * bulge);
            let arc = round(centre, centre.distance(from), (from - centre).atan2(), 4.0 * libm::atan(bulge));
            path.extend(arc.into_iter().skip(1));
        } else {
            path.line_to(to);
        }
    }
    if is_closed {
        path.close_path();
    }
    path
}

/// The angle from `start` anticlockwise to `end`. Equal angles are a whole turn.
fn sweep(start: f64, end: f64) -> f64 {
    TAU - (start - end).rem_euclid(TAU)
}

fn round(centre: Point, radius: f64, start: f64, sweep: f64) -> BezPath {
    if !(start + sweep).is_finite() {
        return BezPath::new();
    }
    let unit = Arc::new(Point::ZERO, (1.0, 1.0), start, sweep, 0.0).to_path(1e-4);
    Affine::scale(radius).then_translate(centre.to_vec2()) * unit
}

fn elliptic(ellipse: &Ellipse) -> BezPath {
    let major = Vec2::new(ellipse.major_axis.x, ellipse.major_axis.y);
    let minor = major.turn_90() * ellipse.minor_axis_ratio * ellipse.normal.z.signum();
    let start = ellipse.start_parameter;
    let unit = round(Point::ZERO, 1.0, start, sweep(start, ellipse.end_parameter));
    Affine::new([major.x, major.y, minor.x, minor.y, ellipse.center.x, ellipse.center.y]) * unit
}

/// Points on a B-spline, by de Boor's method. One with no valid knots is drawn through the points that it has.
fn along_spline(spline: &Spline) -> Vec<Point> {
    const STEPS_A_SPAN: usize = 8;
    let degree = spline.degree_of_curve as usize;
    let knots = &spline.knot_values;
    let controls = &spline.control_points;
    if !(1..=10).contains(&degree) || knots.len() != controls.len() + degree + 1 {
        let given = if spline.fit_points.is_empty() { controls } else { &spline.fit_points };
        return given.iter().map(point).collect();
    }
    let weighted = |index: usize| {
        let weight = spline.weight_values.get(index).copied().unwrap_or(1.0);
        (point(&controls[index]).to_vec2() * weight, weight)
    };
    let mut points = Vec::new();
    for span in (degree..controls.len()).filter(|&span| knots[span] < knots[span + 1]) {
        for step in 0..=STEPS_A_SPAN {
            let at = knots[span] + (knots[span + 1] - knots[span]) * step as f64 / STEPS_A_SPAN as f64;
            let mut blend: Vec<(Vec2, f64)> = (span - degree..=span).map(weighted).collect();
            for level in 1..=degree {
                for index in (level..=degree).rev() {
                    let low = knots[span - degree + index];
                    let share = (at - low) / (knots[span + 1 + index - level] - low);
                    let (before, weight_before) = blend[index - 1];
                    let (own, weight) = blend[index];
                    blend[index] = (before.lerp(own, share), weight_before + share * (weight - weight_before));
                }
            }
            points.push((blend[degree].0 / blend[degree].1).to_point());
        }
    }
    points
}

/// The lines of a multiline. At each vertex, each line's first parameter is its distance along the mitre.
fn parallel_lines(wall: &MLine) -> impl Iterator<Item = BezPath> {
    let lines = wall.style_element_count.clamp(1, 16) as usize;
    let each = wall.parameters.len() / (lines * wall.vertices.len()).max(1);
    (0..lines).map(move |line| {
        let corners = wall.vertices.iter().zip(&wall.miter_directions).enumerate().map(|(index, (vertex, mitre))| {
            let distance = wall.parameters.get((index * lines + line) * each).copied().unwrap_or(0.0);
            point(vertex) + Vec2::new(mitre.x, mitre.y) * distance
        });
        straight(corners, wall.is_closed())
    })
}
