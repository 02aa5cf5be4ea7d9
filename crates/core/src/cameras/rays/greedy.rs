//! Turns ray cameras one at a time, for a map whose model does not fit in memory.

use super::{RayCamera, RayMap, Rays, Spot};
use crate::grid::{Cell, Direction, Grid};
use crate::run::{Run, Stop};

/// The legal turns of a camera, each with a bit for every direction that it looks in.
fn turns(rays: Rays) -> &'static [u8] {
    match rays {
        Rays::One => &[0b0001, 0b0010, 0b0100, 0b1000],
        Rays::Opposite => &[0b0101, 0b1010],
        Rays::Corner => &[0b0011, 0b0110, 0b1100, 0b1001],
        Rays::Three => &[0b0111, 0b1110, 0b1101, 0b1011],
        Rays::Four => &[0b1111],
    }
}

/// Gives each camera, in reading order, the turn that sees the most floor that is still blind.
pub(super) fn turn_greedily(map: &RayMap, run: &Run) -> Result<Vec<RayCamera>, Stop> {
    let grid = &map.grid;
    let count = grid.count(|spot| matches!(spot, Spot::Camera(_)));
    run.require(2 * grid.values().len() + count * size_of::<RayCamera>())?;
    let mut is_blind: Grid<bool> = grid.map(|spot| spot == Spot::Floor);
    let mut cameras = Vec::with_capacity(count);
    let sight = |from: Cell, direction| grid.ray(from, direction).take_while(|&cell| grid[cell] != Spot::Wall);
    for cell in grid.find(|spot| matches!(spot, Spot::Camera(_))) {
        run.check()?;
        let Spot::Camera(rays) = grid[cell] else { continue };
        let gains = Direction::ALL.map(|direction| sight(cell, direction).filter(|&seen| is_blind[seen]).count());
        let turned = turns(rays).iter().map(|&looks| RayCamera { cell, looks, sees: 0 });
        let gain = |camera: &RayCamera| camera.directions().map(|direction| gains[direction as usize]).sum::<usize>();
        let camera = turned.max_by_key(gain).expect("every camera has a turn");
        for seen in camera.directions().flat_map(|direction| sight(cell, direction)) {
            is_blind[seen] = false;
        }
        cameras.push(camera);
    }
    Ok(cameras)
}
