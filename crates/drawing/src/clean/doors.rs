//! Doors: the gaps in walls that have a swing, a leaf or a door layer's ink. All sizes are in metres.

use kurbo::{Line, ParamCurve, Point, Vec2};

use super::Ruler;
use super::gaps::Gap;
use super::mask::Mask;
use super::probe::{Probe, distance, turned};
use super::swings::{NARROWEST_LEAF, Strokes, Swing, WIDEST_LEAF};

/// A leaf may be narrower than its opening by its frame, and its hinge that far from the jamb.
const FRAME: f64 = 0.2;

/// For a sliding door that is known by its leaf, and for any door on a door layer, such as a garage's.
const WIDEST_SLIDING_DOOR: f64 = 2.5;
const WIDEST_DOOR: f64 = 6.5;

/// The cosine of the widest angle between a shut leaf and its wall, and the least share of a gap that its leaves fill.
const IN_LINE: f64 = 0.88;
const LEAST_FILLED: f64 = 0.65;

const THICKEST_WALL: f64 = 0.7;
const THICKEST_PARTITION: f64 = 0.35;
const THICKEST_LINE: f64 = 0.09;

/// Each as the line that it lies on when it is shut, in pixels.
pub(super) struct Doors {
    pub lines: Vec<Line>,
    /// The pixels near those, where no other door can be.
    taken: Mask,
    ruler: Ruler,
}

impl Doors {
    pub fn none(walls: &Mask, ruler: Ruler) -> Self {
        Self { lines: Vec::new(), taken: walls.map(|_| false), ruler }
    }

    pub fn is_taken(&self, line: Line) -> bool {
        self.taken.share(line.eval(0.25), line.eval(0.75)) > 0.5
    }

    fn add(&mut self, line: Line, thickness: f64) {
        if !self.is_taken(line) {
            self.taken.paint_band(line, thickness / 2.0 + self.ruler.length(FRAME), true);
            self.lines.push(line);
        }
    }

    /// Adds the gaps that swings fill, and returns the swings that fill none.
    pub fn add_swinging(&mut self, gaps: &[Gap], swings: &[Swing]) -> Vec<Swing> {
        let frame = self.ruler.length(FRAME);
        let mut is_hung = vec![false; swings.len()];
        let widest = 2.0 * self.ruler.length(WIDEST_LEAF + FRAME);
        // The end of a wall tells where its middle is, which a corner does not.
        let (at_ends, at_corners): (Vec<&Gap>, Vec<&Gap>) = gaps.iter().partition(|gap| gap.jamb.is_an_end);
        for gap in at_ends.into_iter().chain(at_corners).filter(|gap| gap.line.length() <= widest) {
            let hung_at = |jamb: Point, way: Vec2| {
                (0..swings.len()).find(|&number| {
                    let swing = &swings[number];
                    let offset = swing.hinge - jamb;
                    let is_at_the_jamb = (-0.6 * frame..=1.5 * frame).contains(&way.dot(offset))
                        && way.cross(offset).abs() <= gap.jamb.thickness / 2.0 + frame;
                    let shut_ends = &swing.ends[usize::from(swing.has_free_leaf)..];
                    is_at_the_jamb && !is_hung[number] && shut_ends.iter().any(|end| end.dot(way) > IN_LINE)
                })
            };
            let leaves = [hung_at(gap.line.p0, gap.way()), hung_at(gap.line.p1, -gap.way())];
            let filled: f64 = leaves.iter().flatten().map(|&number| swings[number].radius).sum();
            if (LEAST_FILLED * gap.line.length()..gap.line.length() + 1.5 * frame).contains(&filled) {
                self.add(gap.line, gap.jamb.thickness);
                for number in leaves.into_iter().flatten() {
                    is_hung[number] = true;
                }
            }
        }
        swings.iter().zip(is_hung).filter(|&(_, is_hung)| !is_hung).map(|(&swing, _)| swing).collect()
    }

