//! Scenes of ray maps and floor plans.

use super::{Mark, Panel, Scene, Style, Token, edges_between, palette};
use crate::cameras::{Coverage, Plan, RayAiming, RayMap, Spot, View};
use crate::grid::{Bounds, Cell, Grid};

const SEEN: (u8, char) = (0, '.');
const OVERLAP: (u8, char) = (1, ':');
const BLIND: (u8, char) = (2, 'x');
const FLOOR: (u8, char) = (3, '.');
const UNWATCHED: (u8, char) = (4, ' ');
const WALL: (u8, char) = (5, '#');
const BEYOND: (u8, char) = (6, '#');
const RAY_CAMERA: u8 = 7;
const CONE_CAMERA: u8 = 8;

const STYLES: [Style; 9] = [
    Style::flat(palette::SEEN, "seen"),
    Style::flat(palette::OVERLAP, "seen by several"),
    Style::flat(palette::BLIND, "blind"),
    Style::flat(palette::SEEN, "floor"),
    Style::flat(palette::FLOOR, "not watched"),
    Style::flat(palette::WALL, "wall"),
    Style::flat(palette::BEYOND, ""),
    Style::token(palette::BLUE, "camera", Token::Badge, palette::SEEN),
    Style::token(palette::INK, "camera", Token::Disc, palette::WHITE),
];

/// The cones' outlines stop at this many edges, which keeps an SVG to a couple of megabytes.
const MOST_EDGES: usize = 100_000;

fn ray_cell(spot: Spot, is_seen: bool) -> (u8, char) {
    match spot {
        Spot::Floor if is_seen => SEEN,
        Spot::Floor => BLIND,
        Spot::Wall => WALL,
        Spot::Camera(rays) => (RAY_CAMERA, char::from(b'0' + rays as u8)),
    }
}

/// The map's rows: `.` for seen floor, `x` for blind floor, `#` for a wall, and each camera's digit.
pub fn ray_symbols(map: &RayMap, aiming: &RayAiming) -> Vec<String> {
    let row = |row: usize| {
        let symbols =
            map.grid.row(row).iter().zip(aiming.seen.row(row)).map(|(&spot, &is_seen)| ray_cell(spot, is_seen).1 as u8);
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
        // Only the walls near the floor are dark, so that the space around a building does not swamp it.
        let thickness = plan.rows().max(plan.cols()) / 160 + 2;
        let is_beyond = plan.floor.clone().grown(thickness).map(|is_near| !is_near).opened(2 * thickness);
        let mut panel = Panel::new(Grid::from_fn(plan.rows(), plan.cols(), |cell| match coverage.depths[cell] {
            _ if !plan.floor[cell] => {
                if is_beyond[cell] {
                    BEYOND
                } else {
                    WALL
                }
            }
            _ if !plan.watched[cell] => UNWATCHED,
            0 if coverage.views().is_empty() => FLOOR,
            0 => BLIND,
            1 => SEEN,
            _ => OVERLAP,
        }));
        let mut edges = 0;
        for (view, number) in coverage.views().iter().zip(1..) {
            let camera = view.camera();
            let (cell, heading) = (camera.cell(), camera.heading().unwrap_or(0.0));
            panel.cells[cell] =
                (CONE_CAMERA, ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'][(heading / 45.0).round() as usize % 8]);
            if edges < MOST_EDGES {
                let outline = outline(plan, view);
                edges += outline.len();
                panel.marks.push(Mark::Outline { edges: outline, is_bold: false });
            }
            let name = crate::format::printable(camera.name()).chars().take(24).collect();
            panel.marks.push(Mark::Pin { cell, heading, fov: camera.lens().fov(), name, number });
        }
        Self { scale: plan.scale(), ..Self::single(panel, STYLES) }
    }
}

fn outline(plan: &Plan, view: &View) -> Vec<[super::Corner; 2]> {
    let cells = || view.runs.iter().flat_map(Clone::clone).map(|place| plan.floor.cell_at(place));
    let Some(bounds) = Bounds::around(cells()) else { return Vec::new() };
    let mut seen = Grid::filled(bounds.rows, bounds.cols, false);
    cells().for_each(|cell: Cell| seen[bounds.inner(cell)] = true);
    let shifted = |[row, col]: super::Corner| [row + bounds.corner.row() as u32, col + bounds.corner.col() as u32];
    edges_between(&seen, false).into_iter().map(|edge| edge.map(shifted)).collect()
}
