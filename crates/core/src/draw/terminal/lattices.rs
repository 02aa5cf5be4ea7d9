//! Hexagons, triangles and the layers of solids, in characters.

use super::{Glyph, line};
use crate::draw::Panel;
use crate::draw::tiles::VOID;
use crate::grid::{Cell, Grid};
use crate::tiles::Lattice;

/// The map with its symbols, or `None` if that is wider than `width`.
pub(super) fn as_it_looks(panel: &Panel, blanks: &[Glyph], width: usize) -> Option<String> {
    if panel.cells.cols() > width {
        return None;
    }
    let glyphs = panel
        .cells
        .map(|(style, symbol)| (style != VOID).then(|| blanks[usize::from(style)].showing(symbol.character())));
    let lines = match panel.space.lattice {
        Lattice::Hex if glyphs.rows() > 2 * width => return None,
        Lattice::Hex => hexagons(&glyphs),
        Lattice::Triangle => triangles(&glyphs),
        Lattice::Prism => layers_of_triangles(&glyphs, panel.space.size(&panel.cells)[0]),
        _ => layers(&glyphs, panel.space.size(&panel.cells)[0], width),
    };
    let is_drawn = |glyph: &Glyph| *glyph != Glyph::BLANK;
    let left = lines.iter().filter_map(|glyphs| glyphs.iter().position(is_drawn)).min().unwrap_or(0);
    let mut text = String::new();
    for glyphs in lines {
        let end = glyphs.iter().rposition(is_drawn).map_or(0, |last| last + 1);
        if end > left + width {
            return None;
        }
        text += &line(glyphs.into_iter().take(end).skip(left));
    }
    Some(text)
}

/// Two characters for each cell.
fn bricks(cells: &[Option<Glyph>]) -> impl Iterator<Item = Glyph> {
    cells.iter().flat_map(|glyph| glyph.map_or([Glyph::BLANK; 2], |glyph| [glyph, glyph.showing(' ')]))
}

/// Bricks in a wall touch as hexagons do.
fn hexagons(cells: &Grid<Option<Glyph>>) -> Vec<Vec<Glyph>> {
    (0..cells.rows())
        .map(|row| std::iter::repeat_n(Glyph::BLANK, row).chain(bricks(cells.row(row))).collect())
        .collect()
}

/// As many layers side by side as fit, each under its number.
fn layers(cells: &Grid<Option<Glyph>>, rows: usize, width: usize) -> Vec<Vec<Glyph>> {
    const GAP: usize = 2;
    let count = cells.rows() / rows;
    let caption = |layer: usize| format!("layer {}", layer + 1);
    let pitch = (2 * cells.cols()).max(caption(count - 1).len()) + GAP;
    let across = ((width + GAP) / pitch).max(1);
    let mut lines = vec![Vec::new(); count.div_ceil(across) * (rows + 1)];
    for layer in 0..count {
        let band = &mut lines[layer / across * (rows + 1)..][..=rows];
        for glyphs in band.iter_mut() {
            glyphs.resize(layer % across * pitch, Glyph::BLANK);
        }
        band[0].extend(caption(layer).chars().map(|symbol| Glyph::BLANK.showing(symbol)));
        for row in 0..rows {
            band[row + 1].extend(bricks(cells.row(layer * rows + row)));
        }
    }
    lines
}

/// One below the other, each under its number.
fn layers_of_triangles(cells: &Grid<Option<Glyph>>, rows: usize) -> Vec<Vec<Glyph>> {
    let mut lines = Vec::new();
    for (layer, number) in cells.values().chunks(rows * cells.cols()).zip(1..) {
        lines.push(format!("layer {number}").chars().map(|symbol| Glyph::BLANK.showing(symbol)).collect());
        lines.extend(triangles(&Grid::new(rows, cells.cols(), layer.to_vec())));
    }
    lines
}

/// Two lines for each row. A triangle is two whole characters in its wide half, and shares a slope with each neighbour.
fn triangles(cells: &Grid<Option<Glyph>>) -> Vec<Vec<Glyph>> {
    let mut lines = Vec::new();
    for row in 0..cells.rows() {
        let at = |col: usize| cells.get(Cell::new(row, col)).flatten();
        for is_lower in [false, true] {
            let mut glyphs = Vec::new();
            for col in 0..=cells.cols() {
                let points_up = (row + col) % 2 == 0;
                let before = col.checked_sub(1).and_then(at);
                let slope = if points_up {
                    slope(at(col), before, ['◢', '◤'])
                } else {
                    slope(before, at(col), ['◣', '◥'])
                };
                if points_up == is_lower {
                    glyphs.extend([slope, at(col).unwrap_or(Glyph::BLANK)]);
                } else {
                    glyphs.extend([before.unwrap_or(Glyph::BLANK).showing(' '), slope]);
                }
            }
            lines.push(glyphs);
        }
    }
    lines
}

/// The character that a cell `below` a slope shares with the one `above`, from those that fill each half.
fn slope(below: Option<Glyph>, above: Option<Glyph>, [lower_half, upper_half]: [char; 2]) -> Glyph {
    match [below, above].map(|glyph| glyph.and_then(|glyph| glyph.ground)) {
        [None, None] => Glyph::BLANK,
        [None, Some(ink)] => Glyph { ground: None, ink, symbol: upper_half },
        [Some(ink), ground] if ground == Some(ink) => Glyph { ground, ink, symbol: ' ' },
        [Some(ink), ground] => Glyph { ground, ink, symbol: lower_half },
    }
}
