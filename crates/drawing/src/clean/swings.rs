//! Finds door swings in the ink, and erases them before they can pass for walls. All sizes are in metres.
//!
//! A swing is an arc of thin ink round a hinge, with clear paper on both sides of it. Every point on the edge of the ink
//! is tried as a hinge with every door's width, which is a Hough transform that asks for votes rather than gathers them.
//! A door that is drawn just ajar has no arc to speak of, and is found as a slim triangle of paper.

use gridcover_base::run::{Run, Stop};
use gridcover_grid::Cell;
use kurbo::{Line, Point, Rect, Vec2};

use super::mask::{Mask, Regions};
use super::probe::{Probe, centre, direction, distance, turned};
use super::{Ruler, THINNEST_WALL};

pub(super) const NARROWEST_LEAF: f64 = 0.55;
pub(super) const WIDEST_LEAF: f64 = 1.35;

/// On a layer of doors nothing else is round, so a hospital's or a workshop's leaf can be looked for too.
pub(super) const WIDEST_DECLARED_LEAF: f64 = 2.0;

/// No swing is drawn with a pen as wide as this, even in a blurred scan.
const WIDER_THAN_A_PEN: f64 = 0.11;

const WIDER_THAN_HATCHING: f64 = 0.16;

/// An arc is followed in steps of this many degrees. A dashed one may miss so many steps in a row.
const STEP: f64 = 5.0;
const STEPS: usize = 72;
const MOST_MISSED: usize = 2;

/// In pixels: how far the middle of a stroke may be from its circle.
const TOLERANCE: f64 = 0.85;

/// In degrees. A round table goes on.
const SWEEPS: std::ops::RangeInclusive<f64> = 60.0..=200.0;

/// In degrees: how far from an arc's end its leaf is looked for. The arc may be lost for a few steps where it nears it.
const LEEWAY_OF_AN_ARC: f64 = 24.0;

/// The sine of the angle by which a door stands ajar.
const AJAR: std::ops::Range<f64> = 0.12..0.9;

/// In pixels.
#[derive(Clone, Copy)]
pub(super) struct Swing {
    pub hinge: Point,
    pub radius: f64,
    /// From the hinge to each end of the arc. If it has a free leaf, the first is where that stands.
    pub ends: [Vec2; 2],
    /// Whether a leaf is drawn that is no wall, since it stops at the arc.
    pub has_free_leaf: bool,
    /// Whether it is a quarter of a circle with next to no break, which little else is.
    pub is_plain: bool,
    /// Half way along the arc.
    middle: Vec2,
}

/// The ink, as the search looks at it.
pub(super) struct Strokes<'a> {
    pub ink: &'a Mask,
    pub thin: Mask,
    /// The pixels within one of those.
    pub near_ink: Mask,
    pub near_thin: Mask,
    /// The paper that is no mesh of hatching.
    open: Mask,
    widest_leaf: f64,
    ruler: Ruler,
}

impl<'a> Strokes<'a> {
    pub fn new(ink: &'a Mask, widest_leaf: f64, ruler: Ruler) -> Self {
        let thin = ink.without(&ink.clone().opened(ruler.pixels(WIDER_THAN_A_PEN).max(3)));
        let open = ink.inverted().opened(ruler.pixels(WIDER_THAN_HATCHING));
        Self { ink, open, near_ink: ink.clone().grown(1), near_thin: thin.clone().grown(1), thin, widest_leaf, ruler }
    }

    pub fn swings(&self, run: &Run) -> Result<Vec<Swing>, Stop> {
        let mut arcs = self.arcs(run)?;
        arcs.sort_by(|a, b| b.score.total_cmp(&a.score));
        let mut taken = self.ink.map(|_| false);
        let mut swings = Vec::new();
        for arc in arcs {
            let middle = arc.hinge + direction(arc.start.midpoint(arc.end)) * arc.radius;
            if !taken.is_set_at(middle) {
                let swing = self.swing_of(&arc, LEEWAY_OF_AN_ARC);
                let reach = self.ruler.length(0.1).max(2.0);
                taken.paint(swing.bounds(reach), true, |point| swing.is_on_the_arc(point, reach));
                swings.push(swing);
            }
        }
        run.check()?;
        swings.extend(self.doors_ajar());
        Ok(swings)
    }

