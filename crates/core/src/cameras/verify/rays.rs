//! Rechecks ray cameras by walking along each ray.

use crate::cameras::{RayCamera, RayMap, Rays, Spot};
use crate::grid::{Direction, Grid};

/// Checks that `cameras` are the map's, legally turned. Counts what each sees, and returns the floor that is seen.
pub(in crate::cameras) fn look_along_rays(map: &RayMap, cameras: &mut [RayCamera]) -> Result<Grid<bool>, String> {
    let grid = &map.grid;
    if cameras.len() != grid.count(|spot| matches!(spot, Spot::Camera(_)))
        || !cameras.is_sorted_by(|a, b| a.cell < b.cell)
    {
        return Err("the cameras listed are not the map's".to_owned());
    }
    let mut seen = Grid::filled(grid.rows(), grid.cols(), false);
    for camera in cameras {
        let is_straight = matches!(camera.looks, 0b0101 | 0b1010);
        let rays = match camera.looks.count_ones() {
            1 => Some(Rays::One),
            2 => Some(if is_straight { Rays::Opposite } else { Rays::Corner }),
            3 => Some(Rays::Three),
            4 => Some(Rays::Four),
            _ => None,
        };
        if rays.is_none() || rays.map(Spot::Camera) != grid.get(camera.cell) {
            return Err(format!("the camera at {} cannot look that way", camera.cell));
        }
        for direction in camera.directions() {
            for cell in grid.ray(camera.cell, direction).take_while(|&cell| grid[cell] != Spot::Wall) {
                let is_floor = grid[cell] == Spot::Floor;
                seen[cell] = is_floor;
                camera.sees += usize::from(is_floor);
            }
        }
    }
    Ok(seen)
}

/// How many floor cells lie in no camera's line. Every kind of camera can be turned to look any one way.
pub(in crate::cameras) fn proof_of_none(map: &RayMap) -> usize {
    let grid = &map.grid;
    let mut is_out_of_reach = grid.map(|spot| spot == Spot::Floor);
    for camera in grid.find(|spot| matches!(spot, Spot::Camera(_))) {
        for direction in Direction::ALL {
            // What lies past another camera is in that one's line too.
            for cell in grid.ray(camera, direction).take_while(|&cell| grid[cell] == Spot::Floor) {
                is_out_of_reach[cell] = false;
            }
        }
    }
    is_out_of_reach.count(|is_out| is_out)
}
