//! A scene of a quote: its zones, and the density that its cameras give.

use super::cameras::{CONE_CAMERA, DOOR, LONGEST_NAME, OVERLAP, SEEN};
use super::lettering::as_label;
use super::outline::outline;
use super::svg::hex;
use super::{Mark, Scene, Style, Symbol, palette};
use crate::cameras::quote::{Assessment, Edition, Ground, Job, Kind};
use crate::collections::spans::contains;

/// These come after the bands, and before a plain plan's styles.
const STYLES: [Style; 8] = [
    Style::flat(palette::TOO_COARSE, "seen, but not as needed"),
    Style::flat(palette::PRIVATE, "private"),
    Style::flat(palette::ALARM, "private, but seen"),
    Style::flat(palette::OBSTACLE, "obstacle"),
    Style::flat(palette::GLASS, "glass"),
    Style::flat(palette::MASK, "masked"),
    Style::flat(palette::ALARM, "cannot be covered"),
    Style::flat(palette::INK, "recorder"),
];

const TOO_COARSE: (u8, Symbol) = (0, Symbol(b'-'));
const PRIVATE: (u8, Symbol) = (1, Symbol(b'p'));
const BREACHED: (u8, Symbol) = (2, Symbol(b'!'));
const OBSTACLE: (u8, Symbol) = (3, Symbol(b'o'));
const GLASS: (u8, Symbol) = (4, Symbol(b'='));
const MASKED: (u8, Symbol) = (5, Symbol(b'm'));
const MISSED: (u8, Symbol) = (6, Symbol(b'!'));
const RECORDER: (u8, Symbol) = (7, Symbol(b'R'));

/// More zones than this are not outlined, since their labels would hide the plan.
const MOST_ZONES: usize = 300;

/// As CSS, from the lowest band up.
pub(crate) fn band_colours(edition: Edition) -> Vec<String> {
    let bands = edition.bands().len();
    (1..=bands).map(|reached| hex(palette::band_colour(reached, bands))).collect()
}

/// As CSS, for the camera of this number.
pub(crate) fn camera_colour(number: usize) -> String {
    hex(palette::camera_colour(number))
}

/// From the highest band down, and then for what reaches none.
fn band_styles(edition: Edition) -> Vec<Style> {
    let bands = edition.bands();
    let style = |reached: usize| {
        let label = reached.checked_sub(1).map_or("seen, below every band", |band| bands[band].0);
        Style::flat(palette::band_colour(reached, bands.len()), label)
    };
    (0..=bands.len()).rev().map(style).collect()
}

impl Scene {
    pub(crate) fn of_quote(job: &Job, assessment: &Assessment) -> Self {
        Self::of_job(job, assessment, &[], &[])
    }

    /// The `bare` plan, with the `zones` that cannot be met and the places of them that are `missed`.
    pub(crate) fn of_unmet_zones(job: &Job, bare: Assessment, zones: &[usize], missed: &[usize]) -> Self {
        Self::of_job(job, &bare, zones, missed)
    }

    fn of_job(job: &Job, assessment: &Assessment, unmet: &[usize], missed: &[usize]) -> Self {
        let mut scene = Self::of_coverage(&job.plan, &assessment.coverage);
        let has_densities = assessment.fixtures.iter().all(|fixture| fixture.model.is_some());
        let band_styles = band_styles(job.edition());
        let after_bands = |(style, symbol): (u8, Symbol)| (style + band_styles.len() as u8, symbol);
        let bands = assessment.bands(job);
        let panel = &mut scene.panels[0];
        for (place, cell) in panel.cells.values_mut().iter_mut().enumerate() {
            let band = bands.values()[place];
            let plain = (cell.0 + STYLES.len() as u8, cell.1);
            *cell = match job.grounds.values()[place] {
                _ if cell.0 == CONE_CAMERA || *cell == DOOR => after_bands(plain),
                Ground::Obstacle(_) => after_bands(OBSTACLE),
                Ground::Glass => after_bands(GLASS),
                Ground::Masked => after_bands(MASKED),
                Ground::Private if contains(&assessment.exposed, place as u32) => after_bands(BREACHED),
                Ground::Private => after_bands(PRIVATE),
                _ if band > 0 && assessment.coverage.is_blind.values()[place] => after_bands(TOO_COARSE),
                _ if has_densities && [SEEN, OVERLAP].contains(cell) => (band_styles.len() as u8 - band, cell.1),
                _ => after_bands(plain),
            };
        }
        for &place in missed {
            panel.cells.values_mut()[place] = after_bands(MISSED);
        }
        if let Some(cables) = &job.cables {
            panel.cells[cables.recorder] = after_bands(RECORDER);
            panel.marks.push(Mark::Room { cell: cables.recorder, name: "recorder".to_owned() });
        }
        let pins =
            panel.marks.iter_mut().filter_map(|mark| if let Mark::Pin { fov, .. } = mark { Some(fov) } else { None });
        for (fov, fixture) in pins.zip(&assessment.fixtures) {
            *fov = fixture.optics().wedge().fov();
        }
        // With no cameras yet, the picture is for checking where the zones lie. Later, furniture needs no name.
        let has_cameras = !assessment.fixtures.is_empty();
        for (number, (zone, verdict)) in job.zones.iter().zip(&assessment.verdicts).enumerate().take(MOST_ZONES) {
            let is_optional = matches!(zone.kind, Kind::Watch(need) if !need.is_required);
            let is_met = !unmet.contains(&number) && (verdict.is_met || is_optional || !has_cameras);
            if matches!(zone.kind, Kind::Watch(_) | Kind::Private | Kind::Mask) || !has_cameras || !is_met {
                let edges = outline(&zone.runs, job.plan.cols());
                panel.marks.push(Mark::Zone { edges, name: as_label(&zone.name, LONGEST_NAME), is_met });
            }
        }
        scene.styles.splice(..0, band_styles.into_iter().chain(STYLES));
        scene
    }
}
