//! The painted lines between parking bays, which may be drawn as thick as a partition. All sizes are in metres.
//!
//! They are the teeth of a comb: thin, a car long and a car's width apart, with nothing between their free ends.

use kurbo::Line;

use super::Ruler;
use super::gaps::{Jamb, jambs};
use super::mask::{Mask, Regions};
use super::probe::Probe;

const WIDEST_LINE: f64 = 0.16;
const LENGTHS: std::ops::RangeInclusive<f64> = 3.0..=8.0;
const PITCHES: std::ops::RangeInclusive<f64> = 2.1..=3.4;

/// Three stalls or cubicles may have walls. A line with a neighbour that has two of its own is in a row of three bays.
const LEAST_TEETH: usize = 4;

pub(super) fn bay_lines(walls: &Mask, ruler: Ruler) -> Mask {
    let widest = ruler.length(WIDEST_LINE).max(2.0);
    let is_tooth =
        |jamb: &Jamb| jamb.is_an_end && jamb.thickness <= widest && LENGTHS.contains(&(jamb.length * ruler.pixel));
    let mut teeth: Vec<Jamb> = Vec::new();
    for jamb in jambs(walls, ruler).into_iter().filter(is_tooth) {
        // Each end has two faces.
        if !teeth.iter().rev().take(2).any(|other| other.at.distance(jamb.at) <= widest) {
            teeth.push(jamb);
        }
    }
    let are_neighbours = |a: &Jamb, b: &Jamb| {
        let offset = (b.at - a.at) * ruler.pixel;
        let is_next =
            a.way.dot(b.way) > 0.98 && PITCHES.contains(&a.way.cross(offset).abs()) && a.way.dot(offset).abs() < 3.0;
        let is_open = |inset: f64| {
            let [from, to] = [a, b].map(|tooth| tooth.at - tooth.way * ruler.length(inset));
            walls.share(from.lerp(to, 0.15), from.lerp(to, 0.85)) == 0.0
        };
        // Offices off a corridor have a front wall, in which the partitions' ends would be lost.
        is_next && is_open(0.05) && is_open(1.0)
    };
    let mut rows = gridcover_base::collections::Partition::new(teeth.len());
    for a in 0..teeth.len() {
        for b in (0..a).filter(|&b| are_neighbours(&teeth[a], &teeth[b])) {
            rows.unite(a, b);
        }
    }
    let mut sizes = vec![0; teeth.len()];
    for tooth in 0..teeth.len() {
        sizes[rows.find(tooth)] += 1;
    }
    let mut lines = walls.map(|_| false);
    for (_, tooth) in teeth.iter().enumerate().filter(|&(number, _)| sizes[rows.find(number)] >= LEAST_TEETH) {
        let line = Line::new(tooth.at + tooth.way * 2.0, tooth.at - tooth.way * (tooth.length - 1.0));
        lines.paint_band(line, tooth.thickness / 2.0 + 2.0, true);
    }
    if lines.area() == 0 {
        return lines;
    }
    // The line between two rows of bays is left standing alone.
    let thin = walls.without(&walls.clone().opened(widest as usize + 1));
    let rest = Regions::of_strokes(&walls.without(&lines));
    let thin_areas = rest.sums(&thin);
    let contacts = rest.sums(&lines.clone().grown(1));
    let spines = rest.keep(|number, region| {
        let is_straight = region.area as f64 <= 1.5 * widest * region.span() as f64;
        contacts[number] > 0 && is_straight && 10 * thin_areas[number] >= 9 * region.area
    });
    lines.with(&spines)
}
