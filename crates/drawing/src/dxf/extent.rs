//! A DXF has no page, so its walls set its extent. What lies far from all the rest is a stray, and is left out.
//!
//! The unit may be unknown or wrong, so every size here is a ratio.

use kurbo::{Rect, Shape};

use crate::sheet::{Figure, Mark};

/// Some walls are strays if they lie further from the rest than the rest is large, and are under this share of all.
const STRAY_SHARE: f64 = 0.05;

/// Past so many times that size, they would leave the rest too small to read, however many they are.
const FARTHEST: f64 = 10.0;

/// Strays come alone or in a few clumps.
const MOST_CUTS: usize = 16;

#[derive(Clone, Copy)]
struct Piece {
    bounds: Rect,
    length: f64,
    is_one_line: bool,
}

pub(crate) struct Extent {
    pub page: Rect,
    /// Whether so much was left out that it could be another building.
    pub has_lost_much: bool,
}

/// `None` if the `walls` span no area.
pub(crate) fn extent<'a>(walls: impl Iterator<Item = &'a Figure>) -> Option<Extent> {
    let mut pieces: Vec<Piece> = walls.filter_map(piece).collect();
    drop_endless_lines(&mut pieces);
    let whole = length(&pieces);
    for _ in 0..MOST_CUTS {
        if !cut_off_strays(&mut pieces, |bounds| [bounds.x0, bounds.x1])
            && !cut_off_strays(&mut pieces, |bounds| [bounds.y0, bounds.y1])
        {
            break;
        }
    }
    let has_lost_much = length(&pieces) < (1.0 - 2.0 * STRAY_SHARE) * whole;
    bounds(&pieces).filter(|page| page.area() > 0.0).map(|page| Extent { page, has_lost_much })
}

fn piece(figure: &Figure) -> Option<Piece> {
    let (Mark::Fill { path, .. } | Mark::Stroke { path, .. }) = &figure.mark else { return None };
    let mut bounds = figure.mark.bounds();
    if let Mark::Stroke { width, .. } = figure.mark {
        bounds = bounds.inflate(width.abs() / 2.0, width.abs() / 2.0);
    }
    if let Some(clip) = &figure.clip {
        bounds = Some(bounds).filter(|bounds| bounds.overlaps(clip.bounds))?.intersect(clip.bounds);
    }
    let length = path.segments().map(|segment| diagonal(segment.bounding_box())).sum::<f64>();
    (bounds.is_finite() && length > 0.0).then_some(Piece { bounds, length, is_one_line: path.elements().len() == 2 })
}

fn diagonal(bounds: Rect) -> f64 {
    bounds.size().to_vec2().length()
}

fn length(pieces: &[Piece]) -> f64 {
    pieces.iter().map(|piece| piece.length).sum()
}

fn bounds(pieces: &[Piece]) -> Option<Rect> {
    pieces.iter().map(|piece| piece.bounds).reduce(|a, b| a.union(b))
}

/// A slip of the mouse draws one line that is far longer than the building. An outer wall takes at least three.
fn drop_endless_lines(pieces: &mut Vec<Piece>) {
    pieces.sort_by(|a, b| a.length.total_cmp(&b.length));
    for endless in [2, 1] {
        let Some(rest) = pieces.len().checked_sub(endless) else { continue };
        let Some(longest_of_the_rest) = pieces[..rest].last().map(|piece| piece.length) else { continue };
        let size = bounds(&pieces[..rest]).map_or(0.0, diagonal).max(longest_of_the_rest);
        if pieces[rest..].iter().all(|piece| piece.is_one_line && piece.length > FARTHEST * size) {
            return pieces.truncate(rest);
        }
    }
}

/// Drops the lesser side of the widest gap along one axis, if that side is stray.
fn cut_off_strays(pieces: &mut Vec<Piece>, span: impl Fn(Rect) -> [f64; 2]) -> bool {
    pieces.sort_by(|a, b| span(a.bounds)[0].total_cmp(&span(b.bounds)[0]));
    let mut widest_gap = 0.0;
    let mut cut = 0;
    let mut reached = f64::NEG_INFINITY;
    for (number, piece) in pieces.iter().enumerate() {
        let [start, end] = span(piece.bounds);
        if number > 0 && start - reached > widest_gap {
            widest_gap = start - reached;
            cut = number;
        }
        reached = reached.max(end);
    }
    let (before, after) = pieces.split_at(cut);
    // A line or two, however long, make no building.
    let weight =
        |side: &[Piece]| if side.len() <= 2 && side.iter().all(|piece| piece.is_one_line) { 0.0 } else { length(side) };
    let (lesser, greater) = if weight(before) < weight(after) { (before, after) } else { (after, before) };
    let size = bounds(greater).map_or(0.0, diagonal);
    let is_slight = weight(lesser) < STRAY_SHARE * length(pieces);
    let is_stray = cut > 0 && widest_gap > if is_slight { size } else { FARTHEST * size };
    if is_stray {
        *pieces = greater.to_vec();
    }
    is_stray
}
