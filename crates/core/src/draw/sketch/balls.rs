//! A pile of spheres: whole, and then layer by layer as it is built.
//!
//! The pile stands on its largest face, which may be a layer of triangles, as a tetrahedron's is.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_1_SQRT_2;

use super::flat::{CAPTION_SIZE, caption};
use super::solid::{RIGHT, TO_THE_EYE, UP};
use super::{Sketch, Subject, name};
use crate::draw::canvas::{Figure, Point};
use crate::draw::geometry::bounds;
use crate::draw::palette::{self, Colour, mixed};
use crate::draw::{Mark, Owner};
use crate::grid::Cell;
use crate::tiles::Lattice;
use crate::tiles::lattice::{Motion, Spot};

/// The ways to the front, to the right and up among the lattice's points, for square layers and for triangular ones.
const FRAMES: [[Spot; 3]; 2] = [[[1, -1, 0], [1, 1, 0], [0, 0, 1]], [[-1, -1, 2], [1, -1, 0], [1, 1, 1]]];

/// Within a layer, spheres are drawn a little small, so that the links within a piece show.
const RADIUS_IN_A_LAYER: f32 = 0.42;
const LINK_WIDTH: f32 = 0.34;
const RIM: f32 = 0.025;

/// The room beside a layer, and above it for its caption.
const LAYER_GAP: Point = [0.7, 1.1];

struct Ball<'a> {
    /// To the front, to the right and up, in diameters.
    centre: [f32; 3],
    /// It grows from each layer to the next.
    height: i64,
    owner: Owner,
    colour: Colour,
    name: Option<&'a str>,
}

fn dot(one: Spot, other: Spot) -> i64 {
    (0..3).map(|axis| one[axis] * other[axis]).sum()
}

pub(super) fn sketch(subject: Subject) -> Sketch {
    let balls = standing(subject);
    let is_flat = balls.windows(2).all(|pair| pair[0].height == pair[1].height);
    if is_flat { by_layers(&balls) } else { whole(&balls).beside(by_layers(&balls)) }
}

