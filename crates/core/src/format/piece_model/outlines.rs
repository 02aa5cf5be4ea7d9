//! The pieces and the tray of a flat puzzle, as closed outlines in SVG at their true size.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::inset::{patches, place, rim};
use super::{Kit, Point, SPACING, Sizes, arranged, extent, lying_flat};
use crate::run::InputError;
use crate::tiles::lattice::Spot;
use crate::tiles::{Board, Lattice};

const MOST_CELLS: usize = 40_000;

/// The rows and columns round a board that are cut as part of its tray. Its own outline is then clear of theirs.
const BORDER: i64 = 4;

type Outline = Vec<Point>;

impl Kit<'_> {
    pub fn svg(&self) -> Result<String, InputError> {
        self.require_at_most(MOST_CELLS)?;
        let pieces = Vec::from_iter(self.pieces.iter().map(|shape| lying_flat(shape)));
        let has_spheres = pieces.iter().any(|shape| shape.space().lattice == Lattice::Sphere);
        if has_spheres || pieces.iter().any(|shape| shape.layers > 1) || self.tray.is_some_and(|tray| tray.layers() > 1)
        {
            return Err(InputError::new("only a flat puzzle can be cut from outlines", "write the model as FILE.stl"));
        }
        let mut parts = Vec::from_iter(self.tray.map(|board| tray(board, self.sizes)));
        for shape in &pieces {
            parts.push(outlines(shape.space().lattice.of_a_layer(), &shape.spots().collect(), self.sizes));
        }
        parts.retain(|part| !part.is_empty());
        let extents = Vec::from_iter(parts.iter().map(|part| extent(part.iter().flatten().copied())));
        let shifts = arranged(&extents);
        let far_ends =
            |axis: usize| extents.iter().zip(&shifts).map(move |([_, high], shift)| high[axis] + shift[axis]);
        let [width, height] = [0, 1].map(|axis| far_ends(axis).fold(0.0, f64::max) + 2.0 * SPACING);

        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.3}mm\" height=\"{height:.3}mm\" viewBox=\"0 0 {width:.3} {height:.3}\">\n"
        );
        for (part, shift) in parts.iter().zip(&shifts) {
            svg += "<path fill=\"none\" stroke=\"#f00\" stroke-width=\"0.1\" d=\"";
            for outline in part {
                for (index, [right, back, _]) in outline.iter().enumerate() {
                    let [x, y] = [SPACING + right + shift[0], height - SPACING - back - shift[1]];
                    let _ = write!(svg, "{}{x:.3} {y:.3}", if index == 0 { 'M' } else { 'L' });
                }
                svg.push('Z');
            }
            svg += "\"/>\n";
        }
        Ok(svg + "</svg>\n")
    }
}

fn outlines(lattice: Lattice, cells: &BTreeSet<Spot>, sizes: Sizes) -> Vec<Outline> {
    let mut rim = rim(&patches(lattice, cells));
    let mut outlines = Vec::new();
    while let Some((&first, _)) = rim.first_key_value() {
        let mut outline = Vec::new();
        let mut corner = first;
        while let Some(next) = rim.remove(&corner) {
            let [right, back] = place(lattice, corner, sizes);
            outline.push([right, back, 0.0]);
            corner = next;
        }
        outlines.push(only_bends(&outline));
    }
    outlines
}

/// A cutter slows down at each point, so those along a straight side are left out.
fn only_bends(outline: &Outline) -> Outline {
    let is_a_bend = |&index: &usize| {
        let [before, own, after] = [outline.len() - 1, 0, 1].map(|step| outline[(index + step) % outline.len()]);
        let turn = (own[0] - before[0]) * (after[1] - own[1]) - (own[1] - before[1]) * (after[0] - own[0]);
        turn.abs() > 1e-9
    };
    (0..outline.len()).filter(is_a_bend).map(|index| outline[index]).collect()
}

/// A rectangle with the board cut out of it. Its inner faces are set in as a piece's are.
fn tray(board: &Board, sizes: Sizes) -> Vec<Outline> {
    let mut around = BTreeSet::new();
    for row in -BORDER..board.rows() as i64 + BORDER {
        around.extend((-BORDER..board.cols() as i64 + BORDER).map(|col| [row, col, 0]));
    }
    for cell in board.cells() {
        around.remove(&board.space.spot(cell));
    }
    // The first outline starts at the least corner, so it is the ragged edge of the border.
    let mut inner = outlines(board.lattice().of_a_layer(), &around, sizes).split_off(1);
    if !inner.is_empty() {
        let [low, high] = extent(inner.iter().flatten().copied());
        let [left, front] = [low[0] - sizes.cell, low[1] - sizes.cell];
        let [right, back] = [high[0] + sizes.cell, high[1] + sizes.cell];
        inner.push(vec![[left, front, 0.0], [right, front, 0.0], [right, back, 0.0], [left, back, 0.0]]);
    }
    inner
}