    fn arcs(&self, run: &Run) -> Result<Vec<Arc>, Stop> {
        // Any arc that is long enough has three of these directions in a row.
        const SPOKES: usize = 18;
        let [least, most] = [NARROWEST_LEAF, self.widest_leaf].map(|metres| self.ruler.pixels(metres));
        // On pixels so large, a circle cannot be told from a corner.
        if least < 10 {
            return Ok(Vec::new());
        }
        let ways: Vec<Vec2> = (0..STEPS).map(|step| direction(STEP * step as f64)).collect();
        let margin = most + 1;
        let near = self.near_thin.padded(margin, false);
        let spokes = |radius: usize| -> [isize; SPOKES] {
            std::array::from_fn(|spoke| {
                let offset = (ways[spoke * STEPS / SPOKES] * radius as f64).round();
                offset.y as isize * near.cols() as isize + offset.x as isize
            })
        };
        let circles: Vec<(f64, [isize; SPOKES])> =
            (least..=most).map(|radius| (radius as f64, spokes(radius))).collect();
        let hinges = self.near_ink.within(&self.ink.inverted().grown(2));
        let stride = if least > 16 { 2 } else { 1 };
        let mut arcs = Vec::new();
        for row in (0..hinges.rows()).step_by(stride) {
            run.check()?;
            for col in hinges.runs_in_row(row, true).flatten().filter(|col| col % stride == 0) {
                let place = (row + margin) * near.cols() + col + margin;
                for (radius, spokes) in &circles {
                    let hits = |spoke: usize| near.values()[place.wrapping_add_signed(spokes[spoke % SPOKES])];
                    // A dashed arc may have a break at one of the spokes beside this one, but not at both.
                    let goes_on_both_ways = |spoke: usize| {
                        let [before, after] = [hits(spoke + SPOKES - 1), hits(spoke + 1)];
                        (before || hits(spoke + 2)) && (after || hits(spoke + SPOKES - 2)) && (before || after)
                    };
                    for spoke in (0..SPOKES).step_by(3).filter(|&spoke| hits(spoke) && goes_on_both_ways(spoke)) {
                        arcs.extend(self.arc_through(
                            centre(Cell::new(row, col)),
                            *radius,
                            spoke * STEPS / SPOKES,
                            &ways,
                        ));
                    }
                }
            }
        }
        Ok(arcs)
    }

    /// The arc that passes through the direction `first`, if there is one.
    fn arc_through(&self, hinge: Point, radius: f64, first: usize, ways: &[Vec2]) -> Option<Arc> {
        let way = |step: isize| ways[step.rem_euclid(STEPS as isize) as usize];
        let mut hits = 0;
        let mut error = 0.0;
        let mut last_hit = |start: isize, turn: isize| {
            let mut last = start - turn;
            let mut step = start;
            while step.abs_diff(last) <= MOST_MISSED + 1 && step.abs_diff(start) < STEPS {
                if let Some(offset) = self.stroke_across(hinge + way(step) * radius, way(step)) {
                    last = step;
                    hits += 1;
                    error += offset.abs();
                }
                step += turn;
            }
            last
        };
        let steps = last_hit(first as isize - 1, -1)..=last_hit(first as isize, 1);
        let [start, end] = [*steps.start(), *steps.end()].map(|step| STEP * step as f64);
        let all = steps.clone().count();
        if !SWEEPS.contains(&(end - start)) || 4 * hits < 3 * all {
            return None;
        }
        // A straight line stays as close to a circle as that for this far.
        let along_a_line = 2.0 * libm::acos(1.0 - 2.0 * TOLERANCE / (radius + TOLERANCE)).to_degrees();
        let aside = self.ruler.length(WIDER_THAN_A_PEN).max(3.0);
        let count = |radius: f64| steps.clone().filter(|&step| self.ink.is_set_at(hinge + way(step) * radius)).count();
        let [within, beyond] = [radius - aside, radius + aside].map(count);
        let is_arc =
            STEP * hits as f64 >= along_a_line + 3.0 * STEP && 10 * within <= 3 * all && 10 * beyond <= 5 * all;
        let is_in_the_open = |&step: &isize| self.open.is_set_at(hinge + way(step) * (radius - aside));
        let is_arc = is_arc && 5 * steps.clone().filter(is_in_the_open).count() >= 3 * all;
        let score = 3.0 * hits as f64 - all as f64 - 2.0 * error;
        is_arc.then_some(Arc { hinge, radius, start, end, score, is_unbroken: 10 * hits >= 9 * all })
    }