/// The spheres, turned so that as many as possible lie in the bottom layer.
fn standing(subject: Subject<'_>) -> Vec<Ball<'_>> {
    let cells = Vec::from_iter(subject.owners.find(|owner| owner != Owner::Void));
    let point = |cell: Cell| Lattice::Sphere.point_of(subject.panel.space.spot(cell));
    let mut best_frame = FRAMES[0];
    let mut largest_base = 0;
    for frame in FRAMES {
        for turn in Motion::all(Lattice::Sphere).iter().filter(|motion| motion.is_turn()) {
            let turned = frame.map(|way| turn.apply(way));
            let heights = cells.iter().map(|&cell| dot(point(cell), turned[2]));
            let lowest = heights.clone().min();
            let base = heights.filter(|&height| Some(height) == lowest).count();
            if base > largest_base {
                best_frame = turned;
                largest_base = base;
            }
        }
    }

    let mut names = BTreeMap::new();
    for mark in &subject.panel.marks {
        if let Mark::Name { cells, text } = mark {
            names.extend(cells.iter().map(|&cell| (cell, text.as_str())));
        }
    }
    let ball = |cell: Cell| Ball {
        centre: best_frame.map(|way| FRAC_1_SQRT_2 * dot(point(cell), way) as f32 / (dot(way, way) as f32).sqrt()),
        height: dot(point(cell), best_frame[2]),
        owner: subject.owners[cell],
        colour: subject.colour(cell),
        name: names.get(&cell).copied(),
    };
    cells.iter().copied().map(ball).collect()
}

fn draw_ball(ball: &Ball, centre: Point, radius: f32, figures: &mut Vec<Figure>) {
    figures.push(Figure::Circle { centre, radius, colour: ball.colour, rim: None });
    figures.push(Figure::Circle { centre, radius, colour: mixed(ball.colour, palette::INK, 0.6), rim: Some(RIM) });
    figures.extend(ball.name.map(|text| name(text, centre, 2.0 * radius, ball.colour)));
}

/// The corners of what spheres at these `centres` cover.
fn extent(centres: impl Iterator<Item = Point>) -> [Point; 2] {
    let [low, high] = bounds(centres);
    [low.map(|along| along - 0.5), high.map(|along| along + 0.5)]
}

/// Seen from the front and above. Bare places are left out once there is a piece.
fn whole(balls: &[Ball]) -> Sketch {
    let along = |ball: &Ball, way: [f32; 3]| (0..3).map(|axis| ball.centre[axis] * way[axis]).sum::<f32>();
    let on_the_page = |ball: &Ball| [along(ball, RIGHT), -along(ball, UP)];
    let has_pieces = balls.iter().any(|ball| matches!(ball.owner, Owner::Piece(_)));
    let mut shown = Vec::from_iter(balls.iter().filter(|ball| !has_pieces || ball.owner != Owner::Bare));
    shown.sort_by(|one, other| along(one, TO_THE_EYE).total_cmp(&along(other, TO_THE_EYE)));
    let mut figures = Vec::new();
    for ball in shown {
        draw_ball(ball, on_the_page(ball), 0.5, &mut figures);
    }
    Sketch::framed(figures, extent(balls.iter().map(on_the_page)))
}

/// Each layer from above, over a faint outline of the one that it rests on.
fn by_layers(balls: &[Ball]) -> Sketch {
    let from_above = |ball: &Ball| [ball.centre[1], ball.centre[0]];
    let [low, high] = extent(balls.iter().map(from_above));
    let pitch = [0, 1].map(|axis| high[axis] - low[axis] + LAYER_GAP[axis]);
    let mut layers: BTreeMap<i64, Vec<&Ball>> = BTreeMap::new();
    for ball in balls {
        layers.entry(ball.height).or_default().push(ball);
    }
    let across = ((2 * layers.len()).isqrt()).max(1);

    let mut figures = Vec::new();
    let mut below: &[&Ball] = &[];
    for (number, layer) in layers.values().enumerate() {
        let corner = [(number % across) as f32 * pitch[0], (number / across) as f32 * pitch[1]];
        let place = |ball: &Ball| [0, 1].map(|axis| corner[axis] + from_above(ball)[axis] - low[axis]);
        figures.extend((layers.len() > 1).then(|| caption(corner, number, pitch[0] >= 3.0)));
        for ball in below {
            let colour = mixed(palette::WHITE, palette::INK, 0.18);
            figures.push(Figure::Circle { centre: place(ball), radius: 0.5, colour, rim: Some(RIM) });
        }
        for (index, ball) in layer.iter().enumerate().filter(|(_, ball)| matches!(ball.owner, Owner::Piece(_))) {
            for other in layer[..index].iter().filter(|other| other.owner == ball.owner) {
                figures.extend(link(place(ball), place(other), ball.colour));
            }
        }
        for ball in layer {
            draw_ball(ball, place(ball), RADIUS_IN_A_LAYER, &mut figures);
        }
        below = layer;
    }
    let right = across.min(layers.len()) as f32 * pitch[0] - LAYER_GAP[0];
    let bottom = layers.len().div_ceil(across) as f32 * pitch[1] - LAYER_GAP[1];
    Sketch::framed(figures, [[0.0, -1.5 * CAPTION_SIZE], [right.max(1.4), bottom]])
}

/// The bar between two spheres, if they touch.
fn link(from: Point, to: Point, colour: Colour) -> Option<Figure> {
    let [across, down] = [to[0] - from[0], to[1] - from[1]];
    let do_touch = across * across + down * down < 1.1;
    let aside = |[x, y]: Point, sign: f32| [x - sign * down * LINK_WIDTH / 2.0, y + sign * across * LINK_WIDTH / 2.0];
    let corners = vec![aside(from, 1.0), aside(to, 1.0), aside(to, -1.0), aside(from, -1.0)];
    do_touch.then(|| Figure::polygon(corners, mixed(colour, palette::INK, 0.35)))
}
