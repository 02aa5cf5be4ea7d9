//! Scenes of tower maps.

use super::{Mark, Panel, Scene, Style, Symbol, Token, palette};
use crate::grid::Cell;
use crate::towers::{Aiming, Conflict, Ground, Map};

const FLOOR: u8 = 0;
const FIRE: u8 = 1;
const WALL: u8 = 2;
const TOWER: u8 = 3;
const CLONE: u8 = 4;
const HIT: u8 = 5;
const SURVIVOR: u8 = 6;
const CONFLICT_CLONE: u8 = 7;
const CONFLICT_TOWER: u8 = 8;

const STYLES: [Style; 9] = [
    Style::flat(palette::FLOOR, "floor"),
    Style::flat(palette::SEEN, "line of fire"),
    Style::flat(palette::WALL, "wall"),
    Style::token(palette::BLUE, "tower", Token::Badge, palette::FLOOR),
    Style::token(palette::ORANGE, "clone", Token::Disc, palette::FLOOR),
    Style::token(palette::ORANGE, "clone, hit", Token::Disc, palette::SEEN),
    Style::token(palette::ALARM, "survivor", Token::Cross, palette::FLOOR),
    Style::token(palette::ALARM, "clone in the conflict", Token::Cross, palette::BLIND),
    Style::token(palette::INK, "tower in the conflict", Token::Badge, palette::BLIND),
];

fn panel(map: &Map) -> Panel {
    Panel::new(map.grid.map(|ground| {
        let style = match ground {
            Ground::Floor => FLOOR,
            Ground::Wall => WALL,
            Ground::Clone => CLONE,
            Ground::Tower => TOWER,
        };
        (style, Symbol(ground.symbol()))
    }))
}

impl Scene {
    /// A map as it was given.
    pub fn of_towers(map: &Map) -> Self {
        Self::single(panel(map), STYLES)
    }

    /// A map with every shot.
    pub fn of_shots(map: &Map, aiming: &Aiming) -> Self {
        let mut panel = panel(map);
        for tower in map.grid.find(|ground| ground == Ground::Tower) {
            panel.cells[tower].1 = Symbol(aiming.symbols[tower]);
            for direction in aiming.shots(tower).into_iter().flatten() {
                let mut end = None;
                for cell in map.grid.ray(tower, direction).take_while(|&cell| map.grid[cell] != Ground::Wall) {
                    panel.cells[cell].0 = if map.grid[cell] == Ground::Clone { HIT } else { FIRE };
                    end = Some(cell);
                }
                let arrow = end.filter(|_| panel.is_detailed()).map(|to| Mark::Arrow {
                    from: tower,
                    to,
                    colour: palette::BLUE,
                });
                panel.marks.extend(arrow);
            }
        }
        for &clone in aiming.survivors() {
            panel.cells[clone].0 = SURVIVOR;
        }
        Self::single(panel, STYLES)
    }

    /// A map with its conflict, and the shots that the reasoning forces.
    pub fn of_conflict(map: &Map, conflict: &Conflict) -> Self {
        let mut panel = panel(map);
        for &clone in conflict.clones() {
            panel.cells[clone].0 = CONFLICT_CLONE;
        }
        for &tower in conflict.towers() {
            panel.cells[tower].0 = CONFLICT_TOWER;
        }
        if panel.is_detailed() {
            panel.marks.extend(conflict.forced_shots().map(|(shot, to)| Mark::Arrow {
                from: shot.tower,
                to,
                colour: palette::INK,
            }));
        }
        if map.rows().max(map.cols()) > 50 {
            let cells: Vec<Cell> = [conflict.clones(), conflict.towers()].concat();
            panel.marks.extend(cells.iter().step_by(cells.len() / 200 + 1).map(|&cell| Mark::Ring(cell)));
        }
        Self::single(panel, STYLES)
    }
}
