//! A flat board, or a solid's layers seen from above.

use std::collections::BTreeMap;

use super::{Sides, Sketch, Subject, name};
use crate::draw::canvas::{Figure, Point};
use crate::draw::geometry::Geometry;
use crate::draw::palette::{self, Colour};
use crate::draw::{Mark, Owner};
use crate::grid::Cell;
use crate::tiles::lattice::plus;

pub(super) const CAPTION_SIZE: f32 = 0.42;

/// The number of a `layer`, above its top left corner.
pub(super) fn caption([left, top]: Point, layer: usize, has_room_to_explain: bool) -> Figure {
    let text = format!("layer {}{}", layer + 1, if layer == 0 && has_room_to_explain { " (bottom)" } else { "" });
    let at = [left, top - 0.5 * CAPTION_SIZE];
    Figure::Text { at, size: CAPTION_SIZE, text, colour: palette::INK, is_centred: false }
}

pub(super) fn sketch(subject: Subject) -> Sketch {
    let space = subject.panel.space;
    let geometry = Geometry::of(subject.panel);
    let cells = || subject.owners.find(|owner| owner != Owner::Void);
    let mut patches: BTreeMap<Colour, Vec<Vec<Point>>> = BTreeMap::new();
    let mut sides = Sides::default();
    for cell in cells() {
        let spot = space.spot(cell);
        let corners = geometry.corners(cell);
        for (number, &step) in space.lattice.steps(spot).iter().enumerate().take(corners.len()) {
            let neighbour = subject.owner_at(plus(spot, step));
            let is_drawn_by_neighbour = neighbour != Owner::Void && step < [0; 3];
            if !is_drawn_by_neighbour {
                sides.add(&corners, number, neighbour != subject.owners[cell]);
            }
        }
        patches.entry(subject.colour(cell)).or_default().push(corners);
    }
    let mut figures: Vec<Figure> =
        patches.into_iter().map(|(colour, polygons)| Figure::Polygons { polygons, colour }).collect();
    figures.extend(sides.into_figures());
    figures.extend(names(subject));
    if !space.lattice.is_solid() {
        return Sketch::framed(figures, geometry.bounds(cells()));
    }
    let [_, _, layers] = space.size(subject.owners);
    let [width, height] = geometry.layer_size();
    // A frame shows how the cells of one layer lie above those of another.
    let mut frames = Sides::default();
    for layer in 0..layers {
        let [left, top] = geometry.layer_corner(layer);
        let [right, bottom] = [left + width, top + height];
        frames.add_faint_ring(&[[left, top], [right, top], [right, bottom], [left, bottom]]);
        figures.push(caption([left, top], layer, width >= 3.0 && layers > 1));
    }
    figures.extend(frames.into_figures());
    let [_, [right, bottom]] = geometry.bounds(subject.owners.find(|_| true));
    Sketch::framed(figures, [[0.0, -1.5 * CAPTION_SIZE], [right.max(1.4), bottom]])
}

/// Each name on its piece's longest run along a row, in each layer.
pub(super) fn names(subject: Subject) -> Vec<Figure> {
    let geometry = Geometry::of(subject.panel);
    let layer = |cell: &Cell| subject.panel.space.spot(*cell)[2];
    let mut figures = Vec::new();
    for mark in &subject.panel.marks {
        let Mark::Name { cells, text } = mark else { continue };
        for in_a_layer in cells.chunk_by(|a, b| layer(a) == layer(b)) {
            let runs = in_a_layer.chunk_by(|a, b| a.row() == b.row() && a.col() + 1 == b.col());
            let centre = in_a_layer[in_a_layer.len() / 2];
            let Some(run) = runs.max_by_key(|run| (run.len(), run.contains(&centre))) else { continue };
            let [left, y] = geometry.middle(run[0]);
            let [right, _] = geometry.middle(run[run.len() - 1]);
            let room = run.len() as f32 * geometry.waist();
            figures.push(name(text, [(left + right) / 2.0, y], room, subject.colour(run[0])));
        }
    }
    figures
}
