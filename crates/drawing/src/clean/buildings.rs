//! Sorts a sheet's walls into buildings, and finds what is indoors for each alone. All sizes are in metres.
//!
//! The paper between two storeys has walls on most sides too, so they must not be looked at together.

use std::collections::VecDeque;

use gridcover_base::collections::Partition;
use gridcover_base::run::{Run, Stop};
use gridcover_grid::{Cell, Grid};

use super::Ruler;
use super::indoors::{Shell, find_indoors};
use super::mask::{Mask, Region, Regions};

/// Walls that enclose this many square metres by themselves are a building of their own.
const SMALLEST_BUILDING: f64 = 4.0;

const SHORTEST_WALL: f64 = 1.5;

/// Past so many, the smaller ones are looked at with their nearest neighbour.
const MOST_BUILDINGS: usize = 100;

/// What is indoors, walls included. `joined` holds the walls with lines across their plain openings too.
pub(super) fn indoors(shell: &Shell, joined: &Mask, ruler: Ruler, run: &Run) -> Result<Mask, Stop> {
    let Shell { walls, windows, ink, gated } = shell;
    let joined = joined.clone().grown(1);
    let filled = joined.filled_in();
    let bodies = Regions::of_strokes(&filled);
    let groups = overlapping(&bodies.regions, ruler);
    let mut enclosed = vec![0; groups.len()];
    for (body, area) in bodies.sums(&joined.inverted()).into_iter().enumerate() {
        enclosed[groups[body]] += area;
    }
    let mut buildings =
        Vec::from_iter((0..enclosed.len()).filter(|&group| ruler.square_metres(enclosed[group]) >= SMALLEST_BUILDING));
    buildings.sort_by_key(|&group| std::cmp::Reverse(enclosed[group]));
    buildings.truncate(MOST_BUILDINGS);
    if buildings.len() <= 1 {
        return Ok(find_indoors(shell, ruler));
    }

    let owners = groups.iter().map(|group| buildings.contains(group).then_some(*group)).collect();
    let owners = with_the_nearest(owners, &bodies, &filled);
    let mut indoors = walls.map(|_| false);
    for &building in &buildings {
        run.check()?;
        let own_bodies = bodies.regions.iter().zip(&owners).filter(|&(_, &owner)| owner == building);
        let bounds = own_bodies.fold(bodies.regions[building], |bounds, (body, _)| bounds.united(body));
        let bounds = bounds.inflated(ruler.pixels(0.5), walls);
        let cut_out = |value: &dyn Fn(Cell) -> bool| {
            Grid::new(bounds.height(), bounds.width(), bounds.cells().map(value).collect())
        };
        let owner = |cell: Cell| bodies.at(cell).map(|body| owners[body]);
        let own = Shell {
            walls: cut_out(&|cell| walls[cell] && owner(cell) == Some(building)),
            windows: cut_out(&|cell| windows[cell]),
            gated: cut_out(&|cell| gated[cell]),
            ink: cut_out(&|cell| ink[cell] && owner(cell).is_none_or(|owner| owner == building)),
        };
        for (cell, &is_indoors) in bounds.cells().zip(find_indoors(&own, ruler).values()) {
            indoors[cell] |= is_indoors;
        }
    }
    Ok(indoors)
}

/// For each body, the first of those whose boxes overlap its own, directly or through others. Storeys are laid out side
/// by side, where the blocks of rooms on one floor lie within each other's boxes.
fn overlapping(bodies: &[Region], ruler: Ruler) -> Vec<usize> {
    let mut groups = Partition::new(bodies.len());
    let mut boxes: Vec<(usize, Region)> = Vec::new();
    for (number, body) in bodies.iter().enumerate().filter(|(_, body)| body.span() >= ruler.pixels(SHORTEST_WALL)) {
        let mut bounds = *body;
        while let Some(place) = boxes.iter().position(|(_, other)| other.overlaps(&bounds)) {
            let (other, other_bounds) = boxes.swap_remove(place);
            groups.unite(number, other);
            bounds = bounds.united(&other_bounds);
        }
        boxes.push((number, bounds));
    }
    (0..bodies.len()).map(|body| groups.find(body)).collect()
}

/// Gives each body with no owner that of the nearest which has one, by a search from all of those at once.
fn with_the_nearest(mut owners: Vec<Option<usize>>, bodies: &Regions, filled: &Mask) -> Vec<usize> {
    let mut is_reached = bodies.keep(|body, _| owners[body].is_some());
    let rims = is_reached.within(&filled.inverted().grown(1));
    let mut queue: VecDeque<(Cell, Option<usize>)> =
        rims.find(|is_rim| is_rim).map(|cell| (cell, bodies.at(cell).and_then(|body| owners[body]))).collect();
    while let Some((cell, building)) = queue.pop_front() {
        if let Some(body) = bodies.at(cell) {
            owners[body] = owners[body].or(building);
        }
        for next in filled.neighbours(cell) {
            if !std::mem::replace(&mut is_reached[next], true) {
                queue.push_back((next, building));
            }
        }
    }
    owners.into_iter().map(|owner| owner.unwrap_or_default()).collect()
}
