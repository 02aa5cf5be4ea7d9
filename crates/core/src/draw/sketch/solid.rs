//! A solid in perspective, seen from above its last row and its last column.

use std::collections::BTreeMap;

use super::{Sides, Sketch, Subject, name};
use crate::draw::canvas::{Figure, Point};
use crate::draw::geometry::bounds;
use crate::draw::palette::{self, mixed};
use crate::draw::{Mark, Owner};
use crate::grid::Cell;
use crate::tiles::lattice::{Spot, minus, plus};

/// The page's right, its up, and the way to the eye, each along the rows, the columns and the layers.
pub(super) const RIGHT: [f32; 3] = [-0.574, 0.819, 0.0];
pub(super) const UP: [f32; 3] = [-0.385, -0.269, 0.883];
pub(super) const TO_THE_EYE: [f32; 3] = [0.723, 0.506, 0.469];

/// How far off the eye is, in lengths of the solid. From there it sees the same three faces of every cube.
const DISTANCE: f32 = 5.0;

/// The shadow on the faces that look along the rows, the columns and the layers.
const SHADOWS: [f32; 3] = [0.1, 0.24, 0.0];

fn step(axis: usize) -> Spot {
    [0, 1, 2].map(|other| i64::from(other == axis))
}

struct View<'a> {
    subject: Subject<'a>,
    size: [f32; 3],
    /// A board with nothing on it is drawn as the solid that is wanted, and otherwise as a tray.
    is_tray: bool,
}

pub(super) fn sketch(subject: Subject) -> Sketch {
    let size = subject.panel.space.size(subject.owners).map(|length| length as f32);
    let is_tray = subject.owners.values().iter().any(|owner| !matches!(owner, Owner::Void | Owner::Bare));
    let view = View { subject, size, is_tray };
    let mut figures = Vec::new();
    for cell in subject.owners.find(|owner| owner == Owner::Bare && is_tray) {
        view.draw_tray(cell, &mut figures);
    }
    let names = view.named_faces();
    // Reading order is from the back to the front, so nearer cubes hide those behind.
    for cell in subject.owners.find(|owner| view.is_solid(owner)) {
        for axis in view.open_faces(cell) {
            view.draw_face(cell, axis, names.get(&(cell, axis)).copied(), &mut figures);
        }
    }
    let spots = subject.owners.find(|owner| owner != Owner::Void).map(|cell| subject.panel.space.spot(cell));
    let faces = spots.flat_map(|spot| [spot, plus(spot, step(2))]).flat_map(|spot| view.face(spot, 2));
    Sketch::framed(figures, bounds(faces))
}

impl<'a> View<'a> {
    fn is_solid(&self, owner: Owner) -> bool {
        owner != Owner::Void && !(owner == Owner::Bare && self.is_tray)
    }

    fn project(&self, corner: Spot) -> Point {
        let along = |direction: [f32; 3]| {
            (0..3).map(|axis| (corner[axis] as f32 - self.size[axis] / 2.0) * direction[axis]).sum::<f32>()
        };
        let distance = DISTANCE * self.size.into_iter().fold(2.0, f32::max);
        let nearness = distance / (distance - along(TO_THE_EYE));
        [nearness * along(RIGHT), -nearness * along(UP)]
    }

    /// The square across `axis` that starts at `corner`. Its sides face back and on along the next two axes in turn.
    fn face(&self, corner: Spot, axis: usize) -> [Point; 4] {
        let [first, second] = [1, 2].map(|turn| step((axis + turn) % 3));
        [plus(corner, first), corner, plus(corner, second), plus(corner, plus(first, second))]
            .map(|corner| self.project(corner))
    }

    /// The axes along which `cell` turns an uncovered face to the eye.
    fn open_faces(&self, cell: Cell) -> impl Iterator<Item = usize> {
        let spot = self.subject.panel.space.spot(cell);
        (0..3).filter(move |&axis| !self.is_solid(self.subject.owner_at(plus(spot, step(axis)))))
    }

    /// Each name goes on its piece's nearest open face.
    fn named_faces(&self) -> BTreeMap<(Cell, usize), &'a str> {
        let mut names = BTreeMap::new();
        for mark in &self.subject.panel.marks {
            let Mark::Name { cells, text } = mark else { continue };
            let faces = cells.iter().flat_map(|&cell| self.open_faces(cell).map(move |axis| (cell, axis)));
            if let Some(face) = faces.max_by_key(|&(cell, axis)| (cell, axis == 0)) {
                names.insert(face, text.as_str());
            }
        }
        names
    }

    fn draw_face(&self, cell: Cell, axis: usize, text: Option<&str>, figures: &mut Vec<Figure>) {
        let spot = self.subject.panel.space.spot(cell);
        let corners = self.face(plus(spot, step(axis)), axis);
        let colour = mixed(self.subject.colour(cell), palette::INK, SHADOWS[axis]);
        figures.push(Figure::polygon(corners.to_vec(), colour));

        let [first, second] = [1, 2].map(|turn| step((axis + turn) % 3));
        let neighbours = [minus(spot, second), minus(spot, first), plus(spot, second), plus(spot, first)];
        let mut sides = Sides::default();
        for (number, neighbour) in neighbours.into_iter().enumerate() {
            let owner = self.subject.owner_at(neighbour);
            let folds_onto_own_face = neighbour > spot && !self.is_solid(owner);
            sides.add(&corners, number, owner != self.subject.owners[cell] && !folds_onto_own_face);
        }
        figures.extend(sides.into_figures());
        let [low, high] = bounds(corners.into_iter());
        let middle = [0, 1].map(|axis| (low[axis] + high[axis]) / 2.0);
        figures.extend(text.map(|text| name(text, middle, (high[0] - low[0]).min(0.85), colour)));
    }

    /// The floor and the far walls that a bare `cell` lies against.
    fn draw_tray(&self, cell: Cell, figures: &mut Vec<Figure>) {
        let spot = self.subject.panel.space.spot(cell);
        for axis in (0..3).filter(|&axis| self.subject.owner_at(minus(spot, step(axis))) == Owner::Void) {
            let corners = self.face(spot, axis);
            figures.push(Figure::polygon(
                corners.to_vec(),
                mixed(self.subject.colour(cell), palette::INK, SHADOWS[axis] / 2.0),
            ));
            let mut sides = Sides::default();
            sides.add_faint_ring(&corners);
            figures.extend(sides.into_figures());
        }
    }
}
