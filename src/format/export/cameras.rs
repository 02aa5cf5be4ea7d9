//! Camera questions for other solvers.

use super::covering::{Covering, Goal};
use super::{Model, label};
use crate::cameras::camera::{check_cameras, headings};
use crate::cameras::place::placing;
use crate::cameras::verify::{Viewer, seen_for};
use crate::cameras::{Camera, Placing, Plan, RayMap, Rays, Spot};
use crate::grid::Direction;
use crate::run::{Error, Run, Stop};

/// The ways that a camera looks, as quarter turns from the first, and how many distinct turns it has.
fn pattern(rays: Rays) -> (&'static [usize], usize) {
    match rays {
        Rays::One => (&[0], 4),
        Rays::Opposite => (&[0, 2], 2),
        Rays::Corner => (&[0, 1], 4),
        Rays::Three => (&[0, 1, 2], 4),
        Rays::Four => (&[0, 1, 2, 3], 1),
    }
}

/// An MPS program whose minimum is the fewest cells that ray cameras leave blind.
pub fn ray_program(map: &RayMap, run: &Run) -> Result<Model, Error> {
    let legend = [
        "Minimise the blind cells.",
        "look_ROW_COL_WAYS is 1 if that camera looks those ways: u for up, r for right, d for down, l for left.",
        "The row camera_ROW_COL gives the camera one turn.",
    ];
    let grid = &map.grid;
    let floor = grid.map(|spot| spot == Spot::Floor);
    let mut covering = Covering::new(&legend, "blind", &floor, Goal::FewestMissed(None), run)?;
    for camera in grid.find(|spot| matches!(spot, Spot::Camera(_))) {
        let Spot::Camera(rays) = grid[camera] else { continue };
        let group = covering.add_group(format!("camera_{}", label(camera)));
        let (looks, turns) = pattern(rays);
        for turn in 0..turns {
            let mut name = format!("look_{}_", label(camera));
            let mut runs = Vec::new();
            for direction in looks.iter().map(|look| Direction::ALL[(look + turn) % 4]) {
                name += &direction.name()[..1];
                let seen = grid.ray(camera, direction).take_while(|&cell| grid[cell] != Spot::Wall);
                runs.extend(seen.map(|cell| grid.index_of(cell)).map(|place| place..place + 1));
            }
            covering.add_choice(name, Some(group), &runs, run)?;
        }
    }
    Ok(covering.into_model())
}

pub(super) const GIVEN: [&str; 2] = [
    "turn_N_HEADING is 1 if the Nth camera of the list takes that heading, in degrees clockwise from the top.",
    "The row camera_N gives the camera one heading.",
];

fn add_given(
    covering: &mut Covering,
    viewer: &Viewer,
    cameras: &[Camera],
    offered: &[f64],
    run: &Run,
) -> Result<(), Stop> {
    for (number, camera) in (1..).zip(cameras) {
        let row = camera.cell().row();
        let col = camera.cell().col();
        covering.explain(format!("Camera {number} stands at {row},{col}. {}", camera.name()).trim_end().to_owned());
        let group = covering.add_group(format!("camera_{number}"));
        let headings = camera.choices(offered);
        for (heading, runs) in headings.iter().zip(viewer.seen_at_each(camera, &headings)) {
            covering.add_choice(format!("turn_{number}_{}", degrees(*heading)), Some(group), &runs, run)?;
        }
    }
    Ok(())
}

/// Short enough for a name, and long enough to tell any two offered headings apart.
pub(super) fn degrees(heading: f64) -> f64 {
    (heading * 1e6).round() / 1e6
}

/// An MPS program whose minimum is the fewest cells that `cameras` leave blind, with this many headings on offer.
pub fn aiming_program(plan: &Plan, cameras: &[Camera], offered: usize, run: &Run) -> Result<Model, Error> {
    check_cameras(plan, cameras, Camera::is_fixed)?;
    let offered = headings(offered)?;
    let legend = ["Minimise the blind cells.", GIVEN[0], GIVEN[1]];
    let mut covering = Covering::new(&legend, "blind", &plan.watched, Goal::FewestMissed(None), run)?;
    add_given(&mut covering, &Viewer::new(plan), cameras, &offered, run)?;
    Ok(covering.into_model())
}

/// An MPS program whose minimum is the fewest blind cells for a budget, or the fewest new cameras for a coverage.
pub fn placing_program(plan: &Plan, placing: &Placing, run: &Run) -> Result<Model, Error> {
    let (sites, offered) = plan.sites_and_headings(placing, run)?;
    let (aim, goal) = match placing.goal {
        placing::Goal::Budget(budget) => {
            ("Minimise the blind cells. The row budget limits the new cameras.", Goal::FewestMissed(Some(budget)))
        }
        placing::Goal::Coverage(percent) => (
            "Minimise the new cameras. The row coverage limits the blind cells among those that can be seen.",
            Goal::FewestChosen(Box::new(move |reachable| seen_for(percent, reachable))),
        ),
    };
    let mounts =
        "mount_ROW_COL_HEADING is 1 if a new camera stands there, facing that many degrees clockwise from the top.";
    let given = if placing.installed.is_empty() { &[][..] } else { &GIVEN };
    let mut covering = Covering::new(&[&[aim, mounts], given].concat(), "blind", &plan.watched, goal, run)?;
    if let Some(spacing) = sites.spacing {
        covering.explain(format!("The sites are thinned to a spacing, in cells, of {spacing}."));
    }
    let viewer = Viewer::new(plan);
    add_given(&mut covering, &viewer, &placing.installed, &offered, run)?;
    for site in sites.cells {
        let seen = viewer.seen_at_each(&Camera::new(site, placing.lens), &offered);
        for (heading, runs) in offered.iter().zip(seen) {
            covering.add_choice(format!("mount_{}_{}", label(site), degrees(*heading)), None, &runs, run)?;
        }
    }
    Ok(covering.into_model())
}
