//! One panel's cells and marks.

use gridcover_drawing::greys::resized;

use super::pins::zone_colour;
use super::{Frame, Page};
use crate::draw::canvas::{Figure, Point};
use crate::draw::palette::{self, Colour, ink_on};
use crate::draw::sketch::Sketch;
use crate::draw::{Mark, Owner, Panel, Style, Token, edges_between};
use crate::grid::{Cell, Grid};

impl Page<'_> {
    /// Draws every `step`th row and column of the cells, and then what lies on them.
    pub(super) fn panel(&mut self, panel: &Panel, frame: Frame, step: usize) {
        let styles = &self.scene.styles;
        let has_tokens = frame.side >= 6.0;
        let ground = |style: &Style| style.token.filter(|_| has_tokens).map_or(style.colour, |(_, ground)| ground);
        let colours = panel.shrunk(step, styles).map(|style| ground(&styles[usize::from(style)]));
        let side = (frame.side * step as f32).round() as usize;
        self.figures.push(match &panel.original {
            Some(original) => {
                Figure::Cells { corner: frame.corner, side: 1, colours: laid_over(&colours, side, &original.greys) }
            }
            None => Figure::Cells { corner: frame.corner, side: side as u32, colours },
        });
        if self.scene.panels.len() == 1 {
            self.rule(panel, frame);
        }
        if let Some((origin, scale)) = panel.origin.zip(self.scene.scale) {
            self.rulers(frame, [panel.cells.cols(), panel.cells.rows()], origin, scale);
        }
        for mark in &panel.marks {
            match mark {
                Mark::Arrow { from, to, colour } => {
                    self.arrow(frame.centre(*from), frame.centre(*to), frame.side, *colour)
                }
                Mark::View { edges, colour } => {
                    self.lines(frame.segments(edges), (self.em / 12.0).max(1.0), *colour, 0.8)
                }
                Mark::Zone { edges, is_met, .. } => {
                    self.lines(frame.segments(edges), self.em / 8.0, zone_colour(*is_met), 1.0);
                }
                Mark::Ring(_) | Mark::Name { .. } | Mark::Room { .. } | Mark::Pin { .. } => {}
            }
        }
        if let Some(owners) = &panel.owners {
            let outlines = frame.segments(&edges_between(owners, Owner::Void));
            self.lines(outlines, (frame.side / 14.0).clamp(0.6, 3.0), palette::INK, 1.0);
            self.figures.extend(Sketch::of_names(panel, styles).placed(frame.corner, frame.side));
        }
        if has_tokens {
            for cell in panel.cells.find(|(style, _)| styles[usize::from(style)].token.is_some()) {
                let (style, symbol) = panel.cells[cell];
                self.token(&styles[usize::from(style)], frame.centre(cell), frame.side, Some(symbol.character()));
            }
        }
        for mark in &panel.marks {
            if let Mark::Ring(cell) = *mark {
                self.ring(frame, cell);
            }
        }
        self.pins(&panel.marks, frame);
    }

    fn ring(&mut self, frame: Frame, cell: Cell) {
        let radius = (0.62 * frame.side).max(0.6 * self.em);
        self.figures.push(Figure::Circle {
            centre: frame.centre(cell),
            radius,
            colour: palette::ALARM,
            rim: Some(self.em / 7.0),
        });
    }

    /// The border, and the lines between cells that are large enough.
    fn rule(&mut self, panel: &Panel, frame: Frame) {
        let rows = panel.cells.rows();
        let cols = panel.cells.cols();
        let every =
            |cells: usize| (0..=cells).step_by(if frame.side >= 10.0 { 1 } else { cells }).map(|line| line as f32);
        let level = every(rows).map(|row| [frame.at(row, 0.0), frame.at(row, cols as f32)]);
        let upright = every(cols).map(|col| [frame.at(0.0, col), frame.at(rows as f32, col)]);
        self.lines(level.chain(upright).collect(), 1.0, palette::GRID, 0.35);
    }

    fn arrow(&mut self, from: Point, to: Point, side: f32, colour: Colour) {
        let length = libm::hypotf(to[0] - from[0], to[1] - from[1]).max(1.0);
        let [x, y] = [0, 1].map(|axis| (to[axis] - from[axis]) / length * side);
        let point = |ahead: f32, aside: f32| [to[0] + ahead * x - aside * y, to[1] + ahead * y + aside * x];
        self.lines(vec![[from, point(0.25, 0.0)]], (side / 16.0).max(1.0), colour, 1.0);
        self.figures.push(Figure::polygon(vec![point(0.48, 0.0), point(0.22, 0.14), point(0.22, -0.14)], colour));
    }

    pub(super) fn token(&mut self, style: &Style, [x, y]: Point, side: f32, symbol: Option<char>) {
        let colour = style.colour;
        let half = 0.36 * side;
        match style.token.map(|(token, _)| token) {
            Some(Token::Disc) => {
                self.figures.push(Figure::Circle { centre: [x, y], radius: 0.24 * side, colour, rim: None });
            }
            Some(Token::Cross) => {
                let arm = 0.22 * side;
                self.lines(
                    [arm, -arm].map(|lean| [[x - arm, y - lean], [x + arm, y + lean]]).to_vec(),
                    side / 7.0,
                    colour,
                    1.0,
                );
            }
            Some(Token::Badge) => {
                self.figures.push(Figure::rectangle([x - half, y - half], [2.0 * half; 2], colour));
                let text = symbol.filter(|_| side >= 16.0).map(String::from).unwrap_or_default();
                self.text([x, y + 0.19 * side], 0.52 * side, text, ink_on(colour), true);
            }
            None => {}
        }
    }
}

/// The pixels of cells of `side` pixels, with a drawing showing through. It is faded, so that erased ink is not
/// mistaken for wall.
fn laid_over(colours: &Grid<Colour>, side: usize, greys: &Grid<u8>) -> Grid<Colour> {
    let greys = resized(greys, colours.rows() * side, colours.cols() * side);
    // A photograph's paper is far from white.
    let paper = u32::from(greys.values().iter().copied().max().unwrap_or(0)).max(1);
    Grid::from_fn(greys.rows(), greys.cols(), |pixel| {
        let shade = 55 + 45 * u32::from(greys[pixel]) / paper;
        colours[Cell::new(pixel.row() / side, pixel.col() / side)]
            .map(|channel| (u32::from(channel) * shade / 100) as u8)
    })
}
