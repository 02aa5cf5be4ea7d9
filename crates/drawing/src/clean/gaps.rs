//! Where walls stop, and the gaps from there to the next wall in line. All sizes are in metres.
//!
//! A doorway, a window and a plain opening are all such gaps. So is the width of a corridor past a corner, so a gap
//! alone proves nothing.

use kurbo::{Line, Point, Vec2};

use super::Ruler;
use super::mask::Mask;
use super::outline::outlines;
use super::probe::Probe;

const SHORTEST_FACE: f64 = 0.1;
const LONG_FACE: f64 = 0.6;
const THICKEST_WALL: f64 = 1.0;

/// At a corner no wall ends, and this stands for the thickness of one that would go on.
const USUAL_THICKNESS: f64 = 0.1;

const NARROWEST_GAP: f64 = 0.45;
const WIDEST_GAP: f64 = 12.0;

/// The place where a face of a wall stops. It is in pixels, as a gap is.
#[derive(Clone, Copy)]
pub(super) struct Jamb {
    /// Just past the wall, in the middle of its thickness.
    pub at: Point,
    /// Along the wall, and away from it.
    pub way: Vec2,
    pub thickness: f64,
    /// How long the face is.
    pub length: f64,
    /// Whether the wall ends here, rather than turns.
    pub is_an_end: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub jamb: Jamb,
    /// From there to the next wall.
    pub line: Line,
}

impl Gap {
    pub fn way(&self) -> Vec2 {
        (self.line.p1 - self.line.p0).normalize()
    }

    /// The share of it that `mask` has something beside, within so many pixels to either `side`.
    pub fn share_beside(&self, mask: &Mask, side: f64) -> f64 {
        let steps = self.line.length() as usize;
        let across = self.way().turn_90();
        let is_beside = |step: &usize| {
            let from = self.line.p0 + self.way() * (*step as f64 + 0.5) - across * side;
            mask.reach(from, across, true, 2.0 * side).is_some()
        };
        (0..steps).filter(is_beside).count() as f64 / steps.max(1) as f64
    }
}

pub(super) fn jambs(walls: &Mask, ruler: Ruler) -> Vec<Jamb> {
    let outlines = outlines(walls);
    let sides = |outline: &[Point]| {
        Vec::from_iter((0..outline.len()).map(|at| Line::new(outline[at], outline[(at + 1) % outline.len()])))
    };
    let longest = outlines.iter().flat_map(|outline| sides(outline)).max_by(|a, b| a.length().total_cmp(&b.length()));
    let mut jambs = Vec::new();
    for outline in &outlines {
        let sides = sides(outline);
        for (number, side) in sides.iter().enumerate() {
            if side.length() < ruler.length(SHORTEST_FACE).max(2.0) {
                continue;
            }
            // A short face gives no true direction, but is square to the nearest long one.
            let around = (0..sides.len().min(8)).flat_map(|step| [number + step, number + sides.len() - step]);
            let is_long = |side: &Line| side.length() >= ruler.length(LONG_FACE).max(12.0);
            let nearest_long =
                around.map(|other| sides[other % sides.len()]).find(is_long).or(longest).unwrap_or(*side);
            let axis = (nearest_long.p1 - nearest_long.p0).normalize();
            let own = (side.p1 - side.p0).normalize();
            let Some(way) = [axis, axis.turn_90(), -axis, -axis.turn_90()].into_iter().find(|way| way.dot(own) > 0.93)
            else {
                continue;
            };
            let inward = way.turn_90();
            jambs.extend(jamb_at(side.p0, -way, inward, side.length(), walls, ruler));
            jambs.extend(jamb_at(side.p1, way, inward, side.length(), walls, ruler));
        }
    }
    jambs
}

/// For a face of this `length` that runs the `way` to its `corner`, with its wall on the `inward` side.
fn jamb_at(corner: Point, way: Vec2, inward: Vec2, length: f64, walls: &Mask, ruler: Ruler) -> Option<Jamb> {
    let back = (length / 2.0).min(ruler.length(0.08).max(2.0));
    let outside = corner - way * back - inward * 2.0;
    let face = outside + inward * walls.reach(outside, inward, true, 4.0)?;
    let depth = walls.reach(face, inward, false, ruler.length(THICKEST_WALL));
    let is_short = length < depth.map_or(ruler.length(THICKEST_WALL), |depth| 0.7 * depth);
    let is_end_face = is_short && !walls.is_set_at(face + inward - way * (length + 2.0));
    let thickness = depth.unwrap_or(ruler.length(USUAL_THICKNESS).max(1.0));
    let middle = face + inward * ((thickness - 1.0) / 2.0);
    let rest = walls.reach(middle, way, false, back + ruler.length(0.1).max(2.0)).filter(|_| !is_end_face)?;
    let at = middle + way * rest;
    let turns = |side: Vec2| {
        let beside = at + side * (thickness / 2.0 + ruler.length(0.2));
        walls.reach(beside, -way, true, rest.min(back + 2.0)).is_some()
    };
    (!turns(-inward)).then(|| Jamb { at, way, thickness, length, is_an_end: depth.is_some() && !turns(inward) })
}

/// The narrowest first.
pub(super) fn gaps(walls: &Mask, jambs: &[Jamb], ruler: Ruler) -> Vec<Gap> {
    let mut gaps: Vec<Gap> = jambs.iter().filter_map(|&jamb| gap_from(jamb, walls, ruler)).collect();
    gaps.sort_by(|a, b| a.line.length().total_cmp(&b.line.length()));
    gaps
}

fn gap_from(jamb: Jamb, walls: &Mask, ruler: Ruler) -> Option<Gap> {
    let start = jamb.at;
    let widest = ruler.length(WIDEST_GAP);
    let narrowest = ruler.length(NARROWEST_GAP);
    let ahead = walls.reach(start, jamb.way, true, widest);
    let across = jamb.way.turn_90();
    let nearer = ahead.map_or(widest, |ahead| ahead - ruler.length(0.2));
    // The next wall may be thinner, or a little out of line.
    let side = (jamb.thickness / 2.0 + 1.5).min(ruler.length(0.2));
    let aside = (3..nearer as usize).find_map(|step| {
        let middle = start + jamb.way * step as f64;
        let hit = |way: Vec2| Some(middle + way * walls.reach(middle, way, true, side)?);
        hit(across).or_else(|| hit(-across))
    });
    let end = aside.or(ahead.map(|ahead| start + jamb.way * ahead))?;
    let line = Line::new(start, end);
    let is_clear = |side: f64| {
        let aside = across * (side * (jamb.thickness / 2.0 + ruler.length(0.1).max(2.0)));
        walls.share(start.lerp(end, 0.3) + aside, start.lerp(end, 0.7) + aside) < 0.3
    };
    (line.length() >= narrowest && is_clear(1.0) && is_clear(-1.0)).then_some(Gap { jamb, line })
}