    /// How far from `point` the middle of a thin stroke is, if one crosses the `way` there.
    fn stroke_across(&self, point: Point, way: Vec2) -> Option<f64> {
        const NUDGE: f64 = 0.34;
        if !self.near_thin.is_set_at(point) {
            return None;
        }
        let is_inked = |offset: &f64| self.thin.is_set_at(point + way * *offset);
        let within = [0.0, -0.6, 0.6].into_iter().find(is_inked)?;
        let most = (self.ruler.length(WIDER_THAN_A_PEN).max(3.0) / NUDGE) as usize;
        let edge =
            |side: f64| (1..most).map(|step| within + side * NUDGE * step as f64).find(|offset| !is_inked(offset));
        let middle = edge(-1.0)?.midpoint(edge(1.0)?);
        (middle.abs() <= TOLERANCE).then_some(middle)
    }

    /// Each end is looked for up to so many degrees to either side, since an arc may run on into a jamb, or be lost
    /// where it nears its leaf.
    fn swing_of(&self, arc: &Arc, leeway: f64) -> Swing {
        let best_near = |angle: f64| {
            let ways = (-16..=16).map(|step| direction(angle + leeway * f64::from(step) / 16.0));
            let inked = |way: Vec2| {
                let [from, to] = [0.25, 0.95].map(|share| arc.hinge + way * (share * arc.radius));
                self.near_thin.share(from, to)
                    + self.near_ink.share(from, to)
                    + self.thin.share(from, to) / 4.0
                    + way.dot(direction(angle))
            };
            let best = ways.max_by(|&a, &b| inked(a).total_cmp(&inked(b)));
            best.filter(|&way| self.is_inked(arc.hinge, way, arc.radius)).unwrap_or(direction(angle))
        };
        let ends = [best_near(arc.start), best_near(arc.end)];
        let freedom = |way: Vec2| match self.is_inked(arc.hinge, way, arc.radius) {
            true => 1.0 - self.goes_on(arc.hinge + way * arc.radius, way),
            false => -1.0,
        };
        let ends = if freedom(ends[1]) > freedom(ends[0]) { [ends[1], ends[0]] } else { ends };
        Swing {
            hinge: arc.hinge,
            radius: arc.radius,
            ends,
            has_free_leaf: freedom(ends[0]) > 0.5,
            is_plain: arc.is_unbroken && ends[0].dot(ends[1]).abs() < 0.3,
            middle: direction(arc.start.midpoint(arc.end)),
        }
    }

    fn is_inked(&self, hinge: Point, way: Vec2, radius: f64) -> bool {
        self.near_ink.share(hinge + way * (0.25 * radius), hinge + way * (0.95 * radius)) >= 0.85
    }

    /// The share of a little way past a line's end that is inked.
    pub fn goes_on(&self, end: Point, way: Vec2) -> f64 {
        let from = self.ruler.length(0.08).max(2.5);
        self.near_ink.share(end + way * from, end + way * (from + self.ruler.length(0.2)))
    }

    /// The triangles of paper between a wall's line, a leaf as long as the doorway, and a short stroke that joins them.
    fn doors_ajar(&self) -> Vec<Swing> {
        let spaces = Regions::of_spaces(&self.ink.inverted());
        let spans = self.ruler.pixels(0.6 * NARROWEST_LEAF)..=self.ruler.pixels(WIDEST_LEAF);
        let mut swings = Vec::new();
        for number in (0..spaces.regions.len()).filter(|&number| spans.contains(&spaces.regions[number].span())) {
            let points: Vec<Point> = spaces.cells(number).map(centre).collect();
            swings.extend(self.door_ajar(&points).filter(|swing| {
                let [leaf, shut] = swing.ends;
                let is_in_a_wall = self.goes_on(swing.hinge + shut * swing.radius, shut) > 0.8;
                swing.has_free_leaf && is_in_a_wall && self.is_inked(swing.hinge, leaf, swing.radius)
            }));
        }
        swings
    }

    fn door_ajar(&self, points: &[Point]) -> Option<Swing> {
        let furthest =
            |measure: &dyn Fn(Point) -> f64| points.iter().copied().max_by(|&a, &b| measure(a).total_cmp(&measure(b)));
        let one = furthest(&|point| point.distance(points[0]))?;
        let other = furthest(&|point| point.distance(one))?;
        let third = furthest(&|point| distance(point, Line::new(one, other)))?;
        let (apex, second) = if one.distance(third) > other.distance(third) { (one, other) } else { (other, one) };
        let sides = [second - apex, third - apex];
        let ways = sides.map(Vec2::normalize);
        let sine = ways[0].cross(ways[1]).abs();
        let middle = (ways[0] + ways[1]).normalize();
        // The paper stops short of the hinge, where the two lines' ink meets.
        let hidden = 2.5 / sine;
        let radius = sides[0].length() + hidden + 1.0;
        let area = (sides[0].length() + 1.0) * (sides[1].length() + 1.0) * sine / 2.0;
        let is_door = AJAR.contains(&sine)
            && ways[0].dot(ways[1]) > 0.0
            && sides[1].length() > 0.85 * sides[0].length()
            && (0.8..1.5).contains(&(points.len() as f64 / area))
            && (self.ruler.length(NARROWEST_LEAF)..self.ruler.length(WIDEST_LEAF)).contains(&radius);
        let [start, end] = ways.map(|way| libm::atan2(way.y, way.x).to_degrees());
        let end = start + libm::remainder(end - start, 360.0);
        is_door.then(|| {
            self.swing_of(
                &Arc { hinge: apex - middle * hidden, radius, start, end, score: 0.0, is_unbroken: false },
                4.0,
            )
        })
    }

