//! Ray cameras as an integer program.

use super::covering::Covering;
use super::{Model, label};
use crate::cameras::{RayMap, Rays, Spot};
use crate::grid::Direction;
use crate::run::{Error, Run};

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
    let mut covering = Covering::new(&legend, "blind", &floor, run)?;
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
            covering.add_choice(name, group, &runs, run)?;
        }
    }
    Ok(covering.into_model())
}