    /// Adds a door for each of the `swings` that fills no gap, and yet stands in a wall.
    pub fn add_unhung(&mut self, swings: &[Swing], walls: &mut Mask) {
        let uncut = walls.clone();
        for swing in swings.iter().filter(|swing| swing.has_free_leaf && (swing.is_plain || swing.is_ajar())) {
            let tip = swing.hinge + swing.ends[0] * swing.radius;
            let strike = swing.hinge + swing.shut() * swing.radius;
            let is_a_wall = uncut.share(swing.hinge.midpoint(tip), tip) > 0.5;
            if is_a_wall || self.is_taken(Line::new(swing.hinge, strike)) {
                continue;
            }
            match self.wall_under(swing, &uncut) {
                // A triangle on a thick wall is more likely a cupboard's cross.
                Some((_, thickness)) if swing.is_ajar() && thickness > self.ruler.length(THICKEST_LINE).max(2.0) => {}
                Some((line, thickness)) => {
                    walls.paint_band(line, thickness / 2.0 + 2.0, false);
                    self.add(line, thickness);
                }
                None if swing.is_plain => {
                    if let Some(line) = self.between_walls(swing, &uncut) {
                        self.add(line, 0.0);
                    }
                }
                None => {}
            }
        }
    }

    /// The middle and the thickness of the unbroken wall that `swing` is drawn on, or of a threshold that passed for one.
    fn wall_under(&self, swing: &Swing, walls: &Mask) -> Option<(Line, f64)> {
        let frame = self.ruler.length(FRAME);
        let along = swing.shut();
        let behind = -swing.opens_to();
        let section = |share: f64| {
            let start = swing.hinge + along * (share * swing.radius) - behind * (frame / 4.0);
            let entry = walls.reach(start, behind, true, 1.25 * frame)?;
            let thickness = walls.reach(start + behind * entry, behind, false, self.ruler.length(THICKEST_WALL))?;
            Some((start + behind * (entry + thickness / 2.0 - 0.5), thickness))
        };
        let (near, one) = section(0.5)?;
        let (far, other) = section(0.85)?;
        let line = Line::new(far - along * (0.85 * swing.radius), far + along * (0.15 * swing.radius));
        ((far - near).normalize().dot(along) > 0.95).then_some((line, one.min(other)))
    }

    /// Where the shut leaf would reach a wall at each end, though a post or a wide frame may stand between.
    fn between_walls(&self, swing: &Swing, walls: &Mask) -> Option<Line> {
        let most = swing.radius / 2.0 + self.ruler.length(2.5 * FRAME);
        let along = swing.shut();
        let line_at = |depth: f64| {
            let middle = swing.hinge + along * (swing.radius / 2.0) - swing.opens_to() * self.ruler.length(depth);
            let end = |way: Vec2| Some(middle + way * walls.reach(middle, way, true, most)?);
            Some(Line::new(end(-along)?, end(along)?)).filter(|line| line.length() >= 0.8 * swing.radius)
        };
        [0.06, 0.03, 0.1, 0.0, 0.15].into_iter().find_map(line_at)
    }

    /// Adds the gaps that have the ink of a door layer along them.
    pub fn add_declared(&mut self, gaps: &[Gap], ink: &Mask) {
        let widest = self.ruler.length(WIDEST_DOOR);
        for gap in gaps.iter().filter(|gap| gap.line.length() <= widest) {
            if gap.share_beside(ink, gap.jamb.thickness / 2.0 + self.ruler.length(FRAME / 2.0)) >= 0.8 {
                self.add(gap.line, gap.jamb.thickness);
            }
        }
    }

    /// Adds the gaps that have a leaf standing open at one jamb, or one at each.
    pub fn add_with_open_leaves(&mut self, gaps: &[Gap], strokes: &Strokes, walls: &Mask) {
        let leaves = self.ruler.length(NARROWEST_LEAF)..=self.ruler.length(WIDEST_LEAF);
        for gap in gaps.iter().filter(|gap| gap.jamb.is_an_end) {
            let width = gap.line.length();
            let jambs = [(gap.line.p0, gap.way()), (gap.line.p1, -gap.way())];
            let has_leaf = |(jamb, way): (Point, Vec2), length: f64| {
                leaves.contains(&length)
                    && self.has_open_leaf(Line::new(jamb, jamb + way * length), gap.jamb.thickness, strokes, walls)
            };
            if self.is_taken(gap.line) {
                continue;
            }
            if jambs.into_iter().any(|jamb| has_leaf(jamb, width))
                || jambs.into_iter().all(|jamb| has_leaf(jamb, width / 2.0))
            {
                self.add(gap.line, gap.jamb.thickness);
            }
        }
    }

