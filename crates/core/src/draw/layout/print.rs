//! A sheet to print at its true size, with a tray and its loose pieces at one scale. Lengths are in millimetres.

use super::Page;
use crate::draw::canvas::{Canvas, Point};
use crate::draw::sketch::Sketch;
use crate::draw::{CellSize, Scene, palette};

/// What a printer reaches on both A4 and Letter.
const PAGE: Point = [190.0, 255.0];

const MARGIN: f32 = 2.0;
const EM: f32 = 3.6;

/// The room for the title, and for the ruler.
const HEAD: f32 = 16.0;
const FOOT: f32 = 14.0;

/// Between pieces, for the scissors.
const GAP: f32 = 5.0;

const RULER: f32 = 50.0;

/// The sizes of cell that are tried for one page.
const USUAL_CELLS: std::ops::RangeInclusive<u8> = 3..=25;

/// Where the sketches lie, and the size of the sheet.
struct Shelving {
    corners: Vec<Point>,
    size: Point,
}

impl Shelving {
    /// The first sketch has a shelf to itself. The others follow in rows, the tallest first.
    fn new(sketches: &[Sketch], cell: f32) -> Self {
        let sizes: Vec<Point> = sketches.iter().map(|sketch| sketch.size.map(|length| length * cell)).collect();
        let width = sizes.iter().map(|size| size[0] + 2.0 * MARGIN).fold(PAGE[0], f32::max);
        let mut order = Vec::from_iter(1..sizes.len());
        order.sort_by(|&a, &b| sizes[b][1].total_cmp(&sizes[a][1]));

        let mut corners = vec![[MARGIN, HEAD]; sizes.len()];
        let mut bottom = HEAD + sizes[0][1] + GAP;
        let mut next = [width, bottom];
        for index in order {
            if next[0] + sizes[index][0] > width - MARGIN {
                next = [MARGIN, bottom + GAP];
                bottom = next[1] + sizes[index][1];
            }
            corners[index] = next;
            next[0] += sizes[index][0] + GAP;
        }
        Self { corners, size: [width, bottom + FOOT] }
    }

    fn fits_a_page(&self) -> bool {
        self.size[0] <= PAGE[0] && self.size[1] <= PAGE[1]
    }
}

pub(super) fn arrange(scene: &Scene, cell: CellSize, most_pixels: usize) -> Canvas {
    const FINEST: f32 = 8.0;
    let sketches: Vec<Sketch> = scene.panels.iter().filter_map(|panel| Sketch::of(panel, &scene.styles)).collect();
    let cell = match cell {
        CellSize::Millimetres(cell) => cell,
        CellSize::ToFitAPage => {
            let fitting = USUAL_CELLS.rev().find(|&cell| Shelving::new(&sketches, cell.into()).fits_a_page());
            fitting.unwrap_or(*USUAL_CELLS.start()).into()
        }
    };
    let Shelving { corners, size } = Shelving::new(&sketches, cell);
    let density = FINEST.min(most_pixels as f32 / size[0].max(size[1]));
    let pixels = |point: Point| point.map(|length| length * density);

    let mut page = Page { scene, figures: Vec::new(), em: EM * density, taken: Vec::new() };
    page.title(pixels([MARGIN; 2]), (size[0] - 2.0 * MARGIN) * density);
    for (sketch, corner) in sketches.into_iter().zip(corners) {
        page.figures.extend(sketch.placed(pixels(corner), cell * density));
    }
    let y = size[1] - FOOT / 3.0;
    let tick = |x: f32| [[x, y - 1.5], [x, y + 1.5]];
    let ruler = [tick(MARGIN), tick(MARGIN + RULER), [[MARGIN, y], [MARGIN + RULER, y]]];
    page.lines(ruler.map(|segment| segment.map(pixels)).to_vec(), 0.25 * density, palette::INK, 1.0);
    let advice = format!("Printed at 100%, this line is {RULER} mm long, and a cell is {cell} mm wide.");
    page.text(pixels([MARGIN + RULER + 3.0, y + 1.1]), 0.85 * page.em, advice, palette::INK, false);

    let [width, height] = pixels(size).map(|length| (length.round() as u32).max(1));
    Canvas { width, height, pixels_a_millimetre: Some(density), figures: page.figures }
}