    /// The thin ink of the `swings`' arcs and free leaves. It stays clear of where a wall may be.
    pub fn ink_of(&self, swings: &[Swing]) -> Mask {
        let reach = self.ruler.length(0.06).max(1.6);
        let mut symbols = self.ink.map(|_| false);
        for swing in swings {
            let Swing { hinge, radius, ends: [leaf, shut], has_free_leaf, .. } = *swing;
            let is_clear_of =
                |way: Vec2, point: Point| distance(point, Line::new(hinge, hinge + way * 2.0 * radius)) > reach;
            let tip = hinge + leaf * radius;
            if has_free_leaf && leaf.dot(shut) > -0.5 {
                let opens_to = swing.opens_to();
                let is_off_the_jambs = |point: Point| (point - hinge).dot(opens_to) > 1.25 * reach;
                let is_leaf = |point: Point| distance(point, Line::new(hinge, tip)) <= 1.5 * reach;
                let chord = Line::new(tip, hinge + shut * radius);
                let is_swept =
                    |point: Point| swing.is_on_the_arc(point, reach) || distance(point, chord) <= reach / 2.0;
                symbols.paint(swing.bounds(reach), true, |point| {
                    (is_leaf(point) || is_swept(point)) && is_off_the_jambs(point)
                });
            } else if swing.is_plain && self.is_inked(hinge, leaf, radius) {
                symbols.paint(swing.bounds(reach), true, |point| {
                    swing.is_on_the_arc(point, reach) && is_clear_of(shut, point) && is_clear_of(leaf, point)
                });
            }
        }
        // Where hatched walls meet, their lines can pass for a swing.
        let spaces = Regions::of_spaces(&self.ink.inverted());
        let openness = spaces.sums(&self.open);
        let meshes =
            spaces.keep(|number, region| openness[number] == 0 && region.span() < self.ruler.pixels(NARROWEST_LEAF));
        let hatching = meshes.closed(self.ruler.pixels(WIDER_THAN_A_PEN)).opened(self.ruler.pixels(THINNEST_WALL));
        symbols.within(&self.thin).without(&hatching.grown(1))
    }
}

/// Its angles are in degrees.
struct Arc {
    hinge: Point,
    radius: f64,
    start: f64,
    end: f64,
    score: f64,
    is_unbroken: bool,
}

impl Swing {
    fn bounds(&self, reach: f64) -> Rect {
        Rect::from_points(self.hinge, self.hinge).inflate(self.radius + reach, self.radius + reach)
    }

    fn is_on_the_arc(&self, point: Point, reach: f64) -> bool {
        let offset = point - self.hinge;
        let least_cosine = self.middle.dot(self.ends[0]).min(self.middle.dot(self.ends[1]));
        (offset.length() - self.radius).abs() <= reach && self.middle.dot(offset.normalize()) >= least_cosine
    }

    pub fn is_surely_a_door(&self) -> bool {
        self.has_free_leaf && self.is_plain
    }

    pub fn is_ajar(&self) -> bool {
        self.ends[0].dot(self.ends[1]) > direction(*SWEEPS.start()).x
    }

    /// Where a door with a free leaf lies when it is shut. Nearly all are drawn open by a right angle.
    pub fn shut(&self) -> Vec2 {
        let [leaf, shut] = self.ends;
        let square = turned(leaf, 90f64.copysign(leaf.cross(self.middle)));
        // An arc is tangent to the jamb that it ends at, and may seem to run on along it.
        let leeway = if leaf.dot(shut) < 0.0 { 25.0 } else { 12.0 };
        if square.dot(shut) > direction(leeway).x { square } else { shut }
    }

    /// The side of the shut door that it opens to.
    pub fn opens_to(&self) -> Vec2 {
        let aside = self.shut().turn_90();
        aside * aside.dot(self.middle).signum()
    }
}