    /// For a leaf that lies along `shut` when it is, from its hinge.
    fn has_open_leaf(&self, shut: Line, thickness: f64, strokes: &Strokes, walls: &Mask) -> bool {
        let length = shut.length();
        let way = (shut.p1 - shut.p0) / length;
        let is_leaf = |hinge: Point, leaf: Vec2| {
            let at = |share: f64| hinge + leaf * (share * length);
            let aside = leaf.turn_90() * self.ruler.length(0.12).max(3.0);
            let is_clear = |aside: Vec2| strokes.ink.share(at(0.4) + aside, at(0.7) + aside) < 0.3;
            if strokes.near_thin.share(at(0.2), at(0.8)) < 0.97
                || strokes.thin.share(at(0.2), at(0.8)) < 0.7
                || !is_clear(aside)
                || !is_clear(-aside)
            {
                return false;
            }
            let Some(rest) = strokes.near_ink.reach(at(0.8), leaf, false, 0.35 * length) else { return false };
            let tip = at(0.8) + leaf * (rest - 2.0);
            // The side of a cupboard stands at a right angle too, but turns away from the doorway at its end.
            let away = leaf.turn_90() * (self.ruler.length(FRAME) * way.cross(leaf).signum());
            let turns_away = strokes.near_ink.share(tip + away / 2.0, tip + away * 1.5) > 0.7;
            let is_square = leaf.dot(way) < 0.3;
            let is_free = walls.share(at(0.4), at(1.25)) == 0.0;
            is_free
                && !turns_away
                && (is_square
                    || strokes.near_ink.share(tip.lerp(shut.p1, 0.1), tip.lerp(shut.p1, 0.3)) > 0.8
                    || rest > 0.1 * length)
        };
        for side in [-1.0, 1.0] {
            for inset in [0.0, 0.04, 0.08] {
                let hinge = shut.p0 + way * self.ruler.length(inset) + way.turn_90() * (side * thickness / 2.0);
                if (10..=50).any(|step| is_leaf(hinge, turned(way, side * 2.0 * f64::from(step)))) {
                    return true;
                }
            }
        }
        false
    }

    /// Adds the gaps between two rooms that have a shut leaf in the thickness of the wall, as a sliding door has. A
    /// threshold or a lintel is drawn at the wall's faces, and a window has the open air on one side.
    pub fn add_with_shut_leaves(&mut self, gaps: &[Gap], ink: &Mask, is_indoors: impl Fn(Point) -> bool) {
        let widest = self.ruler.length(WIDEST_SLIDING_DOOR);
        for gap in gaps.iter().filter(|gap| gap.jamb.is_an_end && gap.line.length() <= widest) {
            let core = gap.jamb.thickness / 2.0 - self.ruler.length(0.04).max(1.5);
            let aside = gap.way().turn_90() * (gap.jamb.thickness / 2.0 + self.ruler.length(2.0 * FRAME));
            let joins_rooms = is_indoors(gap.line.midpoint() + aside) && is_indoors(gap.line.midpoint() - aside);
            let stands_alone =
                self.lines.iter().all(|&door| distance(gap.line.midpoint(), door) > self.ruler.length(FRAME));
            let is_a_partition = core > 0.0 && gap.jamb.thickness <= self.ruler.length(THICKEST_PARTITION);
            if is_a_partition && joins_rooms && stands_alone && gap.share_beside(ink, core) >= 0.9 {
                self.add(gap.line, gap.jamb.thickness);
            }
        }
    }
}

/// Draws `lines` on a mask whose pixels are `scale` times as many along a side. Each is one pixel thick, with no step
/// that sight could pass, and goes on a little past its ends, so that it meets its walls.
pub(super) fn draw_lines(lines: &[Line], scale: f64, mask: &mut Mask) {
    const OVERLAP: f64 = 1.5;
    for line in lines {
        let [from, to] = [line.p0, line.p1].map(|end| (end.to_vec2() * scale).to_point());
        let way = (to - from).normalize();
        let side = way.x.abs().max(way.y.abs()) / 2.0;
        // Off the pixels' edges, so that a level line takes just one row.
        let nudge = Vec2::new(1e-3, 2e-3);
        mask.paint_band(Line::new(from - way * OVERLAP + nudge, to + way * OVERLAP + nudge), side, true);
    }
}
