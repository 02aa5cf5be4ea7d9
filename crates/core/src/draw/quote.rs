//! A scene of a quote: its zones, and the density that its cameras give.

use super::cameras::{CONE_CAMERA, DOOR, LONGEST_NAME, OVERLAP, SEEN};
use super::lettering::as_label;
use super::outline::outline;
use super::{Mark, Scene, Style, Symbol, palette};
use crate::cameras::quote::{Assessment, Ground, Job};

/// These come before a plain plan's styles. The bands come first, from the highest down.
const STYLES: [Style; 10] = [
    Style::flat(palette::BANDS[4], "identify"),
    Style::flat(palette::BANDS[3], "recognise"),
    Style::flat(palette::BANDS[2], "observe"),
    Style::flat(palette::BANDS[1], "detect"),
    Style::flat(palette::BANDS[0], "seen, under 25 px/m"),
    Style::flat(palette::TOO_COARSE, "seen, but not as needed"),
    Style::flat(palette::PRIVATE, "private"),
    Style::flat(palette::ALARM, "private, but seen"),
    Style::flat(palette::OBSTACLE, "obstacle"),
    Style::flat(palette::GLASS, "glass"),
];

const TOO_COARSE: (u8, Symbol) = (5, Symbol(b'-'));
const PRIVATE: (u8, Symbol) = (6, Symbol(b'p'));
const BREACHED: (u8, Symbol) = (7, Symbol(b'!'));
const OBSTACLE: (u8, Symbol) = (8, Symbol(b'o'));
const GLASS: (u8, Symbol) = (9, Symbol(b'='));

/// More zones than this are not outlined, since their labels would hide the plan.
const MOST_ZONES: usize = 300;

impl Scene {
    pub(crate) fn of_quote(job: &Job, assessment: &Assessment) -> Self {
        let mut scene = Self::of_coverage(&job.plan, &assessment.coverage);
        let has_densities = assessment.fixtures.iter().all(|fixture| fixture.model.is_some());
        let bands = assessment.bands(job);
        let panel = &mut scene.panels[0];
        for (place, cell) in panel.cells.values_mut().iter_mut().enumerate() {
            let band = bands.values()[place];
            let plain = (cell.0 + STYLES.len() as u8, cell.1);
            *cell = match job.grounds.values()[place] {
                _ if cell.0 == CONE_CAMERA || *cell == DOOR => plain,
                Ground::Obstacle(_) => OBSTACLE,
                Ground::Glass => GLASS,
                Ground::Private if band > 0 => BREACHED,
                Ground::Private => PRIVATE,
                _ if band > 0 && assessment.coverage.is_blind.values()[place] => TOO_COARSE,
                _ if has_densities && [SEEN, OVERLAP].contains(cell) => (palette::BANDS.len() as u8 - band, cell.1),
                _ => plain,
            };
        }
        // The bands show what is seen, and the cones' outlines would only clutter them.
        panel.marks.retain(|mark| !has_densities || !matches!(mark, Mark::View(_)));
        // With no cameras yet, no zone has failed.
        let is_judged = !assessment.fixtures.is_empty();
        for (zone, verdict) in job.zones.iter().zip(&assessment.verdicts).take(MOST_ZONES) {
            let edges = outline(&zone.runs, job.plan.cols());
            let name = as_label(&zone.name, LONGEST_NAME);
            panel.marks.push(Mark::Zone { edges, name, is_met: verdict.is_met || !is_judged });
        }
        scene.styles.splice(..0, STYLES);
        scene
    }
}
