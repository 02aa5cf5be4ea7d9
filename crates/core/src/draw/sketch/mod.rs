//! A map of pieces in which each cell has its true shape. The unit is the width of a cell.

mod balls;
mod flat;
mod solid;

use super::canvas::{Figure, Point};
use super::lettering::text_width;
use super::palette::{self, Colour, ink_on};
use super::{Owner, Panel, Style};
use crate::grid::{Cell, Grid};
use crate::tiles::Lattice;

/// Text that would be smaller than this many pixels is left out.
const LEAST_TEXT: f32 = 6.5;

#[derive(Default)]
pub(super) struct Sketch {
    pub size: Point,
    figures: Vec<Figure>,
}

/// What a sketch is made from.
#[derive(Clone, Copy)]
struct Subject<'a> {
    panel: &'a Panel,
    owners: &'a Grid<Owner>,
    styles: &'a [Style],
}

impl Subject<'_> {
    fn colour(self, cell: Cell) -> Colour {
        self.styles[usize::from(self.panel.cells[cell].0)].colour
    }

    fn owner_at(self, spot: [i64; 3]) -> Owner {
        self.panel.space.cell(self.owners, spot).map_or(Owner::Void, |cell| self.owners[cell])
    }
}

impl Sketch {
    /// `None` if the map is too large. Cubes and spheres are drawn whole, and then by layers.
    pub fn of(panel: &Panel, styles: &[Style]) -> Option<Self> {
        let subject = Subject { panel, owners: panel.owners.as_ref()?, styles };
        Some(match panel.space.lattice {
            Lattice::Cube if panel.is_only_whole => solid::sketch(subject),
            Lattice::Cube => solid::sketch(subject).beside(flat::sketch(subject)),
            Lattice::Sphere => balls::sketch(subject),
            _ => flat::sketch(subject),
        })
    }

    /// Only what is written on the cells of a map of squares.
    pub fn of_names(panel: &Panel, styles: &[Style]) -> Self {
        let figures = panel.owners.as_ref().map(|owners| flat::names(Subject { panel, owners, styles }));
        Self { figures: figures.unwrap_or_default(), ..Self::default() }
    }

    /// `figures`, which lie between `low` and `high`, moved to the corner.
    fn framed(mut figures: Vec<Figure>, [low, high]: [Point; 2]) -> Self {
        for figure in &mut figures {
            figure.move_points(|[x, y]| [x - low[0], y - low[1]]);
        }
        Self { size: [high[0] - low[0], high[1] - low[1]], figures }
    }

    fn beside(self, right: Self) -> Self {
        const GAP: f32 = 1.0;
        let size = [self.size[0] + GAP + right.size[0], self.size[1].max(right.size[1])];
        let lefts = [0.0, self.size[0] + GAP];
        let mut figures = Vec::new();
        for (part, left) in [self, right].into_iter().zip(lefts) {
            let top = (size[1] - part.size[1]) / 2.0;
            for mut figure in part.figures {
                figure.move_points(|[x, y]| [x + left, y + top]);
                figures.push(figure);
            }
        }
        Self { size, figures }
    }

    /// Its figures at `corner`, with `side` pixels to a cell.
    pub fn placed(self, corner: Point, side: f32) -> impl Iterator<Item = Figure> {
        self.figures.into_iter().filter_map(move |mut figure| {
            figure.move_points(|[x, y]| [corner[0] + x * side, corner[1] + y * side]);
            match &mut figure {
                Figure::Lines { width, .. } => *width = (*width * side).clamp(0.5, 3.0),
                Figure::Circle { radius, rim, .. } => {
                    *radius *= side;
                    *rim = rim.map(|width| (width * side).clamp(0.5, 3.0));
                }
                Figure::Text { size, .. } if *size * side < LEAST_TEXT => return None,
                Figure::Text { size, .. } => *size *= side,
                _ => {}
            }
            Some(figure)
        })
    }
}

/// The sides of cells.
#[derive(Default)]
struct Sides {
    /// Within a piece, or between bare cells.
    faint: Vec<[Point; 2]>,
    bold: Vec<[Point; 2]>,
}

impl Sides {
    /// Adds the side that starts at the corner of that `number`.
    fn add(&mut self, corners: &[Point], number: usize, is_bold: bool) {
        let sides = if is_bold { &mut self.bold } else { &mut self.faint };
        sides.push([corners[number], corners[(number + 1) % corners.len()]]);
    }

    fn add_faint_ring(&mut self, corners: &[Point]) {
        for number in 0..corners.len() {
            self.add(corners, number, false);
        }
    }

    fn into_figures(self) -> impl Iterator<Item = Figure> {
        let lines = |(segments, width, opacity): (Vec<[Point; 2]>, f32, f32)| {
            (!segments.is_empty()).then_some(Figure::Lines { segments, width, colour: palette::INK, opacity })
        };
        [(self.faint, 0.014, 0.25), (self.bold, 0.04, 1.0)].into_iter().filter_map(lines)
    }
}

/// `text` around `middle`, no wider than `room`.
fn name(text: &str, [x, y]: Point, room: f32, ground: Colour) -> Figure {
    const LARGEST: f32 = 0.42;
    let size = LARGEST.min(0.8 * room / text_width(text, 1.0));
    Figure::Text { at: [x, y + 0.36 * size], size, text: text.to_owned(), colour: ink_on(ground), is_centred: true }
}
