//! Scenes of ray maps and floor plans.

use super::lettering::{as_label, is_drawable};
use super::outline::outline;
use super::{Mark, Panel, Scene, Style, Symbol, Token, palette};
use crate::cameras::{Coverage, Plan, RayAiming, RayMap, Spot};
use crate::grid::{Cell, Grid};

/// The name of a camera or a zone is cut to this many characters.
pub(super) const LONGEST_NAME: usize = 24;

pub(super) const SEEN: (u8, Symbol) = (0, Symbol(b'.'));
pub(super) const OVERLAP: (u8, Symbol) = (1, Symbol(b':'));
const BLIND: (u8, Symbol) = (2, Symbol(b'x'));
const FLOOR: (u8, Symbol) = (3, Symbol(b'.'));
const UNWATCHED: (u8, Symbol) = (4, Symbol(b' '));
const WALL: (u8, Symbol) = (5, Symbol(b'#'));
const BEYOND: (u8, Symbol) = (6, Symbol(b'#'));
const RAY_CAMERA: u8 = 7;
pub(super) const CONE_CAMERA: u8 = 8;
const DROPPED: (u8, Symbol) = (9, Symbol(b' '));
pub(super) const DOOR: (u8, Symbol) = (10, Symbol(b'D'));

const STYLES: [Style; 11] = [
    Style::flat(palette::SEEN, "seen"),
    Style::flat(palette::OVERLAP, "seen by several"),
    Style::flat(palette::BLIND, "blind"),
    Style::flat(palette::SEEN, "floor"),
    Style::flat(palette::FLOOR, "not watched"),
    Style::flat(palette::WALL, "wall"),
    Style::flat(palette::BEYOND, ""),
    Style::token(palette::BLUE, "camera", Token::Badge, palette::SEEN),
    Style::token(palette::INK, "camera", Token::Disc, palette::WHITE),
    Style::flat(palette::DROPPED, "dropped as outside"),
    Style::flat(palette::DOOR, "door"),
];

/// The cones' outlines stop at this many edges, which keeps an SVG to a couple of megabytes.
const MOST_EDGES: usize = 100_000;

/// More cameras than this get no pins, which would hide the plan and take seconds to lay out. Their cells still show.
const MOST_PINS: usize = 1000;

fn ray_cell(spot: Spot, is_seen: bool) -> (u8, Symbol) {
    let unseen = match spot {
        Spot::Floor => BLIND,
        Spot::Wall => WALL,
        Spot::Camera(rays) => (RAY_CAMERA, Symbol(b'0' + rays as u8)),
    };
    std::hint::select_unpredictable(is_seen & (spot == Spot::Floor), SEEN, unseen)
}

/// The map's rows: `.` for seen floor, `x` for blind floor, `#` for a wall, and each camera's digit.
pub fn ray_symbols(map: &RayMap, aiming: &RayAiming) -> Vec<String> {
    let row = |row: usize| {
        let symbols =
            map.grid.row(row).iter().zip(aiming.seen.row(row)).map(|(&spot, &is_seen)| ray_cell(spot, is_seen).1.0);
        String::from_utf8(symbols.collect()).expect("the symbols are ASCII")
    };
    (0..map.rows()).map(row).collect()
}

impl Scene {
    /// A ray map with every line of sight.
    pub fn of_rays(map: &RayMap, aiming: &RayAiming) -> Self {
        let mut panel =
            Panel::new(Grid::from_fn(map.rows(), map.cols(), |cell| ray_cell(map.grid[cell], aiming.seen[cell])));
        for camera in aiming.cameras().iter().filter(|_| map.rows().max(map.cols()) <= super::DETAILED) {
            let end = |direction| {
                map.grid.ray(camera.cell(), direction).take_while(|&cell| map.grid[cell] != Spot::Wall).last()
            };
            panel.marks.extend(camera.directions().filter_map(end).map(|to| Mark::Arrow {
                from: camera.cell(),
                to,
                colour: palette::BLUE,
            }));
        }
        Self::single(panel, STYLES)
    }

    /// A plan with its cameras' cones. With no cameras, the plan as it was read.
    pub fn of_coverage(plan: &Plan, coverage: &Coverage) -> Self {
        let [x, y, yaw] = plan.origin;
        let origin = (plan.scale().is_some() && yaw == 0.0).then_some([x, y]);
        let mut panel = Panel { original: plan.original.clone(), origin, ..Panel::new(grounds(plan, coverage)) };
        if let Some(building) = plan.building.as_ref().filter(|_| coverage.views().is_empty()) {
            let mut rooms = Vec::from_iter((1..).zip(&building.rooms));
            rooms.sort_by_key(|(_, room)| std::cmp::Reverse(room.floor));
            for (number, room) in rooms.into_iter().take(MOST_PINS) {
                let name =
                    if is_drawable(&room.name) { as_label(&room.name, LONGEST_NAME) } else { format!("Room {number}") };
                panel.marks.push(Mark::Room { cell: room.cell, name });
            }
        }
        let mut edges = 0;
        for (view, number) in coverage.views().iter().zip(1..) {
            let camera = view.camera();
            let cell = camera.cell();
            let heading = camera.heading().unwrap_or(0.0);
            panel.cells[cell] = (CONE_CAMERA, Symbol::arrow(heading));
            let colour = palette::camera_colour(number - 1);
            if edges < MOST_EDGES {
                let outline = outline(&view.runs, plan.cols());
                edges += outline.len();
                panel.marks.push(Mark::View { edges: outline, colour });
            }
            if coverage.views().len() <= MOST_PINS {
                let name = as_label(camera.name(), LONGEST_NAME);
                panel.marks.push(Mark::Pin { cell, heading, fov: camera.lens().fov(), name, number, colour });
            }
        }
        Self { scale: plan.scale(), ..Self::single(panel, STYLES) }
    }
}

/// What each cell of a plan is drawn as.
fn grounds(plan: &Plan, coverage: &Coverage) -> Grid<(u8, Symbol)> {
    // Only the walls near the floor are dark, so that the space around a building does not swamp it.
    // That needs no fine detail, so a large plan is sampled.
    let step = plan.rows().max(plan.cols()).div_ceil(super::QUICK);
    let sampled = |cell: Cell| plan.floor[Cell::new(cell.row() * step, cell.col() * step)];
    let coarse = Grid::from_fn(plan.rows().div_ceil(step), plan.cols().div_ceil(step), sampled);
    let thickness = coarse.rows().max(coarse.cols()) / 160 + 2;
    let is_beyond = coarse.grown(thickness).map(|is_near| !is_near).opened(2 * thickness);

    let unseen = if coverage.views().is_empty() { FLOOR } else { BLIND };
    let mut grounds = coverage.depths.map(|depth| match depth {
        0 => unseen,
        1 => SEEN,
        _ => OVERLAP,
    });
    for row in 0..plan.rows() {
        for cols in plan.watched.runs_in_row(row, false) {
            grounds.row_mut(row)[cols].fill(UNWATCHED);
        }
        for col in plan.floor.runs_in_row(row, false).flatten() {
            let cell = Cell::new(row, col);
            let is_far_from_the_floor = plan.dropped().is_none() && is_beyond[Cell::new(row / step, col / step)];
            grounds[cell] = match plan.is_dropped(cell) {
                true => DROPPED,
                false if is_far_from_the_floor => BEYOND,
                false => WALL,
            };
        }
    }
    for &door in plan.door_cells() {
        grounds[door] = DOOR;
    }
    grounds
}
